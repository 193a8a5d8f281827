"""Combines the record of one hop with that of the hop before."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from saidonce.core.identity import (
    IDENTITY,
    PROOF_OF_IDENTITY,
    Match,
    is_same_name,
    match_correction,
    match_hops,
)
from saidonce.core.record import MAX_ITEMS, DroppedKey, Fact, Record, Source
from saidonce.core.secrets import KnownSecrets
from saidonce.core.spec import ContractSpec
from saidonce.core.values import Cause

ACCUMULATING = ("attempts", "confirmed", "factors")
# Any agent on the call would know these, so holding them does not show that it holds the case.
_ABOUT_THE_LINE = ("caller_phone", "channel", "language")


class Hop(NamedTuple):
    """What one state or amendment gave, before it is combined with anything earlier."""

    record: Record
    given: frozenset[str]
    """The facts for which it had an answer, whether or not that could cross."""
    emptied: frozenset[str]
    """The facts for which it had only empty text or an empty list."""
    unset: frozenset[str]
    """The facts for which it had only None."""


@dataclass(frozen=True, repr=False)
class HopMemory:
    """What a process remembers of a call between its hops."""

    secrets: KnownSecrets = field(default_factory=KnownSecrets)
    held: frozenset[str] | None = None
    """The facts that the agent's state has held, which it can therefore clear. None if that is not known."""
    same_state: bool = False
    """Whether the next hop is sure to be built from the state that built this one."""
    leftovers: tuple[Fact, ...] = ()
    """An earlier person's details that are still in that state."""

    def __reduce__(self) -> tuple[type[Self], tuple[KnownSecrets, frozenset[str] | None]]:
        """Leave the secrets out of a pickle."""
        return type(self), (KnownSecrets(), self.held)

    def arrived(self) -> "HopMemory":
        """Return the memory of an agent that has just taken the case, and whose state holds none of it."""
        return HopMemory(self.secrets, held=frozenset())


NO_MEMORY = HopMemory()


def merge_hops(spec: ContractSpec, earlier: Record, hop: Hop, memory: HopMemory) -> tuple[Record, HopMemory]:
    """Return the record after a further hop, and what to remember for the next one.

    Later facts win and logs accumulate. Nothing of an earlier person stays but the route.
    """
    match = match_hops(earlier, hop.record)
    leftovers = (
        (*memory.leftovers, *_personal_details(earlier, hop.record, match)) if memory.same_state else ()
    )
    hop, leftovers = _without_leftovers(hop, leftovers)
    held = _held(earlier, hop, memory)
    emptied = hop.emptied | hop.unset if memory.same_state else hop.emptied
    if match is not Match.OTHER_PERSON:
        hop = _without_weaker_facts(earlier, hop)
    # What was tried is history, and stays true when an agent resets its own log.
    record = _merge(spec, earlier, hop, match, removed=(emptied & held) - {"attempts"})
    memory = replace(memory, held=held | hop.given, leftovers=leftovers)
    return record.changed(route=earlier.route + hop.record.route), memory


def merge_amendment(spec: ContractSpec, earlier: Record, amendment: Hop) -> Record:
    """Return the record with an amendment's facts added, corrected or removed."""
    match = match_correction(earlier, amendment.record)
    record = _merge(spec, earlier, amendment, match, removed=amendment.emptied | amendment.unset)
    return record.changed(route=earlier.route)


def _merge(spec: ContractSpec, earlier: Record, hop: Hop, match: Match, *, removed: frozenset[str]) -> Record:
    later = hop.record
    if match is Match.OTHER_PERSON:
        return later
    # An answer that could not cross still replaces the earlier one, which it may have been correcting.
    replaced = {*hop.given.difference(ACCUMULATING), *removed, *match.value}
    old_names, new_names = ({fact.name for fact in record.facts} for record in (earlier, later))
    lost_identity = (replaced & old_names).intersection(IDENTITY) - new_names
    if lost_identity or "tier" in removed:
        replaced.update(PROOF_OF_IDENTITY)
    facts = {fact.name: fact for fact in earlier.facts if fact.name not in replaced}
    overflowed = []
    for fact in later.facts:
        old = facts.get(fact.name)
        if old and isinstance(old.value, tuple) and isinstance(fact.value, tuple):
            entries = (_continued if fact.name == "attempts" else _union)(old.value, fact.value)
            overflowed += [DroppedKey(key=fact.name, cause=Cause.TOO_LARGE)] * (len(entries) > MAX_ITEMS)
            fact = fact.with_value(entries[-MAX_ITEMS:], partial=old.partial)
        facts[fact.name] = fact
    dropped = _dropped_keys(spec, earlier, later, answered=hop.given | removed, carried=facts)
    return later.changed(
        facts=tuple(facts.values()),
        redacted=_union(tuple(name for name in earlier.redacted if name not in replaced), later.redacted),
        withheld=_union(earlier.withheld, later.withheld),
        not_carried=tuple({key.key: key for key in (*dropped, *overflowed)}.values()),
        unlisted=max(earlier.unlisted, later.unlisted),
        orphaned=bool(lost_identity) or (earlier.orphaned and not facts.keys() >= set(IDENTITY)),
    )


