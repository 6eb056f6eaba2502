"""A followed calendar: its coming rings, and what can be done to it."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.controls import Button, label
from smartalarm_home.kit.layouts import Grid, column, panel, rebuilt, row
from smartalarm_home.models import calendar_words
from smartalarm_home.pages.alarms.page import AlarmPage
from smartalarm_home.pages.calendars.rota import RotaPage, ring_line
from smartalarmd import client
from smartalarmd.messages.language import tr
from smartalarmd.protocol import requests
from smartalarmd.protocol.replies import Calendar, Occurrence

_SHOWN = 7


class CalendarPage(AlarmPage):
    """A calendar is an alarm whose times come from its source, so it has most of an alarm's actions."""

    @property
    def _calendar(self) -> Calendar | None:
        return self.home.calendars.get(self.alarm["id"])

    def parts(self) -> list[QWidget]:
        buttons = rebuilt(
            lambda: self._calendar and self._calendar["has_lost_shifts"], lambda _: self.buttons(2)
        )
        return [
            self.about(),
            Grid([column(buttons, None), rebuilt(lambda: self._calendar, _contents)], 2, 420, 20),
        ]

    def editing(self) -> Iterator[Button]:
        yield Button(
            tr("Shifts and rules…"), lambda: self.pages.open(RotaPage(self.pages, self._calendar)), "main"
        )
        yield Button(tr("Read it now"), self._read)
        if self._calendar and self._calendar["has_lost_shifts"]:
            yield Button(tr("They are really gone"), partial(self._read, accept=True))

    def copying_and_removing(self) -> Iterator[Button]:
        def removed(calendar: Calendar) -> None:
            self.pages.show_list()
            self.home.say(tr("Removed: {name}.", name=calendar["name"]))

        if not self.alarm["locked"]:
            yield Button(
                tr("Remove"),
                partial(self.home.ask, requests.RemoveCalendar(calendar=self.alarm["id"]), removed),
                "red",
            )

    def _read(self, accept: bool = False) -> None:
        def refreshed(found: list[Calendar]) -> None:
            for calendar in found:
                self.home.calendars[calendar["id"]] = calendar
                self.home.say(
                    calendar["problem"] or tr("It is up to date."), is_bad=bool(calendar["problem"])
                )

        self.home.say(tr("Reading the calendar…"))
        self.home.work(
            partial(client.ask, requests.RefreshCalendars(calendar=self.alarm["id"], accept=accept)),
            refreshed,
        )


def _line(ring: Occurrence) -> QWidget:
    return ring_line(datetime.fromisoformat(ring["at"]), ring["name"], is_silent="skipped" in ring)


def _contents(calendar: Calendar | None) -> QWidget:
    if not calendar:
        return QWidget()
    rings = calendar["rings"][:_SHOWN] if calendar["enabled"] else []
    left = [label(f"{one['name']}: {one['reason'].for_window()}", "small yellow") for one in calendar["left"]]
    return panel(
        row(
            label(tr("Coming rings"), "bold", wraps=False),
            None,
            label(calendar_words.source(calendar), "small muted"),
        ),
        *(map(_line, rings) if rings else [label(calendar_words.why_no_rings(calendar), "muted")]),
        label(calendar_words.explain(calendar), "small muted"),
        label(tr("What is left out") * bool(left), "bold"),
        *left,
        None,
    )
