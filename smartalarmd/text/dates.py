"""Days and dates, as people type them."""

import re
from collections.abc import Callable
from datetime import date, timedelta

from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput
from smartalarmd.text import local
from smartalarmd.text.numbers import in_figures

LAST_YEAR = 2200
NAMED_DAYS = {"today": 0, "tonight": 0, "tomorrow": 1, "tmrw": 1, "tmr": 1, "day after tomorrow": 2}
FILLERS = ("on", "this", "the", "of", "coming")
DAYS_AHEAD = re.compile(r"in (\d{1,3}|a) ?(d|days?|w|weeks?)")
_IS_A = (
    *("typed.is_a_monday", "typed.is_a_tuesday", "typed.is_a_wednesday", "typed.is_a_thursday"),
    *("typed.is_a_friday", "typed.is_a_saturday", "typed.is_a_sunday"),
)
_FIGURES = re.compile(r"(\d\d?)([/.-])(\d\d?)(?:\2(\d{4}|\d\d)?)?")


def parse_date(text: str, today: date) -> date:
    """A day with no year is the next such day; one with a year may be in the past."""
    try:
        return local.read(text, "date", lambda typed, _: _date(typed, today))
    except BadInput as cause:
        raise _bad_date(text, cause) from None


def parse_range(text: str, today: date) -> tuple[date, date] | None:
    """The first and the last day of a text such as `24 Dec to 2 Jan` or `4-8 Jan`. None if it is no range."""
    try:
        return local.read(text, "range", lambda typed, is_rewritten: _range(typed, today, is_rewritten))
    except BadInput as error:
        if error.cause.code == "typed.not_a_date":
            return None
        raise (error if error.cause.code == "typed.bad_date" else _bad_date(text, error)) from None


def _bad_date(text: str, cause: BadInput) -> BadInput:
    return BadInput("typed.bad_date", text=words.quoted(text), cause=cause, advice=Message("typed.try_dates"))


def _date(english: str, today: date) -> date:
    typed = " ".join(word for word in in_figures(english).split() if word not in FILLERS)
    if (day := find_day(typed, today, lambda candidate: candidate > today)) is None:
        raise BadInput("typed.not_a_date")
    return day


def _range(english: str, today: date, is_rewritten: bool) -> tuple[date, date]:
    def end(text: str, after: date) -> date:
        try:
            return _date(text, after)
        except BadInput as cause:
            raise _bad_date(text, cause) from None

    typed = english.removeprefix("from ")
    if short := re.fullmatch(r"(\d\d?) ?(?:-|to) ?(\d\d?)( [a-z].*)", typed):
        typed = f"{short[1]}{short[3]} to {short[2]}{short[3]}"
    if len(ends := re.split(r" ?\.\.+ ?| (?:-|to|until|till|through) ", typed)) != 2:
        raise BadInput("typed.not_a_date")
    first = end(ends[0], today)
    last = end(ends[1], first)
    # "du 28 au 3 janvier" is more likely to begin in December than to last for a year.
    if is_rewritten and first.month == last.month and last.day < first.day:
        raise BadInput("typed.two_readings")
    # A range that has begun would otherwise be taken for next year's.
    if (sooner := end(ends[1], today)) < first and (last - first).days < 180 and sooner.year < last.year:
        return today, sooner
    return first, last


def weekday_number(word: str) -> int | None:
    if len(word) < 2:
        return None
    for number, name in enumerate(words.DAYS):
        if name.startswith(word) or word in (name + "s", name[:3] + "s"):
            return number
    return None


def is_day(text: str) -> bool:
    return text in NAMED_DAYS or bool(DAYS_AHEAD.fullmatch(text)) or _day_fields(text) is not None