def _held(earlier: Record, hop: Hop, memory: HopMemory) -> frozenset[str]:
    """Return the earlier facts that this state can clear, as opposed to those it merely starts without."""
    if memory.same_state:
        return memory.held or frozenset()
    before = {fact.name: fact.value for fact in earlier.facts if fact.name not in _ABOUT_THE_LINE}
    if any(before.get(fact.name) == fact.value for fact in hop.record.facts):
        return frozenset(fact.name for fact in earlier.facts) if memory.held is None else memory.held
    blanks = hop.emptied | hop.unset
    # A state that has blanks where the caller's identity was, and none of the case, is a new agent's.
    is_new_agent = len(blanks | hop.given) > 1 and not before.keys().isdisjoint(blanks.intersection(IDENTITY))
    return frozenset() if is_new_agent or memory.held is None else memory.held


def _personal_details(earlier: Record, later: Record, match: Match) -> list[Fact]:
    """Return the facts that belong to the earlier speaker alone, if someone else is speaking now."""
    if match not in (Match.SAME_ACCOUNT, Match.OTHER_PERSON):
        return []
    names = set(Match.SAME_ACCOUNT.value)
    if match is Match.OTHER_PERSON and any(fact.name == "customer_id" for fact in later.facts):
        names.update(("caller_name", "caller_phone"))
    return [fact for fact in earlier.facts if fact.name in names and fact.source is not Source.PLATFORM]


def _without_leftovers(hop: Hop, leftovers: tuple[Fact, ...]) -> tuple[Hop, tuple[Fact, ...]]:
    """Return the hop without what its state still holds of an earlier person, and those facts."""
    if not leftovers:
        return hop, ()
    facts = {fact.name: fact for fact in hop.record.facts}
    remaining = []
    for old in leftovers:
        if not (fact := facts.get(old.name)):
            continue
        if isinstance(fact.value, tuple) and isinstance(old.value, tuple):
            own: tuple[Any, ...] = tuple(entry for entry in fact.value if entry not in old.value)
            facts[old.name] = fact.with_value(own)
        elif fact.value == old.value:
            facts[old.name] = fact.with_value("")
        remaining += [old] * (facts[old.name] != fact)
    record = hop.record.changed(facts=tuple(facts.values()))
    return _without(
        hop._replace(record=record), {f.name for f in record.facts if f.value in ("", ())}
    ), tuple(remaining)


def _without_weaker_facts(earlier: Record, hop: Hop) -> Hop:
    """Return the hop without a platform's default or a shortened name that would replace something better."""
    before = {fact.name: fact for fact in earlier.facts}

    def is_weaker(fact: Fact, old: Fact) -> bool:
        if fact.source is Source.PLATFORM and old.source in (Source.TOOL, Source.DESK):
            return fact.name not in ACCUMULATING
        if fact.name != "caller_name":
            return False
        name, old_name = str(fact.value), str(old.value)
        return len(name.split()) < len(old_name.split()) and is_same_name(name, old_name)

    facts = hop.record.facts
    return _without(
        hop, {fact.name for fact in facts if fact.name in before and is_weaker(fact, before[fact.name])}
    )


def _without(hop: Hop, names: Collection[str]) -> Hop:
    return hop._replace(record=hop.record.without(names), given=hop.given.difference(names)) if names else hop


def _dropped_keys(
    spec: ContractSpec, earlier: Record, later: Record, *, answered: Collection[str], carried: Collection[str]
) -> list[DroppedKey]:
    """Return the keys still not carried. This hop may read or ignore one, or meet one that has crossed."""
    read_now = {key for name in answered for key in (name, *spec.facts[name].sources)}
    old = (
        dropped
        for dropped in earlier.not_carried
        if read_now.isdisjoint((dropped.key, dropped.key.rpartition(".")[0]))
        and dropped.key not in spec.ignored_keys
    )
    new = (key for key in later.not_carried if key.cause is not Cause.UNDECLARED or key.key not in carried)
    return [*old, *new]


def _union(earlier: tuple[Any, ...], later: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(earlier + later))


def _continued(earlier: tuple[Any, ...], later: tuple[Any, ...]) -> tuple[Any, ...]:
    """Return both logs as one. Agents often share a log, so the later may open with part of the earlier.

    A single entry that also stands in the middle of the earlier log is taken for a second try.
    """
    repeated = 0
    for start in (index for index, entry in enumerate(earlier) if entry == later[0]):
        pairs = list(zip(earlier[start:], later, strict=False))
        length = next((index for index, (old, new) in enumerate(pairs) if old != new), len(pairs))
        if length > 1 or start + length == len(earlier):
            repeated = max(repeated, length)
    return earlier + later[repeated:]
