"""Groups the questions that match no fact, and writes the contract lines that would answer each group."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from saidonce.core.handoff import Handoff
from saidonce.core.spec import ContractSpec
from saidonce.core.text import capitalised
from saidonce.language.english import (
    IDENTIFIERS,
    KIND_OF,
    REDACTED,
    compounded,
    content,
    pattern,
    stem,
    with_synonyms,
)
from saidonce.language.wants import ANYTHING, THING, Want

MAX_GROUPS = 2_000
MAX_SUGGESTIONS = 20
_MAX_WORDINGS = 12
_MAX_WORDING_CHARACTERS = 160
_MAX_NAME_WORDS = 3
_IS_A_QUESTION = pattern(r"(?:{preposition} )?(?:{wh}|{aux}|any)\b")
_IS_REPORTED = pattern(r"{wh}(?: (?!{aux}\b)\w+){0,2} (?:you|it)\b")
_NOUN_OF_KIND = {"when": "date", "where": "place", "money": "amount", "category": "type", "person": ""}


class Key(NamedTuple):
    kind: str
    topic: frozenset[str]

    def is_like(self, other: "Key") -> bool:
        return self.kind == other.kind and (
            self.topic <= with_synonyms(other.topic) and other.topic <= with_synonyms(self.topic)
        )


class Suggestion(NamedTuple):
    fact: str
    ask: str
    calls: int
    wordings: list[str]
    lines: str
    """YAML to merge into the contract."""


@dataclass
class _Group:
    name: str
    calls: int = 0
    wordings: Counter[str] = field(default_factory=Counter)
    needed_by: Counter[tuple[str, str]] = field(default_factory=Counter)
    """By section of the contract and name."""


class Gaps:
    """Holds at most `MAX_GROUPS`. Past that the rarest are forgotten, so a count is then a floor."""

    def __init__(self, spec: ContractSpec) -> None:
        self._spec = spec
        self._groups: dict[Key, _Group] = {}

    def add(self, wants: list[Want], handoff: Handoff | None) -> None:
        """Counts one call's unmatched questions."""
        for key, want in {self._key(want): want for want in reversed(wants)}.items():
            group = self._groups.setdefault(key, _Group(_name(want)))
            group.calls += 1
            group.needed_by[self._needer(handoff)] += 1
            group.wordings[wording(want)] += 1
            if len(group.wordings) > _MAX_WORDINGS:
                group.wordings = Counter(dict(group.wordings.most_common(_MAX_WORDINGS // 2)))
        if len(self._groups) > MAX_GROUPS:
            self._groups = dict(self._commonest()[: MAX_GROUPS // 2])

    def suggestions(self, *, min_calls: int) -> list[Suggestion]:
        taken = set(self._spec.facts)
        found = []
        for _, group in self._commonest()[:MAX_SUGGESTIONS]:
            if group.calls >= min_calls:
                name = group.name
                while name in taken or (name in self._spec.secret_keys and not name.endswith("_detail")):
                    name += "_detail"
                taken.add(name)
                found.append((name, group))
        return [self._suggestion(name, group) for name, group in found]

    def _commonest(self) -> list[tuple[Key, _Group]]:
        return sorted(self._groups.items(), key=lambda item: -item[1].calls)

    def _key(self, want: Want) -> Key:
        topic = content(want.phrase) or want.words
        kind = THING if want.kind in (ANYTHING, "person") else _NOUN_OF_KIND.get(want.kind, want.kind)
        specific = frozenset(word for word in topic - IDENTIFIERS if KIND_OF.get(word) != want.kind)
        key = Key(kind, specific or topic)
        if key in self._groups:
            return key
        like = with_synonyms(key.topic)
        return next((other for other in self._groups if other.topic <= like and other.is_like(key)), key)

    def _needer(self, handoff: Handoff | None) -> tuple[str, str]:
        if handoff and len(handoff.goals) == len(handoff.goal_specs) == 1:
            return "goals", handoff.goals[0]
        desks = self._spec.desks
        return "desks", handoff.desk if handoff and handoff.desk in desks else next(iter(desks))

    def _suggestion(self, name: str, group: _Group) -> Suggestion:
        wordings = sorted(group.wordings, key=lambda text: (-group.wordings[text], len(text)))
        lines = ["facts:", f"  {_scalar(name)}: {{ask: {json.dumps(wordings[0], ensure_ascii=False)}}}"]
        most = max(group.needed_by.values())
        for section, parts in (("goals", self._spec.goals), ("desks", self._spec.desks)):
            needers = [part for part in parts if group.needed_by[section, part] * 4 >= most]
            lines += [f"{section}:"] * bool(needers)
            for part in needers:
                needs = ", ".join(map(_scalar, (*parts[part].needs, name)))
                lines += [f"  {_scalar(part)}:", f"    needs: [{needs}]"]
        return Suggestion(name, wordings[0], group.calls, wordings[:3], "\n".join(lines))


def wording(want: Want) -> str:
    """The request as a question of its own, without whoever it was put to."""
    text = want.request.text.split(" ,")[0][:_MAX_WORDING_CHARACTERS]
    if not _IS_A_QUESTION.match(text) or _IS_REPORTED.match(text):
        text = f"can you tell me {text}"
    shown = {"i": "I", REDACTED: "…"}
    return capitalised(" ".join(shown.get(word, word) for word in text.split())) + "?"


def gist(want: Want) -> str:
    """The wording up to the end of what it asks for, which its variants share: "Which charge"."""
    text = wording(want)
    last = re.search(rf"\b{re.escape(want.phrase[-1])}\b", text) if want.phrase else None
    return text[: last.end()] if last else text


def _name(want: Want) -> str:
    words = [word for word in want.phrase or compounded(want.request.text) if content([word])]
    if "of" in want.phrase and words and KIND_OF.get(stem(words[0])):
        words = [*words[1:], words[0]]
    words = words[:_MAX_NAME_WORDS]
    if not want.phrase and want.kind not in (THING, ANYTHING, *words):
        words.append(_NOUN_OF_KIND.get(want.kind, want.kind))
    return "_".join(filter(None, words))[:60] or "detail"


def _scalar(name: str) -> str:
    is_plain = re.fullmatch(r"[A-Za-z_]\w*", name) and name.lower() not in ("true", "false", "null")
    return name if is_plain else json.dumps(name)
