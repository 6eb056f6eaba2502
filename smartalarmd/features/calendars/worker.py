"""Reads a followed calendar. Its arguments are JSON on stdin, where no list of processes shows them.

It is a program of its own, so that a source that has not changed costs no heavy library.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime, time, tzinfo
from zoneinfo import ZoneInfo

from smartalarmd.core.alarms.records import Filters, Shift, Unread
from smartalarmd.features.calendars import rules
from smartalarmd.features.calendars.rules import Reading
from smartalarmd.features.rota import titles
from smartalarmd.features.rota.fetching import fetch
from smartalarmd.features.rota.rules import DAY_OFF, NO_HOURS, TURNED_OFF, USUAL_LEAD
from smartalarmd.messages import NOTHING, Message, words
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import Refused
from smartalarmd.text.calendars import is_path

MOST_SHIFTS = 1000
_MOST_LEFT, _MOST_FLAWED = 20, 200


@dataclass
class _Found:
    """What the files hold, before any rule or filter. `bad` has the problem of each that cannot be read."""

    entries: list[Shift] = field(default_factory=list)
    left: list[Unread] = field(default_factory=list)
    bad: dict[str, Message] = field(default_factory=dict)
    cancelled: set[str] = field(default_factory=set)
    caution: Message = NOTHING
    sheet_order: str | None = None


def read(source: str, filters: Filters, known: tuple[str, ...], now: float, zone: str) -> Reading:
    fetched = fetch(source, known)
    if fetched.files is None:
        return Reading(is_unchanged=True)
    found = _find(source, fetched.files, filters, now, _zone(zone))
    if found.sheet_order is not None and filters.before is None:
        filters = replace(filters, before=USUAL_LEAD)
    shifts, silent = rules.judged(found.entries, filters, _zone(zone), now)
    meant = {title for title, reason in silent.items() if reason in (DAY_OFF, TURNED_OFF)}
    # An event's own reason is outdated if a rule has since given it a ring or another reason.
    ruled = meant | {one.title for one in shifts} | {title for title in silent if silent[title] == NO_HOURS}
    left = [
        one for one in found.left if one.is_flawed or one.name not in ruled or one.name in found.cancelled
    ]
    left += (Unread(title, reason) for title, reason in silent.items() if title in ruled)
    left = [one for one in left if rules.matches(filters, one.name)]
    flawed = [one for one in left if one.is_flawed][:_MOST_FLAWED]
    problem = next(iter(found.bad.values()), None)
    ringing = {titles.kind_of(one.title) for one in shifts}
    # A diary is full of things that the filters leave out, and those are no news.
    is_a_rota = 4 * len(shifts) >= sum(one.title not in meant for one in found.entries)
    unmeant = {
        title: reason
        for title, reason in silent.items()
        if title not in meant and titles.kind_of(title) not in ringing
    }
    return Reading(
        shifts=tuple(shifts[:MOST_SHIFTS]),
        left=(*flawed, *[one for one in left if not one.is_flawed][:_MOST_LEFT]),
        cancelled=tuple(found.cancelled | meant)[:MOST_SHIFTS],
        caution=found.caution,
        version=() if found.bad else fetched.version,
        bad_files=tuple(found.bad),
        problem=problem and Message("calendars.other_files_followed", problem=problem),
        kinds=tuple(dict.fromkeys(titles.kind_of(one.title) for one in found.entries))[:MOST_SHIFTS],
        silent=tuple(
            Unread(*pair)
            for pair in unmeant.items()
            if is_a_rota or (rules.matches(filters, pair[0]) and pair[1] != rules.FILTERED)
        )[:MOST_SHIFTS],
        sheet_order=found.sheet_order,
    )


def entries(source: str, filters: Filters, now: float, zone: str) -> list[Shift]:
    """The coming entries with their own reminders, for a window that tries out rules."""
    plain = Filters(sheet=filters.sheet)
    found = _find(source, fetch(source, ()).files or {}, plain, now, _zone(zone))
    return sorted(found.entries, key=lambda one: one.starts)[: 3 * MOST_SHIFTS]


def _find(source: str, files: dict[str, bytes], filters: Filters, now: float, zone: tzinfo) -> _Found:
    from smartalarmd.features.rota import kinds

    found, start, end = _Found(), now - rules.LOOK_BEHIND, now + rules.LOOK_AHEAD
    if "" in files and kinds.is_sheet(files[""]):
        from smartalarmd.features.rota import sheet

        name, file = Message("calendars.the_calendar"), source if is_path(source) else ""
        shifts, found.sheet_order = sheet.shifts(files[""], name, file, filters.sheet, now, zone)
        found.entries = [one for one in shifts if start <= one.starts <= end]
        return found
    for file, data in files.items():
        try:
            _add_calendar(found, file, data, filters, (start, end), zone)
        except Refused as refusal:
            found.bad[file] = refusal.cause
    if len(found.bad) == len(files):
        raise Refused(next(iter(found.bad.values()), NOTHING))
    return found


def _add_calendar(
    found: _Found, file: str, data: bytes, filters: Filters, span: tuple[float, float], zone: tzinfo
) -> None:
    from smartalarmd.features.ical import events, grouping, outline

    name = words.quoted(file) if file else Message("calendars.the_calendar")
    text = outline.decode(data, name)
    shifts, left_out = events.shifts(text, name, *span, filters.before)
    found.caution = found.caution or outline.caution(text, name)
    wanted = filters.match + "".join(rule.words for rule in filters.rules)
    if not wanted.isascii() and any("\N{REPLACEMENT CHARACTER}" in one.title for one in shifts):
        raise Refused("calendars.cannot_match", text=outline.caution(text, name))
    for one in shifts:
        if one.is_all_day:  # Its day was read by the machine's clock, and is the same day in any zone.
            one = replace(
                one, starts=datetime.combine(datetime.fromtimestamp(one.starts), time(), zone).timestamp()
            )
        found.entries.append(replace(one, file=file))
    found.left += (Unread(one.name, one.reason, one.is_unread) for one in left_out if not one.is_over)
    found.cancelled |= {one.name for one in left_out if one.reason in (grouping.CANCELLED, grouping.DECLINED)}


def _zone(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):  # The machine's own zone may have no name.
        return local_zone()
