"""Turns a conversation, and what a model proposed, into the heard parts of a record."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from saidonce.core.containers import is_unset, key_name
from saidonce.core.facts import FactReader
from saidonce.core.listening.quotes import QuoteFinder
from saidonce.core.listening.support import Checker, Verdict
from saidonce.core.record import Fact, Heard, Source
from saidonce.core.spec import ContractSpec
from saidonce.core.tool_schema import MAX_NOTE_LENGTH
from saidonce.core.turns import SpokenTurn
from saidonce.core.values import Cause
from saidonce.language.mentions import plain_text

MAX_TURNS = 400
"""How many of the latest turns are listened to."""


class Findings(NamedTuple):
    """What listening adds to a hop. None of it has been scrubbed yet."""

    facts: list[Fact]
    heard: list[Heard]
    refused: dict[str, Cause]
    request: str
    agent_note: str


class Listener:
    """Listens for the facts of one contract. It is immutable."""

    def __init__(self, spec: ContractSpec) -> None:
        self._spec = spec
        self._finder = QuoteFinder(spec)

    def listen(
        self,
        turns: Sequence[SpokenTurn],
        proposed: Mapping[str, object],
        *,
        settled: Mapping[str, Fact | None],
        goals: Collection[str],
        today: date,
    ) -> Findings:
        """Return what the caller said. `settled` holds what a tool or the desk gave, cleared or got wrong."""
        spec = self._spec
        proposals = {key_name(name): value for name, value in proposed.items() if not is_unset(value)}
        refused = {name: Cause.NOT_LISTENED_FOR for name in proposals if name not in spec.listened}
        saved = {name: plain_text(str(fact.value)[:200]) for name, fact in settled.items() if fact}
        call = self._finder.read(turns[-MAX_TURNS:], goals or [str(proposals.get("goal"))], saved)
        checker, reader = Checker(spec, call, today), FactReader(spec, by_name=True)
        facts, quotes, note = [], {}, ""
        for name in spec.listened:
            fact = reader.fact(name, proposals, Source.CALLER) if name in proposals else None
            verdict = checker.check(fact) if fact else Verdict()
            if fact and verdict.cause:
                refused[name] = verdict.cause
            elif fact and name == "note":
                note = str(fact.value) if len(str(fact.value)) <= MAX_NOTE_LENGTH else ""
                refused |= {} if note else {name: Cause.TOO_LARGE}
            elif fact and name not in settled:
                facts.append(fact)
                quotes[name] = verdict.quote
            elif fact and (held := settled[name]) and checker.check(held).cause:
                # The tool's value wins, but the desk must see that the caller said something else.
                quotes[name] = verdict.quote
            if name not in settled and name not in quotes and (quote := call.quote(name)):
                quotes[name] = quote
        heard = [
            Heard(name=name, label=spec.facts[name].label, quote=quote) for name, quote in quotes.items()
        ]
        return Findings(facts, heard, reader.dropped | refused, call.last_request(), note)
