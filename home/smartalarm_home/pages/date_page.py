"""Choosing a day from a calendar."""

import calendar
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial

from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_home.pages.page import Control, Page, Pages
from smartalarmd.messages import words

_TOP = Box(190, 112, 900, 56)
_DAYS = Box(190, 224, 900, 436)
_TURNS = ((-12, "− Year", 0), (-1, "− Month", 1), (1, "+ Month", 5), (12, "+ Year", 6))


class DatePage(Page):
    """`accept` takes the day, and closes the page when it is done with it."""

    def __init__(
        self, pages: Pages, heading: str, day: date, earliest: date, accept: Callable[[date], object]
    ) -> None:
        super().__init__(pages)
        self.heading, self._day, self._earliest, self._accept = heading, day, earliest, accept
        self._month, self.focus = max(day, earliest).replace(day=1), str(day)

    def controls(self) -> Iterator[Control]:
        for day, box in self._days():
            if day >= self._earliest:
                ink = theme.YELLOW if day == date.today() else theme.TEXT
                label = "Today" if day == date.today() else str(day.day)
                yield Control(str(day), box, label, partial(self._accept, day), day == self._day, ink=ink)
        for months, label, column in _TURNS:
            box = _TOP.cell(0, column, 1, 7, 12)
            yield Control(f"month{months:+}", box, label, partial(self._turn, months), size=theme.SMALL)

    def hints(self) -> list[widgets.Hint]:
        return [("PgUp", "Earlier", "pageup"), ("PgDn", "Later", "pagedown"), *super().hints()]

    def key(self, name: str) -> None:
        if name in ("pageup", "wheelup", "pagedown", "wheeldown"):
            self._turn(1 if name.endswith("down") else -1)
        else:
            super().key(name)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.text(
            f"{words.MONTHS[self._month.month - 1].title()} {self._month.year}", _TOP.center, bold=True
        )
        for column, name in enumerate(words.DAYS):
            x = _TOP.cell(0, column, 1, 7, 12).center[0]
            canvas.text(name[:3].title(), (x, _DAYS.y - 24), theme.SMALL, theme.MUTED)
        for day, box in self._days():
            if day < self._earliest:
                canvas.text(str(day.day), box.center, 26, theme.OUTLINE)

    def _days(self) -> Iterator[tuple[date, Box]]:
        first, length = calendar.monthrange(self._month.year, self._month.month)
        for index in range(length):
            yield self._month + timedelta(index), _DAYS.cell(*divmod(first + index, 7), 6, 7, 12)

    def _turn(self, months: int) -> None:
        year, month = divmod(self._month.year * 12 + self._month.month - 1 + months, 12)
        self._month = max(self._earliest.replace(day=1), date(min(year, date.max.year), month + 1, 1))
