"""Decides which fact each value in a sentence belongs to. A value that could be either of two has none."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from saidonce.core.listening.matching import Matcher
from saidonce.core.listening.profiles import Profile
from saidonce.core.spec import BUILT_IN_FACTS, ContractSpec
from saidonce.core.text import in_words
from saidonce.language import packs
from saidonce.language.english import IDENTIFIERS, KIND_OF, compounded, content, end_of, stem, with_synonyms
from saidonce.language.mentions import Mention, Sentence, phrase, plain_text
from saidonce.language.wants import BOOLEAN, THING

_DATA = packs.load(packs.ENGLISH, "listening")
_LINKS = {name: tuple(f" {link} " for link in packs.entries(text)) for name, text in _DATA["links"].items()}
_SAME_CHOICE = [
    [" ".join(map(stem, words.split())) for words in packs.entries(group)]
    for group in _DATA["words"]["choices"]
]
_PEOPLE = with_synonyms(frozenset([stem("people")]))
_FOR_TYPE = {
    "date": {"date"}, "time": {"time"}, "datetime": {"date", "time"}, "money": {"money", "count", "code"},
    "integer": {"count", "duration", "code"}, "number": {"count", "duration", "code"}, "id": {"code", "count"},
    "last4": {"code"}, "phone": {"code"}, "email": {"email"}, "boolean": set(), "records": set(),
}  # fmt: skip
_FOR_KIND = {
    "date": {"date"}, "time": {"time"}, "money": {"money", "count", "code"}, "count": {"count", "duration"},
    "duration": {"duration", "count"}, "place": {"name", "address"}, "address": {"name", "address"},
    "person": {"name"}, BOOLEAN: set(),
}  # fmt: skip
_ANY_WORDS = {"name", "code", "count", "address", "email"}

# The evidence that a value belongs to a fact. The weights are set, not fitted.
_ENOUGH = 1.0
_MARGIN = 0.45
_SAVED = 5.0
_ASKED = 2.0
_NAMED = 2.4
_LINKED = 1.0
_SAME_END = 1.0
_OTHER_END = -1.5
_CORRECTED = 1.0
_NEEDED = 0.5
_SELF_EVIDENT = 1.0


@dataclass(repr=False)
class Context:
    """What is known of a call at one of the caller's turns."""

    needs: Sequence[str]
    values: Mapping[str, str]
    """What tools have saved, as plain text."""
    has_capitals: bool
    asked: Sequence[str] = ()
    last_of_kind: dict[str, str] = field(default_factory=dict)
    """For each kind of value, the fact that was last given one."""


