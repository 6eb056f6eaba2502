"""The numbered list of games."""

from collections.abc import Callable, Mapping, Sequence

from smartalarm_games.game import TITLE_PREFIX, GameInfo, Input, pressed
from smartalarm_games.window import theme, widgets
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.screen import Play, Quit, Still


class Arcade(Still[Play | Quit]):
    title = TITLE_PREFIX + "Arcade"

    def __init__(self, games: Sequence[GameInfo], saved: Callable[[str], Mapping[str, int]]) -> None:
        self._games, self._saved = games, saved

    def handle(self, input: Input) -> None:
        name = pressed(input)
        if name == "escape":
            self.close()
        elif name.isdecimal() and 1 <= int(name) <= len(self._games):
            self.result = Play(self._games[int(name) - 1])

    def draw(self, canvas: Canvas) -> None:
        canvas.text("Arcade", theme.HEADER.center, theme.HEADING, bold=True)
        for row, info in enumerate(self._games):
            label = f"{row + 1}  {info.title}  (best {self._saved(info.name).get('best', 0)})"
            widgets.button(
                canvas, theme.STAGE.cell(row, 1, max(5, len(self._games)), 4, 16, 2), label, str(row + 1)
            )
        widgets.footer(canvas, [("Esc", "Close", "escape")])

    def close(self) -> None:
        self.result = Quit()
