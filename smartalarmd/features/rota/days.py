"""The dates of a spreadsheet.

A cell often has only a part of one, and its neighbours and headings have the rest.
"""

import contextlib
import functools
import itertools
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.text import names

_ANY_WEEKDAY = frozenset(range(7))
_FIGURES = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)|(\d\d?)([-/.])(\d\d?)(?:\5(\d{4}|\d\d)|(\.))?")
_CLOCK = re.compile(r"(?:t| )(\d\d?:\d\d)(?::\d\d)?( ?[ap]m)?$")


class Day(NamedTuple):
    """What one cell says.

    If it `may_swap`, its day and month are in figures and may be the other way round.
    """

    text: str
    day: int
    month: int | None = None
    year: int | None = None
    weekdays: frozenset[int] = _ANY_WEEKDAY
    may_swap: bool = False
    clock: str = ""


class Month(NamedTuple):
    """What a heading says. If it names several months, it `is_first` of them."""

    month: int | None = None
    year: int | None = None
    is_first: bool = False


@functools.cache
def read_weekday(cell: str) -> frozenset[int]:
    return names.weekdays(names.plain(cell).rstrip(".")) if len(cell) < 15 else frozenset()


@functools.cache
def read_day(cell: str) -> Day | None:
    if len(cell) > 45 or not re.search(r"\d", cell):
        return None
    text, clock = names.plain(cell), ""
    if found := _CLOCK.search(text):
        text, clock = text[: found.start()], found[1] + (found[2] or "")
    figures = _FIGURES.search(text)
    rest = text.replace(figures[0], " ") if figures else re.sub(r"(?<=\d)(st|nd|rd|th|er)\b", "", text)
    numbers = [int(number) for number in re.findall(r"\d+", rest)]
    month, weekdays = None, _ANY_WEEKDAY
    for word in reversed(
        [one for one in re.findall(r"[^\W\d]+", rest) if one not in ("de", "den", "of", "le")]
    ):
        # "mar" is March, or Tuesday in French and Spanish.
        if (
            not figures
            and not month
            and names.month(word)
            and not (word == "mar" and len(re.findall(r"[a-z]{3,}", rest)) > 1 and rest.startswith("mar "))
        ):
            month = names.month(word)
        elif len(word) > 1 and names.weekdays(word) and weekdays == _ANY_WEEKDAY:
            weekdays = names.weekdays(word)
        else:
            return None
    if figures and figures[1] and not numbers:
        return Day(cell, int(figures[3]), int(figures[2]), int(figures[1]), weekdays, clock=clock)
    if figures:
        first, second, year = (
            int(figures[4] or 0),
            int(figures[6] or 0),
            figures[7] and _year(int(figures[7])),
        )
        # 6-14 and 6.10 are hours, unless something else shows that they are dates.
        is_date = year or figures[5] == "/" or figures[8] or (weekdays != _ANY_WEEKDAY and figures[5] == ".")
        if numbers or not is_date or not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
            return None
        return Day(cell, first, second, year or None, weekdays, figures[5] != ".", clock)
    if len(numbers) > 1 + bool(month) or not numbers or not 1 <= numbers[0] <= 31 or (clock and not month):
        return None
    return Day(cell, numbers[0], month, _year(numbers[1]) if numbers[1:] else None, weekdays, clock=clock)


def read_heading(texts: Iterable[str]) -> Month:
    text = names.plain(" ".join(dict.fromkeys(texts)))
    found = re.findall(r"(?<!\d)(20\d\d)[-/_.](\d\d?)(?!\d)", text)
    found += [(year, month) for month, year in re.findall(r"(?<![\d/.])(\d\d?)[/._-](20\d\d)(?!\d)", text)]
    found += [(year, month) for month, year in re.findall(r"\d\.(\d\d?)\.(20\d\d)", text)]
    months = [number for word in re.findall(r"[^\W\d_]+", text) if (number := names.month(word))]
    months = list(dict.fromkeys(months or [int(month) for _, month in found if 1 <= int(month) <= 12]))
    years = re.findall(r"(?<!\d)20\d\d(?!\d)", text)
    year = int(years[0]) - (len(years) == 1 and len(months) > 1 and months[-1] < months[0]) if years else None
    return Month(months[0] if months else None, year, len(months) > 1)


