"""The first page: the clock, and the alarms in the order of ringing.

The other pages are imported when they are opened, so that the window is drawn sooner.
"""

import time
from datetime import date, datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.binding import Action, shown_if
from smartalarm_home.kit.controls import Button, Tile, label, sign
from smartalarm_home.kit.layouts import Grid, Scroll, column, fill, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.models import alarm_words, first_run
from smartalarm_home.pages.alarms.rows import AlarmList
from smartalarmd.messages import words
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.platform import commands
from smartalarmd.protocol.replies import Alarm


class StartPage(Page):
    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        home, self._is_new = self.home, True
        self.heading = lambda: (
            tr_count("Home, {count} alarm", "Home, {count} alarms", len(home.alarms))
            if home.is_loaded
            else tr("Starting…")
        )
        self.first = Button(tr("New alarm"), self._new, "main tall")
        side = column(
            None,
            label(
                lambda: alarm_words.minute(datetime.now()),
                lambda: "huge" if words.clock_style() == "24h" else "clock",
                True,
                False,
            ),
            label(lambda: words.long_day(date.today()), "muted", True),
            label(lambda: alarm_words.next_ring(home.next_to_ring) * bool(home.next_to_ring), "yellow", True),
            None,
            self.first,
            Grid([Button(tr("Timer"), self._timer), Button(tr("Cards"), self._cards)], 2),
            Button(tr("Follow a calendar"), self._follow),
        )
        self._list = AlarmList(home, self._open)
        places: dict[Qt.Key, tuple[str, Action]] = {
            Qt.Key.Key_F1: (tr("Undo"), home.undo),
            Qt.Key.Key_F2: (tr("Arcade"), lambda: commands.start(commands.python("smartalarm_cli", "play"))),
            Qt.Key.Key_F3: (tr("Bedside"), self.show_bedside),
            Qt.Key.Key_F4: (tr("History"), self._history),
            Qt.Key.Key_F5: (tr("Settings"), self._settings),
        }
        self.keys = {key: action for key, (_, action) in places.items()} | {Qt.Key.Key_F9: self._findings}
        footer = [
            Button(f"{key.name[4:]}  {name}", press, "quiet", name=name)
            for key, (name, press) in places.items()
        ]
        self.body = column((row((Scroll(side), 1), (self._list, 2), gap=20), 1), Grid(footer, len(footer)))
        fill(self, [self._strip(), (self.body, 1)], False, 14)

    def _strip(self) -> QWidget:
        health = self.health

        def reason() -> str:
            return health.worst.text if health.worst else tr("No fault was found.") * bool(health.remarks)

        def mend() -> None:
            from smartalarm_home.pages.health import mend

            mend(self.pages, health.worst, is_explained=False) if health.worst else None

        def button() -> str:
            return tr("Working…") if health.is_mending else health.worst.button if health.worst else ""

        parts = [sign(lambda: health.answer[0]), label(lambda: health.answer[1], "bold", wraps=False)]
        answer = Tile(
            [*parts, (label(reason, "small muted"), 1)],
            self._findings,
            lambda: f"{health.answer[1]}. {reason()}",
        )
        return row((answer, 1), shown_if(Button(button, mend, "main"), button))

    def tick(self) -> None:
        if self._is_new and self.home.is_loaded:
            self._is_new = False
            self.settings.load()
            if not first_run.has_been_offered() and not any(one["ringing"] for one in self.home.alarms):
                from smartalarm_home.pages.guide.page import open_guide

                open_guide(self.pages)
        self._list.update_rows()

    def seconds_to_refresh(self) -> float:
        has_timer = any(one["timer"] and one["next"] for one in self.home.alarms)
        return 1 - time.time() % 1 if has_timer else super().seconds_to_refresh()

    def type(self, text: str) -> None:
        """Typing begins a new alarm, so a time and Enter are enough to set one."""
        self._new()
        self.pages.top.type(text)

    def show_bedside(self, closes_window: bool = False) -> None:
        from smartalarm_home.pages.bedside import BedsidePage

        if closes_window:  # Whoever wants a clock for the night wants no guide.
            self._is_new = False
        if not isinstance(self.pages.top, BedsidePage):
            self.pages.open(BedsidePage(self.pages, closes_window))

    def _new(self) -> None:
        from smartalarm_home.pages.editor.draft import AlarmDraft
        from smartalarm_home.pages.editor.page import EditorPage

        self.pages.open(EditorPage(self.pages, AlarmDraft.new(self.settings)))

    def _open(self, alarm: Alarm) -> None:
        from smartalarm_home.pages.alarms.page import AlarmPage
        from smartalarm_home.pages.alarms.timer import TimerPage
        from smartalarm_home.pages.calendars.page import CalendarPage

        kind = CalendarPage if alarm["calendar"] else TimerPage if alarm["timer"] else AlarmPage
        self.pages.open(kind(self.pages, alarm))

    def _timer(self) -> None:
        from smartalarm_home.pages.alarms.timer import NewTimerPage

        self.pages.open(NewTimerPage(self.pages))

    def _cards(self) -> None:
        from smartalarm_home.pages.cards.page import CardsPage

        self.pages.open(CardsPage(self.pages))

    def _follow(self) -> None:
        from smartalarm_home.pages.calendars.follow import FollowPage

        self.pages.open(FollowPage(self.pages))

    def _history(self) -> None:
        from smartalarm_home.pages.history.page import HistoryPage

        self.pages.open(HistoryPage(self.pages))

    def _settings(self) -> None:
        from smartalarm_home.pages.settings.page import open_settings

        open_settings(self.pages)

    def _findings(self) -> None:
        from smartalarm_home.pages.health import HealthPage

        self.pages.open(HealthPage(self.pages))
