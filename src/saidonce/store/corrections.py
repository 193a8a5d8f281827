"""Values that a person types, passed through the boundary."""

import json
from datetime import date, datetime, time

from saidonce.core.contract import Contract
from saidonce.core.handoff import Handoff
from saidonce.core.record import Fact
from saidonce.core.spec import FactSpec
from saidonce.core.values import Cause, Value
from saidonce.core.values.lists import join_items, split_items
from saidonce.core.views.written import items_of, written_value
from saidonce.errors import InputError

_EXPECTED = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "yes or no",
    "money": "an amount, such as $12.50",
    "date": "a date, such as 29 Aug 2026",
    "datetime": "a date and time, such as 29 Aug 2026 14:30",
    "time": "a time, such as 14:30",
    "phone": "a phone number",
    "email": "an email address, such as ada@example.com",
    "last4": "four digits",
}
_SECRET = "it looks like a secret, and secrets are never stored"
_REFUSALS = {
    Cause.SECRET: _SECRET,
    Cause.CARD_NUMBER: "it is a payment card number, and those are never stored",
    Cause.TOO_LARGE: "it is too long",
}


def amended(contract: Contract, handoff: Handoff, fact: str, value: object) -> Handoff:
    """Return the handoff with one fact changed. Raises `InputError`, saying why a value will not do."""
    if refusal := _refusal(contract, fact, value):
        raise InputError(f"{contract.spec.facts[fact].label} was not saved: {refusal}.")
    return contract.amend(handoff, {fact: value})


def editable(handoff: Handoff, fact: Fact) -> str:
    """Return a fact as text for a form, which `amended` reads back to the same value in any locale."""
    if fact.fields:
        return "\n".join(
            "; ".join(f"{column.label}: {_editable_field(handoff, value)}" for column, value in item)
            for item in items_of(fact)
        )
    if isinstance(fact.value, tuple):
        return join_items([str(item) for item in fact.value])
    return _editable_field(handoff, fact.value)


def expected(spec: FactSpec) -> str:
    """Return what to type for a fact, as the object of "enter"."""
    if spec.fields:
        shape = "; ".join(f"{field.label}: …" for field in spec.fields.values())
        return f"one item on each line, as “{shape}”"
    options = f" from: {', '.join(spec.choices)}" if spec.choices else ""
    return _EXPECTED.get(spec.type, "a value") + options


def _editable_field(handoff: Handoff, value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime | time):
        # Without its seconds, "14:30-04:00" would read as a span of time.
        precision = "auto" if value.second or value.microsecond or value.tzinfo else "minutes"
        return value.isoformat(timespec=precision).replace("T", " ")
    if isinstance(value, date) and not handoff.spec.locale.startswith("en"):
        return value.isoformat()
    text = written_value(handoff, value)
    if isinstance(value, tuple) and [item.strip() for item in split_items(text)] != list(value):
        return json.dumps(value, ensure_ascii=False)
    return text


def _refusal(contract: Contract, fact: str, value: object) -> str:
    # On an empty handoff, the old value cannot hide that the new one did not cross.
    alone, spec = contract.amend(contract.build({}), {fact: value}), contract.spec.facts[fact]
    cause = alone.causes.get(fact)
    # Records with a mistyped field would cross without it, which a person can put right at once.
    if fact in alone.carried and (alone.knows(fact) or fact in alone.redacted or not spec.fields):
        return ""
    if cause in _REFUSALS:
        return _REFUSALS[cause]
    if fact in alone.redacted:
        return _SECRET
    if cause or fact in alone.carried or not str(value).strip():
        return f"enter {expected(spec)}"
    return "that is not an answer. If the caller cannot say, leave the fact as it is or remove it"
