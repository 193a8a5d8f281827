"""Reads an email address that is written or dictated. Its spelling and capitals are never changed."""

import re
from urllib.parse import unquote

from saidonce.core.values.dictation import bare_value
from saidonce.core.values.model import LeftOutError

_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_LABEL = r"(?!-)(?:[^\W_]|-)+(?<!-)"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?=[^\W\d_].){_LABEL}")
_IN_BRACKETS = re.compile(r'(?:"[^"]*"|[^"<>@]*)\s*<([^<>]+)>')
_MARKS = {
    "at": "@", "dot": ".", "period": ".", "underscore": "_", "dash": "-", "hyphen": "-", "plus": "+",
    "arroba": "@", "punto": ".", "guion": "-", "guión": "-", "punkt": ".", "unterstrich": "_",
    "bindestrich": "-", "arobase": "@", "point": ".", "tiret": "-", "@": "@",
}  # fmt: skip
_MARK = re.compile(rf"(?<=\S) [(\[]?({'|'.join(_MARKS)})[)\]]? (?=\S)", re.IGNORECASE)
_SPELT = re.compile(r"(?<![^\s@._+-])\w(?: \w)+(?![^\s@._+-])")


def read_email(text: str) -> str:
    """Return the one address in the text. Where "ada king at ..." could be two addresses, there is none."""
    text = bare_value(text)
    if inside := _IN_BRACKETS.fullmatch(text):
        text = inside[1].strip()
    if text.lower().startswith("mailto:"):
        text = unquote(text[len("mailto:") :].partition("?")[0])
    elif " " in text:
        text = _MARK.sub(lambda mark: _MARKS.get(mark[1].lower(), mark[0]), text)
        text = _SPELT.sub(lambda letters: letters[0].replace(" ", ""), text)
    if not _ADDRESS.fullmatch(text):
        raise LeftOutError
    return text
