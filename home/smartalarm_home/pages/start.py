"""The first page: the clock, and the alarms in the order of ringing.

The other pages are imported when they are opened, so that the window is drawn sooner.
"""

import importlib
import time
from datetime import date
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.binding import Action, shown_if
from smartalarm_home.kit.controls import Button, Tile, clock, label, sign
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
        home, opener, self._is_new = self.home, self._opener, True
        self.heading = self._heading
        self.first = Button(tr("New alarm"), opener("editor.page:EditorPage"), "main tall")
        others = {
            tr("Timer"): "alarms.timer:NewTimerPage",
            tr("Cards"): "cards.page:CardsPage",
            tr("Days off"): "days_off.page:DaysOffPage",
            tr("Decks"): "decks:DecksPage",
            tr("Follow a calendar"): "calendars.rota:RotaPage",
        }
        buttons = [Button(text, opener(page)) for text, page in others.items()]
        side = column(
            None,
            clock("huge", "clock"),
            label(lambda: words.long_day(date.today()), "muted", True),
            label(lambda: alarm_words.next_ring(home.next_to_ring) * bool(home.next_to_ring), "yellow", True),
            None,
            column(self.first, Grid(buttons[:4], 2), *buttons[4:], gap=8),
            gap=4,
        )
        self._list = AlarmList(home, self._open)
        places: dict[Qt.Key, tuple[str, Action]] = {
            Qt.Key.Key_F1: (tr("Undo"), home.undo),
            Qt.Key.Key_F2: (tr("Arcade"), lambda: commands.start(commands.python("smartalarm_cli", "play"))),
            Qt.Key.Key_F3: (tr("Bedside"), self.show_bedside),
            Qt.Key.Key_F4: (tr("History"), opener("history.page:HistoryPage")),
            Qt.Key.Key_F5: (tr("Settings"), lambda: _found("settings.page:open_settings")(pages)),
        }
        self.keys = {key: action for key, (_, action) in places.items()} | {
            Qt.Key.Key_F9: self._opener("health:HealthPage")
        }
        footer = [
            Button(f"{key.name[4:]}  {name}", press, "quiet", name=name)
            for key, (name, press) in places.items()
        ]
        self.body = column(
            (row((Scroll(side, keeps_width=True), 1), (self._list, 2), gap=20), 1), Grid(footer, len(footer))
        )
        fill(self, [self._strip(), (self.body, 1)], False, 14)

    def _heading(self) -> str:
        count = len(self.home.alarms)
        return (
            tr_count("Home, {count} alarm", "Home, {count} alarms", count)
            if self.home.is_loaded
            else tr("Starting…")
        )

    def _strip(self) -> QWidget:
        health = self.health

        def reason() -> str:
            return health.worst.text if health.worst else tr("No fault was found.") * bool(health.remarks)

        def mend() -> None:
            _found("health:mend")(self.pages, health.worst, is_explained=False)

        def button() -> str:
            return tr("Working…") if health.is_mending else health.worst.button if health.worst else ""

        parts = [sign(lambda: health.answer[0]), label(lambda: health.answer[1], "bold", wraps=False)]
        answer = Tile(
            [*parts, (label(reason, "small muted"), 1)],
            self._opener("health:HealthPage"),
            lambda: f"{health.answer[1]}. {reason()}",
        )
        return row((answer, 1), shown_if(Button(button, mend, "main"), button))

    def tick(self) -> None:
        if self._is_new and self.home.is_loaded:
            self._is_new = False
            if not first_run.has_been_offered() and not any(one["ringing"] for one in self.home.alarms):
                _found("guide.page:open_guide")(self.pages)
        self._list.update_rows()

    def seconds_to_refresh(self) -> float:
        has_timer = any(one["timer"] and one["next"] for one in self.home.alarms)
        return 1 - time.time() % 1 if has_timer else super().seconds_to_refresh()

    def type(self, text: str) -> None:
        """Typing begins a new alarm, so a time and Enter are enough to set one."""
        self._opener("editor.page:EditorPage")()
        self.pages.top.type(text)

    def show_bedside(self, closes_window: bool = False) -> None:
        self._is_new &= not closes_window  # Whoever wants a clock for the night wants no guide.
        if self.pages.top.objectName() != "bedside":
            self._opener("bedside:BedsidePage", closes_window)()

    def _open(self, alarm: Alarm) -> None:
        kind = "alarms.timer:TimerPage" if alarm["timer"] else "alarms.page:AlarmPage"
        self._opener("calendars.page:CalendarPage" if alarm["calendar"] else kind, alarm)()

    def _opener(self, name: str, *arguments: object) -> Action:
        return lambda: self.pages.open(_found(name)(self.pages, *arguments))


def _found(name: str) -> Any:
    module, _, member = name.partition(":")
    return getattr(importlib.import_module(f"{__package__}.{module}"), member)
