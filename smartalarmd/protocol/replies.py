"""The shape of every reply. Clients import this for type checking alone, so it costs them no time.

Instants are ISO 8601 text, except in the records for the game's window, which counts down in seconds.
"""

from typing import Literal, NotRequired, TypedDict

from smartalarmd.messages import Message
from smartalarmd.protocol.findings import Finding as Finding

State = Literal["idle", "ringing", "snoozed", "resting", "checking"]
DayState = Literal["off", "doubtful", "working"]
SkipCode = Literal["skipped", "won_early", "paused", "day_off", "rang_already"]
Cover = Literal["off", "no_ring", "covered", "left_out", "too_far", "waiting", "failed"]


class Version(TypedDict):
    version: str
    protocol: int
    python: str
    config_file: str


class Skipping(TypedDict):
    at: str
    reason: Message
    code: SkipCode


class MovedRing(TypedDict):
    """A ring that was moved from `usual` to `at`. If it will not ring after all, `skipped` says why."""

    usual: str
    at: str
    skipped: Message | None


Pause = TypedDict("Pause", {"from": str, "until": str})


class Options(TypedDict):
    """A reply has every option of the table. Only those that clients read by name are listed here."""

    game: str
    difficulty: int | str
    zone: str | None
    sound: str
    skip_holidays: bool
    strict: bool
    dawn: str | None


class Alarm(Options):
    id: int
    name: str
    time: str
    repeat: list[str]
    cycle: str | None
    days: str
    enabled: bool
    next: str | None
    moved: bool
    moves: list[MovedRing]
    timer: bool
    time_left: int | None  # These are the seconds at which a timer is paused.
    calendar: int | None  # This is its own id, if it follows a calendar.
    runs_out: str | None  # This is its last ring, if it is a fixed copy of a calendar.
    starting: str | None
    date: str | None
    skipping: Skipping | None
    paused_until: str | None
    pauses: list[Pause]  # These are booked ahead.
    locked: bool
    ringing: bool
    rings_again: str | None  # This is the end of its snooze, or of its rest between rounds.
    state: State


class Checked(TypedDict):
    """The quick checks. `wake` and `warnings` are their findings as sentences."""

    findings: list[Finding]
    wake: Message | None
    warnings: list[Message]
    installed: NotRequired[Message]  # The client adds this if it has installed the service.


class ChangedAlarm(Alarm, Checked):
    """An alarm that has just been changed. If it was set to ring, the quick checks come with it."""

    notes: list[Message]
    rings_in: NotRequired[int]  # These are the seconds from the change to the next ring.


class SkippedAlarm(Alarm):
    skipped: str


class Undone(TypedDict):
    """`undone` says what was taken back. `alarms` are as they are now, and `removed` as they last were."""

    undone: Message
    alarms: list[Alarm]
    removed: list[Alarm]


class Occurrence(TypedDict):
    alarm: int
    name: str
    at: str
    timer: NotRequired[bool]
    skipped: NotRequired[Message]
    skip_code: NotRequired[SkipCode]


class Status(TypedDict):
    pid: int
    state: State
    alarm: int | None
    name: str | None
    timer: bool
    until: str | None
    silent: bool
    next: str | None
    next_alarm: int | None
    next_name: str | None
    next_timer: bool
    # Only the reply to `status` has this, and only while it is true.
    phone_may_ring: NotRequired[bool]


class Snoozed(Status):
    snoozes_left: int


class Entry(TypedDict):
    """A line of the history."""

    alarm: int
    name: str
    due: str
    outcome: str
    reason: Message
    ended: str
    snoozes: int
    game: str | None
    difficulty: int | None
    played: float | None
    failed_checks: int


class TimedEntry(Entry):
    took: int | None


class GameRecord(TypedDict):
    game: str
    wins: int
    median_took: float


class Stats(TypedDict):
    won: int
    stopped: int
    missed: int
    snoozes: int
    streak: int
    best_streak: int
    games: list[GameRecord]
    rings: list[TimedEntry]


class Left(TypedDict):
    """Something in an imported file that did not become an alarm."""

    name: str
    reason: Message


class Removed(Left):
    id: int


class Imported(TypedDict):
    """A dry run has `rings`, and a real import has `added` and `updated`."""

    left: list[Left]
    removed: list[Removed]
    notes: list[Message]
    rings: NotRequired[list[Occurrence]]
    added: NotRequired[list[Alarm]]
    updated: NotRequired[list[Alarm]]
    findings: NotRequired[list[Finding]]
    wake: NotRequired[Message | None]
    warnings: NotRequired[list[Message]]
    installed: NotRequired[Message]


