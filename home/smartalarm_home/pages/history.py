"""The history screen: a chart of recent mornings, and what became of each ring."""

from collections.abc import Callable
from datetime import date, datetime

from smartalarm_games.game import TITLE_PREFIX, Input, pressed
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Home, Still
from smartalarm_home.models.history import DAYS_COUNTED, HistoryModel, Morning, story
from smartalarmd.messages import words
from smartalarmd.protocol.replies import Entry, Stats

_CHART = Box(48, 100, 900, 300)
_SUMS = Box(964, 100, 268, 300)
_LIST = Box(48, 416, 1184, 300)
_SHOWN = 6
_STEPS = {"down": 1, "wheeldown": 1, "pagedown": _SHOWN, "up": -1, "wheelup": -1, "pageup": -_SHOWN}
_COLORS = {"won": theme.GREEN, "missed": theme.RED, "stopped": theme.YELLOW}
# The tallest bar stands for at least this long, so that a quick morning looks quick.
_LEAST_SCALE_SECONDS = 600


class HistoryScreen(Still[Home]):
    """Run it as `shell.run(HistoryScreen(shell.wake))`. It releases what it holds when it ends."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.model = HistoryModel(wake)
        self._first = 0

    @property
    def title(self) -> str:
        count = f", {words.count(len(self.model.entries), 'ring')}" if self.model.stats else ""
        return f"{TITLE_PREFIX}History{count}"

    def tick(self, dt: float) -> None:
        self.model.background.deliver()

    def handle(self, input: Input) -> None:
        name = pressed(input) or ""
        if name in _STEPS:
            self._first = max(0, min(self._first + _STEPS[name], len(self.model.entries) - _SHOWN))
        elif name == "escape":
            self.model.close()
            self.result = Home()

    def close(self) -> None:
        self.model.close()
        super().close()

    def draw(self, canvas: Canvas) -> None:
        model, hints = self.model, []
        canvas.text("History", (48, 56), theme.HEADING, align="left", bold=True)
        if model.problem:
            widgets.paragraph(canvas, theme.STAGE, model.problem, theme.RED, theme.BODY)
        elif model.stats and not model.entries:
            canvas.text("Nothing has rung yet", (640, 360), theme.HEADING, bold=True)
            canvas.text(
                "After your first alarm, this shows how long you took to get up.", (640, 420), 26, theme.MUTED
            )
        elif model.stats:
            _draw_chart(canvas, model.mornings)
            _draw_sums(canvas, model.stats)
            for row, entry in enumerate(model.entries[self._first : self._first + _SHOWN]):
                _draw_entry(canvas, _LIST.cell(row, 0, _SHOWN, 1, 6), entry)
            if len(model.entries) > _SHOWN:
                hints = [("PgUp", "Newer", "pageup"), ("PgDn", "Older", "pagedown")]
                place = f"{self._first + 1} to {self._first + _SHOWN} of {len(model.entries)}"
                canvas.text(place, (_LIST.x, theme.FOOTER.center[1]), theme.SMALL, theme.MUTED, align="left")
        widgets.footer(canvas, [*hints, ("Esc", "Back", "escape")])


def _draw_chart(canvas: Canvas, mornings: list[Morning]) -> None:
    canvas.box(_CHART, theme.PANEL)
    caption = "Minutes from each day's first alarm until you were up"
    canvas.text(caption, (_CHART.x + 20, _CHART.y + 28), theme.SMALL, theme.MUTED, align="left")
    plot = Box(_CHART.x + 20, _CHART.y + 84, _CHART.width - 40, 146)
    longest = max([_LEAST_SCALE_SECONDS, *(ring["took"] or 0 for _, ring in mornings if ring)])
    canvas.box(Box(plot.x, plot.bottom, plot.width, 2), theme.OUTLINE, radius=0)
    for column, (day, ring) in enumerate(mornings):
        cell = plot.cell(0, column, 1, len(mornings), 18)
        x, ink = cell.center[0], theme.TEXT if column == len(mornings) - 1 else theme.MUTED
        canvas.text(words.DAYS[day.weekday()][:2].title(), (x, plot.bottom + 22), theme.SMALL, ink)
        canvas.text(str(day.day), (x, plot.bottom + 48), theme.SMALL, ink)
        if ring and ring["took"] is not None:
            height = max(5, plot.height * ring["took"] / longest)
            canvas.box(Box(cell.x, plot.bottom - height, cell.width, height), theme.ACCENT, radius=5)
            minutes = "early" if ring["took"] < 0 else str(round(ring["took"] / 60) or "<1")
            canvas.text(minutes, (x, plot.bottom - height - 16), theme.SMALL, bold=True)
        elif ring:
            _draw_sign(canvas, x, plot.bottom - 20, ring["outcome"])


def _draw_sums(canvas: Canvas, stats: Stats) -> None:
    canvas.box(_SUMS, theme.PANEL)
    left, right = _SUMS.x + 20, _SUMS.right - 20
    canvas.text(f"Last {DAYS_COUNTED} days", (left, _SUMS.y + 28), theme.SMALL, theme.MUTED, align="left")
    sums = {
        "Won": stats["won"],
        "Stopped": stats["stopped"],
        "Missed": stats["missed"],
        "Snoozes": stats["snoozes"],
        "Streak": stats["streak"],
        "Best streak": stats["best_streak"],
    }
    for row, (label, amount) in enumerate(sums.items()):
        y = _SUMS.y + 74 + 39 * row
        canvas.text(label, (left, y), 24, align="left")
        canvas.text(str(amount), (right, y), 28, align="right", bold=True, max_width=90)


def _draw_entry(canvas: Canvas, box: Box, entry: Entry) -> None:
    canvas.box(box, theme.PANEL, radius=10)
    due, y, size = datetime.fromisoformat(entry["due"]), box.center[1], theme.SMALL
    _draw_sign(canvas, box.x + 26, y, entry["outcome"])
    color = _COLORS.get(entry["outcome"], theme.MUTED)
    canvas.text(entry["outcome"].title(), (box.x + 50, y), size, color, align="left", bold=True)
    when = f"{words.day(due.date(), date.today())}, {words.clock(due.replace(second=0))}"
    canvas.text(when, (box.x + 160, y), size, align="left", max_width=250)
    name = canvas.shorten(entry["name"] or f"Alarm {entry['alarm']}", size, 240, bold=True)
    canvas.text(name, (box.x + 420, y), size, align="left", bold=True)
    canvas.text(canvas.shorten(story(entry), size, 490), (box.x + 678, y), size, theme.MUTED, align="left")


def _draw_sign(canvas: Canvas, x: float, y: float, outcome: str) -> None:
    """The chart and the list use the same signs, so the list explains the chart."""
    color = _COLORS.get(outcome, theme.MUTED)
    if outcome == "won":
        widgets.tick_mark(canvas, (x, y), 18, color)
    elif outcome == "missed":
        for side in (-8, 8):
            canvas.line((x - side, y - 8), (x + side, y + 8), color, 4)
    else:
        canvas.box(Box.around((x, y), 16, 16 if outcome == "stopped" else 4), color, radius=2)
