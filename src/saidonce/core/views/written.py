"""How values, attempts and lists are written for a reader."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime, time, timezone
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING

from saidonce.core.record import Column, Fact
from saidonce.core.text import capitalised, in_words
from saidonce.core.values import Attempt, Money, Value

if TYPE_CHECKING:
    from babel import Locale

    from saidonce.core.handoff import Handoff

ABOUT_THE_CALLER = ("caller_name", "customer_id", "caller_phone", "channel", "language")


@cache
def babel_locale(name: str) -> Locale:
    from babel import Locale

    return Locale.parse(name)


def written(handoff: Handoff, fact: Fact) -> str:
    """Return a fact's value for the eye, on one line. Text is never altered."""
    if fact.name == "tier":
        return trust(handoff)
    if fact.fields:
        return " | ".join(written_items(handoff, fact))
    return written_value(handoff, fact.value)


def written_value(handoff: Handoff, value: Value) -> str:
    """Return the value of a fact, or of one field of an item, for the eye."""
    if isinstance(value, str):
        return value
    locale = handoff.spec.locale
    if isinstance(value, bool):
        return handoff.wording.yes if value else handoff.wording.no
    if isinstance(value, tuple):
        items = [written_attempt(item) if isinstance(item, Attempt) else str(item) for item in value]
        if all(item.endswith(".") for item in items):
            return " ".join(items)
        return ("; " if any("," in item or "." in item for item in items) else ", ").join(items)
    if isinstance(value, Money):
        return _money(value, locale)
    if isinstance(value, Decimal):
        return f"{value:f}".replace(".", babel_locale(locale).number_symbols["latn"]["decimal"])
    if isinstance(value, date | time):
        return written_moment(handoff, value, month="MMM")
    return str(value)


def items_of(fact: Fact) -> list[list[tuple[Column, Value]]]:
    """Return each item of a `records` fact as the fields that it has, in the contract's order."""
    items = fact.value if isinstance(fact.value, tuple) else ()
    return [
        [(column, item[column.name]) for column in fact.fields if column.name in item]
        for item in items
        if isinstance(item, dict)
    ]


def written_items(handoff: Handoff, fact: Fact) -> list[str]:
    """Return each item of a `records` fact as "Label: value; Label: value"."""
    return [
        "; ".join(f"{column.label}: {written_value(handoff, value)}" for column, value in item)
        for item in items_of(fact)
    ]


def written_moment(handoff: Handoff, moment: date | time, *, month: str) -> str:
    """Return a date, a time or both. The month is in words, so that no reader can swap it with the day."""
    locale = handoff.spec.locale
    if isinstance(moment, datetime):
        clock = _time(moment.time(), locale) + _zone(moment)
        return handoff.wording.date_and_time.format(date=_date(moment.date(), locale, month), time=clock)
    return _time(moment, locale) + _zone(moment) if isinstance(moment, time) else _date(moment, locale, month)


def written_attempt(attempt: Attempt, *, detail: bool = True) -> str:
    line = in_words(attempt.action)
    if attempt.outcome:
        line += f"{':' if detail else ''} {in_words(attempt.outcome)}"
    if attempt.code:
        # The desk may search for the code, so the full line keeps it as it is.
        line += f" ({attempt.code if detail else in_words(attempt.code)})"
    if not detail:
        return line
    return capitalised(f"{line}. {attempt.detail}" if attempt.detail else line)


def trust(handoff: Handoff) -> str:
    return str(getattr(handoff.wording, f"tier_{handoff.tier}"))


def locked_actions(handoff: Handoff) -> list[str]:
    template = handoff.wording.needs_tier
    return [template.format(action=action, tier=tier) for action, tier in handoff.may_not.items()]


def joined(handoff: Handoff, items: Sequence[str]) -> str:
    """As "a, b and c", in the contract's language."""
    if len(items) == 1:
        return items[0]
    from babel.lists import format_list

    locale = handoff.spec.locale
    return format_list(items, locale=babel_locale("en_GB" if locale == "en" else locale))


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!", "…")) else text + "."


def _date(day: date, locale: str, month: str) -> str:
    from babel.dates import format_date, format_skeleton

    if locale == "en":
        return format_date(day, f"d {month} y", babel_locale(locale))
    return format_skeleton(f"y{month}d", day, locale=babel_locale(locale))


def _time(clock: time, locale: str) -> str:
    from babel.dates import format_time

    text = format_time(clock, "medium" if clock.second else "short", locale=babel_locale(locale))
    # Babel puts a narrow no-break space before "PM", which some terminals and voices cannot render.
    return " ".join(text.split())


def _zone(moment: datetime | time) -> str:
    offset = moment.utcoffset()
    return "" if offset is None else f" {timezone(offset)}"


def _money(money: Money, locale: str) -> str:
    from babel.numbers import format_currency, format_decimal

    if money.currency == "¥":
        return f"¥{format_decimal(money.amount, locale=babel_locale(locale))}"
    if money.currency:
        return format_currency(
            money.amount, money.currency, locale=babel_locale(locale), decimal_quantization=False
        )
    pattern = "#,##0" if money.amount.as_tuple().exponent == 0 else "#,##0.00"
    return format_decimal(money.amount, pattern, locale=babel_locale(locale), decimal_quantization=False)
