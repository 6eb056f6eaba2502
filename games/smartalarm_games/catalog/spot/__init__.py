"""Spot: find the one flawed piece in a figure."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.spot.rules import Spot
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.spot.view import SpotView

    return SpotView()


GAME = GameInfo(
    name="spot",
    title="Spot",
    summary="Find the flawed piece in a figure",
    terminal=False,
    make=Spot,
    view=_view,
)
