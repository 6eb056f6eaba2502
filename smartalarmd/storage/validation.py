"""Whether one stored record can be used. Each function raises Malformed, with the reason, if it cannot.

The bounds are wider than anything that a release could have stored, even under a wrong clock.
"""

import contextlib
import functools
import itertools
import json
import os
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from typing import Any

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.change import LAST_ID
from smartalarmd.core.alarms.records import Alarm, At, Cycle, Followed, Listed, Once, Schedule
from smartalarmd.core.alarms.schedule import DAY
from smartalarmd.core.ring.state import RING, Member, Phase, Ring
from smartalarmd.options.record import Options
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import Refused
from smartalarmd.storage import codec
from smartalarmd.storage.codec import Malformed
from smartalarmd.text.calendars import read_source
from smartalarmd.text.repeat import MOST_MONTHS

REVISION = "revision"
_FIRST_YEAR, _LAST_YEAR = 1969, 2300  # Linux's clock ends in 2262.
FIRST_INSTANT = datetime(_FIRST_YEAR, 1, 1, tzinfo=UTC).timestamp()
LAST_INSTANT = datetime(_LAST_YEAR, 1, 1, tzinfo=UTC).timestamp()
LARGEST_COUNT = 2**53
# These depend on what the machine has just now, and each has a fallback when it rings.
_NAMES_OF_THINGS = ("zone", "sound", "output")
_TRIAL_OCCURRENCES = 2

# This is in SQL, so that a query's LIMIT counts only the rows that are usable.
HISTORY_ROW = f"""(
    typeof(alarm) = 'integer' AND alarm BETWEEN 0 AND {LARGEST_COUNT}
    AND typeof(name) = 'text' AND typeof(key) = 'text' AND typeof(reason) = 'text'
    AND outcome IN ('won', 'stopped', 'missed', 'skipped') AND typeof(game) IN ('text', 'null')
    AND due BETWEEN {FIRST_INSTANT} AND {LAST_INSTANT} AND ended BETWEEN {FIRST_INSTANT} AND {LAST_INSTANT}
    AND typeof(snoozes) = 'integer' AND snoozes BETWEEN 0 AND {LARGEST_COUNT}
    AND typeof(failed_checks) = 'integer' AND failed_checks BETWEEN 0 AND {LARGEST_COUNT}
    AND (difficulty IS NULL OR difficulty IN (1, 2, 3, 4, 5))
    AND (played IS NULL OR played BETWEEN {-LAST_INSTANT} AND {LAST_INSTANT})
)"""


def alarm(alarm_id: int, text: object) -> Alarm:
    with _judging():
        found = codec.alarm_from_json(_parsed(text))
        _require(found.id == alarm_id and 0 < alarm_id < LARGEST_COUNT, "its id")
        _check_text(found.name, *found.skips.values())
        _check_options(found.options)
        for rule in (found.schedule, *found.moves.values()):
            _check_schedule(rule)
        for key in (*found.skips, *found.moves, *(settled.key for settled in found.settled)):
            _require(schedule.nominal(key, UTC).tzinfo is None, "the key of an occurrence")
        _require(_are_instants(found.armed_at) and abs(found.armed_offset) < DAY, "armed_at")
        _require(abs(found.changed_at) < LAST_INSTANT, "changed_at")  # Setting the clock back lowers it.
        _require(not found.paused_until or _is_day(found.paused_until), "paused_until")
        _require(all(_are_instants(s.due, s.at) and abs(s.offset) < DAY for s in found.settled), "settled")
        _require(found.time_left is None or 0 < found.time_left < 366 * DAY, "time_left")
        _require(all(_is_day(one.first) and _is_day(one.until) for one in found.pauses), "pauses")
        if found.followed:
            _check_followed(found, found.followed)
        place = schedule.Place(UTC)
        list(itertools.islice(schedule.occurrences(found, found.armed_at, place), _TRIAL_OCCURRENCES))
        if found.skips or found.moves:
            schedule.without_stale_exceptions(found, found.armed_at, place)
        return found


def value(name: str, text: object) -> Any:
    """A slot's JSON. Most slots are known only to their owners, so their types are checked on recall."""
    with _judging():
        data = _parsed(text)
        if name in (REVISION, LAST_ID.name):
            _require(type(data) is int and 0 <= data < LARGEST_COUNT, "the number")
        elif name == RING.name and data is not None:
            _check_ring(codec.decode(Ring, data))
        elif name == "days_off":
            list(map(date.fromisoformat, data.get("days", ())))
        elif name == "day_marks":
            list(map(date.fromisoformat, data.get("dates", ())))
        elif name in (
            "session",
            "network",
        ):  # No child could be started with a bad variable, not even the player.
            for variable, setting in data.items():
                _require("=" not in variable and b"\0" not in os.fsencode(variable + setting), "a variable")
        return data


def members(text: object) -> tuple[Member, ...]:
    """The occurrences that a stored ring stands for, whatever is wrong with the rest of it."""
    with _judging():
        found: tuple[Member, ...] = codec.decode(tuple[Member, ...], _parsed(text)["members"])
        _check_members(found)
        return found


