"""The one place where an agent's state becomes a record. Nothing crosses unless declared."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from saidonce.core.containers import is_unset
from saidonce.core.facts import FactReader
from saidonce.core.hops import Hop, HopMemory, merge_amendment, merge_hops
from saidonce.core.record import DroppedKey, Fact, Record, Source
from saidonce.core.scrubbing import NEVER_MASKED, Scrubber
from saidonce.core.secrets import KnownSecrets
from saidonce.core.spec import ContractSpec
from saidonce.core.state import Snapshot
from saidonce.core.values import Cause

MAX_LISTED_KEYS = 200


def build_record(
    spec: ContractSpec,
    state: object,
    *,
    desk: str,
    earlier: Record | None,
    memory: HopMemory,
    defaults: Mapping[str, object],
) -> tuple[Record, HopMemory]:
    """Return what may cross from `state` on top of `earlier`, and what the next hop must know."""
    snapshot = Snapshot(state, spec)
    memory = replace(memory, secrets=memory.secrets | snapshot.secrets())
    reader, platform = FactReader(spec, by_name=False), FactReader(spec, by_name=True)
    facts, blank = [], []
    for name, declared in spec.facts.items():
        sources, fact = declared.sources, None
        if not snapshot.values.keys().isdisjoint(sources):
            fact = reader.fact(name, snapshot.values, Source.TOOL)
            blank += [] if name in reader.keys else [name]
        # What a platform says of a caller is no identity check.
        if name in defaults and name not in reader.keys and sources and name != "tier":
            fact = platform.fact(name, {name: defaults[name]}, Source.PLATFORM)
        if fact and not (snapshot.is_whole or _is_safe_unchecked(spec, fact)):
            reader.dropped[reader.keys.get(name, name)], fact = Cause.UNCHECKED, None
        facts += [fact] if fact else []

    dropped = platform.dropped | reader.dropped | snapshot.dropped
    record = _record(spec, desk, facts, withheld=snapshot.withheld, dropped=dropped)
    scrubber = Scrubber(spec, memory.secrets, beside=(*facts, *(earlier.facts if earlier else ())))
    given = frozenset((*reader.keys, *(fact.name for fact in facts)))
    hop = _hop(scrubber.scrub(record, keys=reader.keys), reader, given, blank, snapshot.values)
    if earlier is None:
        return hop.record, replace(memory, held=given)
    # Earlier hops are scrubbed again, as this one may know a secret that they did not.
    return merge_hops(spec, scrubber.scrub(earlier), hop, memory)


def amend_record(
    spec: ContractSpec, record: Record, values: Mapping[str, object], memory: HopMemory
) -> Record:
    """Return the record with facts added, corrected or removed. `values` has them by name."""
    reader = FactReader(spec, by_name=True)
    named = [name for name in spec.facts if name in values]
    facts = [fact for name in named if (fact := reader.fact(name, values, Source.DESK))]
    strays = (name for name, value in values.items() if name not in spec.facts and not is_unset(value))
    dropped = reader.dropped | {name: Cause.UNDECLARED for name in strays if name not in spec.ignored_keys}
    amendment = _record(spec, record.route[-1], facts, withheld=(), dropped=dropped)
    scrubber = Scrubber(spec, memory.secrets, beside=(*facts, *record.facts))
    hop = _hop(scrubber.scrub(amendment), reader, frozenset(reader.keys), named, values)
    return merge_amendment(spec, scrubber.scrub(record), hop)


def revalidate(spec: ContractSpec, record: Record) -> Record:
    """Return a record held to this contract. The sender is not trusted, so every fact is checked again."""
    sent = {fact.name: fact for fact in record.facts}
    reader = FactReader(spec, by_name=True)
    facts = [fact for name, old in sent.items() if name in spec.facts and (fact := reader.reread(old))]
    strays = [name for name in sent if name not in spec.facts and name not in spec.ignored_keys]
    secrets = [name for name in strays if name in spec.secret_keys]
    dropped = reader.dropped | {name: Cause.UNDECLARED for name in strays if name not in secrets}
    scrubber = Scrubber(spec, KnownSecrets(), beside=())
    checked = record.model_copy(
        update={
            "contract": record.contract
            if record.contract == spec.name
            else scrubber.key_name(record.contract),
            "route": tuple(desk if desk in spec.desks else scrubber.key_name(desk) for desk in record.route),
            "facts": tuple(facts),
            "redacted": tuple(name for name in record.redacted if name in spec.facts),
            "withheld": (*record.withheld, *secrets),
            "not_carried": (*record.not_carried, *_dropped_keys(dropped.items())),
        }
    )
    return scrubber.scrub(checked)


def _is_safe_unchecked(spec: ContractSpec, fact: Fact) -> bool:
    """Return whether a fact can cross from a state that was too large to search for secrets."""
    return (
        fact.type in NEVER_MASKED
        or fact.name == "tier"
        or (fact.name == "goal" and spec.declares_goals(fact.value))
    )


def _hop(
    record: Record,
    reader: FactReader,
    given: frozenset[str],
    named: Iterable[str],
    values: Mapping[str, object],
) -> Hop:
    blank = [name for name in named if name not in given]
    emptied = frozenset(name for name in blank if reader.is_emptied(name, values))
    return Hop(
        record, given, emptied, unset=frozenset(name for name in blank if reader.is_none(name, values))
    )


def _record(
    spec: ContractSpec,
    desk: str,
    facts: Iterable[Fact],
    *,
    withheld: Iterable[str],
    dropped: Mapping[str, Cause],
) -> Record:
    secrets, others = list(withheld), list(dropped.items())
    return Record(
        format=1,
        contract=spec.name,
        route=(desk,),
        facts=tuple(facts),
        withheld=tuple(secrets[:MAX_LISTED_KEYS]),
        not_carried=_dropped_keys(others[:MAX_LISTED_KEYS]),
        unlisted=sum(max(len(keys) - MAX_LISTED_KEYS, 0) for keys in (secrets, others)),
    )


def _dropped_keys(dropped: Iterable[tuple[str, Cause]]) -> tuple[DroppedKey, ...]:
    return tuple(DroppedKey(key=key, cause=cause) for key, cause in dropped)