class Calendar(TypedDict):
    """A followed calendar, which is also the alarm with this id. `source` is safe to show."""

    id: int
    name: str
    source: str
    before: str | None
    match: str | None
    matches: list[str]
    first_of_day: bool
    between: str | None
    shifts: dict[str, str]  # This has the rule for each kind of shift, by its words.
    person: str | None
    month: str | None
    game: str
    enabled: bool
    read_at: str | None
    problem: Message | None
    has_lost_shifts: bool
    cautions: list[Message]
    rings: list[Occurrence]
    left: list[Left]


class AddedCalendar(Calendar, Checked):
    """A calendar that has just been added."""

    notes: list[Message]


class PhoneMessage(TypedDict):
    """A message for the ring at `ring`, which goes to the phone at `at` unless it is cancelled."""

    ring: str
    at: str


class Phone(TypedDict):
    """The phone as a backup. `cover` and `detail` say whether it backs up the ring at `next`.

    `server` is safe to show. `address` is the topic's, which is a secret, and never holds the token.
    `scheduled` are the messages that the server holds. `uncancelled` are those that it should no longer hold.
    `problem` says why the last request failed. No sentence here names a command.
    """

    enabled: bool
    server: str | None
    address: str | None
    has_token: bool
    next: str | None
    covered: bool
    cover: Cover
    detail: Message
    scheduled: list[PhoneMessage]
    uncancelled: list[PhoneMessage]
    problem: Message | None


class Output(TypedDict):
    name: str
    description: str
    default: bool
    headphones: bool


class Sounds(TypedDict):
    sounds: list[str]
    outputs: list[Output]


class Member(TypedDict):
    id: int | None
    name: str


class Errand(TypedDict):
    """The place on a card whose code is asked for."""

    card: str
    place: str


class Tried(TypedDict):
    right: bool


class NewCard(TypedDict):
    """`codes` has the code at each place."""

    name: str
    codes: dict[str, str]


class Card(TypedDict):
    """`places` counts its codes, and `alarms` has the ids of the alarms that may ask for them."""

    name: str
    places: int
    made: str
    alarms: list[int]


class RemovedCard(TypedDict):
    name: str
    notes: list[Message]


class Ring(TypedDict):
    """The live ring, for the programs that a game is played in.

    A strict ring's `phrase` is empty until `phrase_at`, which is None for any other ring. While only its
    awake check is left, it has neither.
    `check_code` is the number that answers the awake check. No code is taken before `guess_at`.
    """

    id: str
    ticket: str
    phase: str
    is_test: bool
    is_timer: bool
    interface: str
    alarms: list[Member]
    due: str
    game: str
    difficulty: int
    position: int
    games: int
    saved: dict[str, int]
    since: float
    until: float
    quiet_until: float
    snoozes_left: int
    can_hush: bool
    switch_at: float | None
    phrase: str
    is_strict: bool
    phrase_at: float | None
    check_code: str | None
    errand: Errand | None
    can_walk: bool
    guess_at: float
    deck: str | None
    is_harsh: bool
    lateness: Message | None  # It says when a late ring was due, and why it did not ring then.


class Deck(TypedDict):
    name: str
    cards: int
    added: str
    alarms: list[int]


class AddedDeck(TypedDict):
    """Each of the `examples` has a question and an answer, as they were read."""

    name: str
    cards: int
    left_out: int
    examples: list[dict[str, str]]
    notes: list[Message]


class RemovedDeck(TypedDict):
    name: str
    notes: list[Message]


class Day(TypedDict):
    """A day as one source lists it. It is `silent` if this source or any other makes it a day off."""

    date: str
    name: str
    source: str | None
    state: DayState
    reason: Message | None
    marked: bool
    silent: bool


class Mark(TypedDict):
    """The user's choice for a date, a range, a name or a source."""

    kind: str
    subject: str
    state: str


class Marked(Mark):
    days: list[Day]


class Holidays(TypedDict):
    days: list[Day]
    marks: list[Mark]
    problems: list[Message]
    notes: list[Message]


class Ending(TypedDict):
    """How the last ring ended, or how the live one was won if its check is still to come."""

    id: str
    outcome: str
    took: float | None
    streak: int
    check_at: float | None


class Event(TypedDict):
    """What a connection that watches is sent, at once and after every change."""

    event: Literal["state"]
    status: Status
    ring: Ring | None
    coming: Ring | None
    window: bool
    summons: int
    revision: int
    locked: list[int]  # A lock begins with time alone, so no revision marks it.
    ending: Ending | None
    phone_may_ring: bool  # A cancellation or a move has not reached the phone's server.
