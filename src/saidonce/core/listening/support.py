"""Checks a value that a model proposed against the conversation."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from saidonce.core.listening.quotes import HeardCall, Statement
from saidonce.core.record import Fact
from saidonce.core.spec import ContractSpec
from saidonce.core.text import in_words
from saidonce.core.values import Attempt, Cause, FactType, LeftOutError, Money, NoAnswerError, Value
from saidonce.core.values.dictation import dictated_digits
from saidonce.core.values.readers import read
from saidonce.language import packs
from saidonce.language.english import content, stem, with_synonyms
from saidonce.language.mentions import Mention, Sentence, plain_text, sentences_in, value_of
from saidonce.language.spelling import finds_spelled
from saidonce.redaction.kinds import UNEXPLAINED

_SPELLED_TYPES = ("id", "phone", "last4", "email")
_NUMERIC_KINDS = ("count", "duration", "money", "code")
_DAYS_AHEAD = {"today": 0, "tomorrow": 1, "after tomorrow": 2, "yesterday": -1, "before yesterday": -2}
# A longer text may be the caller's account in other words. A shorter one must be theirs entirely.
_MAX_EXACT_WORDS = 3
_SHARE_SAID = 0.6
_SAME_WORDS = [
    content(re.findall(r"\w+", group)) for group in packs.load(packs.ENGLISH, "listening")["words"]["choices"]
]

Place = tuple[int, int, int]


class Verdict(NamedTuple):
    """The caller's words that support a proposal, or else why it is refused."""

    quote: str = ""
    cause: Cause | None = None


class _Occurrence(NamedTuple):
    place: Place
    quote: str


