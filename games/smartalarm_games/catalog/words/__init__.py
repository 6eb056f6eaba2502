"""Words: find the words inside a long word."""

from typing import TYPE_CHECKING

from smartalarm_games.catalog.words.rules import Words
from smartalarm_games.game import GameInfo

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def _view() -> "View":
    from smartalarm_games.catalog.words.view import WordsView

    return WordsView()


GAME = GameInfo(
    name="words",
    title="Words",
    summary="Find the words inside a long word",
    terminal=True,
    make=Words,
    view=_view,
)
