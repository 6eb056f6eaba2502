"""The contract between a game's rules and whatever shows them. Imports no pygame."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, Protocol, TypeVar

from smartalarmd.messages.language import tr, translate

if TYPE_CHECKING:
    from random import Random

    from smartalarm_games.window.view import View

TITLE_PREFIX = "Smart Alarm: "
DIFFICULTIES = range(1, 6)

Outcome = Literal["playing", "lost", "won"]
Target = str | tuple[int, ...]
T = TypeVar("T")


@dataclass(frozen=True)
class Key:
    """A key going down or coming up.

    Games get up, down, left, right, space, enter, backspace and tab.
    Any other, such as escape and f1 to f12, belongs to the screen around the game.
    """

    action: str
    down: bool = True


@dataclass(frozen=True)
class Text:
    """One typed character. Space and the WASD keys send a `Key` first, and then this."""

    text: str


@dataclass(frozen=True)
class Pick:
    """A click or a touch, on a named button or on a board's coordinates."""

    target: Target


Input = Key | Text | Pick


@dataclass(frozen=True)
class Setup:
    """What a new game is given. `alarm` is false in free play, and `saved` is from the last play."""

    difficulty: int = 2
    alarm: bool = True
    saved: Mapping[str, int] = field(default_factory=dict)
    options: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.difficulty not in DIFFICULTIES:
            raise ValueError(f"difficulty must be from 1 to 5, not {self.difficulty!r}")

    def by_difficulty(self, *choices: T) -> T:
        """The one of five choices, easiest first, that applies."""
        return choices[self.difficulty - 1]


@dataclass(frozen=True)
class Progress:
    """How near the player is to a win, for the bar above the game."""

    label: str
    done: int
    goal: int


class Game(Protocol):
    """A game's rules, with no drawing.

    Space restarts after a loss, and after a win too unless the game is an alarm.
    """

    @property
    def status(self) -> str:
        """The state in words: what follows `TITLE_PREFIX` in the title."""

    @property
    def instructions(self) -> str:
        """One line on how to play."""

    @property
    def message(self) -> str:
        """Feedback on the last input; may be empty."""

    @property
    def progress(self) -> Progress: ...

    @property
    def outcome(self) -> Outcome: ...

    @property
    def saved(self) -> dict[str, int]:
        """What to keep for next time, such as coins and the best score."""

    # This is hidden at run time, so that a plug-in that lacks it is still a `lines.LineGame`.
    if TYPE_CHECKING:

        @property
        def advances(self) -> int:
            """A count that rises whenever the player gets really nearer to the win, and never falls.

            A plug-in need not have it, because Smart Alarm counts the new highs of its `progress`.
            """

    def handle(self, input: Input) -> bool:
        """Whether the input was a real attempt. True quietens the alarm, so an idle key must give False."""

    def tick(self, dt: float) -> None:
        """Let `dt` seconds pass. After a stall or a suspend it can be large."""


class BadOption(ValueError):
    """A free-play option cannot be used. The message is for the user."""


@dataclass(frozen=True)
class Option:
    """A flag of `alarm play GAME`, whose value reaches the game as text in `Setup.options`.

    `check` is called first. It raises `BadOption`, or returns any warnings to print.
    """

    name: str
    metavar: str
    help: str
    check: Callable[[str], Sequence[str]]

    @classmethod
    def whole(cls, name: str, low: int, high: int, help: str) -> Option:
        def check(value: str) -> Sequence[str]:
            if not (value.isdecimal() and len(value) < 10 and low <= int(value) <= high):
                raise BadOption(
                    tr(
                        "{value} must be a whole number from {low} to {high}.",
                        value=repr(value),
                        low=low,
                        high=high,
                    )
                )
            return ()

        return cls(
            name, "N", tr("{help} From {low} to {high}.", help=translate(help), low=low, high=high), check
        )


@dataclass(frozen=True)
class GameInfo:
    """What a `smartalarm.games` entry point names. With `terminal`, `make` returns a `lines.LineGame`."""

    name: str
    title: str
    summary: str
    terminal: bool
    make: Callable[[Random, Setup], Game]
    view: Callable[[], View]
    options: tuple[Option, ...] = ()


def title_of(game: Game) -> str:
    return TITLE_PREFIX + game.status


def pressed(input: Input) -> str:
    """The key, character or button that an input presses, by name; empty for anything else."""
    match input:
        case Key(str(name), True) | Text(str(name)) | Pick(str(name)):
            return name
    return ""
