"""What the shell runs, and where a screen can lead. Imports no pygame."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

if TYPE_CHECKING:
    from smartalarm_games.game import Input, Pick
    from smartalarm_games.window.canvas import Canvas
    from smartalarm_games.window.geometry import Point

Result_co = TypeVar("Result_co", covariant=True)


@dataclass(frozen=True)
class Quit:
    """Close the window."""


@dataclass(frozen=True)
class Home:
    """Go to the home screen."""


class Screen(Protocol[Result_co]):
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
