"""Choosing the days on which an alarm rings."""

from datetime import date
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.binding import shown_if
from smartalarm_home.kit.controls import Button, label, stepper, value_tile
from smartalarm_home.kit.layouts import Grid, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import DatePage, TextPage
from smartalarm_home.models import alarm_words
from smartalarm_home.models.repeat import KINDS, NUMBERS, RepeatDraft
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.text import values
from smartalarmd.text.repeat import parse_repeat


def weekdays(repeat: RepeatDraft) -> QWidget:
    def button(day: int) -> Button:
        return Button(
            words.weekday(day), partial(repeat.toggle, day), "narrow", is_on=partial(repeat.rings_on, day)
        )

    first = QLocale().firstDayOfWeek().value - 1
    return row(*((button((first + day) % 7), 1) for day in range(7)), gap=3)


class RepeatPage(Page):
    heading = tr("Repeat")

    def __init__(self, pages: Pages, repeat: RepeatDraft) -> None:
        super().__init__(pages)
        self._repeat = repeat

        def kind(name: str) -> Button:
            return Button(KINDS[name], partial(repeat.choose, name), is_on=lambda: repeat.kind == name)

        def day() -> str:
            return alarm_words.day(str(repeat.first_day)) if repeat.first_day else tr("As soon as possible")

        self.build(
            Grid(map(kind, KINDS), 3),
            shown_if(weekdays(repeat), lambda: repeat.kind == "weekly"),
            *map(self._number, NUMBERS),
            shown_if(value_tile(tr("Date"), day, self._pick_day), lambda: repeat.kind == "once"),
            shown_if(value_tile(tr("First day"), day, self._pick_day), lambda: repeat.kind != "once"),
            shown_if(Button(tr("Clear the date"), partial(repeat.set_day, None)), lambda: repeat.day),
            Button(tr("Type a pattern…"), self._type_pattern),
            label(lambda: repeat.summary, "large yellow", True),
            confirm=(tr("Done"), self.leave),
        )

    def _number(self, name: str) -> QWidget:
        repeat, (kind, caption, low, high) = self._repeat, NUMBERS[name]

        def accept(typed: str) -> None:
            repeat.numbers[name] = values.whole(low, high)(typed)

        def ask() -> None:
            self.pages.open(TextPage(self.pages, caption, str(repeat.numbers[name]), accept))

        control = stepper(caption, lambda: str(repeat.numbers[name]), partial(repeat.step, name), ask)
        return shown_if(control, lambda: repeat.kind == kind)

    def _pick_day(self) -> None:
        repeat, today = self._repeat, date.today()
        earliest = today if repeat.kind == "once" else None
        self.pages.open(
            DatePage(self.pages, tr("Choose a day"), repeat.day or today, earliest, repeat.set_day)
        )

    def _type_pattern(self) -> None:
        def accept(typed: str) -> None:
            parse_repeat(typed)  # This refuses it with the reason.
            self._repeat.read(typed)

        advice = tr("Type a pattern, such as mon-fri, every 3 months or 2on2off3on2off.")
        self.pages.open(TextPage(self.pages, tr("Repeat"), self._repeat.text, accept, advice))
