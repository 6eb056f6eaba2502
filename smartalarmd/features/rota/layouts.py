"""Finds the entries of a rota in the rows of a spreadsheet.

The days run across or down. Each filled cell is then an entry with a day and a label, and the person is
either in the label or in the cell. Only a list with a row for each shift says by its header what is what.
"""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from smartalarmd.features.rota import titles
from smartalarmd.features.rota.days import Day, Month, read_day, read_heading, read_weekday
from smartalarmd.text.names import plain

Rows = Sequence[Sequence[str]]
_ROLES = {
    "person": r"((first|last|full|staff|employee|agent) ?)?name|surname|employee|staff( member)?|person|"
    r"worker|who|driver|nurse|doctor|(vor|nach)name|mitarbeiter(in)?|(pre)?nom|salarie|employe|nombre|empleado|naam|nome",
    "start": r"(shift )?(start|begin)(s|n|ning)?( time)?|from|in|time( in)?|times|hours|von|anfang|"
    r"(uhr|arbeits)?zeit|(heure de )?debut|horaires?|(hora de )?(inicio|entrada)|horario|hora",
    "end": r"(shift )?(end|finish)(s|e)?( time)?|to|until|(time )?out|bis|(heure de )?fin|(hora de )?salida",
    "title": r"shift( (name|type|code))?|subject|title|summary|event|code|duty|type|"
    r"dienst|schicht|betreff|titel|poste|service|objet|turno|asunto",
}
_FEWEST_NUMBERS = 5  # It takes this many bare numbers in a row to be taken for the days of a month.
_HEADING_ROWS = 6


class Entry(NamedTuple):
    """`place` is the index of its day in its block. If it `is_plain`, its label is a person or empty."""

    place: int
    label: str
    text: str
    hours: str = ""
    is_plain: bool = False


class Block(NamedTuple):
    """Days that follow each other, the heading of each, and their entries."""

    days: list[Day]
    headings: list[Month]
    entries: list[Entry]


def blocks(rows: Rows) -> list[Block]:
    width = max(map(len, rows), default=0)
    rows = [[*row, *[""] * (width - len(row))] for row in rows if any(row)]
    headers = {index: days for index, row in enumerate(rows) if (days := _days_in(row, fewest=3))}
    if headers:
        return [
            _across(rows, top, end, headers[top]) for top, end in itertools.pairwise([*headers, len(rows)])
        ]
    columns = (_days_in([row[index] for row in rows], fewest=1) for index in range(min(width, 30)))
    found = max(
        enumerate(columns),
        key=lambda pair: (any(day.month for day in pair[1].values()), len(pair[1])),
        default=None,
    )
    return [_down(rows, *found)] if found and found[1] else []


def _days_in(cells: Sequence[str], fewest: int) -> dict[int, Day]:
    """The cells that are days, by their index, if this row or column is one of days."""
    days = {index: day for index, cell in enumerate(cells) if (day := read_day(cell))}
    dated = {index: day for index, day in days.items() if day.month}
    if len(dated) > len(days) / 2:
        return dated if len({day[1:4] for day in dated.values()}) >= fewest else {}
    numbers = [number for number, _ in itertools.groupby(day.day for day in days.values())]
    steps = sum(b == a + 1 or (b == 1 and a >= 28) for a, b in itertools.pairwise(numbers))
    is_named = all(len(day.weekdays) < 7 or day.month for day in days.values())
    is_run = len(numbers) >= _FEWEST_NUMBERS and steps >= 0.8 * (len(numbers) - 1)
    return days if is_run or (is_named and len(numbers) >= max(2, fewest)) else {}


def _role(header: str) -> str:
    text = " ".join(re.sub(r"[\W_]", " ", plain(header)).split())
    return next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, text)), "")


def _is_of_weekdays(cells: Sequence[str]) -> bool:
    """The codes of shifts, such as F and S, could be initials too, but they do not go round the week."""
    days = [read_weekday(cell) for cell, _ in itertools.groupby(filter(None, cells))]
    steps = sum(any((one + 1) % 7 in b for one in a) for a, b in itertools.pairwise(days))
    return (
        len(days) > 1
        and all(days)
        and (steps >= 0.7 * (len(days) - 1) or min(map(len, filter(None, cells))) > 2)
    )


def _with_weekdays(days: dict[int, Day], cells: Sequence[str]) -> dict[int, Day]:
    return {at: day._replace(weekdays=read_weekday(cells[at]) or day.weekdays) for at, day in days.items()}


def _heading_of(rows: Rows) -> Month:
    """The nearest of the rows above that names a month. A row with much in it is no heading."""
    found = [read_heading(row) for row in reversed(rows) if len(set(row)) <= 4]
    year = next((one.year for one in found if one.year), None)
    named = next((one for one in found if one.month), Month())
    return named._replace(year=named.year or year)


