"""Scrabble: make a word worth enough points."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.scrabble.rules import Scrabble
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.scrabble.view import ScrabbleView

    return ScrabbleView()


GAME = GameInfo(
    name="scrabble",
    title="Scrabble",
    summary="Make a word worth enough points",
    terminal=True,
    make=Scrabble,
    view=_view,
)
