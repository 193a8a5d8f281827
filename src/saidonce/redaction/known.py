"""Secrets whose values are known, found in whatever way they were said."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate

from saidonce.redaction.candidate import FIRM, Candidate
from saidonce.redaction.days import Day, days_in, days_meant
from saidonce.redaction.explanations import is_explained, is_money
from saidonce.redaction.folding import consonants, fold, words_of
from saidonce.redaction.kinds import KNOWN, Span
from saidonce.redaction.lexicon import LAST_FOUR, Lexicon
from saidonce.redaction.line import Line
from saidonce.redaction.numbers import Number, read_number

# Anything shorter is in every sentence, and masking it would show what it is.
MIN_LENGTH = 3
# From these lengths on, a match inside a longer word, or a near match, is no coincidence.
_UNMISTAKABLE = 6
_MISSPELLABLE = 8


class Known:
    """Secret values, as the digits or the letters that any rendering of them must hold."""

    __slots__ = ("days", "has_letters", "numbers", "phrases", "symbols")

    def __init__(self, secrets: Iterable[str], lexicon: Lexicon) -> None:
        self.numbers: list[str] = []
        self.phrases: list[str] = []
        self.days: list[Day] = []
        self.symbols: list[str] = []
        """Secrets with punctuation of their own, which must go with them."""
        for secret in secrets:
            self._add(fold(secret).strip(), lexicon)
        self.has_letters = bool(self.phrases or self.symbols or self.days)

    def __repr__(self) -> str:
        return "<Known secrets>"

    def _add(self, secret: str, lexicon: Lexicon) -> None:
        if len(secret) < MIN_LENGTH:
            return
        if secret.isascii() and secret.isdigit():
            self.numbers.append(secret)
            if len(secret) == 8:  # A date may be stored without its separators.
                self.days += days_meant([secret[:2], secret[2:4], secret[4:]], lexicon)
                self.days += days_meant([secret[:4], secret[4:6], secret[6:]], lexicon)
            return
        words = words_of(secret)
        self.days += days_meant(words, lexicon)
        if not (secret[0].isalnum() and secret[-1].isalnum()) or len("".join(words)) < MIN_LENGTH:
            self.symbols.append(secret)
        if len(letters := "".join(words)) < MIN_LENGTH:
            return
        # A tool may have stored the secret as it was heard: "four two four two".
        line = Line(secret, secret, lexicon)
        starts = (index for index, word in enumerate(words) if word.isdigit() or word in lexicon.number_words)
        if (first := next(starts, None)) is not None:
            number = read_number(line, first)
            around = words[: number.first] + words[number.last + 1 :]
            if len(number.digits) >= MIN_LENGTH and lexicon.common.issuperset(around):
                self.numbers.append(number.digits)
        self.phrases.append(letters)

    def held_by(self, candidate: Candidate) -> Number | None:
        """The number, or the number with the digit-like words beside it, if that gives a secret away."""
        number, label = candidate.number, candidate.label
        if len((number.wide or number).digits) < MIN_LENGTH or _would_reveal_it(candidate):
            return None
        if number.form in ("date", "phone"):
            return number if number.digits in self.numbers else None
        has_a_purpose = bool(label) or number.form == "decimal"
        for reading in (number, number.wide):
            if reading and self._is_within(reading, has_a_purpose=has_a_purpose):
                return reading
        if label or not self._is_nearly(number) or (number.spoken and number.is_clock()):
            return None
        return None if is_explained(candidate, FIRM) or number.form == "decimal" else number

    def is_pieced_together(self, whole: Number) -> bool:
        """Whether short numbers, joined, are a secret. Three digits would match by chance."""
        return any(
            secret in whole.digits or (len(secret) >= _UNMISTAKABLE and _one_slip_apart(whole.digits, secret))
            for secret in self.numbers
            if len(secret) > MIN_LENGTH
        )

    def _is_within(self, number: Number, *, has_a_purpose: bool) -> bool:
        """Whether the number holds a secret. A long number with a purpose may hold a short one by chance."""
        digits = number.digits
        for secret in self.numbers:
            if secret in digits:
                by_chance = len(digits) > len(secret) + 1 and (has_a_purpose or len(secret) == MIN_LENGTH)
                if not by_chance or len(secret) >= _UNMISTAKABLE or secret in number.groups:
                    return True
        return False

    def _is_nearly(self, number: Number) -> bool:
        """Whether it is most of a secret, or one with a digit added, lost or misheard."""
        digits = number.digits
        if len(digits) < MIN_LENGTH:
            return False
        may_have_slipped = len(digits) > MIN_LENGTH or len(number.groups) > 1
        return any(
            _shares_most_of(secret, digits) or (may_have_slipped and _one_slip_apart(digits, secret))
            for secret in self.numbers
        )

    def phrases_in(self, line: Line) -> Iterator[Span]:
        """Where the secrets that are not plain numbers stand, in any case, spacing or spelling out."""
        if self.days:
            yield from days_in(line, self.days)
        for secret in self.symbols:
            yield from (Span(at, at + len(secret), KNOWN) for at in _occurrences(secret, line.folded))
        words, lexicon = line.words[: line.count], line.lexicon
        with_digits = [
            "" if word in lexicon.hesitations else lexicon.numerals.get(word, word) for word in words
        ]
        for spelling in (words,) if with_digits == words else (words, with_digits):
            letters, ends = "".join(spelling), list(accumulate(map(len, spelling)))
            for secret in self.phrases:
                for first, last in _places(secret, spelling, letters, ends):
                    yield Span(line.start(first), line.end(last), KNOWN)


def _would_reveal_it(candidate: Candidate) -> bool:
    """Masking an amount, a time or a last four for matching a secret would give the secret away."""
    form, label = candidate.number.form, candidate.label
    if form == "time" or is_money(candidate):
        return True
    return label is not None and (
        label.meaning is LAST_FOUR or (form == "decimal" and not label.is_from_earlier)
    )


def _places(secret: str, words: list[str], letters: str, ends: list[int]) -> Iterator[tuple[int, int]]:
    exact = set()
    for at in _occurrences(secret, letters):
        first, last = bisect_right(ends, at), bisect_left(ends, at + len(secret))
        whole_words = ends[first] - len(words[first]) == at and ends[last] == at + len(secret)
        # Scripts without spaces have no word edges to go by.
        if (
            whole_words
            or len(secret) >= (_UNMISTAKABLE if first == last else _MISSPELLABLE)
            or not secret.isascii()
        ):
            exact.add(first)
            yield first, last
    if len(secret) < _MISSPELLABLE or not secret.isalpha():
        return
    sound = consonants(secret)
    for first, word in enumerate(words):
        if word[:1] == secret[0] and first not in exact:
            start = ends[first] - len(word)
            last = min(bisect_left(ends, start + len(secret) - 2), len(words) - 1)
            heard = letters[start : ends[last]]
            if abs(len(heard) - len(secret)) <= 2 and _sounds_alike(consonants(heard), sound):
                yield first, last
            elif _one_slip_apart(word, secret):
                yield first, first


def _shares_most_of(secret: str, digits: str) -> bool:
    most = max(len(secret) // 2 + 1, MIN_LENGTH)
    if digits in secret:
        return len(digits) >= most
    is_as_long = abs(len(digits) - len(secret)) <= 1
    return is_as_long and (digits.startswith(secret[:most]) or digits.endswith(secret[-most:]))


def _sounds_alike(heard: str, secret: str) -> bool:
    return (len(secret) >= 5 and heard == secret) or (len(secret) >= 7 and _one_slip_apart(heard, secret))


def _occurrences(needle: str, text: str) -> Iterator[int]:
    at = text.find(needle)
    while at >= 0:
        yield at
        at = text.find(needle, at + len(needle))


def _one_slip_apart(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len(long) - len(short) > 1:
        return False
    slip = next((at for at, digit in enumerate(short) if digit != long[at]), len(short))
    return short[slip + (len(short) == len(long)) :] == long[slip + 1 :]
