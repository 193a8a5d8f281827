"""Tells from an attempt's outcome whether it went wrong, went well, or says neither ("pending")."""

import re
from functools import lru_cache
from http import HTTPStatus

from saidonce.core.text import in_words
from saidonce.core.values import lexicon
from saidonce.core.values.lexicon import EVERY_PACK
from saidonce.language.tokens import fold

_HTTP_ERRORS = {f"{status.value} {status.phrase.lower()}" for status in HTTPStatus if status >= 400}
_WORD = re.compile(r"[^\W_]+")
_MAX_VERB = 20


# Every view asks again, and an agent has few actions and outcomes.
@lru_cache(maxsize=256)
def is_failure(action: str, outcome: str) -> bool:
    """Whether the outcome says that something went wrong. "Cancelled" does not, after `cancel_order`."""
    said = _plain(outcome)
    result = _any("after").split(said, maxsplit=1)[0]
    if _any("successes").search(result):  # As in "succeeded after two failures".
        said = result.strip()
    return said in _HTTP_ERRORS or _any("failures").search(_without_good_news(action, said)) is not None


def is_success(action: str, outcome: str) -> bool:
    """Whether the outcome says that the action was done."""
    said = _plain(outcome)
    if is_failure(action, outcome) or _any("unfinished").search(said):
        return False
    return _any("successes").search(said) is not None or _without_good_news(action, said) != said


def _without_good_news(action: str, said: str) -> str:
    verbs = _plain(action).split()[:3]
    intended = [result for verb, result in lexicon.cells("outcomes.intended", EVERY_PACK) if verb in verbs]
    # `unassign_seat` is meant to end in "unassigned".
    endings = lexicon.words("outcomes.participle_endings", EVERY_PACK)
    undoing = [verb for verb in verbs if len(verb) < _MAX_VERB and _any("undoing").match(verb)]
    if intended := intended + [verb + ending for verb in undoing for ending in endings]:
        said = re.sub(rf"\b{lexicon.any_entry(intended)}\b", "ok", said)
    return _any("reassurances").sub("ok", said)


def _any(name: str) -> re.Pattern[str]:
    return lexicon.pattern(rf"\b{{outcomes.{name}}}\b", EVERY_PACK)


def _plain(text: str) -> str:
    """Return `cardNotFound`, `CARD_NOT_FOUND` and "Card wasn't found." as folded words."""
    spelled_out = lexicon.table("outcomes.contractions", EVERY_PACK)
    text = lexicon.replace(
        r"{outcomes.contractions}\b", lambda end: f" {spelled_out[end[0]]}", text, EVERY_PACK
    )
    return fold(" ".join(map(in_words, _WORD.findall(text))))
