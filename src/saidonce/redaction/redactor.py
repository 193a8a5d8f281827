"""The redactor: finds the secrets in a text and puts placeholders in their place."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Self

from saidonce.redaction.days import days_meant
from saidonce.redaction.folding import fold
from saidonce.redaction.kinds import KINDS, KNOWN, PLACEHOLDERS, UNEXPLAINED, KindName, Span
from saidonce.redaction.known import Known
from saidonce.redaction.lexicon import FIELD, LANGUAGES, REFERENCE, Cue, Label, Lexicon
from saidonce.redaction.line import BLANK, Line
from saidonce.redaction.reading import Reading
from saidonce.redaction.shapes import could_hold_a_shape, find_shapes
from saidonce.redaction.sieve import Sieve

Secret = str | bytes | int | None
Secrets = Iterable[Secret] | Secret


class Redactor:
    """Removes secrets from call text and leaves the rest byte for byte. Immutable, so it can be shared.

    `cues` adds phrases that announce a secret of some kind, `keep` adds phrases that explain a number, and
    `patterns` adds regular expressions by the name that their placeholder shows.
    """

    __slots__ = ("_known", "_patterns", "_placeholders", "_secrets", "_sieve", "lexicon")

    def __init__(
        self,
        *,
        languages: Iterable[str] = LANGUAGES,
        cues: Mapping[KindName, Iterable[str]] | None = None,
        keep: Iterable[str] = (),
        patterns: Mapping[str, str | re.Pattern[str]] | None = None,
    ) -> None:
        self.lexicon = Lexicon(languages, cues, keep)
        self._sieve = Sieve(self.lexicon)
        self._patterns = {f"[{name}]": re.compile(pattern) for name, pattern in (patterns or {}).items()}
        self._placeholders = re.compile("|".join(map(re.escape, (*PLACEHOLDERS, *self._patterns))))
        self._secrets: list[str] = []
        self._known: Known | None = None

    def knowing(self, secrets: Secrets) -> Self:
        """A redactor that also removes these values, in any rendering. Cheap enough to make for each call."""
        if not (texts := _as_texts(secrets)):
            return self
        wiser = object.__new__(type(self))  # `copy.copy` would double the time of a short text.
        wiser.lexicon, wiser._sieve = self.lexicon, self._sieve
        wiser._patterns, wiser._placeholders = self._patterns, self._placeholders
        wiser._secrets = self._secrets + texts
        wiser._known = Known(wiser._secrets, self.lexicon)
        return wiser

    def redact(self, text: str) -> str:
        """The text with a placeholder, such as `[PIN]`, in place of each secret."""
        return self._redact(text, None)

    def redact_value(self, text: str, *, is_identifier: bool = False) -> str:
        """As `redact`, for the value of a named field: a number or an id that is all of it is explained."""
        if (
            is_identifier
            and self._known is None
            and not self._patterns
            and self._sieve.is_plain_identifier(text)
        ):
            return text
        alone = " " not in text or not any(map(str.isalpha, text))
        return self._redact(text, REFERENCE if is_identifier else FIELD if alone else None)

    def redact_about(self, subject: str, text: str) -> str:
        """As `redact`, for text about a subject that may be its cue: "verify_pin", "Entered 7319"."""
        if not any(map(str.isdigit, text)):
            return self.redact(text)
        cue = self.read(self.line(subject), None, shapes=False).cue
        return self._redact(text, cue.meaning if cue and not cue.meaning.hint else None)

    def removes_more_than(self, certain: "Redactor", text: str, *, is_value: bool) -> bool:
        """Return whether anything is removed from the text but the values that `certain` knows."""
        alone = " " not in text or not any(map(str.isalpha, text))
        spans = self.read(self.line(text), FIELD if is_value and alone else None).spans
        pieces = (text[start:end] for start, end, placeholder in spans if placeholder not in self._patterns)
        return any(KNOWN not in certain.redact(piece) for piece in pieces)

    def has_credential(self, text: str) -> bool:
        """Return whether a sentence about an identifier holds a secret that could not be that identifier."""
        identifiers = (UNEXPLAINED, KINDS["national_id"].placeholder, KINDS["iban"].placeholder)
        return any(
            span.placeholder not in identifiers for span in self.read(self.line(text), REFERENCE).spans
        )

    def matches_a_pattern(self, text: str) -> bool:
        """Return whether one of the redactor's own `patterns` is in the text."""
        return any(pattern.search(text) for pattern in self._patterns.values())

    def names_secret(self, words: str) -> bool:
        """Return whether the words, such as those of a key, name a kind of secret."""
        return self.read(self.line(words), None, shapes=False).cue is not None

    def nothing_left(self, redacted: str) -> bool:
        """Whether redaction left only placeholders, punctuation and words such as "it's"."""
        line = self.line(redacted)
        return self.lexicon.fillers.issuperset(line.words[: line.count])

    def is_only_a_date(self, text: str) -> bool:
        """Whether it is a day, a month and a year, as "29-Aug-26" is, and nothing else."""
        line = self.line(text)
        return line.count == 3 and bool(days_meant(line.words, self.lexicon))

    def line(self, text: str) -> Line:
        return Line(text, self._folded(text), self.lexicon)

    def read(self, line: Line, topic: Cue | Label | None, *, shapes: bool = True) -> Reading:
        """Every secret in the line, given what the turn before it asked for."""
        return self._read(line, self.lexicon.ungarbled(line.folded), topic, shapes=shapes)

    def _redact(self, text: str, topic: Cue | Label | None) -> str:
        known, sieve = self._known, self._sieve
        by_letters = self._patterns or (known and known.has_letters)
        if not text or (" " not in text and not by_letters and sieve.is_plain_name(text)):
            return text
        folded = self._folded(text)
        heard, shapes = self.lexicon.ungarbled(folded), could_hold_a_shape(text, folded)
        wary = known is not None or isinstance(topic, Cue)
        # The sieve would miss the cue in "otpCode", but its capital counts as a shape.
        if shapes or by_letters or sieve.is_worth_reading(heard, for_any_number=wary):
            line = Line(text, folded, self.lexicon)
            return replace(text, self._read(line, heard, topic, shapes=shapes).spans)
        return text

    def _read(self, line: Line, heard: str, topic: Cue | Label | None, *, shapes: bool) -> Reading:
        known = self._known
        as_heard = line if heard == line.folded else Line(line.text, heard, self.lexicon)
        reading = Reading(as_heard, known if known and known.numbers else None, topic)
        if known and known.has_letters:
            reading.spans += known.phrases_in(line)
        if shapes:
            reading.spans[:0] = find_shapes(line.text, is_identifier=topic is REFERENCE or topic is FIELD)
        for placeholder, pattern in self._patterns.items():
            reading.spans += (
                Span(*found.span(), placeholder) for found in pattern.finditer(line.text) if found[0]
            )
        return reading

    def _folded(self, text: str) -> str:
        if "[" in text:
            text = self._placeholders.sub(lambda found: BLANK * len(found[0]), text)
        return fold(text)


