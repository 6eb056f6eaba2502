"""Math: solve a few sums in your head."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.math.rules import Math
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.math.view import MathView

    return MathView()


GAME = GameInfo(
    name="math",
    title="Math",
    summary="Solve a few sums in your head",
    terminal=True,
    make=Math,
    view=_view,
)
