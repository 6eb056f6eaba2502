"""Groups of controls that several pages use."""

from collections.abc import Callable, Iterator
from functools import partial

from smartalarm_games.window.kit import Box, Canvas, theme
from smartalarm_home.models.repeat import RepeatDraft
from smartalarm_home.pages.page import Control
from smartalarmd.messages import words

_STEPS = ((60, "1 h"), (10, "10 min"), (1, "1 min"))


def labelled(
    name: str, box: Box, label: str, value: str, press: Callable[[], object], help: str = ""
) -> Control:
    """A control that shows a value under its label."""

    def paint(canvas: Canvas, box: Box) -> None:
        canvas.box(box, theme.PANEL)
        left, middle, room = box.x + 20, box.center[1], box.width - 40
        canvas.text(label, (left, middle - 16), 20, theme.MUTED, align="left", max_width=room)
        canvas.text(value, (left, middle + 14), 26, align="left", bold=True, max_width=room)

    return Control(name, box, value, press, paint=paint, help=help)


def stepper(value: Control, step: Callable[[int], object]) -> Iterator[Control]:
    """Shorten a control, to put a minus and a plus beside it."""
    box = value.box
    yield value._replace(box=box._replace(width=box.width - 152))
    for by, sign, x in ((-1, "−", box.right - 144), (1, "+", box.right - 68)):
        place = Box(x, box.y, 68, box.height)
        yield Control(f"{value.name}{by:+}", place, sign, partial(step, by), size=36, help=value.help)


def dial(field: Control, step: Callable[[int], object]) -> Iterator[Control]:
    """A field, with buttons above it that add minutes, and buttons below it that take them away."""
    yield field
    for way, sign, y in ((1, "+", field.box.y - 68), (-1, "−", field.box.bottom + 12)):
        for column, (minutes, label) in enumerate(_STEPS):
            box = field.box._replace(y=y, height=56).cell(0, column, 1, len(_STEPS), 12)
            yield Control(f"step{way * minutes:+}", box, sign + label, partial(step, way * minutes))


def week(box: Box, repeat: RepeatDraft) -> Iterator[Control]:
    for day, name in enumerate(words.DAYS):
        place, press = box.cell(0, day, 1, 7, 12), partial(repeat.toggle, day)
        yield Control(name, place, name[:3].title(), press, repeat.rings_on(day), size=24)
