"""The one place where an agent's state becomes a handoff. Nothing crosses unless declared."""

from collections.abc import Iterable, Mapping

from saidonce.core.hops import carry_on
from saidonce.core.record import DroppedKey, Fact, Record
from saidonce.core.scrubbing import NEVER_MASKED, Scrubber
from saidonce.core.spec import ContractSpec, FactSpec
from saidonce.core.state import Snapshot
from saidonce.core.text import match_name
from saidonce.core.values import Cause, LeftOutError, Tier, Value
from saidonce.core.values.readers import read, read_attempts, read_text

MAX_LISTED_KEYS = 200


def cross(
    spec: ContractSpec,
    state: object,
    *,
    desk: str,
    after: Record | None,
    defaults: Mapping[str, object],
    secrets: Iterable[str],
) -> Record:
    """The record of what may cross from `state`, on top of what crossed `after`. Never raises."""
    snapshot = Snapshot(state, spec.secret_keys)
    snapshot.secret_values.update(dict.fromkeys(secrets, ""))
    for name, value in defaults.items():
        # What a platform says of a caller is no identity check.
        sources = spec.facts[name].sources if name in spec.facts and name != "tier" else ()
        if sources and snapshot.values.keys().isdisjoint(sources):
            snapshot.add(sources[0], value)
    return _Crossing(spec, snapshot, by_name=False).record(desk, after)


def cross_by_name(
    spec: ContractSpec, facts: Mapping[str, object], *, desk: str, after: Record | None
) -> Record:
    """As `cross`, for values that come under the names of their facts, as a desk's corrections do."""
    return _Crossing(spec, Snapshot.flat(facts), by_name=True).record(desk, after)


def readmit(spec: ContractSpec, record: Record) -> Record:
    """What would have crossed had this contract made the record. Its sender's word counts for nothing."""
    sent = {fact.name: fact for fact in record.facts}
    crossing = _Crossing(spec, Snapshot.flat({name: fact.value for name, fact in sent.items()}), by_name=True)
    facts, scrubber = crossing.facts(like=sent), Scrubber(spec, ())
    refused = crossing.left_out()
    secrets = tuple(key for key in refused if key in spec.secret_keys)
    gaps = (DroppedKey(key=key, cause=cause) for key, cause in refused.items() if key not in secrets)
    changes = {
        "contract": record.contract if record.contract == spec.name else scrubber.key_name(record.contract),
        "route": tuple(desk if desk in spec.desks else scrubber.key_name(desk) for desk in record.route),
        "facts": facts,
        "redacted": tuple(name for name in record.redacted if name in spec.facts),
        "withheld": record.withheld + secrets,
        "not_carried": (*record.not_carried, *gaps),
    }
    return scrubber.scrub(record.model_copy(update=changes))


class _Crossing:
    def __init__(self, spec: ContractSpec, snapshot: Snapshot, *, by_name: bool) -> None:
        self._spec = spec
        self._snapshot = snapshot
        self._by_name = by_name
        self._left_out = dict.fromkeys(snapshot.unreadable, Cause.UNREADABLE)
        self._given: list[str] = []
        """The facts for which the state had something, whether or not it could cross."""

    def record(self, desk: str, after: Record | None) -> Record:
        scrubber = Scrubber(self._spec, self._snapshot.secret_values)
        record = scrubber.scrub(self._gather(desk))
        if after is None:
            return record
        # Earlier hops are scrubbed again, as this one may know a secret that they did not.
        return carry_on(self._spec, scrubber.scrub(after), record, given=self._given)

    def facts(self, *, like: Mapping[str, Fact]) -> tuple[Fact, ...]:
        """The declared facts, not yet redacted. One that is the same in `like` is not made a second time."""
        facts = []
        for name, fact in self._spec.facts.items():
            if (value := self._value(name, fact)) is not None:
                old = like.get(name)
                same = old and (old.type, old.label, old.value) == (fact.type, fact.label, value)
                facts.append(
                    old if old and same else Fact(name=name, type=fact.type, label=fact.label, value=value)
                )
        return tuple(facts)

    def left_out(self) -> dict[str, Cause]:
        """Once the facts are read: the keys that could not be, and those that no fact reads."""
        accounted_for = self._spec.facts if self._by_name else self._spec.source_keys
        strays = (key for key in self._snapshot.leaves() if key not in accounted_for)
        return self._left_out | {
            key: Cause.UNDECLARED for key in strays if key not in self._spec.ignored_keys
        }

    def _gather(self, desk: str) -> Record:
        facts = self.facts(like={})
        withheld, left_out = list(self._snapshot.withheld), list(self.left_out().items())
        return Record(
            format=1,
            contract=self._spec.name,
            route=(desk,),
            facts=facts,
            withheld=tuple(withheld[:MAX_LISTED_KEYS]),
            not_carried=tuple(DroppedKey(key=key, cause=cause) for key, cause in left_out[:MAX_LISTED_KEYS]),
            unlisted=sum(max(len(keys) - MAX_LISTED_KEYS, 0) for keys in (withheld, left_out)),
        )

    def _value(self, name: str, fact: FactSpec) -> Value | None:
        """The first source that is set. If it cannot be read, an older one must not answer in its place."""
        snapshot = self._snapshot
        sources = (name,) if self._by_name else fact.sources
        keys = [key for key in sources if key in snapshot.values or key in snapshot.unreadable]
        if not keys:
            return None
        self._given.append(name)
        if name == "tier":
            return min(map(self._tier, keys), key=lambda tier: tier.strength).value
        try:
            value = self._read(name, fact, keys[0])
        except LeftOutError as error:
            self._left_out[keys[0]] = error.cause
        except Exception:  # The state's objects are the user's code, and the call must go through.
            self._left_out[keys[0]] = Cause.UNREADABLE
        else:
            return None if value == () else value
        return None

    def _read(self, name: str, fact: FactSpec, key: str) -> Value:
        raw = self._snapshot.values[key]
        if name == "goal" and (declared := match_name(read_text(raw), self._spec.goal_names)):
            return declared
        if not self._snapshot.whole and fact.type not in NEVER_MASKED:
            raise LeftOutError(Cause.UNCHECKED)
        if name != "attempts":
            return read(raw, fact, self._spec.locale)
        attempts, left_out = read_attempts(raw, key)
        self._left_out |= {part: cause for part, cause in left_out.items() if self._is_a_gap(part)}
        return attempts

    def _is_a_gap(self, key: str) -> bool:
        return key not in self._spec.secret_keys and key not in self._spec.ignored_keys

    def _tier(self, key: str) -> Tier:
        try:
            return Tier(read_text(self._snapshot.values[key]).lower())
        except Exception:
            self._left_out.setdefault(key, Cause.WRONG_TYPE)
            return Tier.UNVERIFIED
