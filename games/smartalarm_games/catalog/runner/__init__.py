"""Runner: run through the night and jump the walls."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.runner.rules import Runner
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.runner.view import RunnerView

    return RunnerView()


GAME = GameInfo(
    name="runner",
    title="Runner",
    summary="Run through the night and jump the walls",
    terminal=False,
    make=Runner,
    view=_view,
)
