"""Reads dates. One that could be two different days, or names no year, is kept as written."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import cache

from saidonce.core.values.dictation import asks_for_a_person, bare_value, numerals
from saidonce.core.values.model import LeftOutError, NoAnswerError

# Each of these speaks of a time wherever it stands.
_TIMES = """today tonight tomorrow yesterday noon midday midnight lunchtime christmas easter thanksgiving asap
    hoy ayer anteayer mañana mediodía heute gestern vorgestern übermorgen aujourd demain midi"""
# Each of these does so only beside a number or a word such as "next".
_PERIODS = """minute minutes hour hours day days week weeks weekend weekday weekdays fortnight month months
    year years morning mornings afternoon afternoons evening evenings night spring summer autumn winter lunch
    día días semana semanas mes meses año años hora horas tarde noche tag tage tagen woche wochen monat
    monaten jahr jahren morgen vormittag nachmittag abend jour jours semaine semaines mois an ans matin soir
    hier"""
_POINTERS = """next last this coming previous following in on by before after until till since from early late
    mid of every couple few several próximo próxima pasado pasada este esta en hace la nächste nächsten
    nächster letzte letzten letzter diese diesen vor im am ce cette dans depuis"""
_LINKS = """the a an and or to at around about between end start beginning middle ago time any sometime past
    half quarter o clock oh pm p m h hrs uhr then so later earlier not no than business working el de del
    las los por y que viene um à le du prochain prochaine dernier dernière hui"""
_FILLERS = {"the", "of", "on", "el", "de", "del", "le", "den", "am"}
# These months and days are also ordinary words or people's names.
_ALSO_WORDS = {"may", "march", "april", "june", "august", "mars", "mayo", "julio", "abril", "domingo"}

CLOCK = re.compile(
    r"(?<![\d:./])(?:[01]?\d|2[0-4])(?:(?::[0-5]\d){1,2}(?!\d)(?: ?[ap]\.? ?m\b)?|h(?:[0-5]\d)?\b"
    r"|(?:[. ]?[0-5]\d)? ?(?:[ap]\.? ?m|uhr|heures|o['’]? ?clock)\b|[0-5]\d ?(?:hrs|hours)\b)"
    r"(?:\.\d{1,9})?(?: ?(?:utc|gmt)?[+-]\d\d:?\d\d\b)?"
)
_TIME_AFTER_A_DATE = re.compile(rf"(?:,| at| um| à| a las)? (?:{CLOCK.pattern}|noon)\.?(?: ?[a-z]{{1,4}})?$")
_ISO = re.compile(
    r"(?P<day>\d{4}-\d\d-\d\d|(?:19|20|21)\d{6})(?P<time>[Tt]\d\d.*| \d\d:\d\d(?:[:Z+].*| \+.*)?)?"
)
_TOKEN = re.compile(r"(\d+)(?:st|nd|rd|th|er|º)?|([^\W\d_]+)")
_PUNCTUATION = re.compile(r"[\s,./'’-]*")
_NUMERIC = re.compile(r"(?<![\d/.-])(\d{1,4})([-/.])(\d\d?)\2(\d{1,4})(?![/.-]?\d)")
_TWO_PARTS = re.compile(r"(\d{1,4})[-/.](\d{1,4})")
_ORDINAL = re.compile(
    r"(?:^|\bthe )(?:[12]?\d|3[01])(?:st|nd|rd|th)\b(?! (?!of|at|or|and|to|in|please)[a-z])"
)
_IDIOM = re.compile(
    r"\b(?:as soon as|right away|straight away|immediately|(?:half|quarter) (?:past|to) \d)|^(?:right )?now$"
    r"|\b(?:at|after|before|by|until|between \d\d? and) [12]?\d$"
)
_SPOKEN_YEAR = re.compile(r"\b(19|20) (?:oh? (\d)|(\d\d))$")
_PLEASANTRY = re.compile(
    r"\b(?:how are you|how is it|(?:help|helping) (?:you|me)|(?:hold|hang) on a)(?: \w+)?"
    r"(?: today| this \w+)?"
    r"|\b(?:good|nice|great|lovely|happy|merry) (?:day|morning|afternoon|evening|night|week\w*|christmas)\b"
)
_VAGUE = re.compile(
    r"\b(?:whenever|anytime|any time|sometime|soon|sooner|later|earlier|date|another|other)\b"
)
_RANGE = re.compile(r"(?<![\d/.-])[0-3]?\d ?[-–] ?(?=[0-3]?\d(?![\d/.-]))")
_COUNT = re.compile(r"\b\d{3} (?=days|hours|minutes)")


def read_date(text: str, locale: str) -> date | str:
    """Return the day meant, if there is just one; else the text, if it speaks of a date at all."""
    value = bare_value(text)
    if moment := from_iso(value):
        return moment.date() if isinstance(moment, datetime) else moment
    return exact_day(_TIME_AFTER_A_DATE.sub("", value.lower()), locale) or as_written(text, locale)


def from_iso(text: str) -> datetime | date | None:
    """Return what ISO 8601 text holds. Python's parser alone would also find a date in a card number."""
    if found := _ISO.fullmatch(text):
        with suppress(ValueError):
            return datetime.fromisoformat(text.upper()) if found["time"] else date.fromisoformat(text)
    return None


