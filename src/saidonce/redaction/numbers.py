"""Decides which of the numbers in a text are secrets."""

import re
from collections.abc import Iterator

from saidonce.language.dates import days_written
from saidonce.language.numbers import Number, NumberReader
from saidonce.language.vocabulary import Tokens
from saidonce.redaction.cards import is_card
from saidonce.redaction.evidence import NO_RULE, Evidence
from saidonce.redaction.kinds import KINDS, KNOWN, NO_TOPIC, UNEXPLAINED, Kind, Span, Topic
from saidonce.redaction.known import MIN_LENGTH, Known

_CARD = KINDS["card"].placeholder
_KINDS_BY_NAME: dict[str, Kind] = {str(name): kind for name, kind in KINDS.items()}
_CARD_LENGTHS = range(14, 20)
_YEAR = re.compile(r"(?:19|20)\d\d").fullmatch
_CLOCK_OR_YEAR = re.compile(r"(?:[01]?\d|2[0-3])[0-5]\d|(?:19|20)\d\d").fullmatch
_WRITTEN = re.compile(
    r"(?P<national_id>\d{3}([- ])\d\d\2\d{4})|(?P<time>[012]?\d(?::[0-5]\d){1,2})"
    r"|(?P<dictated>\d(?:[-.,]\d){3,11})|(?P<decimal>(?:[01]?\d|2[0-3])\.[0-5]\d|\d+\.(?:\d|00|50|9[59])|\d{1,3}(?:[,.]\d{3})+[,.]\d\d)|(?P<other>\d+\.\d\d|\d{5}-\d{4}|[012]\d[0-5]\d-[012]\d[0-5]\d)"
).fullmatch
# Years, times and prices are said in pairs: "nineteen eighty four", "nine thirty to ten fifteen", "six ninety nine".
_IN_PAIRS = re.compile(
    r"(?P<moment>(?:19|20) (?:\d\d|0 \d)|{time}(?: 2 {time})?)|(?P<decimal>{price}(?: 2 {price})?)".format(
        time=r"(?:1?\d|2[0-3]) (?:[1-5]\d|0 \d)", price=r"\d\d? (?:50|95|99)"
    )
).fullmatch
_SHAPE_BY_LENGTH = ("piece",) * 3 + ("three_digits", "four_digits", "other", "six_digits") + ("long",) * 3


