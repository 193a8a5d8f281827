"""Undoes what speech recognisers and models do to a value: framing words, punctuation, numbers in words."""

import re
from decimal import Decimal

_QUOTES = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "«": "»", "„": "“"}
_LEAD_IN = re.compile(
    r"(?:(?:um+|uh+|erm?|well|so|okay|ok|sure|yes|yeah)[,.]? (?!no\b))*"
    r"(?:(?:it|that)(?:['’]s| is| was) |(?:my|the) (?:[a-z-]+ ){1,3}(?:is|are|was) )?",
    re.IGNORECASE,
)
_COURTESY = re.compile(r",? (?:please|thanks|thank you|por favor|gracias|bitte|danke|merci)$", re.IGNORECASE)

_UNITS = {
    "zero": "0", "oh": "0", "o": "0", "nought": "0", "one": "1", "two": "2", "three": "3", "four": "4",
    "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9",
}  # fmt: skip
_REPEATS = {"double": 2, "triple": 3, "treble": 3}
_SCALES = {"hundred": 100, "k": 1000, "grand": 1000, "thousand": 1000, "million": 10**6, "billion": 10**9}
_UNIT = re.compile(rf"\b(?:{'|'.join(_UNITS)})\b")
_REPEAT = re.compile(rf"\b({'|'.join(_REPEATS)}) (\d)\b")
_TENS_AND_UNIT = re.compile(
    r"\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?: (?:one|two|three|four|five|six|seven|eight|nine))?"
    r"|ten|eleven|twelve|[a-z]{3,5}teen)\b"
)
# Elsewhere "eight hundred five" could be 805 or 8005.
_HUNDREDS = re.compile(r"(?:(?<=^8)|(?<=^[01] 8)|(?<=\+ 1 8)) hundred\b|(?<=\d) hundred(?=,|$| ext)")
_THOUSANDS = re.compile(r"(?<=\d) thousand$")
_A_FOR_ONE = re.compile(r"\ban? (?=hundred|thousand|million|billion|grand|dollar|buck|pound|quid|euro|cent)")
_HALF = re.compile(r"(?<![\d.,])(\d\d?) and a half\b|\bhalf 1(?!\d)")
_SCALED = re.compile(rf"(?<![\d.,])(\d{{1,3}}(?:\.\d\d?)?) ?({'|'.join(_SCALES)})\b", re.IGNORECASE)
_FRACTION_THEN_SCALE = re.compile(r"(.*\b(?:point|half)\b.*?)( (?:thousand|million|billion)\b.*)")

_ASKS_FOR_A_PERSON = re.compile(
    r"\b(?:(?:speak|talk)(?:ing)? (?:to|with)|transfer me|put me through|connect me|hablar con|parler [àa]"
    r"|sprechen|manager|supervisor|representative|operator|human|(?:real|live) person|agente?|mitarbeiter"
    r"|conseiller)\b"
)
_ASKS_BACK = re.compile(
    r"^¿?(?:sorry,? )?(?:why|who|what|where|which|how (?:do|can|long|are)|are you|is this|is anyone|do you"
    r"|do i|(?:can|could) you (?:repeat|say|hear|hold|help)|hello|hold on|hang on|pardon|por qué|warum"
    r"|pourquoi)\b"
)
_OFFERS_A_VALUE = re.compile(r"[\d@]|\b(?:about|more|less|other|another|new|instead|different|change)\b")


def unwrapped(text: str) -> str:
    """Return the text without the quotes around it and the punctuation after it."""
    text = text.rstrip(".!?,。… ")
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1]:
        return text[1:-1].rstrip(".!?, ").strip()
    return text


def bare_value(text: str) -> str:
    """Return the value in a short reply: "7319" from "Um, it's 7319, thanks."."""
    text = _COURTESY.sub("", unwrapped(text))
    return unwrapped(_LEAD_IN.sub("", text, count=1))


def asks_for_a_person(text: str) -> bool:
    """Whether the text is a request to be put through to somebody."""
    return _ASKS_FOR_A_PERSON.search(text.lower()) is not None


def changes_the_subject(text: str) -> bool:
    """Whether the text asks for a person or asks a question back, and offers no value."""
    said = text.lower()
    if _OFFERS_A_VALUE.search(said) or len(_UNIT.findall(said)) > 1:
        return False
    return asks_for_a_person(said) or _ASKS_BACK.match(said) is not None


def numerals(text: str, locale: str) -> str:
    """Return the text with each number in it written in digits, if the language's numbers are known."""
    from text_to_num import alpha2digit  # type: ignore[import-untyped]

    try:
        return str(alpha2digit(text, locale[:2], threshold=0))
    except ValueError:
        return text


def quantity_in_digits(text: str, locale: str) -> str:
    """Return "minus two and a half thousand dollars" as "-2500 dollars". Other text stays as it is."""
    if not any(map(str.isalpha, text)):
        return text
    written = text
    if not any(map(str.isdecimal, text)):
        said = _A_FOR_ONE.sub("one ", text.lower())
        # A scale after a fraction stays a word, so that it multiplies the whole of it.
        number, scale = found.groups() if (found := _FRACTION_THEN_SCALE.fullmatch(said)) else (said, "")
        written = numerals(number, locale) + scale
        if re.search(r"\d \d", written):  # "One two hundred" is not 1 200.
            return text
    if locale.startswith("en"):
        written = _HALF.sub(lambda half: f"{half[1] or 0}.5", written)
        written = _SCALED.sub(_multiplied, written)
    return re.sub(r"(?i)^(?:minus|negative|menos|moins) ", "-", written)


def dictated_digits(text: str, locale: str) -> str:
    """Return "plus four four, double two" as "+ 4 4, 22". Words that are not digits stay, in lower case."""
    said = re.sub(r"^(?:plus|más)\b", "+", text.lower())
    if not locale.startswith("en") and not re.search(r"\d{4}|[1-9]\d\d", local := numerals(said, locale)):
        said = local
    said = _TENS_AND_UNIT.sub(lambda number: numerals(number[0], "en"), said.replace("-", " "))
    said = _UNIT.sub(lambda unit: _UNITS[unit[0]], said)
    said = _THOUSANDS.sub("000", _HUNDREDS.sub("00", said))
    return _REPEAT.sub(lambda repeat: repeat[2] * _REPEATS[repeat[1]], said)


def _multiplied(scaled: re.Match[str]) -> str:
    return f"{(Decimal(scaled[1]) * _SCALES[scaled[2].lower()]).normalize():f}"
