"""Tetris: fit the falling pieces into full rows."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.tetris.rules import Tetris
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.tetris.view import TetrisView

    return TetrisView()


GAME = GameInfo(
    name="tetris",
    title="Tetris",
    summary="Fit the falling pieces into full rows",
    terminal=False,
    make=Tetris,
    view=_view,
)
