"""Keeps the caller's details out of quotes and suggestions. Secrets are redacted before this."""

import re
from collections.abc import Iterable, Iterator

from saidonce.core.handoff import Handoff
from saidonce.core.listening.matching import CONTACT_DETAILS
from saidonce.core.spec import BUILT_IN_FACTS
from saidonce.language.english import REDACTED, normalised
from saidonce.language.grammar import Request
from saidonce.language.wants import Want, understand

_MASK = "[…]"
_MIN_CHARACTERS = 2
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w.-]*\w")
# A word with a digit in it, and any groups of digits after it. One or two digits alone identify nobody.
_NUMBER = re.compile(r"\b(?!\d\d?\b(?![ .,/-]\d))[^\W\d]*\d\w*(?:[ .,/-]\d\w*)*")


class Mask:
    """Hides what one call's handoff carried, and whatever looks like a number or an email address.

    `secrets` are those heard in the call: the desk may say one before it is known for a secret.
    """

    def __init__(self, handoff: Handoff | None, secrets: Iterable[str]) -> None:
        carried = _personal_values(handoff) if handoff else ()
        self._values = sorted([*carried, *secrets], key=len, reverse=True)

    def quote(self, text: str) -> str:
        return _hidden(text, self._values, _MASK)

    def want(self, want: Want) -> Want:
        form, *texts = want.request
        values = list(map(normalised, self._values))
        return understand(Request(form, *(_hidden(text, values, REDACTED) for text in texts)))


def _personal_values(handoff: Handoff) -> Iterator[str]:
    for name, value in handoff.facts.items():
        if name in CONTACT_DETAILS or name not in BUILT_IN_FACTS:
            yield from _texts(value)
    yield from handoff.text("caller_name").split()


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
    elif not isinstance(value, bool):
        yield str(value)


def _hidden(text: str, values: list[str], mask: str) -> str:
    text = _EMAIL.sub(mask, text)
    for value in values:
        if len(value) >= _MIN_CHARACTERS and value.casefold() in text.casefold():
            text = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", mask, text, flags=re.IGNORECASE)
    return _NUMBER.sub(mask, text)
