"""Drawing one alarm."""

from functools import partial

from smartalarm_games.window.kit import Box, Canvas, theme
from smartalarm_home.models import alarm_words, calendar_words
from smartalarmd.protocol.replies import Alarm, Calendar


def draw(alarm: Alarm, calendar: Calendar | None, canvas: Canvas, box: Box) -> None:
    canvas.box(box, theme.PANEL)
    ink, middle = theme.TEXT if alarm["enabled"] else theme.MUTED, box.center[1]
    write = partial(canvas.text, align="left")
    write(alarm_words.clock(alarm), (box.x + 20, middle - 15), 42, ink, bold=True, max_width=196)
    write(alarm_words.countdown(alarm), (box.x + 20, middle + 27), theme.SMALL, theme.MUTED, max_width=196)
    about = calendar_words.about(calendar) if calendar else alarm_words.about(alarm)
    lines = [(alarm_words.name(alarm), 26, ink), (about, 20, theme.MUTED)]
    if notes := " · ".join(
        filter(None, (calendar and calendar_words.notes(calendar), alarm_words.notes(alarm)))
    ):
        lines.append((notes, 20, theme.YELLOW))
    for number, (text, size, color) in enumerate(lines):
        y, room = middle + (number - (len(lines) - 1) / 2) * (28 if notes else 36), box.width - 252
        write(_cut(canvas, text, size, room), (box.x + 236, y), size, color, max_width=room)


def draw_switch(is_on: bool, canvas: Canvas, box: Box) -> None:
    canvas.box(box, theme.PANEL)
    track = Box.around(box.center, 76, 42)
    canvas.box(track, theme.GREEN if is_on else theme.RAISED, radius=21)
    knob = (track.right - 21 if is_on else track.x + 21, track.center[1])
    canvas.circle(knob, 15, theme.BACKGROUND if is_on else theme.MUTED)


def _cut(canvas: Canvas, text: str, size: float, room: float) -> str:
    """Cut a long line short, since the canvas would first shrink it until it is hard to read."""
    width = canvas.measure(text, size)
    return text if width <= 1.15 * room else text[: int(len(text) * room / width)].rstrip() + "…"
