"""What the shell runs, and where a screen can lead. Imports no pygame."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Generic, Protocol, TypeVar

if TYPE_CHECKING:
    from smartalarm_games.game import GameInfo, Input, Pick
    from smartalarm_games.window.canvas import Canvas
    from smartalarm_games.window.geometry import Point

Result = TypeVar("Result")
Result_co = TypeVar("Result_co", covariant=True)


@dataclass(frozen=True)
class Quit:
    """Close the window."""


@dataclass(frozen=True)
class Home:
    """Go to the home window."""


@dataclass(frozen=True)
class Play:
    """Play a game with no alarm."""

    info: GameInfo
    difficulty: int = 2
    options: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Arcade:
    """Go to the list of games. `problem` says why the last one could not go on."""

    last: Play | None = None
    problem: str = ""


Destination = Home | Arcade | Play | Quit


class Screen(Protocol[Result_co]):
    """What fills the window, and takes its input.

    A screen with text fields also sets `is_typing = True`, and then gets every letter as it is typed.
    """

    @property
    def title(self) -> str:
        """The window's whole title."""

    @property
    def animating(self) -> bool:
        """Whether to draw 60 frames a second. A still screen is drawn after input, and once a second."""

    @property
    def result(self) -> Result_co | None:
        """Anything but None ends `Shell.run`, which returns it."""

    def handle(self, input: Input) -> object: ...

    def tick(self, dt: float) -> None:
        """Called on every step of the loop, even when still or hidden, with the real seconds that passed."""

    def draw(self, canvas: Canvas) -> None: ...

    def pick(self, position: Point) -> Pick | None:
        """What a click means where no button was drawn."""

    def close(self) -> None:
        """The close button was pressed. The window stays unless this sets `result`."""


class Still(Generic[Result]):
    """A base class for a screen that does not move, and whose only targets are the buttons that it draws."""

    result: Result | Quit | None = None

    @property
    def animating(self) -> bool:
        return False

    def tick(self, dt: float) -> None:
        """Nothing moves."""

    def pick(self, position: Point) -> Pick | None:
        return None

    def close(self) -> None:
        self.result = Quit()
