"""One reader for each type of fact. A reader returns an immutable value or raises `LeftOutError`."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from typing import Any
from uuid import UUID

from saidonce.core.spec import FactSpec
from saidonce.core.state import SEQUENCES, fields_of, is_unset
from saidonce.core.text import collection_in, match_name, one_line
from saidonce.core.values import amounts
from saidonce.core.values.dates import read_date
from saidonce.core.values.lists import split_items
from saidonce.core.values.model import Attempt, Cause, FactType, LeftOutError, Money, Value

MAX_TEXT = 4000
MAX_SHORT_TEXT = 200
MAX_ITEMS = 200
MAX_LIST_TEXT = 100_000

_BOOLEANS = dict.fromkeys(("true", "yes", "y", "on", "1", "sí", "si"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0"), False
)
_ATTEMPT_PARTS = ("action", "outcome", "code", "detail")
_LAST4 = re.compile(r"(?:[a-z]+ ){0,3}(?:ending(?: in| with)? )?[*x•·#.…\s-]*((?:\d ?){4})", re.IGNORECASE)
_PHONE = re.compile(
    r"(?:<?(?:tel|sips?|whatsapp):)?"
    r"(?P<number>(?:\+?\(?|\(\+)\d[\d\s()./\u2010-\u2015-]*\d(?:\s?(?:x|ext\.?)\s?\d{1,6})?)(?:[@;]\S+)?",
    re.IGNORECASE,
)


def read(raw: object, fact: FactSpec, locale: str) -> Value:
    """`raw` as a value of the fact's type."""
    return _READERS[fact.type](raw, fact, locale)


def read_text(raw: object, limit: int = MAX_TEXT) -> str:
    """A scalar as one line. Other objects are never asked for their `str`, which may hold anything."""
    if type(raw) is str and len(raw) <= limit:
        return one_line(raw)
    if isinstance(raw, Enum):
        raw = raw.value if isinstance(raw.value, str) else raw.name
    if isinstance(raw, bool):
        raw = "yes" if raw else "no"
    elif isinstance(raw, int) and raw.bit_length() > 256:
        raise LeftOutError(Cause.TOO_LARGE)
    elif isinstance(raw, float | Decimal) and not Decimal(raw).is_finite():
        raise LeftOutError
    elif isinstance(raw, int | float | Decimal | UUID | date | time):
        raw = str(raw)
    if not isinstance(raw, str):
        raise LeftOutError(Cause.WRONG_TYPE if fields_of(raw) is None else Cause.NOT_A_LEAF)
    if len(raw) > limit:
        raise LeftOutError(Cause.TOO_LARGE)
    return one_line(raw)


def read_attempts(raw: object, key: str) -> tuple[tuple[Attempt, ...], dict[str, Cause]]:
    """The attempts that can be read, latest last, and the entries and parts that had to be left out."""
    entries = [entry for entry in entries_of(raw, str.splitlines) if not is_unset(entry)]
    left_out = {key: Cause.TOO_LARGE} if len(entries) > MAX_ITEMS else {}
    attempts = []
    for entry in entries[-MAX_ITEMS:]:
        if isinstance(entry, Attempt) and entry.action and max(map(len, vars(entry).values())) <= MAX_TEXT:
            attempts.append(entry)
            continue
        parts = {}
        for name, part in _parts_of_attempt(entry).items():
            try:
                if not is_unset(part):
                    parts[name] = _part_of_attempt(name, part)
            except LeftOutError as error:
                left_out[f"{key}.{name}"] = error.cause
        if "action" in parts:
            attempts.append(Attempt(**parts))
        else:
            left_out[key] = Cause.WRONG_TYPE
    return tuple(attempts), left_out


def _parts_of_attempt(entry: object) -> Mapping[Any, object]:
    if isinstance(entry, str):
        return dict(zip(_ATTEMPT_PARTS, entry.split("|", 3), strict=False))
    return fields_of(entry) or {}


def _part_of_attempt(name: object, part: object) -> str:
    if name not in _ATTEMPT_PARTS:
        raise LeftOutError(Cause.UNDECLARED)
    if name == "outcome" and isinstance(part, bool):
        return "succeeded" if part else "failed"
    return read_text(part)


