"""The turns of a conversation: who spoke, what is left once it is redacted, and which secrets it held."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from saidonce.core.secrets import NO_SECRETS, KnownSecrets
from saidonce.core.spec import ContractSpec
from saidonce.core.state import Snapshot
from saidonce.core.text import collection_in, one_line
from saidonce.redaction import Conversation

Turn = tuple[str, str]
"""A speaker and their text. A tool's arguments and results have the speaker `TOOL`."""
CALLER, AGENT, TOOL = "caller", "agent", "tool"

# Any other speaker counts as the agent, whose words are no evidence of anything.
_ROLES = (
    dict.fromkeys(("caller", "user", "customer", "human", "client", "patient", "guest"), CALLER)
    | dict.fromkeys(("tool", "function"), TOOL)
    | dict.fromkeys(("system", "developer"), "")
)


class SpokenTurn(NamedTuple):
    """What the caller or the agent said in one turn."""

    speaker: str
    text: str
    """The turn without the secrets that were known by then."""
    verbatim: str


def read_turns(
    spec: ContractSpec, turns: Iterable[Turn], state: Snapshot
) -> tuple[list[SpokenTurn], KnownSecrets]:
    """Return the spoken turns, and the secrets in them and in the tools' arguments and results."""
    conversation, spoken, tool_texts, said = Conversation(redactor=spec.redactor), [], [], set[str]()
    for role, text in _well_formed(turns):
        if role == TOOL:
            tool_texts.append(text)
        elif role and (line := one_line(text)):
            spoken.append(SpokenTurn(role, conversation.redact(role, line), line))
            said.update(conversation.secrets)
    secrets = KnownSecrets(guessed=frozenset(said)) if said else NO_SECRETS
    for found in _in_tools(spec, state, tool_texts):
        secrets |= found
    return spoken, secrets


def _well_formed(turns: Iterable[object]) -> Iterator[Turn]:
    """Yield each turn that is a pair of a speaker and text. The call goes through without the rest."""
    for turn in turns:
        match turn:
            case [speaker, str(text)] | {"role": speaker, "content": str(text)}:
                yield _ROLES.get(str(speaker).lower(), AGENT), text


def _in_tools(spec: ContractSpec, state: Snapshot, texts: Iterable[str]) -> Iterator[KnownSecrets]:
    # "PIN accepted for customer 10417" must not cost the desk the customer's number.
    identifiers = {
        str(state.values.get(key))
        for fact in spec.facts.values()
        if fact.type == "id"
        for key in fact.sources
    }
    for text in dict.fromkeys(texts):
        parsed = collection_in(text)
        yield Snapshot(parsed if isinstance(parsed, Mapping) else {TOOL: parsed}, spec).secrets()
        # Read by itself, or an amount could be taken for the answer to "What is your PIN?".
        alone = Conversation(redactor=spec.redactor)
        alone.redact(TOOL, text)
        yield KnownSecrets(guessed=frozenset(alone.secrets) - identifiers)
