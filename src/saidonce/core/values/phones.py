"""Reads a phone number that is written, dictated, or inside a URI or a SIP header."""

import re
from urllib.parse import unquote

from saidonce.core.values.dictation import bare_value, dictated_digits
from saidonce.core.values.model import LeftOutError

_NUMBER = r"(?P<number>(?:\+? ?\(?|\(\+)\d[\d\s()./\u2010-\u2015-]*\d)"
_EXTENSION_WORD = r"(?:x|ext|extn|extensi[oó]n|poste|durchwahl|dw|anexo|#)"
_WRITTEN = re.compile(
    rf"{_NUMBER}(?:[,;]?\s?(?:-\s)?(?P<bracket>\()?{_EXTENSION_WORD}[.:]?\s?\d{{1,6}}(?(bracket)\)))?",
    re.IGNORECASE,
)
_DICTATED = re.compile(rf"(?P<number>\+?[\d\s,.]+)(?:{_EXTENSION_WORD}\b(?P<extension>[\d\s,.]+))?")
# Between longer groups of digits, a comma may start an extension or a second number.
_DIGITS_WITH_PAUSES = re.compile(r"\+?\d(?:(?:[,.]? |-)\d)+|\+?\d{1,4}(?:, \d{1,4})+")
_IN_BRACKETS = re.compile(r'(?:"[^"]*"|[^"<>]*)\s*<([^<>]+)>(?:\s?;.*)?')
_URI = re.compile(r"(?:(?:tel|sips?|whatsapp|callto):/{0,2})?(?P<user>[^@;]+)(?:[@;]\S+)?", re.IGNORECASE)
_URI_EXTENSION = re.compile(r";ext(?:ension)?=(\d{1,6})\b", re.IGNORECASE)


def read_phone(text: str, locale: str) -> str:
    """Return the number as it was written, or in digits if it was dictated, with any extension."""
    text = bare_value(text)
    number = text if _WRITTEN.fullmatch(text) else _from_uri(text) or _from_words(text, locale)
    if not (found := _WRITTEN.fullmatch(number)) or not 5 <= len(_digits(found["number"])) <= 21:
        raise LeftOutError
    return number


def _from_uri(text: str) -> str:
    address = unquote(inside[1] if (inside := _IN_BRACKETS.fullmatch(text)) else text)
    if not (uri := _URI.fullmatch(address)) or not _WRITTEN.fullmatch(
        number := " ".join(uri["user"].split())
    ):
        return ""
    extension = _URI_EXTENSION.search(unquote(text))
    return f"{number} ext. {extension[1]}" if extension else number


def _from_words(text: str, locale: str) -> str:
    if not any(map(str.isalpha, text)) and not _DIGITS_WITH_PAUSES.fullmatch(text):
        return ""
    if not (found := _DICTATED.fullmatch(dictated_digits(text, locale))):
        return ""
    number = "+" * found["number"].startswith("+") + _digits(found["number"])
    return f"{number} ext. {_digits(found['extension'])}" if found["extension"] else number


def _digits(text: str) -> str:
    return "".join(filter(str.isdecimal, text))
