"""Recognises payment card numbers."""

import re
import unicodedata
from collections.abc import Iterator

# The prefixes that issuers use, each with its lengths.
_ISSUED = re.compile(
    r"""4\d{15}(?:\d{3})?                                   # Visa
      | (?:5[0-8]|2[2-7])\d{14}                             # Mastercard, Maestro, Mir
      | 3[47]\d{13}                                         # American Express
      | 3(?:0[0-5]|[689]\d)\d{11}(?:\d\d)?                  # Diners Club
      | 35(?:2[89]|[3-8]\d)\d{12}                           # JCB
      | 6[0-57]\d{14}(?:\d{3})?                             # Discover, UnionPay, RuPay, Maestro
    """,
    re.VERBOSE | re.ASCII,
)
_AS_PRINTED = re.compile(r"\d+|\d{4}(?:[ .-]+\d{3,8}){1,4}|\d\d?(?:[ -]\d\d?)+")
CARD_LENGTHS = range(14, 20)
CARD_STARTS = "23456"
_DIGITS = re.compile(r"\d+", re.ASCII)
IBAN_IN_GROUPS = r"(?i:\b[a-z]{2}\d\d(?: [a-z\d]{4}){2,7}(?: [a-z\d]{1,3})?\b)"
_IBAN_OR_PHONE = re.compile(rf"{IBAN_IN_GROUPS}|^\+(?:[ ().-]*\d){{7,15}}$")
_CARD_WORD = re.compile(
    r"(?<![a-z])(?:(?:credit|debit|master)?card|visa|amex|cc|pan|exp|cvv|cvc)(?![a-z])[-_]?", re.IGNORECASE
)
_ENDS_IN_A_PREFIX = re.compile(r"(?:\w-?|[^\W\d]/|\d\.)$")
_EXPIRY_AND_CODE = re.compile(r" (?:0[1-9]|1[0-2])\d\d \d{3}\W*")
_DOUBLED = str.maketrans("0123456789", "0246813579")


def is_card(digits: str) -> bool:
    """Return whether an issuer could have given out this number, and its check digit is right."""
    if not _ISSUED.fullmatch(digits):
        return False
    return sum(map(int, digits[-1::-2] + digits[-2::-2].translate(_DOUBLED))) % 10 == 0


def holds_card_number(text: str) -> bool:
    """Return whether a valid card number stands apart in a short text, and is not part of a longer id."""
    if len(text) < CARD_LENGTHS.start or sum(map(str.isdigit, text)) < CARD_LENGTHS.start:
        return False
    text = _IBAN_OR_PHONE.sub("", unicodedata.normalize("NFKC", text))
    text = _CARD_WORD.sub(" : ", text)  # "card_4111..." has no vendor's prefix.
    return any(_stands_apart(text[:start], text[start:end], text[end:]) for start, end in _cards(text))


def _cards(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each run of whole groups that is a card number, grouped as people write one."""
    groups = list(_DIGITS.finditer(text))
    for index, first in enumerate(groups):
        digits = ""
        for last in groups[index : index + CARD_LENGTHS[-1]]:
            digits += last[0]
            if is_card(digits) and _AS_PRINTED.fullmatch(text, first.start(), last.end()):
                yield first.start(), last.end()


def _stands_apart(before: str, card: str, after: str) -> bool:
    if _ENDS_IN_A_PREFIX.search(before) or after[:1].isalpha():
        return False
    if card.isdigit():
        return True
    if re.match(r"-\w", after):
        return False
    # A further group of the same size makes it a longer number, such as a parcel's.
    group = rf"\d{{{len(_DIGITS.findall(card)[0])}}}"
    goes_on = re.match(rf"[ .]{group}(?![\d/])", after) and not _EXPIRY_AND_CODE.fullmatch(after)
    return not (goes_on or re.search(rf"(?<![\w/-]){group} $", before))
