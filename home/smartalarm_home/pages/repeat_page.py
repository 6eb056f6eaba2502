"""Choosing the days on which an alarm rings."""

from collections.abc import Iterator
from datetime import date
from functools import partial

from smartalarm_games.window.kit import Box, Canvas, theme
from smartalarm_home.models.repeat import KINDS, NUMBERS, RepeatDraft
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import rows
from smartalarm_home.pages.date_page import DatePage
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.messages import words
from smartalarmd.text.repeat import parse_repeat

_KINDS = BODY._replace(width=380)
_DETAILS = Box(476, BODY.y, 756, BODY.height)


class RepeatPage(Page):
    heading = "Repeat"

    def __init__(self, pages: Pages, repeat: RepeatDraft) -> None:
        super().__init__(pages)
        self._repeat, self.focus = repeat, repeat.kind

    def controls(self) -> Iterator[Control]:
        repeat = self._repeat
        for row, (kind, label) in enumerate(KINDS.items()):
            box = _KINDS.cell(row, 0, 7, 1, 12)
            yield Control(kind, box, label, partial(repeat.choose, kind), kind == repeat.kind)
        yield Control(
            "other", _KINDS.cell(6, 0, 7, 1, 12), "Another pattern…", self._type, repeat.kind not in KINDS
        )
        boxes = (_DETAILS.cell(row, 0, 7, 1, 12) for row in range(1, 7))
        if repeat.kind == "weekly":
            yield from rows.week(next(boxes), repeat)
        for name, (kind, label, _, _) in NUMBERS.items():
            if kind == repeat.kind:
                value = rows.labelled(name, next(boxes), label, str(repeat.numbers[name]), lambda: None)
                yield from rows.stepper(value, partial(repeat.step, name))
        label, box = "Date" if repeat.kind == "once" else "First day", next(boxes)
        day = words.day(repeat.first_day, date.today()) if repeat.first_day else "As soon as it can"
        box = box._replace(width=box.width - 152) if repeat.day else box
        yield rows.labelled("day", box, label, day, partial(self._pick_day, label))
        if repeat.day:
            yield Control("clear", Box(box.right + 8, box.y, 144, box.height), "Clear", self._clear_day)
        yield self.confirm("Done", self.close)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        at = (_DETAILS.x, _DETAILS.y + 34)
        canvas.text(self._repeat.summary, at, color=theme.YELLOW, align="left", max_width=_DETAILS.width)

    def _clear_day(self) -> None:
        self._repeat.set_day(None)
        self.focus = "day"

    def _pick_day(self, heading: str) -> None:
        def accept(day: date) -> None:
            self._repeat.set_day(day)
            page.close()

        # A cycle may have begun long ago, but a one-off must be ahead.
        earliest = date.today() if self._repeat.kind == "once" else date(1970, 1, 1)
        page = DatePage(self.pages, heading, self._repeat.day or date.today(), earliest, accept)
        self.pages.open(page)

    def _type(self) -> None:
        def accept(text: str) -> None:
            pattern = parse_repeat(text)
            self._repeat.read(pattern.cycle if pattern and pattern.cycle else text)

        typed = Typed(self._repeat.text, is_suggested=True)
        advice = "For example 2on2off3on2off, or every other Friday."
        self.pages.open(TextPage(self.pages, "Another pattern", typed, accept, advice))
