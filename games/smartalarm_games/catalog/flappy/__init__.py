"""Flappy Clock: fly a clock between the bars and collect hammers."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.flappy.rules import Flappy
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.flappy.view import FlappyView

    return FlappyView()


GAME = GameInfo(
    name="flappy",
    title="Flappy Clock",
    summary="Fly a clock between the bars and collect hammers",
    terminal=False,
    make=Flappy,
    view=_view,
)
