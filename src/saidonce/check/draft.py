"""Drafts a contract from what a project writes. A key crosses only where there is no doubt of it."""

import json
import re
from collections.abc import Iterator

from saidonce.check.adapters import supplied_by
from saidonce.check.evidence import ANY, Evidence, Setter, Write
from saidonce.check.names import guess_type, looks_secret, most_alike, words
from saidonce.check.rules import TRUSTED_TIERS
from saidonce.core.keys import KeyPatterns
from saidonce.core.spec import BUILT_IN_FACTS, DeskSpec
from saidonce.core.text import one_line

# Other names that can mean nothing else. A bare `name` may be a product's, and `phone` a shop's.
_SYNONYMS = {
    "caller_name": ("customer name", "caller full name", "customer full name"),
    "customer_id": ("customer number",),
    "caller_phone": ("customer phone", "caller number", "caller phone number", "customer phone number"),
    "language": ("preferred language", "caller language"),
    "tier": ("auth tier", "verified tier", "verification tier", "identity tier"),
    "factors": ("verified factors", "auth factors"),
}
_TIERS = {*TRUSTED_TIERS, "unverified"}


class Draft:
    def __init__(self, name: str, evidence: Evidence) -> None:
        self._name = name
        self._evidence = evidence
        self._supplied = supplied_by(evidence.adapters)
        adapters_own = KeyPatterns(self._supplied.keys)
        self._writes: dict[str, list[Write]] = {}
        for write in evidence.writes:
            if ANY not in write.key and write.key not in adapters_own:
                self._writes.setdefault(write.key, []).append(write)
        self.secrets = [key for key in self._writes if looks_secret(key) and self._type(key) != "boolean"]
        hidden = KeyPatterns(map(_literal, self.secrets))
        self.carried = {
            fact: keys
            for fact in BUILT_IN_FACTS
            if (keys := [k for k in self._sure(fact) if k not in hidden])
        }
        taken = {key for keys in self.carried.values() for key in keys}
        self.undecided = [key for key in self._writes if key not in taken and key not in hidden]

    def text(self) -> str:
        sections = (self._heading(), self._facts(), self._secrets(), self._rest(), self._blind_spots())
        return "\n\n".join(filter(None, ("\n".join(lines) for lines in sections))) + "\n"

    def _sure(self, fact: str) -> list[str]:
        names = (fact.replace("_", " "), *_SYNONYMS.get(fact, ()))
        keys = [key for key in self._writes if " ".join(words(key)) in names]
        if fact == "tier":
            return [key for key in keys if self._is_identity_tier(key)]
        # `attempts` is as often a counter, and `confirmed` a flag.
        if BUILT_IN_FACTS[fact].get("type") == "list":
            return [key for key in keys if key != fact or self._type(key) == "list"]
        return [] if fact == "note" else keys

    def _is_identity_tier(self, key: str) -> bool:
        """A bare `tier` may be a loyalty tier, and one that the model sets proves nothing."""
        writes = self._writes[key]
        constants = {write.constant.lower() for write in writes if write.constant}
        by_code = all(write.setter is Setter.CODE for write in writes)
        return by_code and constants <= _TIERS and (key != "tier" or bool(constants))

    def _type(self, key: str) -> str:
        seen = next((write.type for write in self._writes[key] if write.type not in (None, "text")), None)
        named = guess_type(key)
        return named if seen is None or (seen in ("integer", "number") and named != "text") else seen

    def _where(self, key: str) -> str:
        return one_line(str(self._writes[key][0].site))

    def _heading(self) -> Iterator[str]:
        yield "# Drafted by `saidonce init`. A key crosses to the desk only if it is declared under `facts`."
        yield "# Decide each key that is commented out: uncomment it under `facts` or `ignore`."
        yield f"name: {_scalar(self._name)}"
        yield "listen: true  # Also carry what the caller said, redacted, when no tool saved it."

    def _facts(self) -> Iterator[str]:
        yield "facts:"
        for fact, keys in self.carried.items():
            sources = _scalar(keys[0]) if len(keys) == 1 else f"[{', '.join(map(_scalar, keys))}]"
            yield f"  {fact}: {{from: {sources}}}  # {self._where(keys[0])}"
        for fact in BUILT_IN_FACTS:
            if fact not in self.carried and fact in self._writes:
                yield f"  {fact}: {{from: []}}  # Built in. Delete this line if yours means the same."
        open_facts = {fact: [fact] for fact in BUILT_IN_FACTS if fact not in self.carried}
        names = set(BUILT_IN_FACTS)
        for key in self.undecided:
            name = "_".join(words(key)) or "fact"
            while name in names:
                name += "_value"
            names.add(name)
            source = "" if name == key else f"from: {_scalar(key)}, "
            near = [] if key in BUILT_IN_FACTS else most_alike(key, open_facts, at_least=0.5)
            hint = f"; or is it `{near[0]}: {{from: {_scalar(key)}}}`?" if len(near) == 1 else ""
            yield f"  # {_scalar(name)}: {{{source}type: {self._type(key)}}}  # {self._where(key)}{hint}"

    def _secrets(self) -> Iterator[str]:
        yield "# Values that never cross, and are removed from any text that does."
        yield "secrets:"
        yield from (f"  - {_scalar(_literal(key))}  # {self._where(key)}" for key in self.secrets)

    def _rest(self) -> Iterator[str]:
        default = DeskSpec().needs
        needs = [fact for fact in default if fact in self.carried or fact in self._supplied.facts]
        yield '# Keys that the desk has no use for. Globs such as "debug_*" work.'
        yield "ignore:"
        mappings = (write.mapping for write in self._evidence.writes if ANY in write.key and write.mapping)
        yield from (f"  # - {_scalar(_literal(key))}" for key in dict.fromkeys((*self.undecided, *mappings)))
        yield ""
        yield "# What each kind of request needs. The agent names one in the fact `goal`."
        yield "# goals:"
        yield "#   return_item: {label: Return an item, needs: [order], tier: medium}"
        yield ""
        yield "desks:"
        yield "  support:"
        yield "    # What the desk needs on every call. The check proves that each is supplied."
        if missing := [fact for fact in default if fact not in needs]:
            yield f"    # Most desks also need: {', '.join(missing)}."
        yield f"    needs: [{', '.join(needs)}]"

    def _blind_spots(self) -> Iterator[str]:
        unresolved = {write.site for write in self._evidence.writes if ANY in write.key}
        sites = (unresolved - set(self._evidence.explained)) | {site for site, _ in self._evidence.unreadable}
        if sites:
            yield "# These could not be read, and may write more keys:"
            yield from (f"#   {one_line(str(site))}" for site in sorted(sites))


def _literal(key: str) -> str:
    """A glob that matches this key, whatever characters it holds."""
    return re.sub(r"[,;\[?]", "?", key)


def _scalar(text: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z_][\w.-]*", text, re.ASCII) and text.lower() not in (
        "true",
        "false",
        "null",
    )
    return text if is_plain else json.dumps(text)