def read_month(typed: str, today: date) -> date:
    """The first day of a month that the user names. With no year, it is the nearest."""
    month, year, is_several = read_heading([typed])
    if not month or is_several:
        raise BadInput("typed.bad_month", typed=words.quoted(typed))
    years = [year] if year else range(today.year - 1, today.year + 2)
    return min((date(one, month, 1) for one in years), key=lambda day: abs(day - today))


def order_of(days: Iterable[Day], given: str) -> str:
    """Whether the day or the month comes first, by a number over 12 or by the days of the week."""
    doubtful = [day for day in days if day.may_swap and day.day != day.month]
    fitting = [
        order
        for order in ("dmy", "mdy")
        if all(_may_be(_swapped(day) if order == "mdy" else day) for day in doubtful)
    ]
    if len(fitting) == 1:
        return fitting[0]
    if doubtful and not given:
        raise Refused("rota.needs_order", example=doubtful[0].text, advice=Message("rota.choose_order"))
    return given


def dates(days: Sequence[Day], heading: Month, order: str, today: date) -> list[date]:
    """The dates of days that follow each other under one heading."""
    days = [_swapped(day) if day.may_swap and order == "mdy" else day for day in days]
    if sum(day.month is None for day in days) > len(days) / 2:
        days = _with_months(days, heading, today)
    elif strays := [day for day in days if day.month is None]:
        raise Refused("rota.no_such_date", text=words.quoted(strays[0].text))
    # Each day is so many years after the first, since a December may be followed by a January.
    steps = (
        bool(one.month and other.month and other.month < one.month - 6)
        for one, other in itertools.pairwise(days)
    )
    later = list(itertools.accumulate(steps, initial=0))
    known = next((day.year - years for day, years in zip(days, later, strict=True) if day.year), None)
    if heading.year and not known:
        known = heading.year - next(
            (n for day, n in zip(days, later, strict=True) if day.month == heading.month), 0
        )
    candidates, flaw = [], days[0]
    for first in [known] if known else range(today.year - 1, today.year + 2):
        found = [_date(day, day.year or first + years) for day, years in zip(days, later, strict=True)]
        fits = [one and one.weekday() in day.weekdays for day, one in zip(days, found, strict=True)]
        # A year that is written out outweighs a day of the week, which is often left from an earlier sheet.
        if all(fits) or (all(found) and all(day.year for day in days)):
            candidates.append([one for one in found if one])
        elif None in found and (known or first == today.year):
            flaw = days[found.index(None)]._replace(weekdays=frozenset())
    if not candidates and not flaw.weekdays:
        raise Refused("rota.no_such_date", text=words.quoted(flaw.text))
    if not candidates:
        month = f"{words.month_name(heading.month or flaw.month or 1)} {known or ''}".strip()
        raise Refused("rota.wrong_weekdays", month=month, advice=_choose_month(today))
    return min(candidates, key=lambda found: min(abs(one - today) for one in found))


def needs_month(today: date) -> Refused:
    return Refused("rota.needs_month", advice=_choose_month(today))


def _choose_month(today: date) -> Message:
    return Message("rota.choose_month", example=f"{today:%Y-%m}")


def _with_months(days: list[Day], heading: Month, today: date) -> list[Day]:
    """The numbers start again with each month. The heading is about the longest run of them."""
    if not heading.month:
        raise needs_month(today)
    turns = list(itertools.accumulate((b.day < a.day for a, b in itertools.pairwise(days)), initial=0))
    named = 0 if heading.is_first else max(turns, key=turns.count)
    return [
        day._replace(
            month=(heading.month - 1 + turn - named) % 12 + 1,
            weekdays=names.weekdays("mar") if day.month else day.weekdays,
        )
        for day, turn in zip(days, turns, strict=True)
    ]


def _swapped(day: Day) -> Day:
    return day._replace(day=day.month or 0, month=day.day)


def _may_be(day: Day) -> bool:
    found = _date(day, day.year or 2000)
    return found is not None and (not day.year or found.weekday() in day.weekdays)


def _date(day: Day, year: int) -> date | None:
    with contextlib.suppress(ValueError):
        return date(year, day.month or 0, day.day) if 1970 < year < 2200 else None
    return None


def _year(number: int) -> int:
    return number + 2000 * (number < 100)
