"""Text of several paragraphs, for the pages that explain something."""

from collections.abc import Sequence
from typing import NamedTuple

from smartalarm_games.window.kit import Box, Canvas, theme, widgets

_SMALLEST = 20
_LINE, _GAP = 1.3, 0.6  # These are the heights of a line and of the gap after a paragraph, in type sizes.


class Paragraph(NamedTuple):
    """`mark` stands in the margin, as the number of a step does."""

    text: str
    ink: theme.Color = theme.TEXT
    mark: str = ""


def numbered(steps: Sequence[str]) -> list[Paragraph]:
    return [Paragraph(step, mark=f"{number}.") for number, step in enumerate(steps, 1)]


def draw(canvas: Canvas, box: Box, paragraphs: Sequence[Paragraph], largest: int = 28) -> None:
    """Draw them from the top left of the box, in the largest type with which they fit."""
    paragraphs = [one for one in paragraphs if one.text]
    for size in range(largest, _SMALLEST - 1, -2):
        margins = [1.5 * size * bool(one.mark) for one in paragraphs]
        blocks = [
            widgets.wrap(canvas, one.text, size, box.width - margin)
            for one, margin in zip(paragraphs, margins, strict=True)
        ]
        if size * (_LINE * sum(map(len, blocks)) + _GAP * (len(blocks) - 1)) <= box.height:
            break
    y = box.y + size * _LINE / 2
    for one, margin, lines in zip(paragraphs, margins, blocks, strict=True):
        canvas.text(one.mark, (box.x, y), size, theme.ACCENT, align="left", bold=True)
        for line in lines:
            canvas.text(line, (box.x + margin, y), size, one.ink, align="left", max_width=box.width - margin)
            y += size * _LINE
        y += size * _GAP
