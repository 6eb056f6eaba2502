"""Sokoban: push every box onto a goal."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.sokoban.pack import read_pack
from smartalarm_games.catalog.sokoban.rules import Sokoban
from smartalarm_games.game import GameInfo, Option

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.sokoban.view import SokobanView

    return SokobanView()


GAME = GameInfo(
    name="sokoban",
    title="Sokoban",
    summary="Push every box onto a goal",
    terminal=False,
    make=Sokoban,
    view=_view,
    options=(
        Option(
            "levels", "FILE", "Play the levels of an XSB or SOK pack.", lambda path: read_pack(path).faults
        ),
    ),
)
