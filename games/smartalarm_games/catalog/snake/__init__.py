"""Snake: eat, grow, and keep clear of the edge, your body and the eagles."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.snake.rules import Snake
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.snake.view import SnakeView

    return SnakeView()


GAME = GameInfo(
    name="snake",
    title="Snake",
    summary="Steer a growing snake to the apples",
    terminal=False,
    make=Snake,
    view=_view,
)
