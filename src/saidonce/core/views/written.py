"""How values, attempts and lists are written for a reader."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import TYPE_CHECKING

from saidonce.core.record import Fact
from saidonce.core.spec import BUILT_IN_FACTS
from saidonce.core.text import capitalised, in_words
from saidonce.core.values import Attempt, Money

if TYPE_CHECKING:
    from babel import Locale

    from saidonce.core.handoff import Handoff

ABOUT_THE_CALLER = ("caller_name", "customer_id", "caller_phone", "channel", "language")


@cache
def babel_locale(name: str) -> Locale:
    from babel import Locale

    return Locale.parse(name)


def written(handoff: Handoff, fact: Fact) -> str:
    """A fact's value for the eye. Text is never altered."""
    value, locale = fact.value, handoff.spec.locale
    if fact.name == "tier":
        return trust(handoff)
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
    if isinstance(value, date):
        return written_date(value, locale, month="MMM")
    return str(value)


def written_date(day: date, locale: str, *, month: str) -> str:
    """With the month in words, so that no reader can swap it with the day."""
    from babel.dates import format_date, format_skeleton

    if locale == "en":
        return format_date(day, f"d {month} y", babel_locale(locale))
    return format_skeleton(f"y{month}d", day, locale=babel_locale(locale))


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


def nothing_open(handoff: Handoff) -> str:
    """What stands in place of an empty list of questions."""
    return handoff.wording.goal_undeclared if handoff.needs_unknown else handoff.wording.nothing


def goal_label(handoff: Handoff) -> str:
    if handoff.goal_specs:
        return handoff.goal_specs[0].label
    as_given = handoff.text("goal")
    return as_given if " " in as_given else capitalised(in_words(as_given)) or handoff.wording.unknown_goal


def request_facts(handoff: Handoff) -> list[Fact]:
    """The contract's own facts that crossed: the goal's needs, then the desk's, then the rest."""
    names = dict.fromkeys((*handoff.goal_needs, *handoff.desk_spec.needs, *handoff.carried))
    return [handoff.carried[name] for name in names if name in handoff.carried and name not in BUILT_IN_FACTS]


def joined(handoff: Handoff, items: Sequence[str]) -> str:
    """As "a, b and c", in the contract's language."""
    from babel.lists import format_list

    locale = handoff.spec.locale
    return format_list(items, locale=babel_locale("en_GB" if locale == "en" else locale))


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!", "…")) else text + "."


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