class NumberDetector:
    """Weighs the evidence about each number. It is immutable."""

    def __init__(self, evidence: Evidence, reader: NumberReader) -> None:
        self._evidence = evidence
        self._reader = reader
        tags_in = evidence.tags_in
        self._currencies, self._measures = tags_in("currency"), tags_in("currency|unit|month")
        self._scales, self._commas = tags_in("scale"), tags_in("comma|stop")
        self._is_after_a_cue = evidence.pattern("pin|code|security_code").search
        self._is_after_an_id = evidence.pattern("national_id|national_id_hint").search
        self._everyday = tags_in("everyday_word|within_number")
        self._plus, self._brackets = tags_in("plus"), tags_in("bracket")
        self._strays = evidence.pattern("word|letter|within_number|everyday_word-hesitation").findall

    def detect(self, tokens: Tokens, topic: Topic, known: Known | None, spans: list[Span]) -> bool:
        """Add a span for each number that is a secret. Return whether any other number is left."""
        is_any_left = False
        for run in self._reader.numbers_in(tokens):
            length = len(run.digits)
            if length < MIN_LENGTH and not (
                topic.secrets or self._is_after_a_cue(tokens.tags, run.first - 4, run.first)
            ):
                continue
            is_whole = length < 5 or len(run.groups) == 1 or (known and known.is_exactly(run.digits))
            for number in (run,) if is_whole else self._split(tokens, run):
                placeholder, is_sure = self._placeholder(tokens, number, topic, known)
                if placeholder:
                    start, end = tokens.span(number.first, number.end)
                    spans.append(Span(start, end, placeholder, number.digits if is_sure else ""))
                else:
                    is_any_left = True
        return is_any_left

    def _placeholder(
        self, tokens: Tokens, number: Number, topic: Topic, known: Known | None
    ) -> tuple[str, bool]:
        """Return the placeholder for a number, or none, and whether a cue or a question said what it is."""
        first, end, groups, digits = number
        length = len(digits)
        if length in _CARD_LENGTHS and is_card(digits):
            return _CARD, True  # Nothing explains a valid card number away.
        shape = self._shape(tokens, number)
        asked_for, asked = (None, "nothing") if topic is NO_TOPIC else _asked(topic, digits)
        if shape == "piece":
            length = MIN_LENGTH
        elif shape == "three_digits" and len(groups) > 1:
            length += 1  # A recogniser may have lost one of the digits.
        elif (
            shape == "dictated"
            and 9 < length < 13
            and not self._reader.hesitations.isdisjoint(tokens.tags[first:end])
        ):
            length //= 2  # It may be a number and its correction.
        rule, kind = self._evidence.judge(tokens.tags, first, end, shape, asked, length)
        if kind := asked_for if rule.mask == "asked" else kind or _KINDS_BY_NAME.get(rule.mask):
            return kind.placeholder, True
        if known and not rule.firm and shape != "time":
            is_explained = (not rule.mask and rule is not NO_RULE) or (shape == "moment" and len(groups) > 1)
            if known.is_in(number, is_explained=is_explained):
                return KNOWN, False
        return UNEXPLAINED if rule.mask else "", False

    def _shape(self, tokens: Tokens, number: Number) -> str:
        first, end, groups, digits = number
        if len(digits) >= 13:
            is_card_like = (
                digits[0] in "23456" if len(digits) < 20 else is_card(digits[:16]) or is_card(digits[:15])
            )
            if is_card_like:
                return "card"
        if len(digits) < MIN_LENGTH:
            return "piece"
        word = tokens.words[first]
        if word == digits:
            return _written_shape(digits)
        if word[0].isdecimal() and (written := _WRITTEN(" ".join(tokens.words[first:end]))):
            return str(written.lastgroup)
        if len(groups) == 1 and not word[0].isalpha():
            return _written_shape(digits)
        if len(groups) == 1 or ":" in "".join(tokens.words[first:end]):
            return "other"
        return self._spoken_shape(tokens.tags[first:end], number)

    def _spoken_shape(self, tags: str, number: Number) -> str:
        pieces = [group for group in number.groups if group]
        if not self._scales.isdisjoint(tags):
            return "moment" if _CLOCK_OR_YEAR(number.digits) else "other"
        if in_pairs := _IN_PAIRS(" ".join(pieces)):
            return str(in_pairs.lastgroup)
        if len(pieces) <= 3 and len(max(pieces, key=len)) > 2:
            return _written_shape(number.digits)
        # "Nine to five" and "6, 12 or 24" are too few digits for the words between them.
        strays = len(self._strays(tags))
        weight = 2 if len(pieces) < len(number.digits) or strays > 1 else 0
        if len(number.digits) - weight * strays > MIN_LENGTH:
            return "dictated"
        return (
            "three_digits"
            if len(number.digits) == MIN_LENGTH and not (strays and tags[1] in self._everyday)
            else "other"
        )

    def _split(self, tokens: Tokens, run: Number) -> Iterator[Number]:
        """Yield the numbers in a run that may hold several, as "94110 4012 8888 8888 1881" does."""
        size, tags = len(run.groups), tokens.tags
        if not self._scales.isdisjoint(tags[run.first : run.end]) or tags[run.first - 1] in self._plus:
            yield run
        elif len(run.digits) >= _CARD_LENGTHS.start and (card := _card_in(run)):
            start, stop = card
            yield from self._groups_apart(tokens, run.part(0, start)) if start else ()
            yield run.part(start, stop)
            yield from self._groups_apart(tokens, run.part(stop, size)) if stop < size else ()
        elif len(run.digits) == 9 and self._is_after_an_id(tags, run.first - 4, run.first):
            yield run
        elif tags[run.first - 1] in self._currencies:
            yield run.part(0, 1)
            yield from self._groups_apart(tokens, run.part(1, size))
        elif tags[run.end] in self._measures and (
            tags[run.end - 2] in self._commas or len(run.groups[-2]) > 3
        ):
            yield from self._groups_apart(tokens, run.part(0, size - 1))
        else:
            yield from self._groups_apart(tokens, run)

    def _groups_apart(self, tokens: Tokens, run: Number) -> Iterator[Number]:
        """Yield each group that is too long, or too clearly set off, to be part of its neighbour."""
        groups, start, previous = run.groups, 0, 0
        if len(max(groups, key=len)) > 3 and not (
            len(run.digits) in range(15, 18) and run.digits[0] in "23456"
        ):
            for index in (index for index, group in enumerate(groups) if index and group):
                shorter, longer = sorted(
                    min(len(groups[at]), len(tokens.words[run.first + at])) for at in (previous, index)
                )
                has_comma = tokens.tags[run.first + index - 1] in self._commas
                is_area_code = tokens.tags[run.first + index - 1] in self._brackets
                if (
                    not is_area_code
                    and shorter >= 3
                    and longer >= 5 - has_comma
                    and not (run.digits[0] == "0" and len(run.digits) in (10, 11) and not has_comma)
                ):
                    yield run.part(start, index)
                    start = index
                previous = index
        yield run.part(start, len(groups)) if start else run


def _asked(topic: Topic, digits: str) -> tuple[Kind | None, str]:
    """Return the secret that was asked for and could have this length, and how the rules see the question."""
    length = len(digits)
    for kind in () if topic.is_date and topic.is_only_mentioned and _YEAR(digits) else topic.secrets:
        if length in topic.lengths(kind):
            return kind, "secret"
    if (
        topic.secrets
        and not (topic.is_harmless or topic.is_only_mentioned)
        and length < topic.secrets[0].possible.start
    ):
        return topic.secrets[0], "piece"
    return None, "harmless" if topic.is_harmless else "date" if topic.is_date else "nothing"


def _written_shape(digits: str) -> str:
    if len(digits) == 4 and _CLOCK_OR_YEAR(digits) and not digits.startswith("00"):
        return "moment"
    if len(digits) >= len(_SHAPE_BY_LENGTH) or (len(digits) == 8 and days_written(digits, {})):
        return "other"
    return _SHAPE_BY_LENGTH[len(digits)]


def _card_in(run: Number) -> tuple[int, int] | None:
    """Return the slice of groups that is a valid card number: one at the end, or where the grouping changes."""
    if is_card(run.digits):
        return 0, len(run.groups)
    filled = [(index, group) for index, group in enumerate(run.groups) if group]
    for position, (start, first) in enumerate(filled):
        is_set_off = not position or len(filled[position - 1][1]) != len(first) > 2
        digits = ""
        for index, group in filled[position : position + _CARD_LENGTHS.stop] if first[0] in "23456" else ():
            digits += group
            if len(digits) in _CARD_LENGTHS and (is_set_off or index == filled[-1][0]) and is_card(digits):
                return start, index + 1
    return None
