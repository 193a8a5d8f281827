"""Keeps secrets out of a record: text is redacted, and an identifier crosses whole or not at all."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from saidonce.core.keys import key_words
from saidonce.core.record import DroppedKey, Fact, Record
from saidonce.core.secrets import KnownSecrets
from saidonce.core.spec import ContractSpec, FieldSpec
from saidonce.core.values import Attempt, Cause, FactType, Item, LeftOutError, Value
from saidonce.redaction.cards import is_card_number
from saidonce.redaction.redactor import Redactor

MAX_KEY_LENGTH = 120
# Masking one of these because it equals a secret would tell the reader what the secret is.
NEVER_MASKED = ("last4", "money", "date", "datetime", "time", "boolean")
IDENTIFIERS = ("id", "phone", "email", "integer", "number")

# Any other fact's name explains a number that is its whole value.
_FREE_TEXT = ("note", "stage", "confirmed", "factors", "goal", "caller_name")
_ABOUT_THE_CALLER = ("caller_name", "customer_id", "caller_phone")
_TITLE = r"\b(?:mr|mrs|ms|miss|mx|dr|sr|sra|herr|frau|m|mme)\.?\s+"
# A secret this long is never inside an identifier by chance.
_UNMISTAKABLE_LENGTH = 9


class Scrubber:
    """Removes secrets from the records of one call. `beside` holds the facts that will be shown with them."""

    def __init__(self, spec: ContractSpec, secrets: KnownSecrets, *, beside: Iterable[Fact]) -> None:
        self._spec = spec
        facts = list(beside) if secrets.declared or secrets.parts or secrets.guessed else []
        self._declared = {
            *secrets.declared,
            *(text for key, text in secrets.parts if not _is_copy(key, text, facts)),
        }
        values = self._declared | secrets.guessed
        self._redactor = spec.redactor.knowing(values)
        self._names = [str(fact.value) for fact in facts if fact.name == "caller_name"]
        self._in_names = {value for value in values for name in self._names if _is_part_of_name(value, name)}
        self._unrelated_to_names = values - self._in_names
        self._dropped: dict[str, Cause] = {}
        self._is_partial = False

    def scrub(self, record: Record, *, keys: Mapping[str, str] | None = None) -> Record:
        """Return the record without secrets. `keys` gives the state key by which to name a refused fact."""
        facts, redacted, withheld = [], list(record.redacted), list(record.withheld)
        self._dropped = {}
        for fact in record.facts:
            if fact.name not in self._spec.facts and fact.name in self._spec.secret_keys:
                withheld.append(fact.name)
                continue
            self._is_partial = False
            value = self._fact_value(fact, keys.get(fact.name, fact.name) if keys else fact.name)
            if value == fact.value:
                facts.append(fact)
                continue
            redacted.append(fact.name)
            # With nothing left the fact is dropped, so its question is open again.
            facts += [fact.with_value(value, partial=self._is_partial)] if value else []
        dropped = {self.key_name(key.key): key.cause for key in record.not_carried}
        dropped |= {self.key_name(key): cause for key, cause in self._dropped.items()}
        return record.changed(
            facts=tuple(facts),
            redacted=tuple(dict.fromkeys(redacted)),
            withheld=tuple(dict.fromkeys(map(self.key_name, withheld))),
            not_carried=tuple(DroppedKey(key=key, cause=cause) for key, cause in dropped.items()),
        )

    def key_name(self, key: str) -> str:
        """Return a key's name without secrets, cut to a length that can be shown."""
        # Cut after redacting: half a secret would no longer be recognised.
        name = self._redactor.redact(key)
        return name if len(name) <= MAX_KEY_LENGTH else name[: MAX_KEY_LENGTH - 1] + "…"

    def _fact_value(self, fact: Fact, key: str) -> Value | None:
        spec = self._spec.facts.get(fact.name)
        if fact.name == "tier" or (fact.name == "goal" and self._spec.declares_goals(fact.value)):
            return fact.value
        if fact.type != "records" or not isinstance(fact.value, tuple):
            return self._value(fact.value, fact.type, spec, key, is_free_text=fact.name in _FREE_TEXT)
        items: tuple[Any, ...] = fact.value
        types, fields = {column.name: column.type for column in fact.fields}, spec.fields if spec else {}
        scrubbed = []
        for item in items:
            values = {
                name: self._value(value, types[name], fields.get(name), f"{key}.{name}")
                for name, value in item.items()
            }
            kept: dict[str, Any] = {name: value for name, value in values.items() if value not in (None, ())}
            self._is_partial |= len(kept) < len(item)
            scrubbed += [Item(kept)] if kept else []
        return tuple(scrubbed)

    def _value(
        self,
        value: Value,
        fact_type: FactType,
        spec: FieldSpec | None,
        key: str,
        *,
        is_free_text: bool = False,
    ) -> Value | None:
        if fact_type in IDENTIFIERS:
            try:
                self._check_identifier(str(value), fact_type, spec)
            except LeftOutError as error:
                self._dropped[key] = error.cause
                return None
            return value
        if fact_type in NEVER_MASKED and not self._is_date_in_words(value, fact_type):
            return value
        if isinstance(value, tuple):
            return self._list(value, is_free_text=is_free_text)
        if not value or (spec and value in spec.choices):
            return value
        return self._text(str(value), is_free_text=is_free_text)

    def _check_identifier(self, text: str, fact_type: FactType, spec: FieldSpec | None) -> None:
        """Raise `LeftOutError` if an identifier surely must not cross. A guess is no reason to refuse one."""
        compact = _compact(text)
        for secret in self._compact_secrets:
            if compact == secret or (
                len(secret) >= _UNMISTAKABLE_LENGTH and secret in compact and fact_type == "id"
            ):
                raise LeftOutError(Cause.SECRET)
        # A fact that this contract does not declare was checked by the contract that did.
        may_be_a_card = spec is None or spec.allow_card_number
        if not may_be_a_card and is_card_number(text):
            raise LeftOutError(Cause.CARD_NUMBER)
        if self._spec.redactor.matches_a_pattern(text):
            raise LeftOutError(Cause.SECRET)
        if fact_type == "id" and self._is_sentence_with_secret(text):
            raise LeftOutError(Cause.SECRET)

    def _is_sentence_with_secret(self, text: str) -> bool:
        """Return whether words were saved in place of an id, as in "55210 and my PIN is 7319"."""
        tokens = [token.strip(".,:;") for token in text.split()]
        words = [token for token in tokens if len(token) > 1 and token.isalpha()]
        if not words or len(tokens) == 1:
            return False
        if not self._compact_secrets.isdisjoint(map(_compact, tokens)):
            return True
        return any(map(str.islower, words)) and self._certain.has_credential(text)

    def _is_date_in_words(self, value: Value, fact_type: FactType) -> bool:
        """Return whether it is text such as "last Friday", which could go on to say anything."""
        if fact_type not in ("date", "datetime", "time") or not isinstance(value, str):
            return False
        return any(map(str.isalpha, value)) and not self._redactor.is_only_a_date(value)

    def _text(self, text: str, *, is_free_text: bool) -> str | None:
        redactor = self._redactor_for(text)
        redact: Callable[[str], str] = redactor.redact if is_free_text else redactor.redact_value
        if (redacted := redact(text)) == text:
            return text
        self._is_partial |= redactor.removes_more_than(self._certain, text, is_value=not is_free_text)
        return None if redactor.nothing_left(redacted) else redacted

    def _list(self, items: tuple[Any, ...], *, is_free_text: bool) -> tuple[Any, ...]:
        if items and isinstance(items[0], Attempt):
            return tuple(map(self._attempt, items))
        kept = tuple(filter(None, (self._text(item, is_free_text=is_free_text) for item in items)))
        # Splitting "4, 2, 4, 2" at its commas must not hide it.
        whole = ", ".join(kept)
        if len(kept) > 1 and (redacted := self._text(whole, is_free_text=is_free_text)) != whole:
            return tuple(redacted.split(", ")) if redacted else ()
        return kept

    def _attempt(self, attempt: Attempt) -> Attempt:
        redactor = self._redactor_for(f"{attempt.action} {attempt.outcome} {attempt.code} {attempt.detail}")
        parts = {
            "action": redactor.redact(attempt.action),
            "outcome": redactor.redact(attempt.outcome),
            "code": redactor.redact_value(attempt.code),
            "detail": redactor.redact_about(attempt.action, attempt.detail),
        }
        return attempt if parts == vars(attempt) else Attempt(**parts)

    def _redactor_for(self, text: str) -> Redactor:
        """Return the redactor for a text. Masking a secret inside the caller's name would show what it is."""
        if not self._in_names:
            return self._redactor
        as_a_name = [*map(re.escape, self._names), *(_TITLE + re.escape(secret) for secret in self._in_names)]
        elsewhere = re.sub("|".join(as_a_name), " ", text, flags=re.IGNORECASE).casefold()
        if any(secret.casefold() in elsewhere for secret in self._in_names):
            return self._redactor
        return self._spec.redactor.knowing(self._unrelated_to_names)

    @cached_property
    def _certain(self) -> Redactor:
        return self._spec.redactor.knowing(self._declared)

    @cached_property
    def _compact_secrets(self) -> set[str]:
        return {compact for secret in self._declared if len(compact := _compact(secret)) >= 3}


def _compact(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


def _is_copy(key: str, text: str, facts: Iterable[Fact]) -> bool:
    """Return whether a leaf of a secret mapping, such as `auth.name`, only repeats a declared fact."""
    for fact in facts:
        is_alike = (
            fact.name in _ABOUT_THE_CALLER
            or fact.type == "email"
            or not key_words(key).isdisjoint(key_words(fact.name))
        )
        if is_alike and _compact(str(fact.value)) == _compact(text):
            return True
        if fact.name == "caller_name" and "name" in key.lower() and _is_part_of_name(text, str(fact.value)):
            return True
    return False


def _is_part_of_name(secret: str, name: str) -> bool:
    words, secret_words = (re.findall(r"\w+", text.casefold()) for text in (name, secret))
    is_a_name = len(words) <= 6 and "".join(words).isalpha()
    return is_a_name and bool(secret_words) and set(secret_words) <= set(words)