def exact_day(text: str, locale: str) -> date | None:
    """Return the one day that the whole text names, with its year in full."""
    said = _in_digits(text, locale)
    days = _days(said, locale)
    return days.pop() if days and len(days) == 1 and re.search(r"\d{4}", said) else None


def as_written(text: str, locale: str) -> str:
    """Return text that speaks of a date or time without fixing one.

    Raises `NoAnswerError` for a sentence about something else, and `LeftOutError` for a failed attempt.
    """
    said = _in_digits(bare_value(text), locale)
    if asks_for_a_person(said):
        said = re.sub(r"\b(?:today|right away|immediately|as soon as|asap)\b", "please", said)
    words = {word for _, word in _TOKEN.findall(said) if word}
    if words <= _vocabulary(locale):
        if _is_expression(said, words, locale):
            return text
    elif _mentions_a_time(_PLEASANTRY.sub("", said), locale):
        return text
    elif asks_for_a_person(said) or _PLEASANTRY.search(said) or _is_another_sentence(text):
        raise NoAnswerError
    raise LeftOutError


def _is_another_sentence(text: str) -> bool:
    words = [word for word in text.split() if any(map(str.isalpha, word))]
    return len(words) > 2 and not _VAGUE.search(text.lower())


def _in_digits(text: str, locale: str) -> str:
    said = text.lower()
    written = numerals(said, locale) if any(map(str.isalpha, said)) else said
    if written == said:
        return said
    joined = _SPOKEN_YEAR.sub(lambda year: year[1] + (year[3] or f"0{year[2]}"), written)
    # Without a day beside it, "May twenty twenty-six" could be the 20th.
    return joined if len(re.findall(r"\d+", joined)) == 2 else written


def _is_expression(said: str, words: set[str], locale: str) -> bool:
    """Whether numbers and calendar words make a date or time. A PIN or a card number must not."""
    if re.search(r"\d:\d", CLOCK.sub("", said)):
        return False
    rest = _TIME_AFTER_A_DATE.sub("", _RANGE.sub("", said) if _months(words, locale) else said)
    if (days := _days(rest, locale)) is not None:
        return bool(days and (words or _NUMERIC.search(rest) or re.search(r"\d{4}", rest)))
    numbers = re.findall(r"\d+", _COUNT.sub("", _NUMERIC.sub("", CLOCK.sub("", said))))
    if (
        len(numbers) > 4
        or not all(map(_is_day_or_year, numbers))
        or re.search(r"\b\d\d? \d\d? \d\d? \d", said)
    ):
        return False
    if pair := _TWO_PARTS.fullmatch(rest):
        low, high = sorted(map(int, pair.groups()))
        return 1 <= low <= 12 and (high <= 31 or high >= 1900)
    months = _months(words, locale)
    if len(months) == len(numbers) == 1 and len(numbers[0]) <= 2 and int(numbers[0]) <= 31:
        return bool(_possible_days([numbers[0], "2000"], months.pop()))
    names = words & (_calendar(locale)[1] | set(_PERIODS.split()) - {"day", "an"})
    return bool(months or names) or _mentions_a_time(said, locale)


