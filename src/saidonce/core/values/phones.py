"""Reads a phone number that is written, dictated, or inside a URI or a SIP header."""

import re
from urllib.parse import unquote

from saidonce.core.values import lexicon
from saidonce.core.values.dictation import dictated_digits
from saidonce.core.values.model import LeftOutError
from saidonce.core.values.replies import bare_value
from saidonce.language.tokens import fold

_WRITTEN = (
    r"(?P<number>(?:\+? ?\(?|\(\+)\d[\d\s()./-]*\d)"
    r"(?:[,;]?\s?(?:-\s)?(?P<bracket>\()?(?:{phone.extension}|#)[.:]?\s?\d{1,6}(?(bracket)\)))?"
)
_DICTATED = r"(?P<number>\+?[\d\s,.]+)(?:{phone.extension}\b(?P<extension>[\d\s,.]+))?"
# Between longer groups of digits, a comma may start an extension or a second number.
_DIGITS_WITH_PAUSES = re.compile(r"\+?\d(?:(?:[,.]? |-)\d)+|\+?\d{1,4}(?:, \d{1,4})+")
_IN_BRACKETS = re.compile(r'(?:"[^"]*"|[^"<>]*)\s*<([^<>]+)>(?:\s?;.*)?')
_URI = re.compile(r"(?:(?:tel|sips?|whatsapp|callto):/{0,2})?(?P<user>[^@;]+)(?:[@;]\S+)?", re.IGNORECASE)
_URI_EXTENSION = re.compile(r";ext(?:ension)?=(\d{1,6})\b", re.IGNORECASE)


def read_phone(text: str, locale: str) -> str:
    """Return the number as it was written, or in digits if it was dictated, with any extension."""
    text = bare_value(text, locale)
    number = text if _written(text, locale) else _from_uri(text, locale) or _from_words(text, locale)
    if not (found := _written(number, locale)) or not 5 <= len(_digits(found["number"])) <= 21:
        raise LeftOutError
    return number


def _written(text: str, locale: str) -> re.Match[str] | None:
    return lexicon.pattern(_WRITTEN, locale).fullmatch(fold(text))


def _from_uri(text: str, locale: str) -> str:
    address = unquote(inside[1] if (inside := _IN_BRACKETS.fullmatch(text)) else text)
    uri = _URI.fullmatch(address)
    if not uri or not _written(number := " ".join(uri["user"].split()), locale):
        return ""
    extension = _URI_EXTENSION.search(unquote(text))
    return f"{number} ext. {extension[1]}" if extension else number


def _from_words(text: str, locale: str) -> str:
    if not any(map(str.isalpha, text)) and not _DIGITS_WITH_PAUSES.fullmatch(text):
        return ""
    if not (found := lexicon.pattern(_DICTATED, locale).fullmatch(dictated_digits(text, locale))):
        return ""
    number = "+" * found["number"].startswith("+") + _digits(found["number"])
    return f"{number} ext. {_digits(found['extension'])}" if found["extension"] else number


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))
