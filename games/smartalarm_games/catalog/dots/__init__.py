"""Dots and Boxes: draw lines, and keep the boxes that you close."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.dots.rules import OPTIONS, Dots
from smartalarm_games.catalog.duel.turns import PLAYERS
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.dots.view import DotsView

    return DotsView()


GAME = GameInfo(
    name="dots",
    title="Dots and Boxes",
    summary="Close more boxes than the computer",
    terminal=False,
    make=Dots,
    view=_view,
    options=(PLAYERS, *OPTIONS),
)
