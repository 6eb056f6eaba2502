"""One person's shifts in a spreadsheet.

Whatever is in doubt is asked for, and nobody else's shifts are kept.
"""

import functools
import itertools
import re
from collections.abc import Collection, Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from pathlib import PurePath

from smartalarmd.core.alarms.records import SheetHints, Shift
from smartalarmd.features.rota import days, layouts, titles
from smartalarmd.features.rota.days import Month
from smartalarmd.features.rota.layouts import Block, Entry
from smartalarmd.messages import Message, words
from smartalarmd.protocol import Refused
from smartalarmd.text.names import plain
from smartalarmd.text.values import as_name
from smartalarmd.text.when import resolve
from smartalarmd.workers import tables

_MOST_PEOPLE = 500
_DUTIES = re.compile(
    r"\b(early|late|night|day|morning|evening|afternoon|long|shift|call|duty|am|pm|fruh|spat|nacht|tag|matin|soir|"
    r"nuit|jour|manana|tarde|noche)|dienst\b|schicht\b"
)

# What follows a name in brackets or on a line of its own, as in "Sam (swapped)".
_REMARK = re.compile(r"(?<=\S)\s*[(\[\n\t].*", re.DOTALL)


def shifts(
    data: bytes, name: str | Message, file: str, hints: SheetHints, now: float, zone: tzinfo
) -> tuple[list[Shift], str]:
    """The shifts, with no rings yet, and the order of day and month if the sheet shows it."""
    today = datetime.fromtimestamp(now, zone).date()
    found = [
        (title, block) for title, rows in tables.read(data, name).items() for block in layouts.blocks(rows)
    ]
    if not any(block.entries for _, block in found):
        raise Refused("rota.no_dates", name=name)
    own = _own_entries([block for _, block in found], hints.person)
    order = days.order_of((day for _, block in found for day in block.days), hints.order)
    read: dict[Shift, None] = {}
    last: tuple[str, date] | None = None
    guessed: set[tuple[int, int]] = set()
    for (title, block), entries in zip(found, own, strict=True):
        given = Month(hints.month.month, hints.month.year) if hints.month else Month()
        # A block of bare numbers that has no heading goes on from the one above it.
        onward = (
            Month((after := last[1] + timedelta(1)).month, after.year, True)
            if last and last[0] == title
            else Month()
        )
        fallbacks = [
            onward,
            *([given] if len(found) == 1 else []),
            days.read_heading([title]),
            given,
            days.read_heading([PurePath(file).stem]),
        ]
        dates: list[date] = []
        for heading, group in itertools.groupby(
            zip(block.days, block.headings, strict=True), key=lambda pair: pair[1]
        ):
            some = [day for day, _ in group]
            named = next((one for one in (heading, *fallbacks) if one.month), Month())
            named = named._replace(
                year=next((one.year for one in (named, heading, *fallbacks) if one.year), None)
            )
            dates += days.dates(some, named, order, today)
            if not named.year and all(not day.year and len(day.weekdays) == 7 for day in some):
                guessed |= {(one.year, one.month) for one in dates}
        last = title, max(dates)
        read |= dict.fromkeys(_shift(entry, dates[entry.place], zone) for entry in entries)
    if len(guessed) > 6:  # The nearest March is plainly meant, but the nearest twelve months are not.
        raise days.needs_month(today)
    return sorted(read, key=lambda shift: shift.starts), order


def _shift(entry: Entry, day: date, zone: tzinfo) -> Shift:
    midnight, hours = datetime.combine(day, time()), titles.hours(entry.hours)
    starts, ends = (resolve(midnight + offset, zone) for offset in hours or (timedelta(), timedelta(1)))
    return Shift(as_name(" ".join(entry.text.split())), starts, ends, (), is_all_day=not hours)


def _own_entries(blocks: list[Block], person: str) -> list[list[Entry]]:
    """The person's entries in each block. Where the cells hold the names, the label is the duty."""
    entries = [entry for block in blocks for entry in block.entries]
    labels = dict.fromkeys(entry.label for entry in entries if entry.label)
    cells = dict.fromkeys(
        name
        for text in dict.fromkeys(one.text for one in entries if not one.is_plain)
        for name in _names_in(text)
    )
    are_duties = not any(one.is_plain for one in entries) and _share_of_duties(labels) > _share_of_duties(
        cells
    )
    people = list(cells if are_duties else labels)
    if not person:
        if len(people) > 1:
            raise Refused("rota.needs_person", advice=_choose(people))
        return [
            [one._replace(text=one.label) if are_duties else one for one in block.entries] for block in blocks
        ]
    if not labels:
        return [block.entries for block in blocks]
    for is_in_cells in (are_duties, not are_duties):
        if fitting := _fitting(person, cells if is_in_cells else labels):
            if len(set(map(_words_of, fitting))) > 1:
                raise Refused("rota.several_people", person=words.quoted(person), advice=_choose(fitting))
            spellings = {
                name
                for name in (cells if is_in_cells else labels)
                if name in fitting or _words_of(_REMARK.sub("", name)) == _words_of(fitting[0])
            }
            return [list(_entries_of(block, spellings, is_in_cells)) for block in blocks]
    raise Refused("rota.no_such_person", person=words.quoted(person), advice=_choose(people))


def _entries_of(block: Block, spellings: set[str], is_in_cells: bool) -> Iterator[Entry]:
    for entry in block.entries:
        if is_in_cells and spellings.intersection(_names_in(entry.text)):
            yield entry._replace(text=entry.label)
        elif not is_in_cells and entry.label in spellings:
            yield entry


@functools.cache
def _names_in(text: str) -> list[str]:
    return [name for part in re.split(r"[,;/&+\n]| (?:and|und|et|y) ", text) if (name := part.strip())]


def _words_of(name: str) -> tuple[str, ...]:
    return tuple(sorted(re.findall(r"\w+", plain(name))))


def _fitting(person: str, names: Collection[str]) -> list[str]:
    """The whole name if it is there, and otherwise those that have all of its words."""
    wanted, known = _words_of(person), {name: _words_of(name) for name in names}
    return [name for name in known if known[name] == wanted] or [
        name for name in known if {*wanted} <= {*known[name]}
    ]


def _share_of_duties(texts: Collection[str]) -> float:
    """How much these look like shifts, and not like people."""
    like = (
        len(text) < 3
        or (text.isupper() and len(text) < 5)
        or re.search(r"\d", text)
        or titles.is_day_off(text)
        or _DUTIES.search(plain(text))
        for text in texts
    )
    return sum(map(bool, like)) / max(1, len(texts))


def _choose(people: list[str]) -> Message:
    """The names are in the advice, which is never stored."""
    return Message("rota.choose_person", people=list(map(as_name, people[:_MOST_PEOPLE])))
