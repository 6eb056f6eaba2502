"""A chart of recent mornings, and what became of each ring."""

from datetime import date, datetime

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from smartalarm_home.kit import look
from smartalarm_home.kit.binding import styled
from smartalarm_home.kit.controls import label
from smartalarm_home.kit.layouts import column, panel, rebuilt, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.models import alarm_words
from smartalarm_home.pages.history.model import DAYS_COUNTED, HistoryModel, Morning, mornings, story
from smartalarmd.messages import words
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.protocol.replies import Entry, Stats

# The chart and the list use the same marks, so the list explains the chart.
_OUTCOMES = {
    "won": ("✓", tr("Won"), "green"),
    "missed": ("×", tr("Missed"), "red"),
    "stopped": ("■", tr("Stopped"), "yellow"),
    "skipped": ("–", tr("Skipped"), "muted"),
}
# The tallest bar stands for at least this long, so that a quick morning looks quick.
_LEAST_SCALE_SECONDS = 600


class HistoryPage(Page):
    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        model = HistoryModel(self.home)
        self.heading = lambda: (
            tr_count("History, {count} ring", "History, {count} rings", len(model.entries))
            if model.stats
            else tr("History")
        )
        self.build(rebuilt(lambda: model.stats, lambda stats: _contents(stats, model.entries)), scrolls=False)


def _contents(stats: Stats | None, entries: list[Entry]) -> QWidget:
    if not stats:
        return QWidget()
    if not entries:
        hint = label(tr("After your first alarm, this shows how long you took to get up."), "muted", True)
        return panel(None, label(tr("Nothing has rung yet"), "heading", True), hint, None)
    caption = label(tr("Minutes from each day's first alarm until you were up"), "small muted")
    sums = {
        tr("Won"): stats["won"],
        tr("Stopped"): stats["stopped"],
        tr("Missed"): stats["missed"],
        tr("Snoozes"): stats["snoozes"],
        tr("Streak"): stats["streak"],
        tr("Best streak"): stats["best_streak"],
    }
    lines = [
        row(label(name, "small", wraps=False), None, label(str(count), "small bold", wraps=False))
        for name, count in sums.items()
    ]
    totals = panel(
        label(tr("Last {count} days", count=DAYS_COUNTED), "small muted", wraps=False),
        column(*lines, gap=2),
        None,
    )
    chart = panel(caption, (styled(_Chart(mornings(stats["rings"], date.today())), "small"), 1))
    return column((row((chart, 1), totals), 2), (_table(entries), 3))


def _table(entries: list[Entry]) -> QWidget:
    table = styled(QTreeWidget(), "small")
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setAccessibleName(tr("Past rings"))
    table.setHeaderLabels([tr("Outcome"), tr("When"), tr("Alarm"), tr("What happened")])
    for entry in entries:
        mark, outcome, ink = _OUTCOMES[entry["outcome"]]
        when = f"{alarm_words.day(entry['due'])}, {alarm_words.minute(datetime.fromisoformat(entry['due']))}"
        line = QTreeWidgetItem(
            table,
            [
                f"{mark} {outcome}",
                when,
                words.label(entry["alarm"], "") if not entry["name"] else entry["name"][:30],
                story(entry),
            ],
        )
        line.setForeground(0, look.COLORS[ink])
    table.header().setResizeContentsPrecision(50)
    table.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    return table


class _Chart(QWidget):
    def __init__(self, days: list[Morning]) -> None:
        super().__init__()
        self._days = days

    def minimumSizeHint(self) -> QSize:
        return QSize(0, look.px(110))

    def paintEvent(self, event: QPaintEvent) -> None:
        def write(text: str, top: float, ink: str) -> None:
            painter.setPen(look.COLORS[ink])
            painter.drawText(QRectF(left - width, top, 3 * width, line), Qt.AlignmentFlag.AlignCenter, text)

        line, width = self.fontMetrics().height(), self.width() / len(self._days)
        floor = self.height() - 2 * line
        longest = max([_LEAST_SCALE_SECONDS, *(ring["took"] or 0 for _, ring in self._days if ring)])
        with QPainter(self) as painter:
            painter.fillRect(QRectF(0, floor, self.width(), 2), look.COLORS["outline"])
            for index, (day, ring) in enumerate(self._days):
                left, ink = index * width, "text" if day == date.today() else "muted"
                write(words.weekday(day.weekday())[:2], floor + 2, ink)
                write(str(day.day), floor + line, ink)
                if ring and ring["took"] is not None:
                    height = max(4, (floor - line) * ring["took"] / longest)
                    painter.fillRect(
                        QRectF(left + width / 6, floor - height, width * 2 / 3, height), look.COLORS["accent"]
                    )
                    write(str(max(0, round(ring["took"] / 60)) or "<1"), floor - height - line, "text")
                elif ring:
                    mark, _, ink = _OUTCOMES[ring["outcome"]]
                    write(mark, floor - line, ink)
