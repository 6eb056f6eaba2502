"""The pieces that every screen is built from. One that is given a target is clickable."""

from collections.abc import Sequence

from smartalarm_games.game import Progress, Target
from smartalarm_games.window import theme
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.geometry import Box, Point
from smartalarm_games.window.theme import Color
from smartalarmd.messages.language import tr

# A hint is the key's label, what the key does, and what a click on the hint picks.
Hint = tuple[str, str, Target]
CLOSE_HINT = (tr("Esc"), tr("Close"), "escape")


def button(
    canvas: Canvas,
    box: Box,
    label: str,
    target: Target,
    *,
    size: float = theme.BODY,
    fill: Color = theme.RAISED,
    ink: Color = theme.TEXT,
) -> None:
    hovered = canvas.hotspot(box, target)
    canvas.box(box, theme.mix(fill, theme.TEXT, 0.125) if hovered else fill)
    canvas.text(label, box.center, size, ink, bold=True, max_width=box.width - 12)


def hint_row(canvas: Canvas, box: Box, hints: Sequence[Hint], size: float = theme.SMALL) -> None:
    """Buttons, centred in the box, that each name their key. They shrink together to fit."""

    def widths(size: float) -> list[tuple[float, float]]:
        return [
            (canvas.measure(key, size, bold=True) + 0.8 * size, canvas.measure(text, size) + 1.5 * size)
            for key, text, _ in hints
        ]

    def total(size: float) -> float:
        return sum(map(sum, widths(size))) + size / 2 * (len(hints) - 1)

    while total(size) > box.width and size > 8:
        size -= 1
    x, y = box.center[0] - total(size) / 2, box.center[1]
    for (key, text, target), (cap_width, rest) in zip(hints, widths(size), strict=True):
        whole = Box(x, box.y, cap_width + rest, box.height)
        canvas.box(whole, theme.RAISED if canvas.hotspot(whole, target) else theme.PANEL)
        cap = Box(x + 0.4 * size, y - 0.8 * size, cap_width, 1.6 * size)
        canvas.box(cap, theme.OUTLINE, radius=8, stroke=2)
        canvas.text(key, cap.center, size, bold=True)
        canvas.text(text, (cap.right + size / 2, y), size, theme.MUTED, align="left")
        x = whole.right + size / 2


def footer(canvas: Canvas, hints: Sequence[Hint]) -> None:
    hint_row(canvas, theme.FOOTER, hints)


def text_field(
    canvas: Canvas,
    box: Box,
    text: str,
    *,
    size: float = theme.HEADING,
    outline: Color = theme.ACCENT,
    has_caret: bool = True,
    is_selected: bool = False,
) -> None:
    """What has been typed, with a steady caret: a blinking one would keep the window redrawing."""
    canvas.box(box, theme.BACKGROUND)
    canvas.box(box, outline, stroke=3)
    composition, room = canvas.composition if has_caret else "", box.width - 48
    if composition and is_selected:
        text, is_selected = "", False
    text += composition
    # Where the text is too long even in smaller type, its end stays in view, since that is where one types.
    while has_caret and len(text) > 2 and (width := 0.7 * canvas.measure(text, size, bold=True)) > room:
        text = "…" + text[max(2, int(len(text) * (1 - room / width))) :]
    if is_selected:
        width = min(room, canvas.measure(text, size, bold=True))
        canvas.box(Box.around(box.center, width + 12, 1.3 * size), theme.OUTLINE, radius=6)
    typed = canvas.text(text, box.center, size, bold=True, max_width=room)
    if has_caret:
        canvas.box(Box(typed.right + 4, box.center[1] - size / 2, 3, size), outline, radius=1)
        width = min(typed.width, canvas.measure(composition, typed.height, bold=True))
        canvas.box(Box(typed.right - width, typed.bottom + 4, width, 3), outline, radius=0)
        canvas.caret = Box(typed.right - width, box.y, max(3, width), box.height)


def wrap(canvas: Canvas, text: str, size: float, width: float, most: int | None = None) -> list[str]:
    """Break text into lines between its words. With `most`, the last line takes whatever is left."""
    lines = [""]
    for word in (part for whole in text.split() for part in _parts(canvas, whole, size, width)):
        if len(lines) != most and lines[-1] and canvas.measure(f"{lines[-1]} {word}", size) > width:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return lines


def _parts(canvas: Canvas, word: str, size: float, width: float) -> list[str]:
    """Some scripts have no spaces, so a word that is wider than a line is cut into parts that fill one."""
    if (whole := canvas.measure(word, size)) <= width:
        return [word]
    length = max(1, int(0.9 * len(word) * width / whole))
    return [word[start : start + length] for start in range(0, len(word), length)]


def paragraph(canvas: Canvas, box: Box, text: str, color: Color, size: float = theme.SMALL) -> None:
    """Centred lines, as many as the box holds. The last takes whatever is left."""
    lines = wrap(canvas, text, size, box.width, most=max(1, int(box.height // (1.2 * size))))
    x, y = box.center
    for number, line in enumerate(lines):
        below_middle = (number - (len(lines) - 1) / 2) * 1.25 * size
        canvas.text(line, (x, y + below_middle), size, color, max_width=box.width)


def progress_bar(canvas: Canvas, right: Point, progress: Progress) -> None:
    """A label and a bar that ends at `right`, in segments when there are few enough to count."""
    segments = progress.goal if 0 < progress.goal <= 12 else 1
    width = 260 if segments == 1 else min(260, 56 * segments)
    bar = Box(right[0] - width, right[1] - 7, width, 14)
    filled = segments * progress.done / max(1, progress.goal)
    for index in range(segments):
        segment = bar.cell(0, index, 1, segments, gap=6)
        canvas.box(segment, theme.RAISED)
        canvas.box(segment._replace(width=segment.width * min(1, filled - index)), theme.ACCENT)
    canvas.text(progress.label, (bar.x - 20, right[1]), 26, align="right", bold=True, max_width=360)


def stat(canvas: Canvas, center: Point, label: str, value: int, color: Color = theme.TEXT) -> None:
    """A number under its caption."""
    canvas.text(label, (center[0], center[1] - 24), theme.SMALL, theme.MUTED, max_width=170)
    canvas.text(str(value), (center[0], center[1] + 18), theme.HEADING, color, bold=True, max_width=170)


def tick_mark(canvas: Canvas, center: Point, size: float, color: Color) -> None:
    x, y = center
    low = x - 0.15 * size, y + 0.35 * size
    canvas.line((x - size / 2, y), low, color, size / 4.5)
    canvas.line(low, (x + size / 2, y - 0.35 * size), color, size / 4.5)
