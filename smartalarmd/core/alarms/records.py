"""An alarm as it is stored: a rule, from which instants are computed."""

from dataclasses import dataclass, field
from datetime import date, datetime, time

from smartalarmd.messages import NOTHING, Message, label
from smartalarmd.options.record import Options


@dataclass(frozen=True)
class Once:
    """One time on the wall clock. If it was set for a date, the alarm is of no more use afterwards."""

    local: datetime
    dated: bool = False


@dataclass(frozen=True)
class At:
    """One instant, whatever the wall clock reads then."""

    instant: float


@dataclass(frozen=True)
class Cycle:
    """`days` repeats from `anchor` on. A weekly alarm is a cycle of seven days with no name.

    If `months` is set, it rings every so many months on the anchor's day, or on a shorter month's last day.
    With `nth`, it is instead that one of the month's `weekday`s, where -1 is the last.
    """

    time: time
    anchor: date
    days: tuple[bool, ...]
    name: str | None = None
    months: int = 0
    nth: int = 0
    weekday: int = 0


@dataclass(frozen=True)
class Listed:
    """A calendar event's occurrences, complete up to `horizon`, or for good if that is None.

    A series keeps its iCalendar text in `calendar`, from which the list is renewed or amended.
    """

    instants: tuple[float, ...]
    horizon: float | None = None
    calendar: str = ""
    before: float | None = None


Schedule = Once | At | Cycle | Listed


@dataclass(frozen=True)
class Settled:
    """An occurrence that has been dealt with, remembered so that no change of clock or zone repeats it."""

    key: str
    due: float
    offset: float  # This is the zone's offset from UTC at `due`.
    heard: bool
    at: float


@dataclass(frozen=True)
class Shift:
    """One occurrence of an event in a followed calendar. In a folder, it comes from `file`.

    It `is_kept` from an earlier read if its event can no longer be read.
    One that `is_all_day` has no hours of its own, and starts at midnight.
    """

    title: str
    starts: float
    ends: float
    rings: tuple[float, ...]
    file: str = ""
    is_kept: bool = False
    is_all_day: bool = False


@dataclass(frozen=True)
class Unread:
    """An event of a followed calendar that gives no ring. It `is_flawed` if it could not be read."""

    name: str
    reason: Message
    is_flawed: bool = False


@dataclass(frozen=True)
class ShiftRule:
    """A shift with these words in its title rings so long `before`, or `at` a time.

    With neither, it is off.
    """

    words: str
    before: float | None = None
    at: time | None = None


@dataclass(frozen=True)
class SheetHints:
    """What a spreadsheet may leave in doubt. `order` is "dmy" or "mdy", and `month` is its first day."""

    person: str = ""
    month: date | None = None
    order: str = ""


@dataclass(frozen=True)
class Filters:
    """Which events ring, and how long before their start.

    `match` has a line for each text that a title may hold. `between` has pairs of times of day.
    It `reads_hours` in the titles of all-day entries, unless it was set up by a release that did not.
    """

    before: float | None = None
    match: str = ""
    first_of_day: bool = False
    between: tuple[time, ...] = ()
    rules: tuple[ShiftRule, ...] = ()
    reads_hours: bool = False
    sheet: SheetHints = SheetHints()


@dataclass(frozen=True)
class Followed:
    """The calendar that an alarm follows. Its `source` may be a secret address.

    The shifts were listed at `listed_at`, in `zone`, from the source's `version`.
    They were last known to be right at `read_at`.
    It `has_lost_shifts` while most of them are gone from the source, and the user has not accepted that.
    `idle_skips` and `idle_moves` wait for shifts that are missing just now.
    `rings_before` counts the rings that have dropped out of the list, and `end_told_at` is when the user
    was last told that the list is running out. `kinds` are the titles that have been seen, once that is
    known.
    """

    source: str = field(repr=False)
    filters: Filters = Filters()
    shifts: tuple[Shift, ...] = ()
    left: tuple[Unread, ...] = ()
    version: tuple[str, ...] = ()
    zone: str = ""
    listed_at: float = 0
    read_at: float | None = None
    problem: Message | None = None
    caution: Message = NOTHING
    has_lost_shifts: bool = False
    idle_skips: dict[str, str] = field(default_factory=dict)
    idle_moves: dict[str, Once | At] = field(default_factory=dict)
    rings_before: int = 0
    end_told_at: float = 0
    kinds: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Pause:
    """Leave that is booked ahead. The alarm rings again on the day `until`."""

    first: date
    until: date


@dataclass(frozen=True)
class Alarm:
    """A rule for when to ring, the options for how, and the user's exceptions to the rule.

    Nothing that was due up to `armed_at` is still owed, and `armed_offset` is the zone's offset from UTC
    at that instant. `skips` gives the reason for each occurrence that is left out, and `moves` the new
    time of each that was moved. Both are keyed by the occurrence's key.
    A `timer` is a one-off with no game, which clashes with nothing and is left out of the history.
    While it is paused, it is off and has `time_left`.
    `imported` has the name and the options that imports of its calendar event last gave it, as text.
    """

    id: int
    uid: str
    schedule: Schedule
    name: str = ""
    options: Options = field(default_factory=Options)
    enabled: bool = True
    armed_at: float = 0
    armed_offset: float = 0
    changed_at: float = 0
    paused_until: date | None = None
    skips: dict[str, str] = field(default_factory=dict)
    moves: dict[str, Once | At] = field(default_factory=dict)
    settled: tuple[Settled, ...] = ()
    timer: bool = False
    followed: Followed | None = None
    imported: dict[str, str] = field(default_factory=dict)
    time_left: float | None = None
    pauses: tuple[Pause, ...] = ()
    nap: bool = False  # No bedtime comes before it.

    @property
    def label(self) -> Message:
        return label(self.id, self.name, self.timer)


@dataclass(frozen=True)
class Entry:
    """A line of the history. `played` is the seconds from the first move to the win."""

    alarm: int
    name: str
    key: str
    due: float
    outcome: str
    reason: Message
    ended: float
    snoozes: int = 0
    game: str | None = None
    difficulty: int | None = None
    played: float | None = None
    failed_checks: int = 0
