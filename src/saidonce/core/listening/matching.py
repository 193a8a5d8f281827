"""Decides which fact each request asks for.

Two sums do it. *Evidence* says whether a request can be for a fact at all, so that a question the contract
lacks matches nothing. *Preference* chooses among the facts that pass. The weights are set, not fitted.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, Protocol

from saidonce.core.listening.profiles import Profile
from saidonce.core.spec import BUILT_IN_FACTS, ContractSpec, FactSpec
from saidonce.core.text import in_words
from saidonce.language.english import (
    ANSWERS,
    BUILT_IN,
    IDENTIFIERS,
    KIND_OF,
    MARKED,
    VAGUE,
    compounded,
    content,
    normalised,
    pattern,
    with_synonyms,
)
from saidonce.language.grammar import Form
from saidonce.language.wants import ANYTHING, BOOLEAN, TEMPORAL, THING, Want

ENOUGH = 2.0
"""The evidence at which a request matches a fact."""
_SAME_KIND = 2.0
_OTHER_KIND = -2.5
# By what is wanted and what the fact holds. Two nameless things have nothing in common yet.
_RELATED_KINDS = {
    (THING, THING): 0.0,
    (THING, "category"): 0.0,
    (THING, "person"): -0.3,
    (THING, "place"): -1.2,
    (THING, "address"): -1.2,
    (THING, BOOLEAN): -1.0,
    (ANYTHING, THING): 0.5,
    (ANYTHING, "category"): 0.5,
    (BOOLEAN, BOOLEAN): 0.7,
    ("when", "date"): 2.0,
    ("when", "time"): 1.9,
    ("where", "place"): 2.0,
    ("where", "address"): 1.8,
    ("place", "address"): 1.0,
    ("address", "place"): 0.6,
    ("time", "date"): 0.9,
    ("date", "time"): 0.0,
    ("duration", "date"): 0.0,
    ("duration", "count"): 0.0,
    ("count", "duration"): 0.0,
    ("money", "count"): 0.0,
    ("person", THING): 0.0,
    ("place", THING): -0.5,
    ("where", THING): -0.5,
    ("category", THING): 0.0,
    ("reason", THING): 0.0,
}
# Evidence, beside that of the kind.
_FOCUS = 2.0
_NAMED = 1.0
_MAX_SHARED = 2.0
_OWN_QUESTION = 3.0
_NEEDED_NOW = 1.3
_NEEDED_SOMETIMES = 1.1
_VALUE_IN_ANSWER = 1.5
_FOREIGN_FOCUS = -2.0
_UNRELATED_FOCUS = -3.0
_FOREIGN_WORD = -0.6
_OTHER_END = -2.0
# Preference.
_SAME_END = 1.5
_KIND_IN_ANSWER = 0.8
_UNASKED_END = -0.5
_ALREADY_GIVEN = -1.2
# A built-in fact's whole score. Identity gives way to a declared fact, such as a date of birth.
_BUILT_IN = 4.5
_IDENTITY = 2.5
# With a model: the likeness that is usual and that is enough, and its weight in preference.
_USUAL = 0.3
_ALIKE = 0.4
_MEANING = 4.0

_SECOND_CHOICE_MARGIN = 2.5
_MOSTLY = 0.75
# A shorter answer, such as "2", equals a carried value by chance.
_TELLING_CHARACTERS = 4
CONTACT_DETAILS = frozenset({"caller_name", "caller_phone", "customer_id"})
_OF_WH_WORDS = ("place", "person", "reason")
_ANY_AT_ALL = pattern("{any_at_all}")
_OFFER_OF_HELP = pattern("{offer_of_help}")


class Similarity(Protocol):
    """A model that compares the meanings of two texts."""

    def likeness(self, first: str, second: str) -> float: ...


class Match(NamedTuple):
    want: Want
    fact: str | None


@dataclass(repr=False)
class Situation:
    """What is known of a call at one desk turn. All text is normalised."""

    needs: Sequence[str]
    values: Mapping[str, str]
    """The carried values. They help to recognise an answer; being carried is itself no evidence."""
    heard: str = ""
    """What the caller has said lately."""
    answer: str = ""
    asked: set[str] = field(default_factory=set)
    is_opening: bool = True

    def says(self, text: str, fact: str) -> bool:
        return fact in self.values and f" {self.values[fact]} " in f" {text} "

    def given_again(self) -> str | None:
        """The fact whose carried value is all that the caller answered, however the desk put its question."""
        if len(answer := _gist(self.answer)) < _TELLING_CHARACTERS:
            return None
        return next((fact for fact, value in self.values.items() if _gist(value) == answer), None)


class Matcher:
    def __init__(self, spec: ContractSpec, model: Similarity | None = None) -> None:
        self._model = model
        self.profiles = [
            Profile(name, own) for name, fact in spec.facts.items() if (own := _own_words(spec, name, fact))
        ]
        self._needed = {name for goal in spec.goals.values() for name in goal.needs}
        self._needed |= {name for desk in spec.desks.values() for name in desk.needs}
        if self._needed <= BUILT_IN_FACTS.keys():  # With no needs to go by, any fact may be asked for.
            self._needed |= spec.facts.keys() - BUILT_IN_FACTS.keys()
        self.stand_ins = _stand_ins(spec, self._needed)
        self._spread = Counter(word for profile in self.profiles for word in profile.like_words)
        goals = " ".join(f"{in_words(name)} {goal.label}" for name, goal in spec.goals.items())
        self.topic = with_synonyms(content(compounded(normalised(goals))))
        self._known = self.topic | self._spread.keys() | KIND_OF.keys() | IDENTIFIERS | VAGUE
        self._wording_evidence = lru_cache(maxsize=2000)(self._weigh_wording)

    def match(self, wants: list[Want], turn: str, situation: Situation) -> list[Match]:
        """The facts that a turn's requests ask for, each at most once. A sure question may match none."""
        ranked = [self._ranked(want, turn, situation) for want in wants]
        chosen: dict[int, str] = {}
        # The surest request chooses first.
        for index in sorted(
            range(len(wants)), key=lambda index: -ranked[index][0][0] if ranked[index] else 0
        ):
            if fact := self._first_free(wants[index], ranked[index], list(chosen.values())):
                chosen[index] = fact
        return [
            Match(want, chosen.get(index))
            for index, want in enumerate(wants)
            if index in chosen or (not ranked[index] and _is_a_gap(want))
        ]

    def _first_free(self, want: Want, ranked: list[tuple[float, str]], taken: list[str]) -> str | None:
        """A request whose best fact is taken restates another, unless a needed fact fits nearly as well."""
        for rank, (score, fact) in enumerate(ranked):
            is_close = score > ranked[0][0] - _SECOND_CHOICE_MARGIN and fact in self._needed
            if fact not in taken and (rank == 0 or (is_close and want.request.form is Form.OPEN)):
                return fact
        return None

    def _ranked(self, want: Want, turn: str, situation: Situation) -> list[tuple[float, str]]:
        """Words decide first. What they leave open, the answer may settle, and then a model."""
        found = list(self._candidates(want, turn, situation))
        if want.request.form in (Form.OPEN, Form.CHOICE) and not _OFFER_OF_HELP.match(want.request.text):
            if not found and (fact := situation.given_again()):
                return [(ENOUGH, fact)]
            if self._model and len(found) != 1:
                found = self._by_meaning(self._model, want, situation.answer, found)
        return sorted(found, key=lambda pair: -pair[0])

    def _by_meaning(
        self, model: Similarity, want: Want, answer: str, found: list[tuple[float, str]]
    ) -> list[tuple[float, str]]:
        exchange = f"{want.request.text}? {answer}"
        alike = {profile.name: model.likeness(exchange, profile.description) for profile in self.profiles}
        if found:
            return [(score + _MEANING * (alike.get(name, _USUAL) - _USUAL), name) for score, name in found]
        possible = (profile.name for profile in self.profiles if not _wants_another_kind(want, profile))
        return [(alike[name], name) for name in possible if alike[name] > _ALIKE and name in self._needed]

    def _candidates(self, want: Want, turn: str, situation: Situation) -> Iterator[tuple[float, str]]:
        for score, name in _built_in(want, turn, situation):
            yield score, self.stand_ins.get(name, name)
        if _OFFER_OF_HELP.match(want.request.text):
            return
        for profile, evidence in self._wording_evidence(want):
            name = profile.name
            evidence += _NEEDED_NOW if name in situation.needs else _NEEDED_SOMETIMES * (name in self._needed)
            evidence += _VALUE_IN_ANSWER * situation.says(situation.answer, name)
            if want.kind == ANYTHING and _answer_fits(profile, situation):
                evidence += _SAME_KIND - _OTHER_KIND  # What was wanted shows in what was given.
            if evidence >= ENOUGH:
                yield evidence + _preference(want, profile, situation), name

    def _weigh_wording(self, want: Want) -> list[tuple[Profile, float]]:
        return [
            (profile, self._evidence(want, profile))
            for profile in self.profiles
            if _can_ask(want, profile, self.topic)
        ]

    def _evidence(self, want: Want, profile: Profile) -> float:
        """What the wording alone says."""
        kind = self._kind_evidence(want, profile)
        evidence = kind + _NAMED * _share_named(want, profile)
        evidence += self._focus_evidence(want, profile) + self._other_words_evidence(want, profile)
        if kind >= 0 and _overlap(want.words, profile.question) >= _MOSTLY:
            evidence += _OWN_QUESTION
        if want.end and profile.end and want.end != profile.end and want.kind != "person":
            evidence += _OTHER_END
        if want.kind == "duration" and profile.end == "end" and "date" in profile.kinds:
            evidence += _SAME_KIND / 2  # "How long?" is answered by a last day.
        return evidence

    def _kind_evidence(self, want: Want, profile: Profile) -> float:
        fit = max(_kind_fit(want.kind, kind) for kind in profile.kinds)
        if want.request.form is Form.CHOICE:
            if len(want.words & profile.words) > 1:
                return _SAME_KIND + _FOCUS
            return fit if want.words & (profile.like_words - self.topic) else fit / 2
        can_name = want.phrase or want.request.form is Form.YES_NO
        return max(fit, 0) if can_name and _share_named(want, profile) == 1 else fit

    def _focus_evidence(self, want: Want, profile: Profile) -> float:
        """The "expiry" of "expiry date" counts for a fact that has the word, and against all if none has."""
        if not want.focus:
            return 0
        evidence = _FOCUS * sum(map(profile.closeness, want.focus)) / len(want.focus)
        if want.focus <= self._known or (want.end and want.end == profile.end):
            return evidence
        is_unrelated = want.kind != "count" and want.focus.isdisjoint(profile.like_words)
        return evidence + (_UNRELATED_FOCUS if is_unrelated else _FOREIGN_FOCUS)

    def _other_words_evidence(self, want: Want, profile: Profile) -> float:
        """A word counts for less the more facts have it."""
        rest, spread = want.words - want.focus, self._spread
        shared = sum(profile.closeness(word) / spread[word] ** 0.5 for word in rest if word in spread)
        shared += sum(profile.closeness(word) / spread[word] / 2 for word in want.context if word in spread)
        evidence = min(shared, _MAX_SHARED)
        if want.phrase or want.request.form is Form.CHOICE or (rest - KIND_OF.keys()) & profile.like_words:
            return evidence
        # "When did you move house?" is not about the contract's only date.
        foreign = [
            word
            for word in rest - self.topic
            if word not in spread and KIND_OF.get(word) not in (want.kind, *_OF_WH_WORDS)
        ]
        return evidence + _FOREIGN_WORD * min(len(foreign), 3)


