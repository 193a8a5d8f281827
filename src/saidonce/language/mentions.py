"""Finds the values that a sentence mentions, such as dates, amounts and names, in terms that can be compared."""

import re
from collections.abc import Container
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from saidonce.language import packs
from saidonce.language.dates import month_numbers, possible_days
from saidonce.language.english import EMPTY, FUNCTION_WORDS, stem
from saidonce.language.number_words import in_digits, number_words
from saidonce.language.tokens import fold, split

_DATA = packs.load(packs.ENGLISH, "listening")
_MONTHS = month_numbers(packs.ENGLISH)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NO_NAMES = FUNCTION_WORDS | {*_MONTHS, *_WEEKDAYS, "s", "m", "d", "t", "ll", "ve", "re"}
_VERBS = frozenset(packs.entries(_DATA["words"]["verbs"]))
_PLACEHOLDER = re.compile(r"\[[\w ]+\]")
# A full stop after a title or an initial ends no sentence.
_SENTENCE_END = re.compile(r"(?<![A-Z][a-z]\.)(?<!\b[A-Za-z]\.)(?<!Mrs\.)(?<=[.?!])\s+")
_CAPITALISED = re.compile(r"(?<![^\s(\"“-])[A-ZÀ-Þ][^\W\d_]*")
_NUMBERS = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_MINUTES = {"half": 30, "quarter": 15}
_SCALES = re.compile(r"\b(?:k|grand|thousand)\b")


def _source(template: str) -> str:
    named = _DATA["patterns"] | {"month": "|".join(sorted(_MONTHS, key=len, reverse=True))}
    return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{_source(named[name[1]])})", template.replace("\n", ""))


@cache
def phrase(name: str) -> re.Pattern[str]:
    """Return one of the English pack's patterns for what a sentence says."""
    return re.compile(_source(_DATA["patterns"][name]))


_MENTION = re.compile(
    "(?<![^ ])(?:{})(?![^ ])".format(
        "|".join(f"(?P<{kind}>{_source(text)})" for kind, text in _DATA["mentions"].items())
    )
)
# Every mention has one of these, and most sentences have none.
_WORTH_SEARCHING = re.compile(r"[\d@]|day|morrow|night|noon|week|month|year|hour|minute| dot ")


class Mention(NamedTuple):
    """A value in a sentence's plain text."""

    kind: str
    start: int
    end: int
    text: str


class Sentence:
    """One sentence as it was said, and as folded tokens with its numbers in digits."""

    __slots__ = ("mentions", "plain", "text", "words")

    def __init__(self, text: str, language: str = packs.ENGLISH) -> None:
        self.text = text
        self.plain = plain_text(text, language)
        self.words = self.plain.split()
        found = _MENTION.finditer(self.plain) if _WORTH_SEARCHING.search(self.plain) else ()
        self.mentions = [Mention(str(one.lastgroup), *one.span(), one[0]) for one in found]

    def says(self, name: str) -> bool:
        """Return whether the sentence fits one of the pack's patterns, such as "agreement"."""
        return phrase(name).search(self.plain) is not None

    def is_negated(self, start: int) -> bool:
        """Return whether the words before a place in the plain text turn down what stands there."""
        return phrase("negation").search(self.plain, max(start - 40, 0), start) is not None

    def is_denied(self, start: int) -> bool:
        """Return whether the clause that leads up to a place in the plain text is negative."""
        return phrase("negative").search(re.split(" , | but | and ", self.plain[:start])[-1]) is not None

    def names(self, *, has_capitals: bool, ordinary: Container[str]) -> list[Mention]:
        """Return the proper names: words with capitals or, in text without any, words that are not everyday.

        `ordinary` holds the stems that are no name in this conversation, such as a contract's own words.
        """
        if has_capitals:
            found = _CAPITALISED.finditer(self.text)
            capitals = {
                fold(word[0]) for word in found if word.start() or _is_unusual(fold(word[0]), ordinary)
            }
        names: list[Mention] = []
        start = 0
        for word in self.words if not has_capitals or capitals - _NO_NAMES else ():
            end = start + len(word)
            is_name = (
                word in capitals and word not in _NO_NAMES if has_capitals else _is_unusual(word, ordinary)
            )
            if is_name and not any(other.start <= start < other.end for other in self.mentions):
                first = names.pop().start if names and start - names[-1].end <= 3 else start
                names.append(Mention("name", first, end, self.plain[first:end]))
            start = end + 1
        return names


