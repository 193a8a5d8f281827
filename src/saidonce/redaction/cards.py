"""Recognises payment card numbers."""

import re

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
_DOUBLED = str.maketrans("0123456789", "0246813579")


def is_card(digits: str) -> bool:
    """Return whether an issuer could have given out this number, and its check digit is right."""
    if not _ISSUED.fullmatch(digits):
        return False
    return sum(map(int, digits[-1::-2] + digits[-2::-2].translate(_DOUBLED))) % 10 == 0


def is_card_number(text: str) -> bool:
    """Return whether the whole text is a valid card number, grouped as people write one."""
    return len(text) >= 14 and bool(_AS_PRINTED.fullmatch(text)) and is_card(re.sub(r"\D", "", text))
