"""Connect Four: drop discs until four are in a row."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.connect4.rules import ConnectFour
from smartalarm_games.catalog.duel.turns import PLAYERS
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.connect4.view import ConnectFourView

    return ConnectFourView()


GAME = GameInfo(
    name="connect4",
    title="Connect Four",
    summary="Line up four discs before the computer does",
    terminal=False,
    make=ConnectFour,
    view=_view,
    options=(PLAYERS,),
)
