"""How values are written for a speech synthesiser."""

from __future__ import annotations

import re
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING

from saidonce.core.record import Fact
from saidonce.core.values import LeftOutError, Money
from saidonce.core.values.amounts import read_money
from saidonce.core.views.written import babel_locale, written, written_date

if TYPE_CHECKING:
    from saidonce.core.handoff import Handoff

_SPELLED_TYPES = ("id", "last4", "phone")
_IN_TEXT = re.compile(
    r"(?P<money>(?:\b(?:US|CA?|AU?|NZ|HK|MX|R|S)(?=\$)|(?<!\w))[$€£]\s?\d(?:[\d.,]{0,20}\d)?"
    r"(?![.,]?\d|[^\W\d]|\s(?:thousand|[mb]illion))|\b\d(?:[\d.,]{0,20}\d)?\s?[€£])"
    r"|(?P<date>\b\d{4}-\d\d-\d\d\b)"
    r"|(?P<digits>(?<![\d.,])\d{5,}(?![.,]?\d))"
)
# None of these can be pronounced, and each opens markup or a template on some platform.
_UNSPEAKABLE = re.compile(r"[$%]?\{|[}<>\[\]\\|*`~^]|_(?!\S*@)")


def spoken(handoff: Handoff, fact: Fact) -> str:
    """A fact's value for the ear: "248 dollars", "29 August 2026", "4 8 2 1"."""
    value = fact.value
    if isinstance(value, Money):
        return _money(handoff, value)
    if isinstance(value, date):
        return written_date(value, handoff.spec.locale, month="MMMM")
    if isinstance(value, int | Decimal):
        return written(handoff, fact)
    text = written(handoff, fact)
    return speakable(handoff, _spelled(text) if fact.type in _SPELLED_TYPES else text)


def speakable(handoff: Handoff, text: str) -> str:
    """Free text with its amounts, dates and long numbers as a person would say them."""
    text = _IN_TEXT.sub(lambda found: _said(handoff, found), text)
    return " ".join(_UNSPEAKABLE.sub(" ", text).split())


def _said(handoff: Handoff, found: re.Match[str]) -> str:
    try:
        if found["date"]:
            return written_date(date.fromisoformat(found[0]), handoff.spec.locale, month="MMMM")
        if found["money"]:
            money = read_money(found[0], None, handoff.spec.locale)
            return _money(handoff, money) if isinstance(money, Money) else found[0]
    except (LeftOutError, ValueError):
        return found[0]
    return _spelled(found[0])


def _spelled(text: str) -> str:
    """Digits and capitals one by one, with a pause between the groups in which they were written."""
    grouped = re.sub(r"(?<=\d)[\s()./-]+(?=\d)", ",", text.strip("()"))
    pieces = re.findall(r"\d,?|[A-Z](?![a-z])|[^\W\d_]+|\+", grouped)
    return " ".join(pieces)


def _money(handoff: Handoff, money: Money) -> str:
    from babel.numbers import format_decimal, get_currency_name

    locale = babel_locale(handoff.spec.locale)
    pattern = "#,##0.00" if money.amount % 1 else "#,##0"
    amount = format_decimal(money.amount, pattern, locale=locale, decimal_quantization=False)
    if money.currency == "$":
        return _dollars(handoff, money.amount, amount)
    if money.currency in (None, "¥"):
        return f"{money.currency or ''}{amount}"
    return f"{amount} {get_currency_name(money.currency, money.amount.normalize(), locale)}"


def _dollars(handoff: Handoff, amount: Decimal, in_figures: str) -> str:
    if 0 < amount < 1 and amount == round(amount, 2):
        return f"{amount * 100:.0f} {handoff.wording.cents}"
    return f"{in_figures} {handoff.wording.dollar if amount == 1 else handoff.wording.dollars}"
