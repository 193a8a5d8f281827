"""One pass over a line, which masks what its cues announce, what is known, and what has a secret's shape.

`mentions` finds the cues, labels and numbers. A secret in words is found by the rules in `wordy`. A number is
masked if a claim on it, from `claims`, outweighs all that `explanations` can say for it.
"""

from saidonce.redaction import claims, labels, lettered, pieces, wordy
from saidonce.redaction.candidate import FAINT, Candidate
from saidonce.redaction.cards import is_card
from saidonce.redaction.cues import Cues
from saidonce.redaction.explanations import is_explained
from saidonce.redaction.kinds import KINDS, KNOWN, Span
from saidonce.redaction.known import MIN_LENGTH, Known
from saidonce.redaction.lexicon import Cue, Label, Mention
from saidonce.redaction.line import Line
from saidonce.redaction.mentions import scan
from saidonce.redaction.numbers import Number

_CARD, _SECURITY_CODE = KINDS["card"].placeholder, KINDS["security_code"].placeholder


class Reading:
    """The secrets of a line. `topic` is what the turn before asked for, or what the field's name says."""

    __slots__ = ("_card_end", "_cues", "_known", "_line", "_piece", "label", "spans", "values")

    def __init__(self, line: Line, known: Known | None, topic: Cue | Label | None) -> None:
        self.spans: list[Span] = []
        self.values: list[str] = []
        """The secrets that a cue announced."""
        self.label = Mention(topic) if isinstance(topic, Label) else None
        """The label still in force."""
        self._line, self._known = line, known
        self._piece: Number | None = None
        self._card_end: int | None = None

        found, cues = scan(line, by_sound_alone=known is not None)
        self._cues = Cues(line, cues, Mention(topic) if isinstance(topic, Cue) else None)
        for item in found:
            if isinstance(item, Number):
                self._take_number(item)
            elif isinstance(item.meaning, Label):
                self.label = item
            else:
                self._take_cue(self._cues.ahead.pop())

    @property
    def cue(self) -> Mention[Cue] | None:
        """The cue still in force."""
        return self._cues.latest

    def _take_cue(self, cue: Mention[Cue]) -> None:
        line = self._line
        if self.spans and self.spans[-1].start <= line.start(cue.first) < self.spans[-1].end:
            return  # Part of a passphrase.
        if cue.meaning.kind.in_words:
            spans = wordy.values_of(line, cue, self._cues.bounds())
        else:
            spans = lettered.code_after(line, cue)
        for span in spans:
            self.spans.append(span)
            self.values.append(line.text[span.start : span.end])
        if cue.meaning.bears_on_numbers:
            self._cues.follow(cue, is_answered=bool(spans))
            self.label, self._piece = labels.after_cue(self.label, cue), None

    def _take_number(self, number: Number) -> None:
        line, label, cue = self._line, self.label, self._cues.reaching(number.first)
        is_watched = cue or self._known or self._cues.ahead
        if len(number.digits) < MIN_LENGTH and not (is_watched or number.form):
            return
        if label and not labels.is_about(line, label, number):
            label = None
        candidate = Candidate(line, number, cue, label)
        if not (is_watched and (self._mask_if_announced(candidate) or self._mask_if_known(candidate))):
            self._mask_if_shaped(candidate)
        if cue or self._known:
            self._take_piece(candidate)
        if label and not labels.outlasts(line, label, number):
            self.label = None

    def _mask_if_announced(self, candidate: Candidate) -> bool:
        number, kind = candidate.number, self._cues.announce(candidate)
        lacks_digits = candidate.cue and len(number.digits) not in candidate.cue.meaning.kind.usual
        if not kind and number.wide and lacks_digits:  # "My PIN is for oh nine"
            number = number.wide
            kind = self._cues.announce(Candidate(self._line, number, candidate.cue, candidate.label))
        if kind:
            self._mask_announced(number, kind.placeholder)
        return kind is not None

    def _mask_if_known(self, candidate: Candidate) -> bool:
        secret = self._known.held_by(candidate) if self._known else None
        if secret:
            self._mask(secret, KNOWN)
        return secret is not None

    def _mask_if_shaped(self, candidate: Candidate) -> None:
        number = candidate.number
        if len(number.digits) < MIN_LENGTH:
            return
        if self._card_end == number.first - 3 and len(number.digits) == 3:
            claim, placeholder = FAINT, _SECURITY_CODE  # "4111 1111 1111 1111 12/27 123"
        else:
            claim, placeholder = claims.by_shape(candidate)
        if claim and not is_explained(candidate, claim):
            self._mask(number, placeholder)
        elif number.form != "phone" and is_card(number.digits):  # Nothing explains a real one away.
            self._mask(number, _CARD)

    def _take_piece(self, candidate: Candidate) -> None:
        earlier, piece = self._piece, pieces.piece_of(candidate)
        whole = pieces.joined(earlier, piece) if earlier and piece else None
        self._piece = whole or piece
        if not whole:
            return
        if candidate.cue and pieces.answers(whole, candidate.cue):
            self._mask_announced(whole, candidate.cue.meaning.kind.placeholder)
        elif self._known and self._known.is_pieced_together(whole):
            self._mask(whole, KNOWN)

    def _mask_announced(self, number: Number, placeholder: str) -> None:
        self._cues.given = len(number.digits)
        self.values.append(number.digits)
        self._mask(number, placeholder)

    def _mask(self, number: Number, placeholder: str) -> None:
        self.spans.append(Span(self._line.start(number.first), self._line.end(number.last), placeholder))
        if placeholder == _CARD:
            self._card_end = number.last