@contextlib.contextmanager
def _judging() -> Iterator[None]:
    try:
        yield
    except (
        Refused,
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
        OSError,
        RecursionError,
    ) as error:
        raise Malformed(ascii(str(error))[1:-1][:100].rstrip(".")) from error


def _parsed(text: object) -> Any:
    if not isinstance(text, str) or "\N{REPLACEMENT CHARACTER}" in text:
        raise ValueError("it is not text")
    return json.loads(text)


def _require(holds: object, what: str) -> None:
    if not holds:
        raise ValueError(f"{what} is out of range")


def _are_instants(*instants: float) -> bool:
    return all(FIRST_INSTANT <= instant <= LAST_INSTANT for instant in instants)


def _is_day(day: date) -> bool:
    return _FIRST_YEAR <= day.year <= _LAST_YEAR


def _is_on_the_wall(clock: time | datetime) -> bool:
    return clock.tzinfo is None


def _check_text(*texts: str) -> None:
    """These go into the history, and SQLite takes only valid Unicode."""
    "".join(texts).encode()


@functools.lru_cache(maxsize=8)
def _check_options(options: Options) -> None:
    for name, row in ROWS.items():
        if (setting := getattr(options, name)) is None or setting == row.default:
            continue
        if name in _NAMES_OF_THINGS:
            _require(b"\0" not in os.fsencode(setting), name)
        else:
            read = row.kind.read(row.kind.write(setting))
            _require(read == setting or not isinstance(setting, str), name)


def _check_schedule(rule: Schedule) -> None:
    match rule:
        case Once(local):
            _require(_is_day(local) and _is_on_the_wall(local), "its time")
        case Cycle(clock, anchor, days):
            _require(any(days) and _is_day(anchor) and _is_on_the_wall(clock), "its schedule")
            _require(0 <= rule.months <= MOST_MONTHS and (rule.name or not rule.months), "its months")
            _require(-1 <= rule.nth <= 4 and 0 <= rule.weekday <= 6, "its weekday")
        case At(instant):
            _check_schedule(Listed((instant,)))
        case Listed(instants, horizon):
            _require(list(instants) == sorted(instants), "the order of its times")
            for instant in (*instants[:1], *instants[-1:], horizon or 0):
                datetime.fromtimestamp(instant, UTC)  # A calendar may give any year that a date can have.


def _check_followed(found: Alarm, followed: Followed) -> None:
    read_source(followed.source)
    _require(isinstance(found.schedule, Listed) and found.schedule.horizon, "its schedule")
    _require(all(key.startswith("@") for key in (*found.skips, *found.moves)), "the key of an occurrence")
    _require(
        all(int(key[1:]) for key in (*followed.idle_skips, *followed.idle_moves)), "the key of an occurrence"
    )
    _require(len(followed.filters.between) % 2 == 0, "its hours")
    _require(all(map(_is_on_the_wall, followed.filters.between)), "its hours")
    _require(_are_instants(followed.listed_at, followed.read_at or 0), "the time of its last read")
    for shift in followed.shifts:
        _require(shift.rings and _are_instants(shift.starts, *shift.rings), "the time of a shift")
        _check_text(shift.title)


def _check_members(found: tuple[Member, ...]) -> None:
    _require(found, "the list of its alarms")
    for member in found:
        _require(member.alarm is not None and 0 <= member.alarm < LARGEST_COUNT, "the id of its alarm")
        _require(_are_instants(member.due), "its due time")
        _check_text(member.name, member.key)


def _check_ring(ring: Ring) -> None:
    _check_members(ring.members)
    _check_options(ring.options)
    _require(all(b"\0" not in os.fsencode(name or "") for name in ring.other_outputs), "an output")
    _check_text(ring.id, ring.phrase, *ring.chain, *ring.won_games)
    _require(ring.is_real and ring.interface in ("window", "terminal"), "its kind")
    _require(0 <= ring.finished < len(ring.chain) and all(ring.chain), "its game")
    _require(1 <= ring.difficulty <= 5, "its difficulty")
    _require(ring.phrase.split() and ring.phrase == ring.phrase.casefold(), "its stop phrase")
    counts = ring.serial, ring.crashes, ring.retries, ring.snoozes, ring.failed_checks
    _require(0 <= ring.wrong_codes < 10**6, "the count of wrong codes")
    _require(max(ring.phrase_at or 0, ring.guess_at) < ring.deadline + DAY, "a wait")
    _require(all(0 <= count < LARGEST_COUNT for count in counts), "a count")
    _require(
        _are_instants(ring.since, ring.won_at or 0, ring.check_at or 0)
        and _are_instants(ring.phrase_at or 0, ring.give_up_at or 0, ring.guess_at)
        and abs(ring.played or 0) < LAST_INSTANT,
        "a time",
    )
    # Each alarm that joins makes a round longer.
    longest = DAY * (len(ring.members) if ring.phase is Phase.RINGING else 1)
    _require(-DAY < ring.deadline - ring.since < longest, "its deadline")
    _require(FIRST_INSTANT <= ring.quiet_until < ring.deadline + DAY, "its silence")
