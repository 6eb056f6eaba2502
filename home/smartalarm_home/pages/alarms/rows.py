"""The list of alarms."""

from collections.abc import Callable

from PySide6.QtWidgets import QBoxLayout, QWidget

from smartalarm_home.kit.binding import shown_if
from smartalarm_home.kit.controls import Button, Tile, label, switch
from smartalarm_home.kit.layouts import Part, Scroll, column, discard, fill, panel
from smartalarm_home.models import alarm_words, calendar_words
from smartalarm_home.models.home import HomeModel
from smartalarmd.messages.language import tr
from smartalarmd.protocol import requests
from smartalarmd.protocol.replies import Alarm

# Rows are made as they are scrolled to, since a thousand at once would take seconds.
_AT_A_TIME = 12


def summary(home: HomeModel, alarm: Callable[[], Alarm]) -> list[Part]:
    """An alarm's time, beside its name and what there is to know about it."""

    def time() -> str:
        return alarm_words.digits(alarm()) if alarm()["timer"] else alarm_words.clock(alarm())

    def about() -> str:
        calendar = home.calendars.get(alarm()["id"])
        return calendar_words.about(calendar) if calendar else alarm_words.about(alarm())

    def ink() -> str:
        return "" if alarm_words.is_on(alarm()) else "muted"

    clock = label(time, lambda: f"heading {ink()}", wraps=False)
    state = label(lambda: alarm_words.state(alarm()), "small muted", wraps=False)
    name = label(lambda: alarm_words.name(alarm()), lambda: f"bold {ink()}")
    lines = name, label(about, "small muted"), label(lambda: _notes(home, alarm()), "small yellow")
    return [(column(None, clock, state, None, gap=0), 1), (column(None, *lines, None, gap=0), 2)]


def pause_or_resume(home: HomeModel, timer: Alarm) -> None:
    home.change((requests.Resume if timer["time_left"] else requests.Pause)(alarm=timer["id"]), "")


def _notes(home: HomeModel, alarm: Alarm) -> str:
    calendar = home.calendars.get(alarm["id"])
    own = alarm_words.notes(alarm, alarm["sound"] in home.missing_sounds)
    return alarm_words.joined(calendar_words.notes(calendar) if calendar else "", own)


class _Row(QWidget):
    def __init__(self, home: HomeModel, alarm: Alarm, open: Callable[[Alarm], None]) -> None:
        super().__init__()
        self.alarm, self._home = alarm, home

        def who() -> str:
            when = "" if self.alarm["timer"] else alarm_words.clock(self.alarm)
            return f"{when} {alarm_words.name(self.alarm)}".strip()

        def spoken() -> str:
            return f"{who()}. {alarm_words.rings(self.alarm)} {_notes(home, self.alarm)}".strip()

        self.tile = Tile(summary(home, lambda: self.alarm), lambda: open(self.alarm), spoken)
        toggle = switch(
            "",
            lambda: alarm_words.is_on(self.alarm),
            lambda: home.switch(self.alarm),
            name=lambda: tr("{alarm} is on", alarm=who()),
        )
        action = Button(self._action, self._act, lambda: "main" if self.alarm["ringing"] else "")
        action.setSizePolicy(toggle.sizePolicy())
        fill(
            self,
            [(self.tile, 1), shown_if(toggle, lambda: not self._action()), shown_if(action, self._action)],
            True,
            6,
        )

    def _action(self) -> str:
        """A live ring and a timer have a button in place of the switch."""
        if self.alarm["timer"] and not self.alarm["ringing"]:
            return tr("Resume") if self.alarm["time_left"] else tr("Pause") * bool(self.alarm["next"])
        return alarm_words.play_label(self.alarm)

    def _act(self) -> None:
        self._home.live.play() if self.alarm["ringing"] else pause_or_resume(self._home, self.alarm)


class AlarmList(Scroll):
    def __init__(self, home: HomeModel, open: Callable[[Alarm], None]) -> None:
        self._home, self._open, self._count = home, open, _AT_A_TIME
        self._rows: dict[int, _Row] = {}
        self._box = column(gap=8)
        hint = label(tr("Press New alarm, or just type a time."), "muted", True)
        empty = panel(None, label(tr("No alarms yet"), "heading muted", True), hint, None)
        super().__init__(
            column(self._box, (shown_if(empty, lambda: home.is_loaded and not home.alarms), 100), None, gap=0)
        )
        self.verticalScrollBar().valueChanged.connect(self._extend)
        self.verticalScrollBar().rangeChanged.connect(self._extend)

    def update_rows(self) -> None:
        home, layout = self._home, self._box.layout()
        assert isinstance(layout, QBoxLayout)
        shown = {alarm["id"]: alarm for alarm in home.alarms[: self._count]}
        for number in self._rows.keys() - shown.keys():
            discard(self._rows.pop(number))
        for index, (number, alarm) in enumerate(shown.items()):
            if number not in self._rows:
                self._rows[number] = _Row(home, alarm, self._open)
            (line := self._rows[number]).alarm = alarm
            if layout.indexOf(line) != index:
                layout.removeWidget(line)
                layout.insertWidget(index, line)
                line.show()
        # A change can move an alarm in the list, so the view and the focus follow it.
        changed, home.last_changed = self._rows.get(home.last_changed or 0), None
        if changed and not changed.isAncestorOf(self.window().focusWidget()):
            changed.tile.setFocus()

    def _extend(self) -> None:
        bar = self.verticalScrollBar()
        if (
            self._count == len(self._rows) < len(self._home.alarms)
            and bar.maximum() - bar.value() < bar.pageStep() / 2
        ):
            self._count += _AT_A_TIME
            self._home.background.wake()