def _across(rows: Rows, top: int, end: int, days: dict[int, Day]) -> Block:
    """A day may have several columns, such as a start and an end."""
    starts = [at for at in days if days.get(at - 1) != days[at]]
    step = starts[-1] - starts[-2]
    spans = [range(start, stop) for start, stop in itertools.pairwise([*starts, starts[-1] + step])]
    spans = [range(one.start, min(one.stop, one.start + step, len(rows[top]))) for one in spans]
    above, body, roles, names = rows[max(0, top - _HEADING_ROWS) : top], [], {}, rows[top]
    for index in range(max(0, top - 1), end):
        cells = [rows[index][at] for at in starts]
        if abs(index - top) == 1 and _is_of_weekdays(cells):
            days = _with_weekdays(days, rows[index])
        elif top < index <= top + 2 and any(_role(rows[index][at]) == "start" for at in spans[0]):
            roles = {at: _role(cell) for at, cell in enumerate(rows[index])}
        elif index > top:
            body.append(rows[index])
            continue
        names = [own if _role(own) else other for own, other in zip(names, rows[index], strict=True)]
    left = range(starts[0])
    columns = [at for at in left if _role(names[at]) == "person"] or sorted(
        left, key=lambda at: -len({row[at] for row in body if re.search(r"[^\W\d]", row[at])})
    )[:1]
    entries = []
    for row in body:
        if (
            (label := " ".join(filter(None, (row[at] for at in columns)))) and set(row) - {""} != {label}
        ) or not left:
            for place, span in enumerate(spans):
                cells = [row[at] for at in span]
                if entry := _entry(place, label, cells, [roles.get(at, "") for at in span] if roles else []):
                    entries.append(entry._replace(is_plain=not left))
    heading = _heading_of([*above, rows[top][: starts[0]]])
    return Block([days[at] for at in starts], _headings_across(above, starts, heading), entries)


def _headings_across(above: Rows, starts: list[int], heading: Month) -> list[Month]:
    """A sheet for a whole year has the name of each month over its first day."""
    for row in reversed(above):
        named = {
            at: month
            for at, cell in enumerate(row)
            if cell and at >= starts[0] and (month := read_heading([cell])).month
        }
        if len(set(named.values())) > 1 and len(named) == sum(map(bool, row[starts[0] :])):
            nearest = (
                named[max((at for at in named if at <= start), default=min(named))] for start in starts
            )
            return [one._replace(year=one.year or heading.year) for one in nearest]
    return [heading] * len(starts)


def _entry(place: int, label: str, cells: Sequence[str], roles: Sequence[str]) -> Entry | None:
    if not roles:
        filled = list(dict.fromkeys(filter(None, cells)))
        if len(filled) > 1:
            times = [one for one in filled if titles.hours(one)]
            filled = [*(one for one in filled if one not in times), "-".join(times[:2])]
        return Entry(place, label, " ".join(filled).strip()) if filled else None
    title, start, end = (
        next((cell for cell, its in zip(cells, roles, strict=True) if its == role and cell.strip("-")), "")
        for role in ("title", "start", "end")
    )
    # A cell may have two shifts, one under the other.
    start, end = start.partition("\n")[0].strip(), end.rpartition("\n")[2].strip()
    start = start.zfill(4) if start.isdecimal() and len(start) == 3 else start
    start, end = (day.clock if (day := read_day(one)) and day.clock else one for one in (start, end))
    hours = (
        f"{start}-{end}"
        if start and end and titles.hours(f"{start}-{end}")
        else f"{start}:00"
        if start.isdecimal() and len(start) < 3 and not end
        else start
    )
    is_whole_day = titles.hours(start) and end and not titles.hours(f"{start}-{end}") and end[:1].isdigit()
    return Entry(place, label, title or hours, "" if is_whole_day else hours) if title or start else None


def _down(rows: Rows, column: int, days: dict[int, Day]) -> Block:
    first = min(days)
    header = next((row for row in reversed(rows[:first]) if len(set(row) - {""}) > 1), None)
    others = [at for at in range(len(rows[0])) if at != column and any(rows[index][at] for index in days)]
    for at in others:
        if _is_of_weekdays([rows[index][at] for index in days]):
            days, others = (
                _with_weekdays(days, [row[at] for row in rows]),
                [one for one in others if one != at],
            )
            break
    roles = {at: _role(header[at]) if header else "" for at in others}
    # A second row of the header may split each person's column into a start and an end.
    is_list = bool({"start", "title"} & set(roles.values())) or any(day.clock for day in days.values())
    is_split = Counter(roles.values())["start"] > 1 and first > 1
    entries: list[Entry] = []
    headings, heading, place = [], _heading_of(rows[max(0, first - _HEADING_ROWS) : first]), -1
    for index, row in enumerate(rows[first:], first):
        if index in days:
            place += 1
            headings.append(heading)
        elif len(set(row) - {""}) == 1 and (named := read_heading(row)).month:
            heading = named._replace(year=named.year or heading.year)
            continue
        elif row[column] or not is_list:  # In a list, a row with no date goes on with the one above.
            continue
        cells = [row[at] for at in others]
        if is_split:
            entries += _split_entries(place, rows[first - 2], row, roles)
        elif is_list:
            person = " ".join(row[at] for at in others if roles[at] == "person" and row[at])
            clock = [days[index].clock] if index in days and days[index].clock else []
            entry = _entry(place, person, [*clock, *cells], ["start"] * len(clock) + list(roles.values()))
            entries += [entry._replace(is_plain=True)] if entry else []
        elif header and len(others) > 1:
            entries += (Entry(place, header[at], row[at]) for at in others if header[at] and row[at])
        elif entry := _entry(place, header[others[0]] if header and others else "", cells, []):
            entries.append(entry)
    return Block(list(days.values()), headings, entries)


def _split_entries(
    place: int, names: Sequence[str], row: Sequence[str], roles: dict[int, str]
) -> Iterator[Entry]:
    for at in (at for at, role in roles.items() if role == "start"):
        span = [one for one in (at, at + 1) if one in roles]
        if entry := _entry(place, names[at], [row[one] for one in span], [roles[one] for one in span]):
            yield entry._replace(is_plain=True)
