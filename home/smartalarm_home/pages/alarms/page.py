"""Everything that can be done to one alarm."""

from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from typing import Any
from zoneinfo import ZoneInfo

from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.binding import Action, shown_if, styled
from smartalarm_home.kit.controls import Button, label
from smartalarm_home.kit.layouts import Grid, column, panel, rebuilt
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import DatePage
from smartalarm_home.models import alarm_words
from smartalarm_home.pages.alarms.rows import summary
from smartalarm_home.pages.editor.dial import time_dial
from smartalarm_home.pages.editor.draft import AlarmDraft, TypedTime
from smartalarm_home.pages.editor.page import EditorPage, lock_notice
from smartalarmd.messages.language import tr
from smartalarmd.protocol import requests, wire
from smartalarmd.protocol.replies import Alarm


class AlarmPage(Page):
    """Offers only what applies: a one-off cannot be paused, and a locked alarm cannot be skipped."""

    def __init__(self, pages: Pages, alarm: Alarm) -> None:
        super().__init__(pages)
        self.alarm, self.heading = alarm, lambda: alarm_words.name(self.alarm)
        self.build(*self.parts())

    def tick(self) -> None:
        if alarm := self.home.find(self.alarm["id"]):
            self.alarm = alarm
        else:
            self.leave()

    def parts(self) -> list[QWidget]:
        return [self.about(), self.buttons(3)]

    def about(self) -> QWidget:
        rings = label(lambda: alarm_words.rings(self.alarm) * (not self.alarm["rings_again"]), "muted")
        notice = shown_if(lock_notice(), lambda: self.alarm["locked"])
        return column(notice, panel(*summary(self.home, lambda: self.alarm), is_row=True), rings)

    def buttons(self, columns: int) -> QWidget:
        def build(_: object) -> Grid:
            buttons = list(self.actions_now())
            for button in buttons:
                styled(button, f"{button.property('look')} roomy")
            return Grid(buttons, columns, 200)

        return rebuilt(lambda: (self.alarm, alarm_words.can_win_early(self.alarm)), build)

    def change(self, request: wire.Request[Any], news: str) -> Action:
        return partial(self.home.change, request, news, self.pages.show_list)

    def actions_now(self) -> Iterator[Button]:
        alarm, number, home = self.alarm, self.alarm["id"], self.home
        early = partial(
            Button,
            tr("I am up"),
            partial(home.live.play, number),
            help=tr("Win its game now, and it stays silent."),
        )
        if play := alarm_words.play_label(alarm):
            yield Button(play, home.live.play, "main")
        if alarm["ringing"]:
            return
        if alarm["locked"]:
            yield early("main")
        yield from self.editing()
        if alarm["next"] and not alarm["locked"]:
            yield Button(tr("Skip the next ring"), self.change(requests.Skip(alarm=number), tr("Skipped.")))
        if alarm["next"]:
            yield Button(tr("Move it once…"), lambda: self.pages.open(MovePage(self.pages, alarm)))
        if (code := alarm["skipping"] and alarm["skipping"]["code"]) in ("skipped", "won_early"):
            text = tr("Take back the skip") if code == "skipped" else tr("Bring back the won ring")
            yield Button(text, self.change(requests.Unskip(alarm=number), tr("It is back.")))
        if alarm["paused_until"]:
            yield Button(tr("Resume"), self.change(requests.Resume(alarm=number), tr("Resumed.")))
        if not alarm["locked"]:
            if alarm["days"] != "once" and alarm["enabled"] and not alarm["paused_until"]:
                yield Button(tr("Pause…"), self._pause)
            if alarm_words.can_win_early(alarm):
                yield early()
            text = tr("Turn off") if alarm_words.is_on(alarm) else tr("Turn on")
            yield Button(text, partial(home.switch, alarm, self.pages.show_list))
        yield Button(tr("Test it now"), partial(home.live.test, alarm["name"], alarm))
        yield from self.copying_and_removing()

    def editing(self) -> Iterator[Button]:
        def edit() -> None:
            self.pages.open(EditorPage(self.pages, AlarmDraft.of(self.alarm)))

        yield (
            Button(tr("Make it stricter…"), edit)
            if self.alarm["locked"]
            else Button(tr("Edit…"), edit, "main")
        )

    def copying_and_removing(self) -> Iterator[Button]:
        yield Button(
            tr("Duplicate"), self.change(requests.Duplicate(alarm=self.alarm["id"]), tr("This is the copy."))
        )
        if not self.alarm["locked"]:
            yield Button(tr("Delete"), partial(self.home.delete, self.alarm, self.pages.show_list), "red")

    def _pause(self) -> None:
        def accept(day: date) -> None:
            self.change(requests.Pause(alarm=self.alarm["id"], until=str(day)), tr("Paused."))()

        today = date.today()
        self.pages.open(
            DatePage(self.pages, tr("Ring again on"), today + timedelta(7), today + timedelta(1), accept)
        )


class MovePage(Page):
    heading = tr("Move the next ring")

    def __init__(self, pages: Pages, alarm: Alarm) -> None:
        super().__init__(pages)
        due = alarm_words.due(alarm)
        self.advice = f"{alarm_words.rings(alarm)} {tr('Only that ring moves.')}"
        if due and alarm["zone"]:  # The daemon reads the new time in the alarm's own zone.
            due = due.astimezone(ZoneInfo(alarm["zone"]))
            self.advice += " " + tr("Give the time in {zone}.", zone=alarm["zone"])
        typed = TypedTime(str(due.time()) if due else alarm["time"])

        def move() -> None:
            self.home.change(requests.Move(alarm=alarm["id"], when=typed.text), tr("Moved."), pages.show_list)

        self.build(time_dial(self, tr("Time"), typed), confirm=(tr("Move"), move))