def _own_words(spec: ContractSpec, name: str, fact: FactSpec) -> FactSpec | None:
    """The fact without the wording that it has by default. None for a built-in fact with nothing else."""
    if name in BUILT_IN_FACTS:
        is_reworded = spec.rewords(name, "ask")
        return fact.model_copy(update={"type": "text", "label": "", "say": ""}) if is_reworded else None
    defaults = (spec.wording.ask, spec.wording.ask_boolean)
    label = fact.label.lower()
    is_default = any(fact.ask.lower() == template.format(fact=label).lower() for template in defaults)
    return fact.model_copy(update={"ask": ""}) if is_default else fact


def _stand_ins(spec: ContractSpec, needed: set[str]) -> dict[str, str]:
    """By built-in fact, the contract's own fact for the same thing: `phone` for `caller_phone`."""
    found = {}
    for name in sorted(needed - BUILT_IN_FACTS.keys()):
        said, ask = in_words(name).lower(), normalised(spec.facts[name].ask).removesuffix(" ?")
        names = (said, f"your {said}", f"your {said.removesuffix(' number')}")
        for built_in, asking in BUILT_IN.items():
            if built_in in CONTACT_DETAILS:
                is_same = built_in not in needed and any(map(asking.fullmatch, names))
            else:
                is_same = built_in != "tier" and bool(asking.search(ask))
            if is_same:
                found[built_in] = name
    return found