class Checker:
    """Checks proposals against one conversation."""

    def __init__(self, spec: ContractSpec, call: HeardCall, today: date) -> None:
        self._spec, self._call, self._today = spec, call, today

    def check(self, fact: Fact) -> Verdict:
        """Return whether the caller said a fact's value or agreed to it, and never took it back."""
        if fact.name == "goal" and self._spec.declares_goals(fact.value):
            return self._check_goals(fact.value if isinstance(fact.value, tuple) else (fact.value,))
        if fact.name == "note":
            return self._check_note(str(fact.value))
        if not isinstance(fact.value, tuple):
            return self._check_value(fact.name, fact.type, fact.value)
        verdicts = [self._check_value("", fact_type, value) for fact_type, value in _leaves(fact)]
        refusal = next((verdict for verdict in verdicts if verdict.cause), None)
        return refusal or Verdict(" … ".join(dict.fromkeys(verdict.quote for verdict in verdicts)))

    def _check_value(self, name: str, fact_type: FactType, value: object) -> Verdict:
        if isinstance(value, bool):
            return self._check_yes_or_no(name, value)
        is_same = self._comparison(fact_type, value)
        if is_same:
            found = [
                *self._mentioned(name, is_same),
                *self._offered(lambda offer: any(map(is_same, offer.mentions))),
            ]
        else:
            found = []
        if not found and not (is_same and self._call.language == packs.ENGLISH and fact_type != "choice"):
            found = self._in_words(name, fact_type, value)
        if not found:
            return Verdict(cause=Cause.NOT_SAID)
        last = max(found)
        later = (
            one
            for one in self._call.statements
            if one.fact == name and one.is_sure and one.place > last.place
        )
        if any(self._is_another_value(one, last, is_same) for one in later):
            return Verdict(cause=Cause.CORRECTED)
        return Verdict(last.quote)

    def _is_another_value(
        self, statement: Statement, said: _Occurrence, is_same: Callable[[Mention], bool] | None
    ) -> bool:
        """Return whether a later statement about the same fact replaces the value."""
        mention, is_same_turn = statement.mention, statement.place[0] == said.place[0]
        if mention is None:
            return not is_same_turn and statement.fact not in ("goal", "attempts")
        if is_same and is_same(mention):
            return False
        # One turn may give two names, as in "Portland, Oregon", or the parts of a date and time.
        return statement.sentence.says("correction") or not (
            is_same_turn or (mention.kind == "name" and not statement.is_answer)
        )

    # Values that are compared by their meaning

    def _comparison(self, fact_type: FactType, value: object) -> Callable[[Mention], bool] | None:
        """Return a test of whether a mention has this value, if the value is a choice, number, date or time."""
        if fact_type == "choice":
            return lambda mention: mention.kind == "choice" and mention.text == value
        if fact_type in _SPELLED_TYPES:
            return None
        if isinstance(value, datetime):
            return self._moment_comparison(value)
        if isinstance(value, date):
            return lambda mention: mention.kind == "date" and self._is_day(value_of(mention), value)
        if isinstance(value, Money | int | Decimal):
            amount = value.amount if isinstance(value, Money) else Decimal(value)
            currency = value.currency if isinstance(value, Money) else None
            return lambda mention: (
                mention.kind in _NUMERIC_KINDS
                and value_of(mention) == (amount,)
                and self._is_in(mention, currency)
            )
        written = Sentence(f"{value:%I:%M %p}" if isinstance(value, time) else str(value))
        whole = next(
            (
                one
                for one in written.mentions
                if len(written.plain) - len(one.text) <= 6
                and not content(written.plain.replace(one.text, "").split())
            ),
            None,
        )
        if (
            whole is None
            or whole.kind in ("address", "email")
            or (whole.kind == "code" and not whole.text.isdecimal())
        ):
            return None
        kinds = _NUMERIC_KINDS if whole.kind in _NUMERIC_KINDS else (whole.kind,)
        return lambda mention: mention.kind in kinds and _agree(value_of(mention), value_of(whole))

    def _moment_comparison(self, moment: datetime) -> Callable[[Mention], bool]:
        """Return a test that a day or a time passes only if the caller gave both."""
        tests = [self._comparison("date", moment.date()), self._comparison("time", moment.time())]
        offers = [mention for _, offer, _ in self._accepted_offers for mention in offer.mentions]
        mentions = [*(one.mention for one in self._call.statements if one.mention), *offers]
        has_both = all(test and any(map(test, mentions)) for test in tests)
        return lambda mention: has_both and any(test and test(mention) for test in tests)

    def _is_day(self, said: tuple[object, ...], day: date) -> bool:
        number, month, year, weekday, relative = said
        ahead = (day - self._today).days
        if number:
            is_soon = month is not None or -31 <= ahead <= 62
            return is_soon and _agree(
                (number, month, year, weekday), (day.day, day.month, day.year, day.weekday())
            )
        if weekday is not None:
            return day.weekday() == weekday and (-14 < ahead < 0 if relative == "last" else -7 <= ahead < 14)
        return relative in _DAYS_AHEAD and day == self._today + timedelta(_DAYS_AHEAD[str(relative)])

    def _is_in(self, mention: Mention, currency: str | None) -> bool:
        """Return whether an amount was not said in some other currency."""
        if mention.kind != "money" or currency is None:
            return True
        declared = None if len(currency) == 1 else currency
        try:
            said = read(
                mention.text,
                self._spec.facts["note"].model_copy(update={"type": "money", "currency": declared}),
                "en",
            )
        except (LeftOutError, NoAnswerError):
            return True
        return (
            not isinstance(said, Money)
            or said.currency == currency
            or (currency == "$" and said.currency == "USD")
        )

    def _mentioned(self, name: str, is_same: Callable[[Mention], bool]) -> Iterator[_Occurrence]:
        """Yield the caller's mentions of a value, except those that were plainly about another fact."""
        for one in self._call.statements:
            is_for_another = (
                bool(name)
                and one.is_sure
                and one.fact != name
                and (one.is_plain or name in self._call.latest)
            )
            if one.mention and not is_for_another and is_same(one.mention):
                yield _Occurrence(one.place, one.sentence.text)

    def _check_yes_or_no(self, name: str, value: bool) -> Verdict:
        if not (statement := self._call.latest.get(name)):
            return Verdict(cause=Cause.NOT_SAID)
        sentence = statement.sentence
        is_yes = (
            not sentence.says("refusal")
            if statement.mention is None
            else not sentence.is_denied(statement.mention.start)
        )
        if statement.mention is None and not (sentence.says("agreement") or sentence.says("refusal")):
            is_yes = read(sentence.text, self._spec.facts[name], self._spec.locale) is True
        return Verdict(sentence.text) if is_yes == value else Verdict(cause=Cause.NOT_SAID)

    # Values that are compared by their letters or words

    def _in_words(self, name: str, fact_type: FactType, value: object) -> list[_Occurrence]:
        text = str(value.amount.normalize() if isinstance(value, Money) else value)
        text = (
            f"{Decimal(text):f}"
            if isinstance(value, Money)
            else in_words(text)
            if fact_type == "choice"
            else text
        )
        target = text if fact_type in _SPELLED_TYPES else plain_text(text, self._call.language)

        def offset_in(sentence: Sentence) -> int | None:
            said = (
                dictated_digits(sentence.text, self._spec.locale)
                if fact_type in _SPELLED_TYPES
                else sentence.plain
            )
            return finds_spelled(target, said, is_phone=fact_type == "phone", is_email=fact_type == "email")

        found = [
            _Occurrence(
                (
                    index,
                    number,
                    len(sentence.plain)
                    if fact_type not in _SPELLED_TYPES
                    else self._offset_of(sentence, text),
                ),
                sentence.text,
            )
            for index, exchange in enumerate(self._call.exchanges)
            for number, sentence in enumerate(exchange.reply)
            if offset_in(sentence) is not None
        ]
        found += self._offered(lambda offer: offset_in(offer) is not None)
        if fact_type in _SPELLED_TYPES:
            return found or self._in_whole_replies(offset_in)
        if found or fact_type == "choice":
            return found
        return self._by_reading(name, value) if fact_type not in ("text", "list") else self._paraphrased(text)

    def _offset_of(self, sentence: Sentence, text: str) -> int:
        """Return where in a sentence an id stands, or the sentence's end if that is not clear."""
        digits = re.sub(r"\D", "", text)[-7:]
        starts = [
            one.start for one in sentence.mentions if digits and re.sub(r"\D", "", one.text).endswith(digits)
        ]
        return starts[-1] if starts else len(sentence.plain)

    def _in_whole_replies(self, offset_in: Callable[[Sentence], int | None]) -> list[_Occurrence]:
        """Find an id that was said in several sentences, or masked only because nothing explained it."""
        found = []
        for index, exchange in enumerate(self._call.exchanges):
            quote = " ".join(sentence.text for sentence in exchange.reply)
            is_only_unexplained = UNEXPLAINED in quote and "[" not in quote.replace(UNEXPLAINED, "")
            if (len(exchange.reply) > 1 or is_only_unexplained) and offset_in(
                Sentence(exchange.verbatim if is_only_unexplained else quote)
            ) is not None:
                found.append(_Occurrence((index, len(exchange.reply), 0), quote))
        return found

    def _by_reading(self, name: str, value: object) -> list[_Occurrence]:
        """Find an answer that reads as the value, which is how dates in other languages are found."""
        if not (statement := self._call.latest.get(name)):
            return []
        try:
            is_same = read(statement.sentence.text, self._spec.facts[name], self._spec.locale) == value
        except (LeftOutError, NoAnswerError):
            return []
        return [_Occurrence(statement.place, statement.sentence.text)] if is_same else []

    def _paraphrased(self, text: str, *, share: float = _SHARE_SAID) -> list[_Occurrence]:
        """Find the sentence that says most of a text, if the caller said enough of it and all of its facts."""
        proposal = Sentence(text, self._call.language)
        wanted = content(proposal.words) - _FRAMING
        names = (
            proposal.names(has_capitals=text[1:] != text[1:].lower(), ordinary=wanted)
            if len(wanted) > _MAX_EXACT_WORDS
            else []
        )
        details = {word for word in proposal.words if not word.isalpha() and word[0].isalnum()} | {
            stem(word) for name in names for word in name.text.split() if word.isalpha()
        }
        overlaps = [(len(wanted & stems), occurrence, stems) for occurrence, stems in self._stems_said]
        if not (wanted and overlaps):
            return []
        best, occurrence, _ = max(overlaps, key=lambda one: one[:2])
        everything = set().union(*(stems for _, _, stems in overlaps))
        in_turn = set().union(
            *(stems for _, other, stems in overlaps if other.place[0] == occurrence.place[0])
        )
        is_short = len(wanted) <= _MAX_EXACT_WORDS and share == _SHARE_SAID
        is_enough = wanted <= in_turn if is_short else len(wanted & everything) >= share * len(wanted)
        has_same_sense = proposal.says("negative") <= ("not" in in_turn) and not self._is_denied(
            occurrence, wanted, proposal
        )
        return [occurrence] if best and is_enough and has_same_sense and details <= everything else []

    def _is_denied(self, occurrence: _Occurrence, wanted: frozenset[str], proposal: Sentence) -> bool:
        """Return whether the caller said the words only to turn them down, as in "not the blue one"."""
        sentence = self._call.exchanges[occurrence.place[0]].reply[occurrence.place[1]]
        first = next((word for word in re.finditer(r"\w+", sentence.plain) if stem(word[0]) in wanted), None)
        return first is not None and sentence.is_negated(first.start()) and not proposal.says("negative")

    def _check_note(self, note: str) -> Verdict:
        """A note is in the model's words, but its subject, names and numbers must be the caller's."""
        found = self._paraphrased(note, share=0.3)
        return Verdict(found[0].quote) if found else Verdict(cause=Cause.NOT_SAID)

    def _check_goals(self, proposed: tuple[object, ...]) -> Verdict:
        """A goal is supported by a sentence that has its words, and no more of another goal's."""
        words = {name: self._words_of_goal(name) for name in self._spec.goals}
        quotes = []
        for goal in map(str, proposed):
            rivals = [theirs for name, theirs in words.items() if name not in proposed]
            fitting = [
                (len(words[goal] & stems), occurrence)
                for occurrence, stems in self._stems_said
                if words[goal] & stems
                and all(len(theirs & stems) <= len(words[goal] & stems) for theirs in rivals)
            ]
            offered = self._offered(lambda offer, goal=goal: len(words[goal] & content(offer.words)) > 1)  # type: ignore[misc]
            if not (best := max(fitting)[1] if fitting else next(offered, None)):
                return Verdict(cause=Cause.NOT_SAID)
            quotes.append(best.quote)
        return Verdict(" … ".join(dict.fromkeys(quotes)))

    def _words_of_goal(self, name: str) -> frozenset[str]:
        goal = self._spec.goals[name]
        labels = [goal.label, in_words(name), *(self._spec.facts[need].label for need in goal.needs)]
        return content(plain_text(" ".join(labels)).split())

    @cached_property
    def _stems_said(self) -> list[tuple[_Occurrence, frozenset[str]]]:
        """Each of the caller's sentences, with its numbers, its stems and their synonyms."""
        said = []
        for index, exchange in enumerate(self._call.exchanges):
            for number, sentence in enumerate(exchange.reply):
                stems = (
                    frozenset(map(stem, sentence.words)) | {"not"}
                    if sentence.says("negative")
                    else frozenset(map(stem, sentence.words))
                )
                stems |= {word for word in sentence.words if not word.isalpha()}
                alike = with_synonyms(stems).union(
                    *(group for group in _SAME_WORDS if group & stems & content(sentence.words))
                )
                said.append((_Occurrence((index, number, len(sentence.plain)), sentence.text), alike))
        return said

    # Values that the agent offered

    def _offered(self, holds_value: Callable[[Sentence], bool]) -> Iterator[_Occurrence]:
        for index, offer, reply in self._accepted_offers:
            if holds_value(offer):
                # It comes before anything else in the reply, which may go on to change it.
                yield _Occurrence((index, -1, 0), reply.text)

    @cached_property
    def _accepted_offers(self) -> list[tuple[int, Sentence, Sentence]]:
        """Each of the agent's sentences to which the caller said yes, with its exchange and that yes."""
        return [
            (index, offer, exchange.reply[0])
            for index, exchange in enumerate(self._call.exchanges)
            if exchange.reply and self._is_yes(exchange.reply)
            for offer in sentences_in(exchange.agent, self._call.language)
            if " or " not in offer.plain or not offer.text.endswith("?")
        ]

    def _is_yes(self, reply: list[Sentence]) -> bool:
        yes = packs.entries(packs.load(self._call.language, "values").get("reply", {}).get("yes", ""))
        says_yes = reply[0].says("agreement") or reply[0].words[:1] in [[plain_text(word)] for word in yes]
        return says_yes and not any(sentence.says("reservation") for sentence in reply)


_FRAMING = content(
    [
        "caller",
        "says",
        "said",
        "reports",
        "reported",
        "wants",
        "mentioned",
        "stated",
        "asks",
        "requested",
        "s",
        "t",
        "already",
        "regarding",
    ]
)


def _leaves(fact: Fact) -> Iterator[tuple[FactType, Value]]:
    """Yield the type and value of each item of a list, or of each field of its records."""
    types = {column.name: column.type for column in fact.fields}
    for item in fact.value if isinstance(fact.value, tuple) else ():
        if isinstance(item, Attempt):
            yield "text", " ".join(filter(None, (in_words(item.action), item.code, item.detail)))
        elif isinstance(item, dict):
            for name, value in item.items():
                yield from (
                    (("text", one) for one in value)
                    if isinstance(value, tuple)
                    else [("text" if types[name] == "choice" else types[name], value)]
                )
        else:
            yield "text", item


def _agree(said: tuple[object, ...], proposed: tuple[object, ...]) -> bool:
    """Return whether two values share a part and differ in none that both have."""
    shared = [(one, other) for one, other in zip(said, proposed, strict=False) if None not in (one, other)]
    has_first = (said[0] is None) == (proposed[0] is None)
    return has_first and bool(shared) and all(one == other for one, other in shared)
