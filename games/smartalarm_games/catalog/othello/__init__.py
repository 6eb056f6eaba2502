"""Othello: trap the other side's discs to flip them."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.duel.turns import PLAYERS
from smartalarm_games.catalog.othello.rules import Othello
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.othello.view import OthelloView

    return OthelloView()


GAME = GameInfo(
    name="othello",
    title="Othello",
    summary="Trap and flip the computer's discs",
    terminal=False,
    make=Othello,
    view=_view,
    options=(PLAYERS,),
)
