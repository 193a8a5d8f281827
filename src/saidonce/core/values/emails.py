"""Reads an email address that is written or dictated. Its spelling and capitals are never changed."""

import re
from urllib.parse import unquote

from saidonce.core.values import lexicon
from saidonce.core.values.model import LeftOutError
from saidonce.core.values.replies import bare_value

_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]+"
_LABEL = r"(?!-)(?:[^\W_]|-)+(?<!-)"
_ADDRESS = re.compile(rf"{_ATOM}(?:\.{_ATOM})*@(?:{_LABEL}\.)+(?=[^\W\d_].){_LABEL}")
_IN_BRACKETS = re.compile(r'(?:"[^"]*"|[^"<>@]*)\s*<([^<>]+)>')
_MARK = r"(?<=\S) [(\[]?({email.marks}|@)[)\]]? (?=\S)"
_SPELT = re.compile(r"(?<![^\s@._+-])\w(?: \w)+(?![^\s@._+-])")


def read_email(text: str, locale: str) -> str:
    """Return the one address in the text. Where "ada king at ..." could be two addresses, there is none."""
    text = bare_value(text, locale)
    if inside := _IN_BRACKETS.fullmatch(text):
        text = inside[1].strip()
    if text.lower().startswith("mailto:"):
        text = unquote(text[len("mailto:") :].partition("?")[0])
    elif " " in text:
        marks = lexicon.table("email.marks", locale)
        text = lexicon.replace(_MARK, lambda mark: marks.get(mark[1], "@"), text, locale)
        text = _SPELT.sub(lambda letters: letters[0].replace(" ", ""), text)
    if not _ADDRESS.fullmatch(text):
        raise LeftOutError
    return text
