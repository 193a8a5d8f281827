"""Decides whether two records are about the same person, and so what one may take from the other."""

import re
import unicodedata
from difflib import SequenceMatcher
from enum import Enum

from saidonce.core.record import Record
from saidonce.core.values.non_answers import identifies_nobody

IDENTITY = ("customer_id", "caller_name")
PROOF_OF_IDENTITY = ("tier", "factors")

_TITLES = {
    "mr", "mrs", "ms", "miss", "mx", "dr", "prof", "sir", "sra", "srta", "don", "dona", "herr", "frau", "mme",
    "mlle", "monsieur", "madame",
}  # fmt: skip
_GENERATIONS = {"jr", "junior", "sr", "senior", "ii", "iii", "iv"}
_RESPELLING_SIMILARITY = 0.75


class Match(Enum):
    """How a later record relates to the person of an earlier one. Each value is what stays behind."""

    SAME_PERSON = ()
    UNPROVEN = PROOF_OF_IDENTITY
    """Nothing says that it is someone else, but the identity is not the one that was checked."""
    SAME_ACCOUNT = (*PROOF_OF_IDENTITY, "confirmed")
    """Someone else is speaking for the same customer."""
    OTHER_PERSON = None


def match_hops(earlier: Record, later: Record) -> Match:
    """Return how the person of a later hop relates to that of an earlier one. In doubt, they differ."""
    (old_id, old_name), (new_id, new_name) = _identity(earlier), _identity(later)
    has_both_names = bool(old_name and new_name)
    if old_id and new_id:
        if old_id != new_id:
            return Match.OTHER_PERSON
        return (
            Match.SAME_ACCOUNT
            if has_both_names and not _is_respelling(old_name, new_name)
            else Match.SAME_PERSON
        )
    if has_both_names:
        return Match.SAME_PERSON if is_same_name(old_name, new_name) else Match.OTHER_PERSON
    if earlier.orphaned and (new_id or new_name):
        return Match.OTHER_PERSON
    # Or else a verified caller could give any customer's id, and be verified as that customer.
    return Match.UNPROVEN if new_id else Match.SAME_PERSON


def match_correction(earlier: Record, later: Record) -> Match:
    """Return what a correction does to the person of a record. Correcting a typo keeps the facts."""
    (old_id, old_name), (new_id, new_name) = _identity(earlier), _identity(later)
    has_other_id = bool(old_id and new_id and old_id != new_id)
    has_other_name = bool(old_name and new_name and not _is_respelling(old_name, new_name))
    if has_other_id and has_other_name:
        return Match.OTHER_PERSON
    if has_other_name:
        return Match.SAME_ACCOUNT
    is_named_anew = earlier.orphaned and bool(new_id or new_name)
    return Match.UNPROVEN if has_other_id or is_named_anew else Match.SAME_PERSON


def is_same_name(first: str, second: str) -> bool:
    """Return whether two names are one person's: equal but for case, order and title, or one cut short."""
    words = sorted((_name_words(first), _name_words(second)), key=len)
    if len({frozenset(_GENERATIONS.intersection(name)) for name in words}) > 1:
        return False
    if len({name[0] for name in words if _has_title(name)}) > 1:
        return False
    short, long = sorted((name[1:] if _has_title(name) else name for name in words), key=len)
    if "".join(short) == "".join(long) or sorted(short) == sorted(long):
        return True
    # "Mrs Smith" and "John Smith" share only a surname, so the given name must be there in both.
    return bool(short) and short[0] == long[0] and set(short) <= set(long)


def _is_respelling(first: str, second: str) -> bool:
    """Return whether the names are the same or differ by a typo. Each word is compared by itself."""
    if is_same_name(first, second):
        return True
    old, new = _name_words(first), _name_words(second)
    if not (old and new) or _GENERATIONS.intersection(old) != _GENERATIONS.intersection(new):
        return False
    pairs = [(old[0], new[0]), *([(old[-1], new[-1])] if min(len(old), len(new)) > 1 else [])]
    return all(_is_typo(one, other) for one, other in pairs)


def _is_typo(one: str, other: str) -> bool:
    if _TITLES.issuperset((one, other)):
        return one == other
    is_transposed = sorted(one) == sorted(other) and one[0] == other[0]
    return is_transposed or SequenceMatcher(None, one[:50], other[:50]).ratio() >= _RESPELLING_SIMILARITY


def _identity(record: Record) -> tuple[str, str]:
    values = {fact.name: str(fact.value) for fact in record.facts if fact.name in IDENTITY}
    customer_id = values.get("customer_id", "")
    # The first release stored placeholders as ids.
    return "" if identifies_nobody(customer_id) else customer_id, values.get("caller_name", "")


def _has_title(words: list[str]) -> bool:
    return len(words) > 1 and words[0] in _TITLES


def _name_words(name: str) -> list[str]:
    unaccented = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"[.,\"()-]", " ", unaccented).split()
