"""The first page: the clock, and the alarms in the order of ringing."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial

from smartalarm_games.game import GameInfo
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Arcade, Bedside, Destination, History, Settings
from smartalarm_home.models import alarm_words
from smartalarm_home.models.calendar_draft import CalendarDraft
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.pages import alarm_row
from smartalarm_home.pages.alarm_page import AlarmPage
from smartalarm_home.pages.calendar_page import CalendarPage
from smartalarm_home.pages.card_pages import CardsPage
from smartalarm_home.pages.editor import EditorPage
from smartalarm_home.pages.follow_page import FollowPage
from smartalarm_home.pages.page import Control, Page, Pages
from smartalarm_home.pages.time_pages import TimerPage
from smartalarmd.messages import words
from smartalarmd.protocol import requests
from smartalarmd.protocol.replies import Alarm

_SHOWN = 5
_SIDE = Box(48, 124, 340, 536)
_AREA = Box(420, 124, 812, 536)
_PLACES: dict[str, tuple[str, Destination]] = {
    "f2": ("Arcade", Arcade()),
    "f3": ("Bedside", Bedside()),
    "f4": ("History", History()),
    "f5": ("Settings", Settings()),
}


class ListPage(Page):
    def __init__(self, pages: Pages, games: Sequence[GameInfo], new_draft: Callable[[], AlarmDraft]) -> None:
        super().__init__(pages)
        self._games, self._new_draft = games, new_draft
        self._first = 0  # This is the index of the first alarm that is on the screen.

    def tick(self) -> None:
        ids = [alarm["id"] for alarm in self.home.alarms]
        if (changed := self.home.last_changed) in ids:
            # A change can move an alarm in the list, so the view and the focus follow it.
            index, self.home.last_changed = ids.index(changed), None
            self._first = max(min(self._first, index), index - _SHOWN + 1)
            self.focus = self.focus if self.focus == f"switch {changed}" else f"alarm {changed}"
        self._scroll(0)

    def controls(self) -> Iterator[Control]:
        yield Control("new", _SIDE._replace(y=412, height=88), "New alarm", self._new, is_lit=True, size=32)
        timer = TimerPage(self.pages)
        half = partial(_SIDE._replace(y=512, height=68).cell, 0, rows=1, columns=2, gap=12)
        yield Control("timer", half(0), "Timer", lambda: self.pages.open(timer), size=28)
        yield Control("cards", half(1), "Cards", lambda: self.pages.open(CardsPage(self.pages)), size=28)
        yield Control("follow", _SIDE._replace(y=592, height=68), "Follow a calendar", self._follow, size=28)
        for position, alarm in enumerate(self.home.alarms[self._first : self._first + _SHOWN]):
            row, number = _AREA.cell(position, 0, _SHOWN, 1, 12), alarm["id"]
            box, paint = (
                row._replace(width=row.width - 120),
                partial(alarm_row.draw, alarm, self.home.calendars.get(number)),
            )
            yield Control(f"alarm {number}", box, "", partial(self._open, alarm), paint=paint)
            box, paint = (
                row._replace(x=row.right - 112, width=112),
                partial(alarm_row.draw_switch, alarm["enabled"]),
            )
            toggle = partial(self.home.change, requests.Toggle(alarm=number), "")
            yield Control(f"switch {number}", box, "", toggle, paint=paint)

    def hints(self) -> list[widgets.Hint]:
        earlier = [("PgUp", "Earlier", "pageup")] if self._first else []
        later = len(self.home.alarms) - self._first - _SHOWN
        more = [("PgDn", f"{later} more", "pagedown")] if later > 0 else []
        places = [(key.upper(), label, key) for key, (label, _) in _PLACES.items()]
        return [("F1", "Undo", "f1"), *places, *earlier, *more, widgets.CLOSE_HINT]

    def type(self, text: str) -> None:
        """Typing begins a new alarm, so a time and Enter are enough to set one."""
        self._new()
        self.pages.stack[-1].type(text)

    def key(self, name: str) -> None:
        if name == "f1":
            self.home.undo()
        elif name in _PLACES:
            self.pages.destination = _PLACES[name][1]
        elif name in ("pageup", "pagedown", "wheelup", "wheeldown"):
            self._scroll((_SHOWN if name.startswith("page") else 1) * (1 if name.endswith("down") else -1))
        elif not (name in ("up", "down") and self._step(1 if name == "down" else -1)):
            super().key(name)

    def draw(self, canvas: Canvas) -> None:
        now, middle, room = datetime.now(), _SIDE.center[0], _SIDE.width
        canvas.text(words.clock(now.replace(second=0)), (middle, 200), 104, bold=True, max_width=room)
        today = f"{words.DAYS[now.weekday()]} {now.day} {words.MONTHS[now.month - 1]}".title()
        canvas.text(today, (middle, 280), 28, theme.MUTED, max_width=room)
        if coming := next(
            (alarm for alarm in self.home.alarms if alarm["next"] and not alarm["ringing"]), None
        ):
            canvas.text(
                f"Next ring {alarm_words.countdown(coming)}", (middle, 356), 26, theme.YELLOW, max_width=room
            )
        if not self.home.alarms:
            x, y = _AREA.center
            canvas.box(_AREA, theme.PANEL, stroke=3)
            canvas.text("No alarms yet", (x, y - 24), theme.HEADING, theme.MUTED)
            canvas.text("Press New alarm, or just type a time.", (x, y + 32), 24, theme.MUTED)

    def _new(self) -> None:
        self.pages.open(EditorPage(self.pages, self._new_draft(), self._games))

    def _follow(self) -> None:
        self.pages.open(FollowPage(self.pages, CalendarDraft(self._new_draft()), self._games))

    def _open(self, alarm: Alarm) -> None:
        page = CalendarPage if alarm["calendar"] else AlarmPage
        self.pages.open(page(self.pages, alarm, self._games))

    def _step(self, by: int) -> bool:
        """Move the focus to the next alarm, even one off the screen. False means that it is on none."""
        control, _, number = self.focused().name.partition(" ")
        if not number:
            return False
        ids = [alarm["id"] for alarm in self.home.alarms]
        index = max(0, min(len(ids) - 1, ids.index(int(number)) + by))
        self._first, self.focus = max(min(self._first, index), index - _SHOWN + 1), f"{control} {ids[index]}"
        return True

    def _scroll(self, rows: int) -> None:
        self._first = max(0, min(self._first + rows, len(self.home.alarms) - _SHOWN))
