"""The numbered list of games, with their best scores."""

from collections.abc import Callable, Mapping, Sequence

from smartalarm_games.game import DIFFICULTIES, TITLE_PREFIX, GameInfo, Input, Pick, pressed
from smartalarm_games.registry import GALLERY
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Home, Play, Still
from smartalarmd.messages.language import tr

_ROWS, _COLUMNS = 4, 4
_PAGE = _ROWS * _COLUMNS
_GRID = Box(48, 140, 1184, 516)
_STEPS = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS, "pageup": -_PAGE, "pagedown": _PAGE}
_COLORS = (theme.ACCENT, theme.GREEN, theme.YELLOW, theme.RED)


class ArcadeScreen(Still[Home | Play]):
    """Lets the player choose a game and a difficulty, to play with no alarm."""

    def __init__(
        self,
        games: Sequence[GameInfo],
        saved: Callable[[str], Mapping[str, int]],
        last: Play | None = None,
        problem: str = "",
    ) -> None:
        self._games, self._saved, self._problem = games, saved, problem
        self._chosen = next((n for n, info in enumerate(games) if last and info.name == last.info.name), 0)
        self._difficulty = last.difficulty if last else 2
        self._digits = ""

    @property
    def title(self) -> str:
        return f"{TITLE_PREFIX}{tr('Arcade')}: {self._chosen + 1} {self._games[self._chosen].title}"

    def handle(self, input: Input) -> None:
        if name := pressed(input):
            self._problem = ""
        if isinstance(input, Pick) and isinstance(input.target, tuple):
            self._play(input.target[0])
        elif name.isdecimal():
            self._type_digit(name)
        elif name in _STEPS:
            self._chosen, self._digits = max(0, min(len(self._games) - 1, self._chosen + _STEPS[name])), ""
        elif name in ("enter", "space"):
            self._play(self._chosen)
        elif name == "tab":
            self._difficulty = self._difficulty % len(DIFFICULTIES) + 1
        elif name.lower() == "h":
            self.result = Home()
        elif name == "escape":
            self.close()

    def _type_digit(self, digit: str) -> None:
        """Start the game with the typed number at once, unless a longer number begins with those digits."""
        count = len(self._games)
        self._digits = next((d for d in (self._digits + digit, digit) if 1 <= int(d) <= count), "")
        if self._digits:
            self._chosen = int(self._digits) - 1
            if int(self._digits) * 10 > count:
                self._play(self._chosen)

    def _play(self, index: int) -> None:
        self.result = Play(self._games[index], self._difficulty)

    def draw(self, canvas: Canvas) -> None:
        name = canvas.text("Smart Alarm", (_GRID.x, 72), 64, align="left", bold=True)
        canvas.text(tr("Arcade"), (name.right + 22, 72), 64, theme.ACCENT, align="left", bold=True)
        first = self._chosen // _PAGE * _PAGE
        for index, info in enumerate(self._games[first : first + _PAGE], first):
            self._draw_card(canvas, index, info)
        message = self._problem or self._games[self._chosen].summary
        canvas.text(message, theme.MESSAGE.center, 28, theme.YELLOW if self._problem else theme.MUTED)
        back = [(tr("PgUp"), tr("Back"), "pageup")] if first > 0 else []
        more = [(tr("PgDn"), tr("More"), "pagedown")] if first + _PAGE < len(self._games) else []
        hints = [
            (tr("Enter"), tr("Play"), "enter"),
            (tr("Tab"), tr("Difficulty {level}", level=self._difficulty), "tab"),
            *back,
            *more,
        ]
        widgets.footer(canvas, [*hints, ("H", tr("Alarms"), "h"), widgets.CLOSE_HINT])

    def _draw_card(self, canvas: Canvas, index: int, info: GameInfo) -> None:
        box = _GRID.cell(*divmod(index % _PAGE, _COLUMNS), _ROWS, _COLUMNS, 16)
        canvas.box(box, theme.RAISED if canvas.hotspot(box, (index,)) else theme.PANEL)
        if index == self._chosen:
            canvas.box(box.inset(-5), theme.TEXT, radius=theme.RADIUS + 4, stroke=3)
        badge = (box.x + 42, box.center[1])
        canvas.circle(badge, 28, _COLORS[index % len(_COLORS)])
        canvas.text(str(index + 1), badge, 28, theme.BACKGROUND, bold=True)
        left, room = box.x + 82, box.width - 92
        canvas.text(info.title, (left, box.y + 42), align="left", bold=True, max_width=room)
        best = self._saved(info.name).get("best")
        score = (
            tr("Best {score}", score=best)
            if best
            else tr("Just to look at")
            if info.name == GALLERY
            else tr("No score yet")
        )
        canvas.text(score, (left, box.bottom - 34), theme.SMALL, theme.MUTED, align="left", max_width=room)