def sentences_in(turn: str, language: str) -> list[Sentence]:
    """Return the sentences of a turn."""
    return [Sentence(text, language) for text in _SENTENCE_END.split(turn) if text]


def plain_text(text: str, language: str = packs.ENGLISH) -> str:
    """Return folded tokens, one space apart, with numbers in digits and a mark in place of each secret."""
    tokens = split(fold(_PLACEHOLDER.sub("*", text) if "[" in text else text))[1::2]
    plain = " ".join(tokens)
    if language != packs.ENGLISH and not _number_words(language).isdisjoint(tokens):
        # The library needs the accents.
        return " ".join(split(fold(in_digits(_PLACEHOLDER.sub("*", text).lower(), language)))[1::2])
    if _number_words(packs.ENGLISH).isdisjoint(tokens):
        return plain
    return in_digits(re.sub(r"\ba (?=hundred|thousand|million)", "one ", plain), packs.ENGLISH)


def value_of(mention: Mention) -> tuple[object, ...]:
    """Return the parts of a mention by which to compare it. A part that was not said is None."""
    if mention.kind == "date":
        return _date_parts(mention.text)
    if mention.kind == "time":
        return _time_parts(mention.text)
    numbers = [Decimal(number.replace(",", "")) for number in _NUMBERS.findall(mention.text)]
    if mention.kind == "duration" and not numbers:
        return (Decimal(1),)
    if mention.kind in ("money", "count", "duration") and numbers:
        whole = numbers[0] * (1000 if _SCALES.search(mention.text) else 1)
        return (whole + (numbers[1] / 100 if len(numbers) > 1 else 0),)
    compact = "".join(filter(str.isalnum, mention.text))
    return (Decimal(compact) if compact.isdecimal() and compact[0] != "0" else compact,)


def _date_parts(text: str) -> tuple[object, ...]:
    """Return the day, month, year and weekday, and any words such as "tomorrow" or "next"."""
    words, numbers = text.split(), re.findall(r"\d+", re.sub(r"\b(19|20) (\d\d)$", r"\1\2", text))
    if len(words) == 1 and len(numbers) == 3:
        days = possible_days(numbers)
        only = days.pop() if len(days) == 1 else None
        return (only.day, only.month, only.year, None, None) if only else (None, None, None, None, text)
    day = next((int(number) for number in numbers if len(number) <= 2), None)
    year = next((int(number) for number in numbers if len(number) == 4), None)
    month = next((_MONTHS[word] for word in words if word in _MONTHS), None)
    weekday = next((_WEEKDAYS.index(word) for word in words if word in _WEEKDAYS), None)
    relative = sorted(
        {"today" if word == "tonight" else word for word in words if word.isalpha()}
        - {*_MONTHS, *_WEEKDAYS, "the", "of", "on", "day", "coming"}
    )
    if weekday is not None or day:
        relative = [word for word in relative if word in ("next", "last")] or (
            ["this"] if weekday is not None and not day else []
        )
    return day, month, year, weekday, " ".join(relative) or None


def _time_parts(text: str) -> tuple[object, ...]:
    """Return the minutes on a twelve-hour clock, and whether it is after noon."""
    numbers = [int(number) for number in re.findall(r"\d+", text.replace(" 0 ", " "))]
    if not numbers:
        return 0, text != "midnight"
    if offset := re.search(r"(half|quarter|\d+)(?: minutes)? (past|after|to|till) (\d+)", text):
        minutes = _MINUTES.get(offset[1]) or int(offset[1])
        hour, minutes = int(offset[3]), minutes if offset[2] in ("past", "after") else -minutes
    else:
        hour, minutes = numbers[0], numbers[1] if len(numbers) > 1 else 0
    is_late: bool | None = None
    if hour > 12 or re.search(r"afternoon|evening|night|(?<![a-z])p ?(?:\. )?m\b", text):
        is_late = True
    elif text.startswith("0") or re.search(r"morning|(?<![a-z])a ?(?:\. )?m\b", text):
        is_late = False
    return (hour * 60 + minutes) % 720, is_late


def _is_unusual(word: str, ordinary: Container[str]) -> bool:
    if not word.isalpha() or word in _NO_NAMES or word in _VERBS:
        return False
    return (root := stem(word)) not in EMPTY and root not in ordinary and root not in _VERBS


@cache
def _number_words(language: str) -> frozenset[str]:
    from saidonce.language.dates import ordinals

    scales = packs.entries(packs.load(language, "numbers").get("scales", ""))
    return frozenset(
        word
        for words in (*number_words(language), *ordinals(language), *scales)
        for word in fold(words).split()
    ) - {"and"}
