"""Starting a timer, and its countdown."""

import contextlib
import time
from functools import partial

from smartalarm_home.kit.binding import shown_if
from smartalarm_home.kit.controls import Button, Field, label
from smartalarm_home.kit.layouts import Grid
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.models import alarm_words
from smartalarm_home.pages.alarms.rows import pause_or_resume
from smartalarm_home.pages.editor.dial import time_dial
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.protocol import BadInput, requests
from smartalarmd.protocol.replies import Alarm
from smartalarmd.text.spans import parse_span

_USUAL_MINUTES = (1, 3, 5, 15, 25, 45)


class _TypedLength:
    text = "10 min"

    @property
    def span(self) -> str:
        """On a timer, a bare number means minutes."""
        return self.text + " min" * self.text.strip().isdecimal()

    def step(self, minutes: int) -> None:
        seconds = 0.0
        with contextlib.suppress(BadInput):
            seconds = parse_span(self.span)
        self.text = words.span(max(60, seconds + 60 * minutes))


class NewTimerPage(Page):
    heading = tr("Timer")
    advice = tr("Type a length, such as 25 min or 90s. A timer has no game.")

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        typed, name = _TypedLength(), Field(tr("Name"))

        def usual(text: str) -> Button:
            return Button(
                text, partial(setattr, typed, "text", text), "narrow", is_on=lambda: typed.text == text
            )

        def started(timer: Alarm) -> None:
            self.home.show(timer)
            self.leave()
            pages.open(TimerPage(pages, timer))

        def start() -> None:
            self.home.ask(requests.Timer(span=typed.span, name=name.text().strip()), started)

        lengths = Grid([usual(words.span(60 * minutes)) for minutes in _USUAL_MINUTES], len(_USUAL_MINUTES))
        self.build(time_dial(self, tr("Length"), typed), lengths, name, confirm=(tr("Start"), start))


class TimerPage(Page):
    def __init__(self, pages: Pages, timer: Alarm) -> None:
        super().__init__(pages)
        self._timer, home = timer, self.home
        self.heading = tr("Timer: {name}", name=timer["name"]) if timer["name"] else tr("The timer")
        buttons = [
            Button(
                lambda: tr("Resume") if self._timer["time_left"] else tr("Pause"),
                lambda: pause_or_resume(home, self._timer),
                "tall main",
            ),
            Button(
                "+" + words.span(60), partial(home.change, requests.Extend(alarm=timer["id"]), ""), "tall"
            ),
            Button(tr("Delete"), partial(home.delete, timer, self.leave), "tall red"),
        ]
        digits = label(
            lambda: alarm_words.digits(self._timer),
            lambda: "giant" + " muted" * bool(self._timer["time_left"]),
            True,
            False,
        )
        self.build(
            None,
            digits,
            label(lambda: alarm_words.rings(self._timer), "muted", True),
            None,
            shown_if(Grid(buttons, 3), lambda: not self._timer["ringing"]),
            shown_if(Button(tr("Stop it"), home.live.play, "tall main"), lambda: self._timer["ringing"]),
            scrolls=False,
        )

    def tick(self) -> None:
        if timer := self.home.find(self._timer["id"]):
            self._timer = timer
        else:
            self.leave()

    def seconds_to_refresh(self) -> float:
        return 1 - time.time() % 1 if self._timer["next"] else super().seconds_to_refresh()
