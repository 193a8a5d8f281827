"""How the record of one hop combines with that of the hop before."""

from collections.abc import Collection
from typing import Any

from saidonce.core.identity import PROOF_OF_IDENTITY
from saidonce.core.record import DroppedKey, Fact, Record
from saidonce.core.spec import ContractSpec
from saidonce.core.values import Cause

ACCUMULATING = ("attempts", "confirmed", "factors")


class HopMemory:
    def arrived(self) -> "HopMemory":
        return self


NO_MEMORY = HopMemory()


def carry_on(spec: ContractSpec, earlier: Record, later: Record, *, given: Collection[str]) -> Record:
    """Later facts win and logs accumulate.

    `given` names the facts for which the later hop had a value. One that could not cross still replaces
    the earlier value, which it may have been correcting, and so leaves the question open.
    """
    replaced = {name for name in given if name not in ACCUMULATING}
    if "customer_id" in given and _customer(earlier) not in (None, _customer(later)):
        replaced.update(PROOF_OF_IDENTITY)  # A check on one customer is no proof of another.
    facts = {fact.name: fact for fact in earlier.facts if fact.name not in replaced}
    for fact in later.facts:
        facts[fact.name] = _accumulated(facts[fact.name], fact) if fact.name in facts else fact
    changes = {
        "route": earlier.route + later.route,
        "facts": tuple(facts.values()),
        "redacted": _union(tuple(name for name in earlier.redacted if name not in replaced), later.redacted),
        "withheld": _union(earlier.withheld, later.withheld),
        "not_carried": _gaps(spec, earlier, later, given, facts),
        "unlisted": max(earlier.unlisted, later.unlisted),
    }
    return later.model_copy(update=changes)


def _customer(record: Record) -> str | None:
    return next((str(fact.value) for fact in record.facts if fact.name == "customer_id"), None)


def _gaps(
    spec: ContractSpec, earlier: Record, later: Record, given: Collection[str], facts: Collection[str]
) -> tuple[DroppedKey, ...]:
    """The keys still not carried. This hop may read or ignore one, or meet one that already crossed."""
    read_now = {key for name in given for key in (name, *spec.facts[name].sources)}
    gaps = {
        gap.key: gap
        for gap in earlier.not_carried
        if gap.key not in read_now and gap.key not in spec.ignored_keys
    }
    gaps |= {
        gap.key: gap for gap in later.not_carried if gap.cause is not Cause.UNDECLARED or gap.key not in facts
    }
    return tuple(gaps.values())


def _accumulated(earlier: Fact, later: Fact) -> Fact:
    if not (isinstance(earlier.value, tuple) and isinstance(later.value, tuple)):
        return later
    combine = _continued if later.name == "attempts" else _union
    return later.model_copy(update={"value": combine(earlier.value, later.value)})


def _union(earlier: tuple[Any, ...], later: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(earlier + later))


def _continued(earlier: tuple[Any, ...], later: tuple[Any, ...]) -> tuple[Any, ...]:
    """Agents often share one log, so the later one may open with a stretch of the earlier.

    A single entry that also stands in the middle of the earlier log is taken for a second try.
    """
    repeated = 0
    for start in (index for index, entry in enumerate(earlier) if entry == later[0]):
        pairs = list(zip(earlier[start:], later, strict=False))
        length = next((index for index, (old, new) in enumerate(pairs) if old != new), len(pairs))
        if length > 1 or start + length == len(earlier):
            repeated = max(repeated, length)
    return earlier + later[repeated:]
