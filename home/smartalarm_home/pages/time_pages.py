"""The two pages that ask only for a time: a timer, and moving one ring."""

import contextlib
from collections.abc import Iterator
from functools import partial
from zoneinfo import ZoneInfo

from smartalarm_games.window.kit import Box
from smartalarm_home.models import alarm_words
from smartalarm_home.models.typed import Typed, TypedTime
from smartalarm_home.pages import rows
from smartalarm_home.pages.page import Control, Page, Pages
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.messages import words
from smartalarmd.protocol import BadInput, requests
from smartalarmd.protocol.replies import Alarm
from smartalarmd.text.spans import parse_span
from smartalarmd.text.values import LONGEST_NAME

_FIELD = Box(290, 200, 700, 160)
_USUAL_MINUTES = (1, 3, 5, 15, 25, 45)


class TimerPage(Page):
    typed: Typed
    heading, focus = "Timer", "field"
    advice = "Type a length, such as 25 min or 90s. A timer has no game."

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.typed, self._name = Typed("10 min", 40, is_suggested=True), ""

    def controls(self) -> Iterator[Control]:
        yield from rows.dial(self.field(_FIELD, self._start, 96), self._step)
        for column, minutes in enumerate(_USUAL_MINUTES):
            box, label = _FIELD._replace(y=470, height=64).cell(0, column, 1, 6, 12), f"{minutes} min"
            yield Control(
                label, box, label, partial(self.typed.suggest, label), label == self.typed.text, size=24
            )
        yield rows.labelled(
            "name", _FIELD._replace(y=560, height=72), "Name", self._name or "None", self._ask_name
        )
        yield self.confirm("Start", self._start)

    @property
    def _length(self) -> str:
        """On a timer, a bare number means minutes."""
        return self.typed.text + " min" * self.typed.text.strip().isdecimal()

    def _step(self, minutes: int) -> None:
        seconds = 0.0
        with contextlib.suppress(BadInput):
            seconds = parse_span(self._length)
        self.typed.suggest(words.span(max(60, seconds + 60 * minutes)))

    def _ask_name(self) -> None:
        def accept(name: str) -> None:
            self._name = name.strip()

        self.pages.open(TextPage(self.pages, "Name", Typed(self._name, LONGEST_NAME), accept))

    def _start(self) -> None:
        self.home.change(requests.Timer(span=self._length, name=self._name), "Started.", self.close)


class MovePage(Page):
    typed: TypedTime
    heading, focus = "Move the next ring", "field"

    def __init__(self, pages: Pages, alarm: Alarm) -> None:
        super().__init__(pages)
        due = alarm_words.due(alarm)
        if due and alarm["zone"]:  # The daemon reads the new time in the alarm's own zone.
            due = due.astimezone(ZoneInfo(alarm["zone"]))
        self.typed, self._alarm_id = TypedTime(str(due.time()) if due else alarm["time"]), alarm["id"]
        self.advice = f"{alarm_words.rings(alarm)} Only that ring moves."
        if alarm["zone"]:
            self.advice += f" Give the time in {alarm['zone']}."

    def controls(self) -> Iterator[Control]:
        yield from rows.dial(self.field(_FIELD.moved(0, 90), self._move, 96), self.typed.step)
        yield self.confirm("Move", self._move)

    def _move(self) -> None:
        self.home.change(
            requests.Move(alarm=self._alarm_id, when=self.typed.text), "Moved.", self.pages.show_list
        )
