"""A dim clock for the night."""

import subprocess

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QMouseEvent, QShowEvent

from smartalarm_home.kit.binding import act, shown_if
from smartalarm_home.kit.controls import Button, clock, label
from smartalarm_home.kit.layouts import fill, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.models import alarm_words
from smartalarmd import platform
from smartalarmd.messages.language import tr


class BedsidePage(Page):
    heading = tr("Bedside clock")

    def __init__(self, pages: Pages, closes_window: bool) -> None:
        super().__init__(pages)
        self.setObjectName("bedside")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.setCursor(Qt.CursorShape.BlankCursor)
        self._window, self._state_before = pages.window(), pages.window().windowState()
        self._screen_on: subprocess.Popen[bytes] | None = None
        self.keys = {Qt.Key.Key_H: self.leave} | (
            {Qt.Key.Key_Escape: self._window.close} if closes_window else {}
        )
        self.first = Button(tr("Alarms"), self.leave, "quiet")
        play = shown_if(Button(self._play_label, self.home.live.play, "tall"), self._play_label)
        lines = label(self._next_ring, "heading", True), label(self._warning, "large", True)
        fill(
            self,
            [None, clock("vast", "giant"), *lines, row(None, play, None), None, row(None, self.first, None)],
            False,
            16,
            (24, 24),
        )
        self._window.setWindowState(self._state_before | Qt.WindowState.WindowFullScreen)

    def _play_label(self) -> str:
        return alarm_words.play_label(alarm) if (alarm := self.home.next_to_ring) else ""

    def _next_ring(self) -> str:
        if self.home.is_loaded and not self.home.is_connected:
            return tr("Smart Alarm is not running: nothing will ring")
        return alarm_words.next_ring(self.home.next_to_ring) * self.home.is_loaded

    def _warning(self) -> str:
        (level, answer), worst = self.health.answer, self.health.worst
        is_grave = self.home.is_connected and level in ("risk", "silent")
        return f"{answer}. {worst.text}" if worst and is_grave else ""

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        act(self, self.leave)

    def showEvent(self, event: QShowEvent) -> None:
        command = platform.session().screen_on_command()
        self._screen_on = self._screen_on or subprocess.Popen(command, stdin=subprocess.PIPE)

    def hideEvent(self, event: QHideEvent) -> None:
        if self._screen_on and self._screen_on.stdin:
            self._screen_on.stdin.close()
            self._screen_on = None
        if self not in self.pages.stack:
            self._window.setWindowState(self._state_before)
