"""What a game provides in order to be drawn."""

from typing import Any, Protocol

from smartalarm_games.game import Pick
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.geometry import Point


class View(Protocol):
    """Draws one kind of game inside `theme.STAGE`, and never changes it. Subclass for the defaults."""

    def draw(self, game: Any, canvas: Canvas) -> None: ...

    def pick(self, position: Point) -> Pick | None:
        """What a click means where no button or hotspot was drawn."""
        return None

    def tick(self, game: Any, dt: float) -> None:
        """Advance the view's own animations."""
        return

    def animating(self, game: Any) -> bool:
        """Whether the next frame will differ from this one with no input."""
        return False