def _built_in(want: Want, turn: str, situation: Situation) -> Iterator[tuple[float, str]]:
    request = want.request
    if request.form is Form.OPEN and _OFFER_OF_HELP.match(request.text) and situation.is_opening:
        yield _BUILT_IN, "goal"
    for name, asking in BUILT_IN.items():
        may_ask = (
            request.form is Form.OPEN or name == "attempts" or (request.form is Form.LOOSE and name != "tier")
        )
        owned = f"your {request.text}" if request.text != request.clause and "your" in request.clause else ""
        if may_ask and (asking.search(request.text) or asking.match(owned)):
            yield _IDENTITY if name == "tier" else _BUILT_IN, name
        elif name == "tier" and request.form is Form.OPEN and "for security" in turn:
            yield ENOUGH, name


def _can_ask(want: Want, profile: Profile, topic: frozenset[str]) -> bool:
    """Offers and read-backs look like the weaker forms, so those must name the fact."""
    form, named = want.request.form, _share_named(want, profile)
    if want.words & MARKED - profile.like_words:
        return False
    if profile.names[0] & MARKED and not want.words & profile.like_words - KIND_OF.keys():
        return False
    if form is Form.YES_NO:
        is_own = _overlap(want.words, profile.question) >= 0.6
        if BOOLEAN not in profile.kinds:
            return named == 1 and bool(_ANY_AT_ALL.search(want.request.text))
        return is_own or bool((profile.like_naming - topic) & want.words)
    if form is Form.CHOICE:
        return not profile.kinds.isdisjoint({want.kind, THING, BOOLEAN})
    if form is Form.LOOSE:
        explained = all(
            profile.closeness(word) or word in KIND_OF or word in IDENTIFIERS for word in want.words
        )
        is_one_end = want.end is not None and want.end == profile.end
        if want.request.text != want.request.clause:
            return want.kind not in (THING, ANYTHING) or (explained and (named > 0 or len(want.words) > 1))
        return bool(want.words) and explained and (named > 0 or is_one_end or want.kind in profile.kinds)
    return True


