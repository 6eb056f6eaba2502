"""Wordle: guess the five-letter word."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.wordle.rules import Wordle
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.wordle.view import WordleView

    return WordleView()


GAME = GameInfo(
    name="wordle",
    title="Wordle",
    summary="Guess the five-letter word",
    terminal=True,
    make=Wordle,
    view=_view,
)
