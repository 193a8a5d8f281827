"""Finds, for each fact, what the caller said about it: in answer to a question, or unprompted."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from saidonce.core.listening.assignment import Assigner, Context
from saidonce.core.listening.matching import Matcher, Situation
from saidonce.core.spec import ContractSpec
from saidonce.core.text import match_name
from saidonce.core.turns import CALLER, SpokenTurn
from saidonce.core.values import LeftOutError, NoAnswerError
from saidonce.core.values.non_answers import is_non_answer
from saidonce.core.values.readers import read
from saidonce.language import packs
from saidonce.language.english import content, normalised
from saidonce.language.mentions import Mention, Sentence, phrase, sentences_in
from saidonce.language.wants import wants_in

# Text past this length is a recording or a paste, and no turn of speech.
_MAX_TURN_LENGTH = 2000


class Statement(NamedTuple):
    """Something that the caller said, and the fact that it was about if that is clear."""

    place: tuple[int, int, int]
    """The exchange, the sentence and the offset in it, which put statements in order."""
    sentence: Sentence
    mention: Mention | None
    fact: str | None
    is_sure: bool = True
    is_plain: bool = True
    """Whether the question or the caller's own words name the fact."""
    is_answer: bool = True


class Exchange(NamedTuple):
    """What the agent said, and the caller's reply."""

    agent: str
    reply: list[Sentence]
    verbatim: str


@dataclass(repr=False)
class HeardCall:
    """A conversation with its statements sorted out by fact."""

    language: str
    exchanges: list[Exchange] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    latest: dict[str, Statement] = field(default_factory=dict)
    """The last statement about each fact. A fact that a doubtful one may have changed has none."""
    reason: str = ""

    def quote(self, name: str) -> str:
        """Return the caller's latest words about a fact, or nothing if there are none to be sure of."""
        return self.latest[name].sentence.text if name in self.latest else ""

    def last_request(self) -> str:
        """Return the last thing that the caller asked for, other than a person."""
        for exchange in reversed(self.exchanges):
            wishes = [one for one in exchange.reply if one.says("request") and _has_substance(one)]
            if wishes:
                return " ".join(
                    one.text
                    for one in exchange.reply[exchange.reply.index(wishes[0]) :]
                    if _has_substance(one)
                )
        return self.reason


