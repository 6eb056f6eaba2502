"""A dim clock for the night."""

import time
from datetime import datetime

from smartalarm_games.game import TITLE_PREFIX, Input, pressed
from smartalarm_games.window.kit import Canvas, theme
from smartalarm_games.window.screen import Home, Still
from smartalarm_home.models.home import HomeModel
from smartalarmd.messages import words

_BLACK, _EMBER, _FAINT = (0, 0, 0), (128, 62, 28), (96, 52, 30)


class BedsideScreen(Still[Home]):
    """Shows the time and the next alarm, dimly enough to sleep beside."""

    title = TITLE_PREFIX + "Bedside clock"

    def __init__(self, home: HomeModel) -> None:
        self._home = home

    def tick(self, dt: float) -> None:
        self._home.deliver()

    def handle(self, input: Input) -> None:
        if pressed(input) == "escape":
            self.close()
        elif pressed(input).lower() in ("h", "enter"):
            self.result = Home()

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(_BLACK)
        canvas.hotspot(theme.WINDOW, "h")
        middle = theme.WIDTH / 2
        canvas.text(words.clock(datetime.now().replace(second=0)), (middle, 340), 360, _EMBER, bold=True)
        canvas.text(self._next_ring(), (middle, 590), 48, _EMBER)
        canvas.text("Touch the screen or press H for the alarms", (middle, 750), theme.SMALL, _FAINT)

    def _next_ring(self) -> str:
        if not self._home.is_connected:
            return "Smart Alarm is not running: nothing will ring"
        due = min((datetime.fromisoformat(a["next"]) for a in self._home.alarms if a["next"]), default=None)
        if due is None:
            return "No alarm is set"
        return f"Alarm at {words.clock(due)}, in {words.span(due.timestamp() - time.time())}"
