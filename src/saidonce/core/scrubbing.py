"""Redacts every piece of text in a record: its values, and the names of the keys left behind."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from saidonce.core.record import DroppedKey, Fact, Record
from saidonce.core.spec import ContractSpec
from saidonce.core.values import Attempt, Value

MAX_KEY_LENGTH = 120
# Masking one of these because it equals a secret would tell the reader what the secret is.
NEVER_MASKED = ("last4", "money", "date", "boolean")
# Any other fact's name explains a number that is its whole value.
_FREE_TEXT = ("note", "stage", "confirmed", "factors", "goal", "caller_name")
_IDENTIFYING = ("id", "phone", "integer", "number")


class Scrubber:
    def __init__(self, spec: ContractSpec, secrets: Iterable[str]) -> None:
        self._spec = spec
        self._redactor = spec.redactor.knowing(secrets)

    def scrub(self, record: Record) -> Record:
        """The record without secrets. A fact with nothing left is dropped, so its question is open again."""
        facts, redacted, withheld = [], list(record.redacted), list(record.withheld)
        for fact in record.facts:
            if fact.name not in self._spec.facts and fact.name in self._spec.secret_keys:
                withheld.append(fact.name)
            elif self._is_exempt(fact) or (value := self._value(fact)) == fact.value:
                facts.append(fact)
            else:
                redacted.append(fact.name)
                facts += [fact.model_copy(update={"value": value})] if value else []
        changes = {
            "facts": tuple(facts),
            "redacted": tuple(dict.fromkeys(redacted)),
            "withheld": tuple(dict.fromkeys(map(self.key_name, withheld))),
            "not_carried": tuple(
                DroppedKey(key=self.key_name(gap.key), cause=gap.cause) for gap in record.not_carried
            ),
        }
        return record.model_copy(update=changes)

    def key_name(self, key: str) -> str:
        # Cut after redacting: half a secret would no longer be recognised.
        name = self._redactor.redact(key)
        return name if len(name) <= MAX_KEY_LENGTH else name[: MAX_KEY_LENGTH - 1] + "…"

    def _is_exempt(self, fact: Fact) -> bool:
        """Whether the value is one that redaction must not touch, or is the contract's own word."""
        if fact.type == "date" and isinstance(fact.value, str):
            # "Last Friday" could go on to say anything.
            return not any(map(str.isalpha, fact.value)) or self._redactor.is_only_a_date(fact.value)
        if fact.type in NEVER_MASKED or fact.name == "tier" or not fact.value:
            return True
        if fact.name == "goal":
            return fact.value in self._spec.goals
        return fact.name in self._spec.facts and fact.value in self._spec.facts[fact.name].choices

    def _value(self, fact: Fact) -> Value | None:
        redact: Callable[[str], str] = self._redactor.redact
        if fact.name not in _FREE_TEXT:
            redact = partial(self._redactor.redact_value, is_identifier=fact.type in _IDENTIFYING)
        return (
            self._items(fact.value, redact)
            if isinstance(fact.value, tuple)
            else self._scalar(fact.value, redact)
        )

    def _scalar(self, value: Value, redact: Callable[[str], str]) -> Value | None:
        text = str(value)
        if (redacted := redact(text)) == text:
            return value
        return redacted if isinstance(value, str) and not self._redactor.nothing_left(redacted) else None

    def _items(self, items: tuple[Any, ...], redact: Callable[[str], str]) -> tuple[Any, ...]:
        if isinstance(items[0], Attempt):
            return tuple(map(self._attempt, items))
        kept = tuple(filter(None, (self._scalar(item, redact) for item in items)))
        # Splitting "4, 2, 4, 2" at its commas must not hide it.
        whole = ", ".join(map(str, kept))
        if len(kept) > 1 and (redacted := redact(whole)) != whole:
            return () if self._redactor.nothing_left(redacted) else tuple(redacted.split(", "))
        return kept

    def _attempt(self, attempt: Attempt) -> Attempt:
        redactor = self._redactor
        parts = {
            "action": redactor.redact(attempt.action),
            "outcome": redactor.redact(attempt.outcome),
            "code": redactor.redact_value(attempt.code),
            "detail": redactor.redact_about(attempt.action, attempt.detail),
        }
        return attempt if parts == vars(attempt) else Attempt(**parts)
