"""Days off: a range picked on a calendar, the places whose holidays count, and the pauses that are booked."""

import os
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial

from PySide6.QtCore import QDate
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QWidget

from smartalarm_home.kit import look
from smartalarm_home.kit.binding import Action, act, bind
from smartalarm_home.kit.controls import Button, label, switch
from smartalarm_home.kit.layouts import Grid, column, panel, rebuilt
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import Calendar, TextPage, ask_for_path
from smartalarm_home.models import alarm_words
from smartalarm_home.pages.editor.options import add_source, choose_place
from smartalarmd.messages.language import tr
from smartalarmd.protocol import queries, requests
from smartalarmd.protocol.replies import Day
from smartalarmd.text.calendars import read_source, shown_source

_MOST_DAYS = 30


class DaysOffPage(Page):
    heading = tr("Days off")
    advice = tr('A pause silences every repeating alarm. A day off silences those that have "Skip days off".')

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self._days: list[Day] = []
        self._range: list[date] = []
        self._asked_for: object = None
        self._calendar = Calendar(date.today(), date.today())
        for signal in (self._calendar.clicked, self._calendar.activated):
            signal.connect(lambda _: act(self, self._pick))
        bind(self._calendar, lambda: (self._range, self._days), lambda _: self._colour())
        marking = [
            Button(tr("Pause all alarms"), self._pause, "main"),
            Button(tr("Mark as days off"), self._mark),
        ]
        adding = [
            Button(tr("Add a country or region…"), partial(choose_place, pages)),
            Button(
                tr("Add a calendar file…"),
                lambda: ask_for_path(
                    self,
                    tr("Choose a calendar"),
                    "",
                    tr("Calendars") + " (*.ics)",
                    partial(add_source, pages),
                ),
            ),
            Button(tr("Add a calendar's address…"), self._ask_address),
        ]
        picking = column(self._calendar, label(self._picked, "bold", True), Grid(marking, 2), None)
        sources = rebuilt(lambda: (self._sources, self._pauses), lambda _: column(*self._entries(), gap=6))
        days = rebuilt(
            lambda: [day["date"] for day in self._days],
            lambda _: column(*map(self._day, range(len(self._days[:_MOST_DAYS]))), gap=6),
        )
        self.build(Grid([picking, column(sources, *adding, days, None, gap=6)], 2, 380, gap=20))

    def tick(self) -> None:
        # The settings are replaced each time that they have been read, and so after each change.
        if self._asked_for is not self.settings.values:
            self._asked_for = self.settings.values
            self.home.background.send(queries.Holidays(), lambda found: self._take(found["days"]))

    def _take(self, days: list[Day]) -> None:
        """One line stands for a date.

        A day that the user has marked with no name is shown on the calendar.
        """
        wanted = (day for day in reversed(days) if day["marked"] or day["state"] != "working")
        self._days = sorted(
            {day["date"]: day for day in wanted if day["name"] or day["silent"]}.values(),
            key=lambda day: day["date"],
        )

    @property
    def _sources(self) -> list[str]:
        return list(self.settings.values.get("holidays") or ())

    @property
    def _pauses(self) -> list[tuple[str, str]]:
        booked = {(one["from"], one["until"]) for alarm in self.home.alarms for one in alarm["pauses"]}
        return sorted(
            booked | {("", until) for alarm in self.home.alarms if (until := alarm["paused_until"])}
        )

    def _entries(self) -> Iterator[QWidget]:
        def entry(text: str, button: str, press: Action) -> QWidget:
            return panel(
                (label(text, "bold"), 1), Button(button, press, name=f"{button}: {text}"), is_row=True
            )

        for first, until in self._pauses:
            start = alarm_words.day(first or str(date.today()))
            text = tr("Paused from {first} until {day}", first=start, day=alarm_words.day(until))
            yield entry(
                text,
                tr("Cancel"),
                partial(self.home.ask, requests.Resume(from_=first or str(date.today())), lambda _: None),
            )
        for source in self._sources:
            name = shown_source(source) if "://" in source else os.path.basename(source)
            yield entry(
                name,
                tr("Remove"),
                partial(self.settings.set, "holidays", [one for one in self._sources if one != source]),
            )

    def _day(self, index: int) -> QWidget:
        def is_off() -> bool:
            return any(one["silent"] for one in self._days if one["date"] == day["date"])

        day = self._days[index]
        caption = f"{alarm_words.day(day['date'])}, {day['name'] or tr('a day off')}"
        return switch(
            caption,
            is_off,
            lambda: self._send(day["date"], "working" if is_off() else "off", ""),
            day["reason"].for_window() if day["reason"] else "",
        )

    def _pick(self) -> None:
        day = self._calendar.day
        self._range = sorted([*self._range, day]) if len(self._range) == 1 else [day]

    def _picked(self) -> str:
        if not self._range:
            return tr("Pick the first day, and then the last.")
        return " – ".join(alarm_words.day(str(day)) for day in dict.fromkeys(self._range))

    def _colour(self) -> None:
        def paint(day: date, ink: str, ground: str) -> None:
            form = QTextCharFormat()
            form.setForeground(look.COLORS[ink])
            form.setBackground(look.COLORS[ground])
            self._calendar.setDateTextFormat(QDate(day.year, day.month, day.day), form)

        self._calendar.setDateTextFormat(QDate(), QTextCharFormat())
        for day in (one for one in self._days if one["silent"]):
            paint(date.fromisoformat(day["date"]), "green", "raised")
        for ahead in range((self._range[-1] - self._range[0]).days + 1 if self._range else 0):
            paint(self._range[0] + timedelta(ahead), "background", "accent")

    def _pause(self) -> None:
        first, last = self._range[0] if self._range else None, self._range[-1:]
        if first:
            news = tr("All alarms are paused: {days}.", days=self._picked())
            self.home.ask(
                requests.Pause(from_=str(first), until=str(last[0] + timedelta(1))),
                lambda _: self.home.say(news),
            )
        self.home.say("" if first else self._picked(), is_bad=True)

    def _mark(self) -> None:
        if self._range:
            self._send(
                f"{self._range[0]}..{self._range[-1]}",
                "off",
                tr("Marked as days off: {days}.", days=self._picked()),
            )
        self.home.say("" if self._range else self._picked(), is_bad=True)

    def _send(self, days: str, state: str, news: str) -> None:
        def marked(_: object) -> None:
            self._asked_for = None
            is_unused = state == "off" and not any(alarm["skip_holidays"] for alarm in self.home.alarms)
            warning = tr('No alarm has "Skip days off" yet, so all of them still ring.') * is_unused
            self.home.say(f"{news} {warning}".strip(), is_bad=is_unused)

        self.home.ask(requests.MarkDay(day=days, state=state), marked)

    def _ask_address(self) -> None:
        advice = tr("Copy the iCal or ICS address from the calendar's settings. It is kept secret.")
        self.pages.open(
            TextPage(
                self.pages,
                tr("The calendar's address"),
                "",
                lambda text: add_source(self.pages, read_source(text)),
                advice,
            )
        )