def _share_named(want: Want, profile: Profile) -> float:
    """How much of the fact's name the request says."""
    names = (name - IDENTIFIERS or name for name in profile.names if name)
    return max((len(name & want.words) / len(name) for name in names), default=0.0)


def _overlap(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return len(ours & theirs) / len(ours | theirs) if theirs else 0.0


def _kind_fit(wanted: str, held: str) -> float:
    return _RELATED_KINDS.get((wanted, held), _SAME_KIND if wanted == held else _OTHER_KIND)


def _preference(want: Want, profile: Profile, situation: Situation) -> float:
    name = profile.name
    score = _SAME_END * (want.end is not None and want.end == profile.end)
    score += _UNASKED_END * (want.end is None and profile.end == "end" and want.kind in TEMPORAL)
    score += _KIND_IN_ANSWER * _answer_fits(profile, situation)
    return score + _ALREADY_GIVEN * (name in situation.asked or situation.says(situation.heard, name))


def _answer_fits(profile: Profile, situation: Situation) -> bool:
    return any(ANSWERS[kind].search(situation.answer) for kind in profile.kinds & ANSWERS.keys())


def _gist(text: str) -> str:
    """The same for "it is 6354 1120" and "63541120"."""
    return "".join(
        word for word in text.split() if word.isalnum() and (content([word]) or not word.isalpha())
    )


def _wants_another_kind(want: Want, profile: Profile) -> bool:
    """ "Which charge?" is close in meaning to the charge's amount, and asks for something else."""
    if profile.kinds == {THING} or (not want.phrase and want.kind in (THING, ANYTHING, "category")):
        return False
    return all(_kind_fit(want.kind, kind) == _OTHER_KIND for kind in profile.kinds)


def _is_a_gap(want: Want) -> bool:
    """Whether a request that matches no fact is worth reporting."""
    is_specific = bool((content(want.phrase) or want.words) - VAGUE)
    return want.request.form is Form.OPEN and is_specific and not _OFFER_OF_HELP.match(want.request.text)
