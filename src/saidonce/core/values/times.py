"""Reads times of day, alone or with a date. One that could be two different moments is kept as written."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone

from saidonce.core.values.dates import CLOCK, as_written, exact_day, from_iso
from saidonce.core.values.dictation import bare_value, numerals
from saidonce.core.values.model import LeftOutError

_ISO_TIME = re.compile(r"T?\d\d:\d\d(?::\d\d(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?|Z|\+\d\d:\d\d)")
_HALVES = {
    "am": 0, "in the morning": 0, "de la manana": 0, "de la mañana": 0, "du matin": 0, "morgens": 0,
    "pm": 12, "in the afternoon": 12, "in the evening": 12, "de la tarde": 12, "du soir": 12,
    "de l'après-midi": 12, "nachmittags": 12, "abends": 12, "at night": 12, "de la noche": 12,
}  # fmt: skip
_NAMED = {
    "noon": "12:00 pm", "midday": "12:00 pm", "mediodía": "12:00 pm", "midi": "12:00 pm",
    "midnight": "12:00 am", "medianoche": "12:00 am", "minuit": "12:00 am", "mitternacht": "12:00 am",
}  # fmt: skip
_NAME = re.compile(rf"(?<![\w-])(?:12(?::00)? )?({'|'.join(_NAMED)})\b")
_FRACTIONS = {"half": 30, "quarter": 15}
_TIME = re.compile(
    r"(?:(?:at|um|à|a las?) )?"
    r"(?:(?:a )?(?P<by>half|quarter|\d\d?)(?P<unit> minutes?)? (?P<way>past|after|to) )?"
    r"(?P<hour>\d\d?)(?:(?P<mark>[:.h ])(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
    r"(?: ?(?P<suffix>o['’]? ?clock|uhr|h|hrs|hours|heures))?"
    rf"(?: ?(?P<half>{'|'.join(_HALVES)}))?"
    r"(?: ?(?P<zone>z|utc|gmt|(?:utc|gmt|(?<= )) ?[+-]\d\d?(?::?\d\d)?))?"
)
_NUMERIC_DATE = re.compile(r"[\d/]+/\d+")
_OFFSET = re.compile(r"([+-])(\d\d?):?(\d\d)?$")
_BEFORE_A_TIME = re.compile(r",? (?:@ |- )?")
# No date with its time takes more words than this.
_MAX_WORDS = 16


def read_time(text: str, locale: str) -> time | str:
    """Return the time meant, if there is just one; else the text, if it speaks of a time at all."""
    value = bare_value(text)
    if isinstance(moment := from_iso(value), datetime):
        return moment.timetz()
    if _ISO_TIME.fullmatch(value):
        with suppress(ValueError):
            return time.fromisoformat(value)
    if (exact := _exact_time(value, locale)) is not None:
        return exact
    if moment or exact_day(value, locale) or _NUMERIC_DATE.fullmatch(value):
        raise LeftOutError
    return text if _is_clock_time(value, locale) else as_written(text, locale)


def read_datetime(text: str, locale: str) -> datetime | date | str:
    """Return the moment meant, or only its day if no time is given; else the text, as `read_time` does."""
    value = bare_value(text)
    if moment := from_iso(value):
        return moment
    for day_part, time_part in _splits(value):
        clock = _exact_time(time_part, locale)
        # Midnight could be either end of the day.
        if clock is not None and "midnight" not in time_part.lower() and (day := exact_day(day_part, locale)):
            return datetime.combine(day, clock)
    if not CLOCK.search(value.lower()) and (day := exact_day(value, locale)):
        return day
    return text if _is_clock_time(value, locale) else as_written(text, locale)


def with_fixed_offset(moment: datetime) -> datetime:
    """Return a plain `datetime` whose zone is only an offset, which is all that ISO 8601 can keep."""
    offset = moment.utcoffset()
    return datetime.combine(
        moment.date(), moment.time().replace(fold=0), None if offset is None else timezone(offset)
    )


def _splits(text: str) -> list[tuple[str, str]]:
    """Return each way to cut the text into a day and a time, in either order."""
    cuts = list(_BEFORE_A_TIME.finditer(text))[:_MAX_WORDS]
    halves = [(text[: cut.start()], text[cut.end() :]) for cut in cuts]
    return halves + [(second, first) for first, second in halves]


def _parts(text: str, locale: str) -> re.Match[str] | None:
    said = re.sub(r"\b([ap])\. ?m\b\.?|(?<=\d)([ap])\.m\b\.?", r"\1\2m", " ".join(text.lower().split()))
    if not any(map(str.isdecimal, said)):
        said = re.sub(r" oh? (\d)\b", r" 0\1", numerals(re.sub(r"(?<!ty)-(?!midi)", " ", said), locale))
    return _TIME.fullmatch(_NAME.sub(lambda name: _NAMED[name[1]], said))


def _is_clock_time(text: str, locale: str) -> bool:
    """Whether the text is a time such as "2:30" or "two thirty". Bare digits could be a PIN, and are not."""
    if not (parts := _parts(text, locale)):
        return False
    if int(parts["hour"]) > 24 or int(parts["minute"] or 0) > 59:
        raise LeftOutError
    return parts["mark"] != " " or any(map(str.isalpha, text))


def _exact_time(text: str, locale: str) -> time | None:
    if not (parts := _parts(text, locale)) or (hour := _hour(parts)) is None:
        return None
    minutes = 0
    if by := parts["by"]:
        # "2 to 4 pm" and "10 to 11 am" may be ranges.
        if by.isdecimal() and parts["way"] == "to" and not parts["unit"] and int(by) not in (20, 25):
            return None
        minutes = (_FRACTIONS.get(by) or int(by)) * (-1 if parts["way"] == "to" else 1)
    try:
        clock = time(hour, int(parts["minute"] or 0), int(parts["second"] or 0), tzinfo=_zone(parts["zone"]))
    except ValueError:
        return None
    return (datetime.combine(date(2000, 1, 2), clock) + timedelta(minutes=minutes)).timetz()


def _hour(parts: re.Match[str]) -> int | None:
    """Return the hour from 0 to 23, or None if the text does not settle which half of the day it is in."""
    hour, half = int(parts["hour"]), parts["half"]
    if half:
        if parts["by"] and hour == 12 and parts["way"] == "to" and not parts["minute"]:
            return None
        if half.endswith(("night", "noche", "evening", "soir", "abends")) and (hour < 5 or hour == 12):
            return None
        in_that_half = hour % 12 + _HALVES[half]
        return in_that_half if 1 <= hour <= 12 or hour == in_that_half else None
    has_minutes = parts["mark"] in (":", "h") or (parts["mark"] == "." and parts["suffix"])
    if hour > 12 or hour == 0 or parts["hour"].startswith("0"):
        return hour if has_minutes or parts["suffix"] in ("uhr", "h", "heures") else None
    is_24_hour = parts["mark"] == "h" or (parts["suffix"] in ("uhr", "h", "hrs") and has_minutes)
    return hour if is_24_hour or (parts["second"] and len(parts["hour"]) == 2) else None


def _zone(name: str | None) -> timezone | None:
    if not name:
        return None
    if not (offset := _OFFSET.search(name)):
        return UTC
    sign, hours, minutes = offset.groups("0")
    return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
