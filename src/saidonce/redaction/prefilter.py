"""Passes over text that cannot hold a secret, without tokenizing it. Its words come from the vocabulary."""

import re
from itertools import pairwise
from string import digits

from saidonce.redaction.evidence import Evidence
from saidonce.redaction.known import Known

_OUTLINE = str.maketrans(digits + "'_\"()[]{}!?;", "9" * 10 + " " * 12)
# Outlines that no rule masks without a cue: an amount, a time, a day, a postcode and a phone number.
_HARMLESS = re.compile(
    r"\$[9,.]{1,12}|9{1,3}[.:]99|99?(?:st|nd|rd|th)|9{5}|\+?(?:9{1,3}-)?999-999-9999|\+?9{10,12}"
)
# The marks are `n` for each digit of a short number, `w` for a word such as "to", `f` for four digits, `h` for a
# harmless outline, `p` for a word that offers a value, `.` for a word that may be a misheard digit, `x` for any
# other word, and `!` for whatever needs a closer look. A pause has none.
_SUSPECT = re.compile(r"!|[nw](?:[.p]?[nw]){3}|[fh][nfh]|n[fh]|p[xpw]{0,4}f")
_NUMBER = re.compile("[nfh]|www")


class Prefilter:
    """Gives each word a coarse mark, and looks for the marks that a secret would leave. It is immutable."""

    def __init__(self, evidence: Evidence) -> None:
        vocabulary, classes = evidence.vocabulary, evidence.table["prefilter"]

        def phrases(name: str) -> list[list[str]]:
            tags = evidence.tags_in(classes[name])
            return [
                phrase.translate(_OUTLINE).split() for phrase, tag in vocabulary.tags.items() if tag in tags
            ]

        self._cue_words = {words[0] for words in phrases("cues") if len(words) == 1}
        self._cue_pairs = {(words[0], words[1]) for words in phrases("cues") if len(words) > 1}
        self._beginnings, self._endings = vocabulary.affixes(evidence.tags_in(classes["cues"]))
        self._marks = dict.fromkeys(filter(str.isalpha, vocabulary.tags), "x")
        self._marks |= {word: " " for words in phrases("pauses") for word in words}
        self._marks |= {words[0]: "p" for words in phrases("offering") if words}
        self._marks |= {
            words[0]: "n" * len(vocabulary.digits.get(words[0], "99"))
            for words in phrases("numbers")
            if len(words) == 1
        }
        self._marks |= (
            {words[0]: "w" for words in phrases("doubtful")} | dict.fromkeys("#&+*=/", "x") | {"-": " "}
        )
        self._marks |= {"9" * length: "n" * length for length in (1, 2, 3)} | {"9999": "f", "9,999": "f"}

    def may_hold_a_secret(self, folded: str, known: Known | None) -> bool:
        """Return whether the text needs a full reading. If not, the full reading would find nothing."""
        if known and known.has_letters:
            return True
        words = (
            (folded + " ")
            .translate(_OUTLINE)
            .replace(", ", " ")
            .replace(". ", " ")
            .replace(": ", " ")
            .split()
        )
        if not (self._cue_words.isdisjoint(words) and self._cue_pairs.isdisjoint(pairwise(words))):
            return True
        listed = self._marks.get
        marks = "".join([listed(word) or self._mark(word) for word in words]).replace(" ", "")
        return bool(_SUSPECT.search(marks) or (known and _NUMBER.search(marks)))

    def _mark(self, word: str) -> str:
        if not word.isalpha():
            return "h" if _HARMLESS.fullmatch(word) else "!"
        is_suspect = len(word) > 12 or word.startswith(self._beginnings) or word.endswith(self._endings)
        return "!" if is_suspect else "."