class Assigner:
    """Weighs the words around a value against the words of each fact. It is immutable."""

    def __init__(self, spec: ContractSpec, matcher: Matcher) -> None:
        self._spec = spec
        self._profiles = {
            profile.name: profile for profile in matcher.profiles if profile.name not in BUILT_IN_FACTS
        }
        self._takes = {name: self._kinds_taken(profile) for name, profile in self._profiles.items()}
        self._own = {name: matcher.stand_ins.get(name, name) for name in ("caller_name", "caller_phone")}
        self._spread = Counter(word for profile in self._profiles.values() for word in profile.like_words)
        self._topic = matcher.topic
        self._ordinary = (
            matcher.topic
            | KIND_OF.keys()
            | {word for profile in self._profiles.values() for word in profile.like_words}
        )
        self._choices = self._choice_phrases()
        self._choice_pattern = re.compile(
            "|".join(rf"\b{re.escape(words)}\b" for words in sorted(self._choices, key=len, reverse=True))
            or "(?!)"
        )
        self._flags = {
            name: telling
            for name, profile in self._profiles.items()
            if BOOLEAN in profile.kinds and (telling := self._telling_words(profile))
        }

    def is_boolean(self, name: str) -> bool:
        """Return whether a fact holds a yes or a no."""
        return name in self._profiles and BOOLEAN in self._profiles[name].kinds

    def is_free_text(self, name: str) -> bool:
        """Return whether any words could be a value of the fact."""
        fact = self._spec.facts[name]
        return (
            fact.type in ("text", "list", "records") or bool(fact.type == "choice")
            if "name" in self._takes.get(name, {"name"}) or fact.choices or fact.type == "records"
            else False
        )

    def has_news(self, sentence: Sentence) -> bool:
        """Return whether a sentence has a word that is neither everyday nor one of the contract's own."""
        return bool(sentence.names(has_capitals=False, ordinary=self._ordinary) or sentence.mentions)

    def assign(
        self, sentence: Sentence, context: Context
    ) -> Iterator[tuple[Mention, str | None, bool, bool]]:
        """Yield each value in a sentence, its fact if it has one, and whether that is sure."""
        is_enquiry = sentence.says("enquiry")
        worded = [] if is_enquiry else list(self._worded(sentence))
        names = sentence.names(has_capitals=context.has_capitals, ordinary=self._ordinary)
        names = [
            name
            for name in names
            if not any(one.start < name.end and name.start < one.end for one, _ in worded)
        ]
        found = [*((mention, None) for mention in (*sentence.mentions, *names)), *worded]
        for mention, candidates in sorted(found, key=lambda pair: pair[0].start):
            if mention.kind != "flag" and sentence.is_negated(mention.start):
                continue
            scores = sorted(self._scores(sentence, mention, candidates, context), reverse=True)
            close = [name for score, name in scores if score >= max(_ENOUGH, scores[0][0] - _MARGIN)]
            if len(close) == 1:
                context.last_of_kind[mention.kind] = close[0]
                context.asked = (
                    [name for name in context.asked if name != close[0]]
                    if len(context.asked) > 1
                    else context.asked
                )
            yield from (
                ((mention, name, len(close) == 1, scores[0][0] >= _ASKED) for name in close)
                if close
                else [(mention, None, False, False)]
            )

    def _scores(
        self, sentence: Sentence, mention: Mention, candidates: list[str] | None, context: Context
    ) -> Iterator[tuple[float, str]]:
        before = f" {sentence.plain[max(mention.start - 50, 0) : mention.start]}"
        left = compounded(re.split(r" [,;] | and | but ", before)[-1])[-5:]
        right = re.split(r"[,;.?!]| and ", sentence.plain[mention.end : mention.end + 40])[0].split()[:2]
        yield from self._about_the_caller(sentence, mention, before, context)
        is_correction = sentence.says("correction")
        for name in candidates or [name for name, kinds in self._takes.items() if mention.kind in kinds]:
            profile = self._profiles[name]
            score = self._wording(profile, mention, before, left, right) + _SELF_EVIDENT * bool(candidates)
            score += _ASKED * (name in context.asked) + _SAVED * (context.values.get(name) == mention.text)
            score += _CORRECTED * (
                is_correction and context.last_of_kind.get(mention.kind) == name and mention.kind != "name"
            )
            yield score + _NEEDED * (name in context.needs and score > 0), name

    def _wording(
        self, profile: Profile, mention: Mention, before: str, left: list[str], right: list[str]
    ) -> float:
        """Return what the words around a value say for one fact."""
        kind, kinds = mention.kind, profile.kinds
        near = {
            "count": (left[-2:], right),
            "duration": ([], mention.text.split()),
            "name": (left[-2:], right[:1]),
        }.get(kind, (left, right[:1]))
        words = content([*near[0], *near[1]])
        if kind == "name":
            words -= self._topic - profile.naming
        weights = (
            profile.closeness(word) / self._spread[word] ** 0.5 for word in words if word in self._spread
        )
        score = _NAMED * max(weights, default=0)
        if kind in kinds and kind in ("date", "time", "money", "duration") and not profile.is_marked:
            score += _SELF_EVIDENT
        elif kind == "email" or (kind == "address" and not kinds.isdisjoint(("place", "address"))):
            score += _SELF_EVIDENT
        elif self._is_linked(profile, mention, before, right):
            score += _LINKED
        if (
            profile.end
            and kind != "count"
            and (end := end_of(left[-3:] if kind != "name" else left[-1:], in_time=kind in ("date", "time")))
        ):
            score += _SAME_END if end == profile.end else _OTHER_END
        return score

    def _is_linked(self, profile: Profile, mention: Mention, before: str, right: list[str]) -> bool:
        """Return whether the word before a value, as in "in Paris" or "for four", suits the fact."""
        if mention.kind == "count":
            is_bare = not content(right[:1])
            return is_bare and before.endswith(_LINKS["party"]) and not profile.like_words.isdisjoint(_PEOPLE)
        if mention.kind == "code":
            return "year" in profile.naming and len(mention.text) == 4
        if mention.kind != "name":
            return False
        before = before.removesuffix("the ")
        if profile.kinds == {THING}:
            is_named = "name" in in_words(profile.name).split()
            return is_named and before.endswith(_LINKS["thing"] + _LINKS["venue"])
        is_venue = before.endswith(_LINKS["venue"]) and any(
            other.kinds == {THING} and "name" in other.name for other in self._profiles.values()
        )
        return not is_venue and any(
            before.endswith(_LINKS.get("place" if kind == "address" else kind, ())) for kind in profile.kinds
        )

    def _about_the_caller(
        self, sentence: Sentence, mention: Mention, before: str, context: Context
    ) -> Iterator[tuple[float, str]]:
        name, phone = self._own.values()
        if mention.kind == "name":
            leads = ("own_name", "maybe_own_name") if context.has_capitals else ("own_name",)
            if any(
                found.end() == mention.start
                for lead in leads
                for found in phrase(lead).finditer(sentence.plain)
            ):
                yield _SAVED, name
            elif name in context.asked and name not in self._profiles:
                yield _ASKED, name
        elif mention.kind == "code" and sum(map(str.isdigit, mention.text)) >= 7:
            if phrase("own_phone").search(before):
                yield _SAVED, phone
            elif phone in context.asked and phone not in self._profiles:
                yield _ASKED, phone

    def _worded(self, sentence: Sentence) -> Iterator[tuple[Mention, list[str]]]:
        """Yield each choice that a sentence names and each yes-or-no fact that it raises, with their facts."""
        if not (self._choices or self._flags):
            return
        stems = list(map(stem, sentence.words))
        stemmed = " ".join(stems)

        def place(first: int, count: int) -> tuple[int, int]:
            start = sum(len(word) + 1 for word in sentence.words[:first])
            return start, start + len(" ".join(sentence.words[first : first + count]))

        for found in self._choice_pattern.finditer(stemmed):
            start, end = place(stemmed.count(" ", 0, found.start()), found[0].count(" ") + 1)
            if not any(one.start <= start < one.end and one.kind != "count" for one in sentence.mentions):
                facts = self._choices[found[0]]
                yield Mention("choice", start, end, next(iter(facts.values()))), list(facts)
        for name, telling in self._flags.items():
            if (at := next((at for at, word in enumerate(stems) if word in telling), None)) is not None:
                yield Mention("flag", *place(at, 1), sentence.words[at]), [name]

    def _choice_phrases(self) -> dict[str, dict[str, str]]:
        """Return, for each stemmed phrase that names a choice, that choice by fact."""
        phrases: dict[str, dict[str, str]] = {}
        for name in self._profiles:
            stems = {
                choice: [stem(word) for word in plain_text(in_words(choice)).split()]
                for choice in self._spec.facts[name].choices
            }
            for choice, words in stems.items():
                others = {word for other, theirs in stems.items() if other != choice for word in theirs}
                whole = " ".join(words)
                telling = [
                    word
                    for word in words
                    if word not in others and len(word) > 3 and word not in KIND_OF and content([word])
                ][:1]
                alike = [
                    same
                    for group in _SAME_CHOICE
                    if {whole, *(set(words) - others)} & set(group)
                    for same in group
                ]
                for said in (
                    whole,
                    *(word for word in (*telling, *alike) if word not in others and word not in self._topic),
                ):
                    phrases.setdefault(said, {}).setdefault(name, choice)
        return phrases

    def _telling_words(self, profile: Profile) -> frozenset[str]:
        """Return the words of a yes-or-no fact's name that belong to nothing else in the contract."""
        others = {word for other in self._profiles.values() if other is not profile for word in other.naming}
        return with_synonyms(profile.names[0] - others - self._topic - _WEAK_WORDS) - self._topic

    def _kinds_taken(self, profile: Profile) -> set[str]:
        fact = self._spec.facts[profile.name]
        if fact.choices:
            return set()
        if fact.type in _FOR_TYPE:
            return _FOR_TYPE[fact.type]
        return {kind for held in profile.kinds for kind in _FOR_KIND.get(held, _ANY_WORDS)}


_WEAK_WORDS = IDENTIFIERS | content(
    [
        "allowed",
        "option",
        "options",
        "entry",
        "seating",
        "included",
        "offers",
        "needed",
        "required",
        "wanted",
        "add",
        "unit",
    ]
)
