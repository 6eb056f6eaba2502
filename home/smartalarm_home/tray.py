"""The icon in the desktop's tray, which shows at a glance that an alarm is set."""

import socket
import time
from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QFont, QIcon, QPainter, QPixmap, QPixmapCache
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from smartalarm_home.kit import look
from smartalarm_home.kit.controls import draw_sign
from smartalarm_home.kit.waker import Waker
from smartalarm_home.models import alarm_words
from smartalarm_home.models.shared import Models
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.platform import commands
from smartalarmd.protocol import Refused, requests
from smartalarmd.protocol.findings import Severity
from smartalarmd.protocol.replies import Alarm

_COMING = 5
_TIMER_MINUTES = (1, 3, 5, 10, 15, 25, 45)
_PANEL_SECONDS = 60


class Tray(QSystemTrayIcon):
    """It shows no countdown, so it has nothing to do until the daemon tells of a change."""

    def __init__(self, ear: socket.socket, is_patient: bool) -> None:
        deadline = time.monotonic() + _PANEL_SECONDS * is_patient
        while not QSystemTrayIcon.isSystemTrayAvailable():
            if time.monotonic() >= deadline:
                raise Refused("home.no_tray")
            time.sleep(1)
            QApplication.processEvents()
        super().__init__()
        look.load_fonts()
        QPixmapCache.setCacheLimit(0)  # It would wake the process to tidy itself.
        self._waker, self._menu, self._timer = Waker(self._refresh), QMenu(), QTimer(self, singleShot=True)
        self._waker.listen(ear, lambda wish: QApplication.quit() if wish == "quit" else None)
        self.models = Models()
        self.models.wake = self._waker.wake
        self._shown: object = None
        self._timer.timeout.connect(self._refresh)
        self.setContextMenu(self._menu)
        self.activated.connect(self._take_click)
        self._refresh()
        self.show()

    def _take_click(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if reason == QSystemTrayIcon.ActivationReason.Trigger:
            _open_window()

    def _refresh(self) -> None:
        home, health = self.models.home, self.models.health
        self.models.deliver()
        health.update()
        if home.news:
            self.showMessage("Smart Alarm", home.news.replace("<", "‹"), self.icon())
            home.say("")
        first = home.next_to_ring if home.is_connected else None
        level, answer = health.answer
        warning = f"{answer}. {health.worst.text}" if health.worst and level in ("risk", "silent") else ""
        coming = [one for one in home.alarms if one["ringing"] or one["next"]][:_COMING] if first else []
        shown = coming, warning, first and alarm_words.can_win_early(first)
        if shown != self._shown:
            self._shown = shown
            self.setIcon(_icon(first, level if warning else None))
            self.setToolTip(
                "\n".join(filter(None, (_line(first) if first else tr("No alarm is set"), warning)))
            )
            self._fill_menu(coming, warning)
        self._timer.start(1000 * round(health.fresh_seconds + 1))

    def _fill_menu(self, coming: list[Alarm], warning: str) -> None:
        def add(menu: QMenu, text: str, action: Callable[[], object]) -> None:
            menu.addAction(text.replace("&", "&&")).triggered.connect(lambda: action())

        menu, home = self._menu, self.models.home
        for old in menu.findChildren(QMenu):
            old.deleteLater()
        menu.clear()
        for text in filter(None, [warning, *(map(_line, coming) if coming else [tr("No alarm is set")])]):
            add(menu, text, _open_window)
        menu.addSeparator()
        if coming and (play := alarm_words.play_label(coming[0])):
            add(menu, play, home.live.play)
        if alarm := next((one for one in coming if not (one["timer"] or one["ringing"])), None):
            if not alarm["locked"]:
                skip = partial(home.change, requests.Skip(alarm=alarm["id"]), tr("Skipped."))
                add(menu, tr("Skip {ring}", ring=_line(alarm)), skip)
            if alarm_words.can_win_early(alarm):
                add(menu, tr("I am up"), partial(home.live.play, alarm["id"]))
        timers = menu.addMenu(tr("Timer"))
        for minutes in _TIMER_MINUTES:
            add(
                timers,
                words.span(60 * minutes),
                partial(home.change, requests.Timer(span=f"{minutes}m"), tr("Started.")),
            )
        menu.addSeparator()
        add(menu, tr("Open Smart Alarm"), _open_window)
        add(menu, tr("Hide this icon"), QApplication.quit)


def _open_window() -> None:
    commands.start(commands.HOME_COMMAND)


def _line(alarm: Alarm) -> str:
    due, name = alarm_words.due(alarm), alarm_words.name(alarm)
    if not due or (alarm["ringing"] and not alarm["rings_again"]):
        return f"{name}: {alarm_words.state(alarm)}"
    return f"{words.day(due.date(), date.today())}, {alarm_words.minute(due)}  {name}"


def _icon(alarm: Alarm | None, warning: Severity | None) -> QIcon:
    """The hour stands over the minutes, since a tray is too small for both in a line."""
    due = alarm_words.due(alarm) if alarm and (alarm["rings_again"] or not alarm["ringing"]) else None
    picture = QIcon(look.ICON).pixmap(64, 64, QIcon.Mode.Normal if alarm else QIcon.Mode.Disabled)
    picture = QPixmap(64, 64) if due else picture
    if due:
        picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = QFont("Inter", weight=QFont.Weight.Bold)
        font.setPixelSize(33)
        painter.setFont(font)
        if due:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(look.COLORS["accent"])
            painter.drawRoundedRect(QRectF(0, 0, 64, 64), 12, 12)
            painter.setPen(look.COLORS["background"])
            hour, _, rest = alarm_words.minute(due).partition(":")
            for top, digits in ((1, hour), (30, rest[:2])):
                painter.drawText(
                    QRectF(0, top, 48 if warning else 64, 33), Qt.AlignmentFlag.AlignCenter, digits
                )
        if warning:
            draw_sign(painter, QRectF(38, 19, 26, 26), warning)
    return QIcon(picture)
