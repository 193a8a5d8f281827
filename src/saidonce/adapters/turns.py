"""The turns of a conversation. They never cross: they show which secrets to remove from the facts."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce
from operator import or_

from saidonce.core.secrets import KnownSecrets
from saidonce.core.spec import ContractSpec
from saidonce.core.state import Snapshot
from saidonce.core.text import collection_in
from saidonce.redaction import Conversation

Turn = tuple[str, str]
"""A speaker and their text. A tool's arguments and results have the speaker `TOOL`."""
TOOL = "tool"


def secrets_in(spec: ContractSpec, state: object, turns: Iterable[Turn]) -> KnownSecrets:
    """Return the secrets that were said, and those in the arguments and results of tools."""
    heard, tool_texts = Conversation(redactor=spec.redactor), []
    for speaker, text in turns:
        if speaker == TOOL:
            tool_texts.append(text)
        else:
            heard.redact(speaker, text)
    said = KnownSecrets(guessed=frozenset(heard.secrets))
    return reduce(or_, _in_tools(spec, state, tool_texts) if tool_texts else (), said)


def text_of(content: object) -> str:
    """The words of a message's content, which is text or a list of parts."""
    if isinstance(content, list):
        parts = (part for part in content if isinstance(part, Mapping))
        return " ".join(text_of(part.get("text") or part.get("transcript")) for part in parts)
    return content if isinstance(content, str) else ""


def _in_tools(spec: ContractSpec, state: object, texts: Iterable[str]) -> Iterator[KnownSecrets]:
    held = Snapshot(state, spec).values
    # "PIN accepted for customer 10417" must not cost the desk the customer's number.
    identifiers = {
        str(held.get(key)) for fact in spec.facts.values() if fact.type == "id" for key in fact.sources
    }
    for text in dict.fromkeys(texts):
        parsed = collection_in(text)
        fields = parsed if isinstance(parsed, Mapping) else {TOOL: parsed}
        yield Snapshot(fields, spec).secrets()
        # Read by itself, or an amount could be taken for the answer to "What is your PIN?".
        alone = Conversation(redactor=spec.redactor)
        alone.redact(TOOL, text)
        yield KnownSecrets(guessed=frozenset(alone.secrets) - identifiers)
