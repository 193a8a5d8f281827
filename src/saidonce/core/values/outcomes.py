"""Tells from an attempt's outcome whether it went wrong, went well, or says neither ("pending")."""

import re
from http import HTTPStatus

from saidonce.core.text import in_words

_FAILURE = re.compile(
    r"""\b(?:
    no|not|never|none|cannot|false|fail\w*|errors?|errored|err|exception|fault|crash\w*|broken|abort\w*
    |abandoned|timeout|timed\ out|time\ out|declined?|denied|rejected|refused|forbidden|blocked|locked|lockout
    |frozen|suspended|revoked|disabled|cancell?ed|expired|bounced|dropped|disconnected|hung\ up|busy|offline
    |outage|(?:is|was|still|system|service|server)\ down|missing|missed|lost
    |already\ (?:used|taken)|past\ (?:the\ )?(?:deadline|cutoff)|wrong|bad|mismatch\w*|conflict\w*
    |duplicate|exceeded|exhausted|throttled|too\ \w+|rate\ limit\w*|limit\ reached|(?:over|max\w*)\ \w*\ ?
    (?:limit|attempts|retries)|out\ of|outside|sold\ out|fully\ booked|(?:is|was)\ full|(?<!in\ )full$
    |nsf|nack|stuck
    |(?:invalid|incorrect|incomplete|insufficient|ineligible|inactive|incompatible|inconclusive|impossible)
    |malformed|disallowed|un\w+(?:ed|ful|ble)|unknown\ \w+|un(?:paid|sent|clear|responsive|healthy)
    |econn\w+|etimedout|(?:http|status)(?:\ code)?\ ?[45]\d\d|^(?:code\ )?[45](?:\d\d|xx)$
    |fall(?:o|ó|id[oa])|rechazad[oa]|denegad[oa]|agotad[oa]|caducad[oa]|incorrect[oa]|inv[aá]lid[oa]
    |nicht|kein\w*|fehler\w*|fehlgeschlagen|abgelehnt|abgelaufen|ungültig|ausverkauft
    |pas|non|aucune?|[ée]chec|[ée]chou\w+|erreur|refusée?|rejetée?|expirée?|indisponible|introuvable|invalide
    )\b""",
    re.VERBOSE,
)
# These hold a word of failure, and say that nothing is wrong.
_REASSURANCE = re.compile(
    r"""\b(?:
    (?:no|zero|0|without|keine?|ohne|sin|sans|aucune?)\ (?:\w+\ )?
    (?:errors?|errores|erreurs?|fehler|failures?|faults?|issues?|problem\w*|outages?|conflicts?|fraud|flags?
    |duplicates?|charges?|fees?|costs?|deposit|penalty|changes?|action|interactions?|delays?|content)
    |(?:no\ \w+|not)\ (?:needed|required|necessary|due)|not\ (?:blocked|locked|expired|declined)$
    |errors?\ (?:free|none|null|false|0|resolved|fixed|cleared)|(?:fault|outage)\ (?:resolved|fixed|cleared)
    |(?:reported|marked)\ (?:as\ )?(?:lost|missing)|duplicate\ \w*\ ?(?:refunded|reversed|removed)
    |(?:ref|reference|order|ticket|case|booking|confirmation)\ no(?=\ \w*\d)
    |un(?:restricted|locked|blocked|subscribed|changed|limited|paused|muted|installed|linked|enrolled|suspended|ited)
    )\b""",
    re.VERBOSE,
)
# In "replaced lost card", the word of failure only names what was put right.
_REMEDY = re.compile(
    r"^(?:refunded|reversed|replaced|fixed|resolved|cleared|rebooked|renewed|corrected|removed|waived|reset)"
    r" (?:(?:the|an?) )?(?:duplicate|lost|missed|missing|expired|wrong|incorrect|broken|locked|error|fault)\b"
)
_HTTP_ERRORS = {f"{status.value} {status.phrase.lower()}" for status in HTTPStatus if status >= 400}
_SUCCESS = re.compile(
    r"""\b(?:
    succe(?:ss|eded)\w*|ok|okay|done|pass|passed|completed?|true|yes|valid|found|sent|resent|paid|reset|match
    |(?:verifi|match|confirm|accept|approv|resolv|creat|updat|deliver|book|rebook|schedul|reschedul|reserv
    |refund|issu|process|submitt|sav|add|remov|chang|fix|appli|activat|authenticat|authori[sz]|plac|renew
    |waiv|credit|unlock|unblock)ed|^(?:http\ ?|status\ )?2\d\d$
    |[ée]xito|completad[oa]|confirmad[oa]|enviad[oa]|erfolgreich|erledigt|bestätigt|succès|réussie?|confirmée?
    )\b""",
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\b(?:pending|awaiting|waiting|partial\w*|progress|queued|to be|will be)\b")
# An action that starts with one of these is meant to end in what would otherwise be a failure.
_INTENDED = {
    "cancel": "cancell?ed", "cancellation": "cancell?ed", "block": "blocked", "lock": "locked",
    "freeze": "frozen|blocked|locked", "suspend": "suspended", "decline": "declined", "reject": "rejected",
    "deny": "denied", "revoke": "revoked", "disable": "disabled", "expire": "expired", "abort": "aborted",
    "disconnect": "disconnected", "drop": "dropped", "stop": "cancell?ed|blocked",
    "report": "lost|missing|blocked|cancell?ed|frozen",
}  # fmt: skip
_WORD = re.compile(r"[^\W_]+")


def is_failure(action: str, outcome: str) -> bool:
    """Whether the outcome says that something went wrong. "Cancelled" does not, after `cancel_order`."""
    said = _plain(outcome)
    result, after, _ = said.partition(" after ")
    if after and _SUCCESS.search(result):  # As in "succeeded after two failures".
        said = result
    return said in _HTTP_ERRORS or _FAILURE.search(_without_good_news(action, said)) is not None


def is_success(action: str, outcome: str) -> bool:
    """Whether the outcome says that the action was done."""
    said = _plain(outcome)
    if is_failure(action, outcome) or _UNFINISHED.search(said):
        return False
    return _SUCCESS.search(said) is not None or _without_good_news(action, said) != said


def _without_good_news(action: str, said: str) -> str:
    verbs = _plain(action).split()[:3]
    intended = [_INTENDED[verb] for verb in verbs if verb in _INTENDED]
    # `unassign_seat` is meant to end in "unassigned".
    intended += [f"{verb.removesuffix('e')}ed" for verb in verbs if verb.startswith("un") and len(verb) < 20]
    if intended:
        said = re.sub(rf"\b(?:{'|'.join(intended)})\b", "done", said)
    return _REASSURANCE.sub("done", _REMEDY.sub("done", said))


def _plain(text: str) -> str:
    """Return `cardNotFound`, `CARD_NOT_FOUND` and "Card wasn't found." as lower-case words."""
    words = _WORD.findall(re.sub(r"(?i)n['’]t\b", " not", text))
    return " ".join(map(in_words, words)).lower()
