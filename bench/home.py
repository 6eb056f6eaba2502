"""How soon the home window is drawn, and how often the tray wakes."""

import contextlib
import statistics
import sys
import time

from bench import probes
from tests.e2e.test_tray import Panel
from tests.harness import wait_for
from tests.harness.home import has_seen_the_guide, set_alarms
from tests.harness.screen import Screen
from tests.harness.user import User

RUNS = 11
IDLE_SECONDS = 120
EMPTY = """
from PySide6.QtWidgets import QApplication, QWidget
application, window = QApplication([]), QWidget()
window.resize(1000, 660)
window.show()
application.exec()
"""
# Both programs get this. It ends them once a window with what there is to show has been painted.
UNTIL_PAINTED = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watcher(QObject):
    def eventFilter(self, window, event):
        if event.type() in (QEvent.Paint, QEvent.UpdateRequest) and "Starting" not in window.windowTitle():
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

def watched(application, run=QApplication.exec, watcher=Watcher()):
    for window in application.topLevelWidgets():
        window.installEventFilter(watcher)
    run()

QApplication.exec = watched
"""
HOME = "import sys; sys.argv[1:] = ['home']; from smartalarm_cli.__main__ import main; main()"


def main():
    with contextlib.closing(User()) as user:
        Screen(user)
        set_alarms(user)
        has_seen_the_guide(user)
        times = {EMPTY: [], HOME: []}
        for _ in range(RUNS):
            for program, taken in times.items():
                began = time.perf_counter()
                user.run(sys.executable, "-c", UNTIL_PAINTED + program)
                taken.append(1000 * (time.perf_counter() - began))
                time.sleep(1.5)  # The daemon's checks, which the window has asked for, end meanwhile.
        empty, home = map(statistics.median, times.values())
        print(
            f"The list is drawn after {home:.0f} ms, and an empty Qt window after {empty:.0f} ms: "
            f"{home / empty:.2f} times."
        )

        panel, tray = Panel(user), user.start("alarm", "tray")
        wait_for(lambda: "ring" in panel.tooltip(), "the checks")
        time.sleep(10)
        before = probes.wake_ups(tray.pid)
        time.sleep(IDLE_SECONDS)
        rate = (probes.wake_ups(tray.pid) - before) * 60 / IDLE_SECONDS
        print(f"The idle tray wakes {rate:.1f} times a minute, in {probes.resident_mib(tray.pid):.0f} MiB.")