def find_day(text: str, today: date, is_ahead: Callable[[date], bool]) -> date | None:
    if text in NAMED_DAYS:
        return today + timedelta(NAMED_DAYS[text])
    if ahead := DAYS_AHEAD.fullmatch(text):
        amount = 1 if ahead[1] == "a" else int(ahead[1])
        return today + timedelta(amount * (7 if ahead[2][0] == "w" else 1))
    if (fields := _day_fields(text)) is None:
        return None
    if "day" not in fields:
        first = today + timedelta(text.startswith("next "))
        day = first + timedelta((fields["weekday"] - first.weekday()) % 7)
        return day if is_ahead(day) else day + timedelta(7)
    if "month" not in fields:
        # A day of the month alone is the next such day. No two of them are more than 62 days apart.
        days = (today + timedelta(ahead) for ahead in range(63))
        first = next((day for day in days if day.day == fields["day"] and is_ahead(day)), today)
        fields |= {"year": first.year, "month": first.month}
    if not 1970 <= fields.get("year", today.year) <= LAST_YEAR:
        raise BadInput("typed.year_out_of_range", last_year=LAST_YEAR)
    # Eight years always hold a 29 February.
    for year in [fields["year"]] if "year" in fields else range(today.year, today.year + 9):
        try:
            day = date(year, fields["month"], fields["day"])
        except ValueError:
            continue
        if "year" not in fields and day < today:
            continue
        if fields.get("weekday", day.weekday()) != day.weekday():
            raise BadInput(_IS_A[day.weekday()], day=day)
        return day
    raise BadInput("typed.no_such_date")


def _day_fields(text: str) -> dict[str, int] | None:
    """Return whichever of the weekday, year, month and day the text gives."""
    fields: dict[str, int] = {}
    tokens = text.replace(",", " ").removeprefix("next ").split()
    if tokens and (weekday := weekday_number(tokens[0].rstrip("."))) is not None:
        fields["weekday"] = weekday
        tokens = tokens[1:]
    rest = " ".join(tokens)
    if not rest:
        return fields or None
    if match := re.fullmatch(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})", rest):
        return fields | {"year": int(match[1]), "month": int(match[2]), "day": int(match[3])}
    if (match := _FIGURES.fullmatch(rest)) and _looks_like_a_date(match):
        return fields | _fields_in_figures(int(match[1]), int(match[3]), match[4], match[2])
    if match := re.fullmatch(r"(\d\d?)(?:st|nd|rd|th)", rest):
        return fields | {"day": int(match[1])}
    day, month = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
    year = r"(?: (?P<year>(?:19|2[01])\d\d))?"
    match = re.fullmatch(f"{day} ?{month}{year}", rest) or re.fullmatch(f"{month} ?{day}{year}", rest)
    if match is None:
        return None
    number = next((n for n, name in enumerate(words.MONTHS, 1) if name.startswith(match["month"])), None)
    if number is None:
        return None
    fields |= {"month": number, "day": int(match["day"])}
    return fields | {"year": int(match["year"])} if match["year"] else fields


def _looks_like_a_date(figures: re.Match[str]) -> bool:
    """`7.30` and `7-30` are more likely meant as times, but `26.12` and `7.3.` cannot be."""
    return figures[2] == "/" or figures[0].count(figures[2]) == 2 or int(figures[1]) > 24


def _fields_in_figures(first: int, second: int, year: str | None, separator: str) -> dict[str, int]:
    """Countries order the parts of a date differently. It is taken if all agree, or the locale says which."""
    order = local.date_order()
    day, month = (first, second) if order == "dmy" else (second, first)
    if not (is_settled := bool(order) and 1 <= month <= 12):
        if first != second and min(first, second) >= 1 and max(first, second) <= 12:
            raise BadInput("typed.day_or_month")
        day, month = max(first, second), min(first, second)
    fields = {"month": month, "day": day}
    if year is None:
        return fields
    may_be_first = len(year) == 2 and second <= 12 and int(year) <= 31 and first != int(year)
    if may_be_first and (separator == "-" or not is_settled):  # Anyone may shorten an ISO date.
        raise BadInput("typed.short_year")
    return fields | {"year": int(year) + (2000 if len(year) == 2 else 0)}