def _as_texts(secrets: Secrets) -> list[str]:
    listed = [secrets] if isinstance(secrets, Secret) else secrets
    return [
        secret.decode(errors="replace") if isinstance(secret, bytes) else str(secret)
        for secret in listed
        if secret is not None
    ]


def replace(text: str, spans: list[Span]) -> str:
    """The text with each span replaced. Spans that overlap become one, named for the first and longest."""
    if not spans:
        return text
    if len(spans) == 1:
        [(start, end, placeholder)] = spans
        return text[:start] + placeholder + text[end:]
    pieces: list[str] = []
    done = 0
    for start, end, placeholder in sorted(spans, key=lambda span: (span.start, -span.end)):
        if start >= done:
            pieces += text[done:start], placeholder
        done = max(done, end)
    return "".join(pieces) + text[done:]


@cache
def default_redactor() -> Redactor:
    return Redactor()


def redact(text: str, *, secrets: Secrets = ()) -> str:
    """Return `text` with each secret replaced by a placeholder that names its kind, such as `[PIN]`.

    Removes the `secrets` given, however they are said; whatever a cue such as "my PIN is" announces; and
    card numbers, national ids, IBANs, keys and unexplained dictated digits. Takes time linear in the text.
    """
    redactor = default_redactor()
    return (redactor.knowing(secrets) if secrets else redactor).redact(text)
