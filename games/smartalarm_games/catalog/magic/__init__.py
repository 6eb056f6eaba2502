"""Magic Square: make every line add up."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.magic.rules import Magic
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.magic.view import MagicView

    return MagicView()


GAME = GameInfo(
    name="magic",
    title="Magic Square",
    summary="Make every line add up",
    terminal=True,
    make=Magic,
    view=_view,
)
