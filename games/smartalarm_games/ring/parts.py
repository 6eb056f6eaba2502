"""What the screens of a ring have in common: the large clock, and the buttons."""

import re
import textwrap
from collections.abc import Sequence

from smartalarm_games.models.ring import Offer
from smartalarm_games.ring import wording
from smartalarm_games.window.canvas import SHARE_LEFT_OF_ANCHOR, SMALLEST_SHRINK, Align
from smartalarm_games.window.kit import Box, Canvas, Point, theme, widgets
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.protocol.replies import Ring

KEYS: dict[Offer, str] = {
    "snooze": "f1",
    "hush": "f2",
    "switch": "f3",
    "stop": "f4",
    "walk": "f5",
    "nocard": "f6",
}
_LABELS: dict[Offer, str] = {
    "hush": tr("A minute of silence"),
    "switch": tr("Another game"),
    "stop": tr("Emergency stop"),
}


def clock(canvas: Canvas, at: Point, size: float, *, is_centred: bool = True) -> float:
    """Draw the time, with any AM or PM in smaller type, and return its right edge."""
    digits, half = re.findall(r"([\d:.]*)\s*(.*)", wording.time_now())[0]
    small, gap = 0.3 * size, 0.06 * size
    width = canvas.measure(digits, size, True) + (gap + canvas.measure(half, small, True) if half else 0)
    left = at[0] - width / 2 * is_centred
    drawn = canvas.text(digits, (left, at[1]), size, align="left", bold=True)
    # This lowers the small letters to the line on which the digits stand.
    canvas.text(half, (drawn.right + gap, at[1] + 0.36 * (size - small)), small, align="left", bold=True)
    return left + width


def name(canvas: Canvas, box: Box, ring: Ring, size: float, align: Align) -> None:
    """Draw the alarm's name in a box: on one line if it can stay large, and otherwise on two."""
    lines = [wording.name(ring)]
    if canvas.measure(lines[0], SMALLEST_SHRINK * size, bold=True) > box.width:
        size, whole = 0.42 * box.height, lines[0]
        fitting = len(canvas.shorten(whole, size, box.width, bold=True))
        if fitting < len(whole):
            first = textwrap.wrap(whole, max(1, fitting - 1))[0]
            lines = [first, canvas.shorten(whole[len(first) :].strip(), size, box.width, bold=True)]
    x = box.x + box.width * SHARE_LEFT_OF_ANCHOR[align]
    for row, line in enumerate(lines):
        y = box.y + box.height * (row + 0.5) / len(lines)
        canvas.text(line, (x, y), size, theme.YELLOW, align=align, bold=True, max_width=box.width)


def big_button(canvas: Canvas, box: Box, label: str, note: str, key: str, *, is_main: bool = True) -> None:
    """A button for a sleepy hand, with a note under its label."""
    fill, ink = (theme.ACCENT, theme.BACKGROUND) if is_main else (theme.RAISED, theme.TEXT)
    widgets.button(canvas, box, "", key, fill=fill)
    x, y = box.center
    canvas.text(
        label, (x, y - 0.15 * box.height), 0.44 * box.height, ink, bold=True, max_width=box.width - 24
    )
    canvas.text(note, (x, y + 0.27 * box.height), max(22, 0.17 * box.height), ink, max_width=box.width - 24)


def snooze_button(canvas: Canvas, box: Box, ring: Ring, *, is_main: bool = True) -> None:
    note = "F1  ·  " + tr_count("{count} snooze left", "{count} snoozes left", ring["snoozes_left"])
    big_button(canvas, box, tr("Snooze"), note, KEYS["snooze"], is_main=is_main)


def footer(canvas: Canvas, ring: Ring, offers: Sequence[Offer]) -> None:
    """The small buttons: everything that is on offer and has no big button."""
    hints: list[widgets.Hint] = [(KEYS[o].upper(), _LABELS[o], KEYS[o]) for o in offers if o in _LABELS]
    if ring["is_test"]:
        hints.append((tr("Esc"), tr("End the test"), "escape"))
    elif ring["phase"] != "ringing":
        hints.append(widgets.CLOSE_HINT)
    widgets.footer(canvas, hints)
