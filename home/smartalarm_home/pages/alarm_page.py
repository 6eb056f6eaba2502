"""Everything that can be done to one alarm."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from functools import partial
from typing import Any

from smartalarm_games.game import GameInfo
from smartalarm_games.window.kit import Canvas, theme
from smartalarm_home.models import alarm_words
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.pages import alarm_row
from smartalarm_home.pages.date_page import DatePage
from smartalarm_home.pages.editor import EditorPage
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.time_pages import MovePage
from smartalarmd.protocol import requests, wire
from smartalarmd.protocol.replies import Alarm

_ACTIONS = BODY._replace(y=272, height=388)


class AlarmPage(Page):
    """Offers only what applies: a one-off cannot be paused, and an alarm that is off has no ring to skip."""

    def __init__(self, pages: Pages, alarm: Alarm, games: Sequence[GameInfo]) -> None:
        super().__init__(pages)
        self._alarm, self._games, self.heading = alarm, games, alarm_words.name(alarm)

    def tick(self) -> None:
        if alarm := next((one for one in self.home.alarms if one["id"] == self._alarm["id"]), None):
            self._alarm = alarm
        else:
            self.close()

    def controls(self) -> Iterator[Control]:
        for index, (name, label, press) in enumerate(self._actions()):
            box, ink = (
                _ACTIONS.cell(*divmod(index, 3), 4, 3, 16),
                theme.RED if name == "delete" else theme.TEXT,
            )
            yield Control(
                name, box, label, press, name == "edit", 28, ink, help=alarm_words.rings(self._alarm)
            )

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        alarm_row.draw(self._alarm, None, canvas, BODY._replace(height=128))

    def _actions(self) -> Iterator[tuple[str, str, Callable[[], object]]]:
        alarm, number, pages = self._alarm, self._alarm["id"], self.pages

        def change(request: wire.Request[Any], news: str) -> Callable[[], None]:
            return partial(self.home.change, request, news, pages.show_list)

        repeats = alarm["days"] != "once"
        yield "edit", "Edit…", lambda: pages.open(EditorPage(pages, AlarmDraft.of(alarm), self._games))
        if alarm["next"] and not alarm["timer"]:
            yield "skip", "Skip the next ring", change(requests.Skip(alarm=number), "Skipped.")
            yield "move", "Move it once…", lambda: pages.open(MovePage(pages, alarm))
        if alarm["skipping"] and alarm["skipping"]["code"] == "skipped":
            yield (
                "unskip",
                "Take back the skip",
                change(requests.Unskip(alarm=number), "The skip is taken back."),
            )
        elif alarm["skipping"] and alarm["skipping"]["code"] == "won_early":
            yield "unskip", "Bring back the won ring", change(requests.Unskip(alarm=number), "It is back.")
        if alarm["paused_until"]:
            yield "resume", "Resume", change(requests.Resume(alarm=number), "Resumed.")
        elif repeats and alarm["enabled"]:
            yield "pause", "Pause…", self._pause
        yield (
            "switch",
            "Turn off" if alarm["enabled"] else "Turn on",
            change(requests.Toggle(alarm=number), ""),
        )
        yield "duplicate", "Duplicate", change(requests.Duplicate(alarm=number), "This is the copy.")
        yield "test", "Test it now", partial(self.home.sound_trial.test, alarm["name"], alarm)
        yield "delete", "Delete", partial(self.home.delete, alarm, pages.show_list)

    def _pause(self) -> None:
        def accept(day: date) -> None:
            self.home.change(
                requests.Pause(alarm=self._alarm["id"], until=str(day)), "Paused.", self.pages.show_list
            )

        today = date.today()
        page = DatePage(self.pages, "Pause until", today + timedelta(7), today + timedelta(1), accept)
        page.advice = "Choose the day from which it may ring again."
        self.pages.open(page)