class QuoteFinder:
    """Reads conversations for the facts of one contract. It is immutable."""

    def __init__(self, spec: ContractSpec) -> None:
        self._spec = spec
        self._matcher = Matcher(spec)
        self.assigner = Assigner(spec, self._matcher)
        self._language = packs.language_of(spec.locale)
        means_reason = spec.grammar.means_reason
        own = (name for name, fact in spec.facts.items() if fact.type == "text" and name != "goal")
        self._reasons = [
            "goal",
            *[name for name in own if means_reason(name) or means_reason(spec.facts[name].label)][:1],
        ]

    def read(self, turns: Sequence[SpokenTurn], goals: Collection[str], values: dict[str, str]) -> HeardCall:
        """Return what the caller said in these turns. `values` holds what tools have saved, by fact."""
        declared = (match_name(goal, self._spec.goal_names) for goal in goals)
        needs = [name for goal in declared if goal for name in self._spec.goals[goal].needs]
        has_capitals = any(
            turn.text != turn.text.lower() != turn.text.upper() != turn.text
            for turn in turns
            if turn.speaker == CALLER
        )
        call, context = HeardCall(self._language), Context(needs, values, has_capitals)
        for agent, said, verbatim in _exchanges(turns):
            reply = sentences_in(said[:_MAX_TURN_LENGTH], self._language)
            context.asked = self._asked(agent, said, needs, is_opening=not call.reason)
            call.exchanges.append(Exchange(agent, reply, verbatim))
            for statement in self._statements(call, context):
                call.statements.append(statement)
                if statement.fact and statement.is_sure:
                    call.latest[statement.fact] = statement
                elif statement.fact:
                    call.latest.pop(statement.fact, None)
        return call

    def _asked(self, agent: str, answer: str, needs: list[str], *, is_opening: bool) -> list[str]:
        """Return the facts that the agent's turn asks for."""
        turn = normalised(agent[-_MAX_TURN_LENGTH:])
        if not (wants := wants_in(turn)):
            return []
        situation = Situation(needs, {}, answer=normalised(answer[:_MAX_TURN_LENGTH]), is_opening=is_opening)
        return [fact for _, fact in self._matcher.match(wants, turn, situation) if fact]

    def _statements(self, call: HeardCall, context: Context) -> Iterator[Statement]:
        """Yield what the latest reply says: its values, and then any answer that shows no value."""
        index, reply = len(call.exchanges) - 1, call.exchanges[-1].reply
        answered, questions = set(), context.asked
        for number, sentence in enumerate(reply):
            for mention, fact, is_sure, is_plain in self.assigner.assign(sentence, context):
                answered.add(fact)
                yield Statement(
                    (index, number, mention.start),
                    sentence,
                    mention,
                    fact,
                    is_sure,
                    is_plain,
                    fact in questions,
                )
            if sentence.says("attempt"):
                yield Statement((index, number, 0), sentence, None, "attempts")
        substance = [sentence for sentence in reply if _has_substance(sentence)]
        is_reason = not call.reason and (not questions or not set(questions).isdisjoint(self._reasons))
        if is_reason and (told := [one for one in substance if not _is_an_introduction(one)]):
            call.reason = " ".join(sentence.text for sentence in told)
            whole = Sentence(call.reason, self._language)
            yield from (Statement((index, 0, 0), whole, None, name) for name in self._reasons)
            return
        unanswered = [name for name in questions if name not in answered]
        for name in unanswered:
            if answer := self._answer(name, reply, is_alone=len(unanswered) == 1 and answered <= {None}):
                yield Statement((index, 0, 0), answer, None, name)

    def _answer(self, name: str, reply: list[Sentence], *, is_alone: bool) -> Sentence | None:
        """Return the part of a reply that answers the question for a fact, if it surely does."""
        fact = self._spec.facts[name]
        if self.assigner.is_boolean(name) and (
            yes_or_no := next((one for one in reply if one.says("agreement") or one.says("refusal")), None)
        ):
            return yes_or_no
        if not is_alone or any(one.says("no_answer") or one.says("enquiry") for one in reply):
            return None
        whole = reply[0] if len(reply) == 1 else Sentence(" ".join(one.text for one in reply), self._language)
        if "*" in whole.words or is_non_answer(whole.text, fact, name=name):
            return None
        if self.assigner.is_free_text(name):
            return whole if self.assigner.has_news(whole) else None
        try:
            # Only a value of the fact's type will do, such as a date in another language.
            is_typed = (
                fact.type not in ("text", "list", "id")
                and read(whole.text, fact, self._spec.locale) is not None
            )
        except (LeftOutError, NoAnswerError):
            return None
        return whole if is_typed else None


def _exchanges(turns: Sequence[SpokenTurn]) -> Iterator[tuple[str, str, str]]:
    """Yield what the agent said before each reply, the reply, and the reply verbatim."""
    agent = ""
    for is_caller, group in groupby(turns, key=lambda turn: turn.speaker == CALLER):
        run = list(group)
        text = " ".join(turn.text for turn in run)
        if is_caller:
            yield agent, text, " ".join(turn.verbatim for turn in run)
        agent = text


def _has_substance(sentence: Sentence) -> bool:
    """Return whether a sentence says more than a greeting, a yes or a request for a person."""
    rest = phrase("for_a_person").sub("", phrase("agreement").sub("", sentence.plain))
    return (
        len(content(rest.split()) - _PLEASANTRIES) >= (2 if rest != sentence.plain else 1)
        and len(sentence.words) > 2
    )


def _is_an_introduction(sentence: Sentence) -> bool:
    return (
        len(sentence.words) <= 10
        and not sentence.says("request")
        and (
            sentence.says("own_name")
            or (sentence.says("maybe_own_name") and len(content(sentence.words)) <= 3)
        )
    )


_PLEASANTRIES = content(
    [
        "hey",
        "morning",
        "afternoon",
        "evening",
        "yeah",
        "bye",
        "lot",
        "d",
        "s",
        "m",
        "ll",
        "t",
        "um",
        "uh",
        "oh",
    ]
)
