"""Finds a value in speech by its letters and digits, however they were grouped or spelled out."""

import re

from saidonce.language import packs
from saidonce.language.mentions import phrase
from saidonce.language.tokens import fold

_VALUES = [packs.load(language, "values") for language in packs.languages()]
_ALPHABET = {word: word[0] for word in packs.entries(_VALUES[0]["dictation"]["alphabet"])}
_MARKS = {
    fold(word): mark
    for values in _VALUES
    for mark, words in values.get("email", {}).get("marks", {}).items()
    for word in packs.entries(words)
}
_PIECE = re.compile(r"[^\W_]+(?:(?<=\d)[.,:](?=\d)[^\W_]+)*|[@.*;]")
_AS_IN = re.compile(r"\b([a-z]) (?:as in|for|like) [a-z]+")
_FILLERS = {"um", "uh", "er", "erm", "dash", "hyphen", "slash", "space", "capital", "s", "."}
_MAX_COUNTRY_CODE = 3


def finds_spelled(value: str, said: str, *, is_phone: bool = False, is_email: bool = False) -> int | None:
    """Return where folded text holds the whole of a value and does not turn it down, or else None.

    Digits that run on into more digits are another number. A phone number may lack its country code.
    """
    said = _AS_IN.sub(r"\1", said)
    pieces = list(_PIECE.finditer(said))
    words = [piece[0] if is_email else re.sub("[.,:]", "", piece[0]) or "." for piece in pieces]
    target = "".join(char for char in fold(value) if char.isalnum() or (is_email and char in "@."))
    targets = [target]
    if is_phone and value.lstrip().startswith("+"):
        targets += [
            zero + target[cut:]
            for cut in range(1, _MAX_COUNTRY_CODE + 1)
            for zero in ("", "0")
            if len(target) - cut >= 9
        ]
    for first in reversed(range(len(words))):
        for wanted in targets:
            end = _end_of(wanted, words, first, is_email=is_email)
            if end and _stands_alone(said, pieces, first, end):
                start = pieces[first].start()
                return None if phrase("negation").search(said, max(start - 40, 0), start) else start
    return None


def _end_of(target: str, words: list[str], first: int, *, is_email: bool) -> int:
    """Return the index after the words that spell `target` from `first` on, or 0 if they do not."""
    done = 0
    for index in range(first, len(words)):
        word = words[index]
        forms = (word, _ALPHABET.get(word), _MARKS.get(word, word).strip("_-+") if is_email else None)
        if form := next((form for form in forms if form and target.startswith(form, done)), None):
            done += len(form)
            if done == len(target):
                return index + 1
        elif not done or not (word in _FILLERS or (is_email and word in _MARKS)):
            return 0
    return 0


def _stands_alone(said: str, pieces: list[re.Match[str]], first: int, end: int) -> bool:
    """Return whether no digit runs on into either end. After a pause, a longer group is another number."""
    for inner, outer in ((first, first - 1), (end - 1, end)):
        if 0 <= outer < len(pieces) and pieces[inner][0].isdecimal() and pieces[outer][0].isdecimal():
            left, right = sorted((inner, outer))
            has_pause = "," in said[pieces[left].end() : pieces[right].start()]
            if not (has_pause and max(len(pieces[inner][0]), len(pieces[outer][0])) > 3):
                return False
    return True
