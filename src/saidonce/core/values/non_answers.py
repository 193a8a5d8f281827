"""Recognises values that stand in for an answer: "N/A", "I don't know", a template, a withheld number."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from enum import Enum
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from saidonce.core.text import in_words, match_name, one_line

if TYPE_CHECKING:
    from saidonce.core.spec import FieldSpec

# Each table holds comma-separated phrases by language, in lower case and without accents or apostrophes.

# These answer no question.
_PLACEHOLDERS = {
    "en": """n a, na, nan, null, undefined, object object, unknown, unk, tbd, tba, tbc, t b d, t b a,
        t b c, to be determined, to be confirmed, to be decided, to be advised, to be announced,
        to be provided, unspecified, unstated, unset, undisclosed, undetermined, unidentified, placeholder,
        inaudible, unintelligible, unsure, not sure, not certain, no idea, have no idea,
        no clue, idk, dunno, dont know,
        do not know, doesnt know, does not know, didnt know, did not know, dont remember, do not remember,
        cant remember, cannot remember, can not remember, doesnt remember, does not remember, dont recall,
        cant recall, cannot recall, couldnt remember, could not remember, cant say, not known, not provided,
        not given, not specified, not stated, not supplied, not mentioned, not disclosed, not available,
        not applicable, not set, not defined, not asked, not captured, not recorded, not identified,
        not determined, no given, no provided, no specified, no stated, no supplied, no mentioned,
        none given, none provided, none specified, none stated, none supplied, none mentioned, did not say,
        mr unknown, mrs unknown, ms unknown,
        didnt say, did not provide, didnt provide, did not give, didnt give, did not specify, didnt specify,
        did not mention, did not state, would not say, wouldnt say, declined to say, declined to answer,
        declined to provide, declined to give, refused to say, refused to answer, refused to provide,
        refused to give, prefer not to say, prefers not to say, prefer not to answer, rather not say""",
    "es": """n d, s d, desconocido, desconocida, se desconoce, no se, no sabe, no sabe no contesta, ns nc,
        ni idea, no tengo idea, no tengo ni idea, no recuerdo, no me acuerdo, no estoy seguro,
        no estoy segura, no aplica, no aplicable, no disponible, no consta, no proporcionado,
        no proporcionada, no especificado, no especificada, no indicado, no indicada, no facilitado,
        no facilitada, sin especificar, sin datos, sin informacion, por determinar, por confirmar,
        por definir, prefiero no decir, prefiero no decirlo""",
    "de": """k a, unbekannt, unbekannte, unbekannter, nicht bekannt, keine angabe, keine angaben,
        ohne angabe, nicht angegeben, kein angegeben, keine angegeben, nicht genannt, nicht verfugbar,
        nicht zutreffend, weiss nicht, keine ahnung, nicht sicher, entfallt, wird nachgereicht""",
    "fr": """n c, s o, inconnu, inconnue, ne sais pas, sais pas, ne sait pas, nsp, aucune idee, pas sur,
        pas sure, ne suis pas sur, ne suis pas sure, ne me souviens pas, ne sais plus, non renseigne,
        non renseignee, non fourni, non fournie, non communique, non communiquee, non precise, non precisee,
        non specifie, non specifiee, non disponible, non applicable, sans objet, a determiner, a confirmer,
        a definir, a preciser""",
}
# These can answer "any allergies?" or "what is the status?", but are nobody's name, number or date.
_NEGATIVES = {
    "en": """no, nope, none, nil, nothing, nobody, no one, noone, empty, blank, missing, pending, unavailable,
        unclear, unnamed, not found, not collected, not on file, none on file, no on file, no available,
        no found, dont have, do not have, doesnt have, does not have, dont have one, do not have one,
        havent got, havent got one, cant find, cannot find, forgot, forgotten, declined, refused, skip,
        skipped, redacted, false, invalid""",
    "es": "ninguno, ninguna, nada, nadie, sin, no tengo, no tiene, pendiente, vacio",
    "de": "nein, kein, keine, keiner, keins, nichts, niemand, ohne, habe keine, nicht vorhanden",
    "fr": "non, aucun, aucune, rien, personne, neant, sans, pas de, nen ai pas, vide",
}
# What carriers and phones show in place of a caller's name or number.
_WITHHELD = {
    "en": """anonymous, anon, restricted, blocked, private, withheld, hidden, unlisted, suppressed,
        out of area, wireless, guest, visitor""",
    "es": "anonimo, anonima, privado, oculto, restringido, invitado",
    "de": "anonym, unterdruckt, unterdruckte, privat",
    "fr": "anonyme, masque, prive, invite",
}
# What a placeholder may say it stands for, as in "Unknown Caller" and "no name given".
_SUBJECTS = {
    "en": """name, caller, callers, customer, customers, user, client, patient, person, id, number, phone,
        email, address, date, value, answer, response, data, info, information, details, reason""",
    "es": "nombre, cliente, usuario, llamante, numero, telefono, correo, fecha",
    "de": "anrufer, kunde, nummer, rufnummer, teilnehmer",
    "fr": "nom, appelant, appel, utilisateur",
}
_FILLERS = {
    "en": """i, im, id, am, is, was, were, has, been, its, it, that, the, my, their, his, her, your, by, yet,
        still, really, honestly, currently, right, now, sorry, um, uh, er, erm, hmm, oh, well, afraid, quite,
        exactly, offhand, off, top, of, head, about, when, which, what, first, last, full, an, a""",
    "es": "yo, lo, el, la, siento, todavia, aun, pues",
    "de": "ich, es, das, der, bin, mir, leider, noch",
    "fr": "je, le, desole, desolee, encore, euh",
}
# Spelt with one capital, each of these is somebody's name.
_REAL_NAMES = {"Na", "Nan", "Nil", "Null", "Noone", "Nada", "Rien", "Blank", "Skip", "Sin", "Sans"}
# In a fact with one of these words in its name, capitals are a code: Namibia, North America, an airport.
_PLACE_WORDS = {"country", "region", "market", "nationality", "territory", "airport", "origin", "destination"}
# In a fact with one of these words in its name, only something that identifies a person is an answer.
_NAME_WORDS = {"name", "surname", "firstname", "lastname", "nombre", "apellido", "nachname", "vorname", "nom"}
_NOBODYS_IDS = {"true", "default", "new", "test", "temp", "unassigned", "unregistered", "unauthenticated"}
# Carriers send these words as a number, spelt on the keypad.
_KEYPAD_WORDS = ("anonymous", "restricted", "blocked", "unknown", "unavailable", "private", "withheld")

_MAX_LENGTH = 160
_KEYPAD = str.maketrans("abcdefghijklmnopqrstuvwxyz", "22233344455566677778889999")
_STAND_IN = re.compile(rf"(?:00)?1?(?:{'|'.join(word.translate(_KEYPAD) for word in _KEYPAD_WORDS)})|1?0+")
_URI_USER = re.compile(r"\b(?:tel|sips?|whatsapp|client):(?:%2b)?([^@;>]*)", re.IGNORECASE)
_WORD = re.compile(r"[^\W_]+")
_ACCENTS_AND_APOSTROPHES = re.compile(r"[\u0300-\u036f'’`]")
_ONLY_MARKS = re.compile(r"[-‐‑–—?¿!._*/\\\s\"'#]*[-‐‑–—?._*…][-‐‑–—?¿!._*/\\\s\"'#…]*|[xX]{3}[xX\s-]*|NaT")
_INITIALS = re.compile(r"(?!N\. ?A)[A-Z]\. ?[A-Z]\.?")
_ZERO_OR_NEGATIVE = re.compile(r"[0\s.+-]+|-\d(?:\.0)?|-9+")
_TEMPLATE = re.compile(
    r"""\{\{[^{}]*\}\}\}? | [$%\#@]\{[^{}]*\} | \{[%!][^{}]*\} | \{\s*(?:[^\W\d][\w. ]*|\d)\} | <%[^<>]*%>
    | \[\[[\w. ]+\]\] | <<?[^\W\d](?:[^\W\d]|[ .'-])*>>? | <[\w.]+\ object\ at\ 0x\w+>
    | \[(?:[A-Z][A-Z_ ]+|[a-zA-Z.]+_[a-zA-Z_.]+|(?i:(?:insert|enter|your)\ [a-z ]+|[a-z' ]*name))\]
    | \$\.?[a-zA-Z]+(?:[._][a-zA-Z]\w*+)+ | \$\([\w.]+\) | %\(\w+\)s | %[A-Za-z_]{2,}% | %s
    | __[A-Z][A-Z_]*__""",
    re.VERBOSE,
)


def is_non_answer(raw: object, fact: "FieldSpec", *, name: str = "") -> bool:
    """Whether the whole of `raw` only stands in for a value of the fact called `name`.

    An empty text or list is not a non-answer, because it clears the fact.
    """
    if isinstance(raw, list | tuple | set | frozenset):
        items = [item for item in raw if item is not None and item != ""]
        return bool(items) and all(_is_non_answer(item, fact, name) for item in items)
    return _is_non_answer(raw, fact, name)


def identifies_nobody(customer_id: str) -> bool:
    """Whether a customer id is one that a system gives to every caller whom it does not know."""
    text = one_line(customer_id)
    if len(text) > _MAX_LENGTH:
        return False
    return (
        not text
        or _ZERO_OR_NEGATIVE.fullmatch(text) is not None
        or _is_unfilled(text)
        or _is_made_of(text, "identity")
        or " ".join(word for word in _words(text) if word not in _subjects()) in _NOBODYS_IDS
        or (text.startswith(("+", "sip:", "tel:")) and is_withheld_number(text))
    )


def is_withheld_number(phone: str) -> bool:
    """Whether `phone` is what a carrier sends when the caller's number is hidden or unknown."""
    text = one_line(phone[: 2 * _MAX_LENGTH])
    if uri := _URI_USER.search(text):
        text = uri[1]
    if digits := "".join(filter(str.isdecimal, text)):
        return _STAND_IN.fullmatch(digits) is not None
    return _is_made_of(text.partition("@")[0], "identity")


def _is_non_answer(raw: object, fact: "FieldSpec", name: str) -> bool:
    if isinstance(raw, Enum):
        raw = raw.value if isinstance(raw.value, str) else raw.name
    if isinstance(raw, float | Decimal) and Decimal(raw).is_nan():
        return True
    if isinstance(raw, int | float) and (name == "customer_id" or fact.type == "phone") and abs(raw) < 1e20:
        raw = str(raw)
    if not isinstance(raw, str) or len(raw) > _MAX_LENGTH or not (text := one_line(raw)):
        return False
    if name == "customer_id":
        return identifies_nobody(text)
    if fact.type == "phone" and is_withheld_number(text):
        return True
    if not (_is_unfilled(text) or _is_placeholder(text, fact, name)):
        return False
    return match_name(text.strip(".!\"'"), {choice: choice for choice in fact.choices}) is None


def _is_unfilled(text: str) -> bool:
    """Whether the text is only dashes and the like, or only templates that nothing expanded."""
    if _ONLY_MARKS.fullmatch(text):
        return True
    rest, templates = _TEMPLATE.subn("", text)
    return templates > 0 and not _WORD.search(rest)


def _is_placeholder(text: str, fact: "FieldSpec", name: str) -> bool:
    topic = _topic(name, fact.label)
    # One word that no placeholder uses settles it, and most real values have one.
    if any(word not in topic and word not in _vocabulary() for word in _words(text)) or any(
        map(str.isdecimal, text)
    ):
        return False
    is_text = fact.type in ("text", "list") or (fact.type == "choice" and not fact.choices)
    if (is_text or fact.type == "id") and text.isupper() and text.isalpha() and topic & _PLACE_WORDS:
        return text in ("TBD", "TBC", "TBA") or (len(text) > 3 and _is_made_of(text, "open"))
    if is_text and _INITIALS.fullmatch(text):
        return False
    if is_text and not _REAL_NAMES.isdisjoint(_WORD.findall(text)) and not _has_lower_case_word(text):
        return False
    if is_text and topic & _NAME_WORDS:
        return _is_made_of(text, "identity", topic)
    if (is_text and name != "goal") or fact.type == "boolean" or name == "tier":
        # "Unknown error" is a real value of a fact called `error`.
        return _is_made_of(text, "open", () if text.lower().startswith("unknown") else topic)
    return _is_made_of(text, "closed", () if name == "goal" else topic)


def _has_lower_case_word(text: str) -> bool:
    return any(word.islower() for word in text.split())


def _is_made_of(text: str, question: str, topic: Iterable[str] = ()) -> bool:
    """Whether the text holds nothing but phrases that do not answer this kind of question."""
    words, subjects = _words(text), _subjects().union(topic)
    padding = subjects | _fillers()
    # The letter of "N/A" is also a filler, so the words are tried with it and without it.
    for skipped in (padding - {"a"}, padding):
        rest, phrases = _phrases(question).subn("", " ".join(word for word in words if word not in skipped))
        if phrases and not rest.strip():
            return True
    return question == "identity" and not rest and not _subjects().isdisjoint(words)


def _words(text: str) -> list[str]:
    return _WORD.findall(_ACCENTS_AND_APOSTROPHES.sub("", unicodedata.normalize("NFKD", text.casefold())))


@cache
def _phrases(question: str) -> re.Pattern[str]:
    """Return a pattern for the non-answers to an "open", a "closed" or an "identity" question."""
    tables = {"open": [], "closed": [_NEGATIVES], "identity": [_NEGATIVES, _WITHHELD]}[question]
    phrases = _entries(_PLACEHOLDERS, *tables)
    # "NotProvided" is written as one word.
    phrases |= {phrase.replace(" ", "") for phrase in phrases if len(phrase) > 6}
    return re.compile(rf"\b(?:{'|'.join(sorted(phrases, key=len, reverse=True))})\b")


@lru_cache(maxsize=1024)
def _topic(name: str, label: str) -> frozenset[str]:
    return frozenset(_words(f"{in_words(name)} {label}"))


@cache
def _vocabulary() -> frozenset[str]:
    phrases = _entries(_PLACEHOLDERS, _NEGATIVES, _WITHHELD, _SUBJECTS, _FILLERS)
    return frozenset(word for phrase in phrases for word in (*phrase.split(), phrase.replace(" ", "")))


@cache
def _subjects() -> frozenset[str]:
    return _entries(_SUBJECTS)


@cache
def _fillers() -> frozenset[str]:
    return _entries(_FILLERS)


def _entries(*tables: dict[str, str]) -> frozenset[str]:
    return frozenset(entry.strip() for table in tables for entry in ",".join(table.values()).split(","))
