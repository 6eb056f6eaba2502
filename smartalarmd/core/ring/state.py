"""A ring, from its first sound to its end.

At most one ring is live. It is a frozen record that holds the occurrences that it stands for, a copy
of their options, a phase, and the deadline of that phase. Because the options are a copy, editing an
alarm cannot change a ring that is under way.

A ring goes in rounds. It sounds, rests, and sounds again, until its chain of games is won or its
retries are used up. A snooze is a rest that the sleeper has asked for. If the alarm has an awake check,
a win leads to a wait and then to a question, and a question that is not answered starts the rounds
again. An alarm that comes due meanwhile joins the ring, and the stricter options of the two hold.

A plain alarm or a timer has the game "none", which is won by dismissing it. A timer never stands for an
alarm: whichever of the two comes first, the alarm's games and options hold.

A strict ring has no snooze, and goes on until `give_up_at`. That limit is for a ring that nobody answers,
so a failed awake check or an interruption always brings one whole round. Its phrase is taken only from
`phrase_at` on. In any ring, the phrase leads to the awake check as a win does. The game "errand" is won here,
by the codes of a printed card.

In `transitions.py`, `step` looks the phase and the event up in a table, and gives the next record or `Ended`.
A pair that is not in the table is refused. docs/ringing.md draws the table as a diagram.

Only what must survive a restart is here. Loudness, the window and the notification are not states:
`desired.py` derives them from the ring, the time and the player's latest moves.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import NamedTuple

from smartalarmd.core.slot import Slot
from smartalarmd.messages import NOTHING, Message
from smartalarmd.options.kinds import ERRAND, NO_GAME
from smartalarmd.options.record import Options

FALLBACK_GAME = "math"


class Phase(StrEnum):
    """CHECKING waits for the awake check, and ASKING for its answer. EARLY is played in silence."""

    RINGING = "ringing"
    SNOOZED = "snoozed"
    RESTING = "resting"
    CHECKING = "checking"
    ASKING = "asking"
    EARLY = "early"


@dataclass(frozen=True)
class Member:
    """An occurrence that a ring stands for. In a test, `alarm` is None."""

    alarm: int | None
    name: str
    key: str
    due: float
    timer: bool = False


class Ask(NamedTuple):
    """A place on a card whose code the errand asks for."""

    card: str
    place: str


@dataclass(frozen=True)
class Ring:
    """The live ring. Its phase began at `since`, and ends at `deadline`.

    `finished` counts the games of the chain that are won, and `serial` rises whenever the game that is
    owed changes. There is no sound before `quiet_until`, because of a hush or because the ring is late.
    `won_games` are the games as they were really played, since a terminal may stand one in for another.
    `check_at` is set while a timer interrupts the wait for the awake check, and says when that is due.
    `asks` are the codes that the errand still wants, and none is taken before `guess_at`.
    `no_errand` says why other games took the errand's place.
    `by_phrase` says that the phrase, and no win, has led to the awake check.
    `why_late` is set if it began noticeably late. `unheard_at` is when the microphone did not hear it.
    """

    id: str
    members: tuple[Member, ...]
    options: Options
    interface: str
    chain: tuple[str, ...]
    difficulty: int
    phrase: str
    phase: Phase
    since: float
    deadline: float
    quiet_until: float = 0
    finished: int = 0
    serial: int = 0
    crashes: int = 0
    retries: int = 0
    snoozes: int = 0
    hushed: bool = False
    failed_checks: int = 0
    won_at: float | None = None
    played: float | None = None
    other_outputs: tuple[str | None, ...] = ()  # Alarms that joined asked for these. None is the default.
    track: int = 0  # A folder or a playlist starts at this track.
    won_games: tuple[str, ...] = ()
    check_at: float | None = None
    phrase_at: float | None = None
    give_up_at: float | None = None
    by_phrase: bool = False
    asks: tuple[Ask, ...] = ()
    wrong_codes: int = 0
    guess_at: float = 0
    walked: bool = False
    no_errand: Message = NOTHING
    why_late: Message = NOTHING
    unheard_at: float | None = None

    @property
    def game(self) -> str:
        return self.chain[self.finished] if self.check_at is None else NO_GAME

    @property
    def games_played(self) -> tuple[str, ...]:
        return self.won_games + self.chain[len(self.won_games) :]

    @property
    def hardness(self) -> tuple[int, int]:
        """The difficulty and the number of games that are left. Any game is harder than none."""
        return (0, 0) if self.chain == (NO_GAME,) else (self.difficulty, len(self.chain) - self.finished)

    @property
    def is_test(self) -> bool:
        return self.members[0].alarm is None

    @property
    def is_timer(self) -> bool:
        """Whether it sounds for timers alone."""
        return self.check_at is not None or all(member.timer for member in self.members)

    @property
    def ticket(self) -> str:
        """This names the game that is owed, so that a late message about an earlier one is refused."""
        return f"{self.id}-{self.serial}"

    @property
    def is_real(self) -> bool:
        """Whether it is stored and guarded. A test or an early game may be walked away from."""
        return not self.is_test and self.phase is not Phase.EARLY

    @property
    def owes_game(self) -> bool:
        return self.phase not in (Phase.CHECKING, Phase.ASKING)

    @property
    def snoozes_left(self) -> int:
        if self.options.strict or self.check_at is not None:
            return 0
        return max(0, self.options.snoozes - self.snoozes)

    @property
    def check_code(self) -> str:
        """The number that answers the awake check. Its digits differ, so no held key types it."""
        return "".join(Random(f"{self.id} {self.failed_checks}").sample("123456789", 4))

    @property
    def can_walk(self) -> bool:
        return self.phase is Phase.RINGING and self.game == ERRAND and not self.walked

    @property
    def is_past_phrase(self) -> bool:
        """Whether only its awake check is left, which the phrase does not answer."""
        return not self.owes_game or self.check_at is not None

    def offers_phrase(self, now: float) -> bool:
        return not self.is_past_phrase and now >= (self.phrase_at or 0)


OWING = (Phase.RINGING, Phase.SNOOZED, Phase.RESTING)
AFTER_WIN = (Phase.CHECKING, Phase.ASKING)

RING: Slot[Ring | None] = Slot("ring", Ring | None, None)


@dataclass(frozen=True)
class Ended:
    """A ring that is over. Its outcome is won, missed or stopped."""

    ring: Ring
    outcome: str
    reason: Message


@dataclass(frozen=True)
class Due:
    """Another alarm has come due. `ring` is what it would have been alone."""

    ring: Ring


@dataclass(frozen=True)
class Won:
    played: float | None = None
    game: str | None = None


@dataclass(frozen=True)
class SwitchGame:
    game: str


@dataclass(frozen=True)
class Stop:
    typed: str


@dataclass(frozen=True)
class Interrupted:
    """The deadline passed while the daemon could not act."""

    reason: Message
    too_late: bool


@dataclass(frozen=True)
class Confirm:
    """A script answers with no code."""

    code: str | None = None


@dataclass(frozen=True)
class Code:
    """A code has been typed in the errand."""

    is_right: bool
    played: float | None = None


@dataclass(frozen=True)
class NoCard:
    games: tuple[str, ...]


class Timeout: ...


class Snooze: ...


class Hush: ...


class Walk: ...


class Crash: ...


class Unheard: ...


Event = (
    Due
    | Won
    | SwitchGame
    | Stop
    | Interrupted
    | Timeout
    | Snooze
    | Hush
    | Confirm
    | Crash
    | Code
    | NoCard
    | Walk
    | Unheard
)


def shifted(ring: Ring, seconds: float) -> Ring:
    """The same ring on a clock that has been stepped: what was left of a phase is still left."""
    return replace(
        ring,
        since=ring.since + seconds,
        deadline=ring.deadline + seconds,
        quiet_until=ring.quiet_until and ring.quiet_until + seconds,
        check_at=ring.check_at and ring.check_at + seconds,
        phrase_at=ring.phrase_at and ring.phrase_at + seconds,
        give_up_at=ring.give_up_at and ring.give_up_at + seconds,
        guess_at=ring.guess_at and ring.guess_at + seconds,
        unheard_at=ring.unheard_at and ring.unheard_at + seconds,
    )


def enter(ring: Ring, phase: Phase, now: float, seconds: float) -> Ring:
    return replace(ring, phase=phase, since=now, deadline=now + seconds, quiet_until=0)


def begin_round(ring: Ring, _: object, now: float) -> Ring:
    return enter(ring, Phase.RINGING, now, ring.options.ring)


def with_game_owed(ring: Ring, chain: tuple[str, ...], finished: int) -> Ring:
    return replace(ring, chain=chain, finished=finished, serial=ring.serial + 1, crashes=0, asks=())


def after_timer(ring: Ring) -> Ring:
    return ring if ring.check_at is None else replace(ring, check_at=None, serial=ring.serial + 1)