def _mentions_a_time(said: str, locale: str) -> bool:
    if any(
        _possible_days([first, second, third], None) for first, _, second, third in _NUMERIC.findall(said)
    ):
        return True
    return any(pattern.search(said) for pattern in (CLOCK, _ORDINAL, _IDIOM, _phrase(locale)))


def _days(said: str, locale: str) -> set[date] | None:
    """Return the days that a day, month and year could be, or None if the text is anything else."""
    tokens = _TOKEN.findall(said)
    numbers = [number for number, _ in tokens if number]
    words = {word for _, word in tokens if word}
    month_numbers, weekdays = _calendar(locale)
    months = _months(words, locale)
    if words - _FILLERS - weekdays - month_numbers.keys() or not _PUNCTUATION.fullmatch(_TOKEN.sub("", said)):
        return None
    if len(numbers) + len(months) != 3 or len(months) > 1:
        return None
    return _possible_days(numbers, months.pop() if months else None)


def _months(words: set[str], locale: str) -> set[int]:
    month_numbers = _calendar(locale)[0]
    return {month_numbers[word] for word in words if word in month_numbers}


def _is_day_or_year(number: str) -> bool:
    return len(number) <= 2 or (len(number) == 4 and 1900 <= int(number) <= 2199)


def _possible_days(numbers: list[str], month: int | None) -> set[date]:
    """Every real day that the parts spell in year-month-day, day-month-year or month-day-year order."""
    if month and len(numbers) == 2:
        orders = [(numbers[1], str(month), numbers[0]), (numbers[0], str(month), numbers[1])]
    elif month:
        return set()
    else:
        first, second, third = numbers
        orders = [(first, second, third), (third, second, first), (third, first, second)]
    days = set()
    for year, month_digits, day in orders:
        with suppress(ValueError):
            if len(year) > 1 and _is_day_or_year(year):
                days.add(date(int(year) + (2000 if len(year) == 2 else 0), int(month_digits), int(day)))
    return days


@cache
def _calendar(locale: str) -> tuple[dict[str, int], frozenset[str]]:
    """Month numbers by name, and weekday names, in English and the contract's language."""
    from babel.dates import get_day_names, get_month_names

    months, weekdays = {"sept": 9}, {"tues", "thur", "thurs"}
    for language in ("en", locale):
        for width in ("wide", "abbreviated"):
            names = get_month_names(width, locale=language)
            months |= {name.lower().rstrip("."): number for number, name in names.items()}
            weekdays |= {name.lower().rstrip(".") for name in get_day_names(width, locale=language).values()}
    return months, frozenset(weekdays)


@cache
def _vocabulary(locale: str) -> frozenset[str]:
    months, weekdays = _calendar(locale)
    return weekdays.union(months, _FILLERS, f"{_TIMES} {_PERIODS} {_POINTERS} {_LINKS}".split())


@cache
def _phrase(locale: str) -> re.Pattern[str]:
    """Return a pattern for a time inside a sentence: "Friday", "in May", "2 days ago"."""
    months, weekdays = _calendar(locale)
    names = weekdays.union(months)
    doubtful = {name for name in names if len(name) <= 3 or name in _ALSO_WORDS}
    sure = "|".join(map(re.escape, [*_TIMES.split(), *(names - doubtful)]))
    name = "|".join(map(re.escape, doubtful))
    period = "|".join(set(_PERIODS.split()) - {"an"})
    pointer = "|".join(_POINTERS.split())
    return re.compile(
        rf"\b(?:{sure}|(?:{pointer}|\d+(?:st|nd|rd|th)?)[ -](?:{name})(?! (?:i|be|have|not|we|you)\b)"
        rf"|(?:{name})\.? (?:the )?\d\w*|(?:{pointer}) (?:the |an? |\d+ )?(?:{period})"
        rf"|(?:{period}) (?:ago|from|after|before|later|prochaine?|dernière|que viene|pasad[oa]))\b"
    )