def entries_of(raw: object, split: Callable[[str], list[str]]) -> list[object]:
    """The items of a collection, of an array in a string, or of a delimited string."""
    if isinstance(raw, set | frozenset):
        return list(sorted(raw, key=read_text))  # noqa: C413
    if isinstance(raw, SEQUENCES):
        return list(raw)
    if not isinstance(raw, str):
        return [raw]
    if len(raw) > MAX_LIST_TEXT:
        raise LeftOutError(Cause.TOO_LARGE)
    array = collection_in(raw.strip()) if raw.lstrip().startswith("[") else None
    return list(array if isinstance(array, SEQUENCES) else split(raw))


def _list(raw: object, fact: FactSpec, locale: str) -> tuple[str, ...]:
    entries = entries_of(raw, split_items)
    if len(entries) > MAX_ITEMS:
        raise LeftOutError(Cause.TOO_LARGE)
    return tuple(read_text(entry) for entry in entries if not is_unset(entry))


def _short(raw: object) -> str:
    """Text for the types that a yes or no cannot be."""
    if isinstance(raw, bool):
        raise LeftOutError
    if isinstance(raw, Enum) and isinstance(raw.value, int):
        raw = raw.value
    return read_text(int(raw) if isinstance(raw, float) and raw.is_integer() else raw, MAX_SHORT_TEXT)


def _figure(raw: object, locale: str) -> str:
    return amounts.in_digits(_short(raw), locale)


def _exact(raw: object) -> Decimal | None:
    """A Python number as the decimal its author wrote: 0.1, not the float nearest to it."""
    if isinstance(raw, int | float | Decimal):
        return amounts.bounded(Decimal(_short(raw)))
    return None


def _integer(raw: object, fact: FactSpec, locale: str) -> int:
    number = _exact(raw)
    return amounts.read_integer(_figure(raw, locale) if number is None else f"{number.normalize():f}")


def _number(raw: object, fact: FactSpec, locale: str) -> Decimal | str:
    number = _exact(raw)
    return amounts.read_number(_figure(raw, locale), locale) if number is None else number


def _money(raw: object, fact: FactSpec, locale: str) -> Money | str:
    if isinstance(raw, Money):
        return Money(amount=amounts.bounded(raw.amount), currency=raw.currency)
    if (amount := _exact(raw)) is not None:
        return Money(amount=amount, currency=fact.currency)
    return amounts.read_money(_figure(raw, locale), fact.currency, locale)


def _boolean(raw: object, fact: FactSpec, locale: str) -> bool:
    if (answer := _BOOLEANS.get(read_text(raw, MAX_SHORT_TEXT).lower().rstrip(".!"))) is None:
        raise LeftOutError
    return answer


def _date(raw: object, fact: FactSpec, locale: str) -> date | str:
    if isinstance(raw, datetime):
        return raw.date()
    return read_date(_short(raw), locale)


def _phone(raw: object, fact: FactSpec, locale: str) -> str:
    found = _PHONE.fullmatch(_short(raw))
    if not found or not 5 <= sum(map(str.isdecimal, found["number"])) <= 21:
        raise LeftOutError
    return found["number"]


def _last4(raw: object, fact: FactSpec, locale: str) -> str:
    # Stored as an integer, 0421 has lost its zero.
    text = _short(raw).zfill(4) if isinstance(raw, int | float) and raw >= 0 else _short(raw)
    if not (found := _LAST4.fullmatch(text)):
        raise LeftOutError
    return found[1].replace(" ", "")


def _choice(raw: object, fact: FactSpec, locale: str) -> str:
    text = read_text(raw, MAX_SHORT_TEXT)
    if choice := match_name(text, {choice: choice for choice in fact.choices}) if fact.choices else text:
        return choice
    raise LeftOutError


_READERS: dict[FactType, Callable[[object, FactSpec, str], Value]] = {
    "text": lambda raw, fact, locale: read_text(raw),
    "id": lambda raw, fact, locale: _short(raw),
    "integer": _integer,
    "number": _number,
    "boolean": _boolean,
    "money": _money,
    "date": _date,
    "phone": _phone,
    "last4": _last4,
    "choice": _choice,
    "list": _list,
}
