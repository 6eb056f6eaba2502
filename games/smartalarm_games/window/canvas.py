"""Drawing in a fixed 1280 by 800 space, rendered at the window's real resolution."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

import pygame

from smartalarm_games.game import Pick, Target
from smartalarm_games.window import lettering, sprites, theme
from smartalarm_games.window.geometry import Box, Point
from smartalarm_games.window.theme import Color

Align = Literal["left", "center", "right"]
SHARE_LEFT_OF_ANCHOR = {"left": 0.0, "center": 0.5, "right": 1.0}
SMALLEST_SHRINK = 0.6


class Canvas:
    """One frame. It also remembers where the buttons were drawn, so that clicks can find them."""

    def __init__(self, surface: pygame.Surface, pointer: Point | None = None, composition: str = "") -> None:
        self.composition = composition  # This is what an input method holds, and has not typed yet.
        self.caret: Box | None = None  # A text field sets this, and the input method's window opens there.
        self.surface = surface
        self.pointer = pointer
        width, height = surface.get_size()
        self.scale = max(0.01, min(width / theme.WIDTH, height / theme.HEIGHT))
        self._left = (width - theme.WIDTH * self.scale) / 2
        self._top = (height - theme.HEIGHT * self.scale) / 2
        self._hotspots: list[tuple[Box, Target]] = []
        surface.fill(theme.BACKGROUND)

    def to_logical(self, pixel: Point) -> Point:
        return (pixel[0] - self._left) / self.scale, (pixel[1] - self._top) / self.scale

    def to_pixels(self, point: Point) -> Point:
        return self._left + point[0] * self.scale, self._top + point[1] * self.scale

    def hotspot(self, box: Box, target: Target) -> bool:
        """Make a box clickable, and say whether the pointer is over it."""
        self._hotspots.append((box, target))
        return self.pointer is not None and box.contains(self.pointer)

    def pick(self, position: Point) -> Pick | None:
        targets = [target for box, target in self._hotspots if box.contains(position)]
        return Pick(targets[-1]) if targets else None

    def clear(self) -> None:
        """Wipe what has been drawn, with its buttons, to put a whole page in its place."""
        self._hotspots.clear()
        self.caret = None
        self.surface.fill(theme.BACKGROUND)

    def veil(self) -> None:
        """Dim what has been drawn and disable its buttons, to put a dialog on top."""
        self._hotspots.clear()
        shade = pygame.Surface(self.surface.get_size())
        shade.fill(theme.BACKGROUND)
        shade.set_alpha(225)
        self.surface.blit(shade)

    def brighten(self, share: float) -> None:
        """Add that share of a warm white to all that has been drawn."""
        self.surface.fill([round(share * part) for part in (255, 244, 220)], None, pygame.BLEND_RGB_ADD)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self._rect(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def box(self, box: Box, color: Color, radius: float = theme.RADIUS, stroke: float = 0) -> None:
        """A rounded box, filled or, with a stroke, outlined."""
        rect, edge = self._rect(box), self._length(stroke)
        if rect.width <= 0 or rect.height <= 0:
            return
        corner = min(max(self._length(radius), edge), rect.width // 2, rect.height // 2)
        if rect.width * rect.height <= sprites.LARGEST_BOX:
            self.surface.blit(sprites.box(rect.size, color, corner, edge), rect)
        else:
            sprites.paint_box(self.surface, rect, color, corner, edge)

    def circle(self, center: Point, radius: float, color: Color, stroke: float = 0) -> None:
        if (diameter := self._length(2 * radius)) > 0:
            x, y = self.to_pixels(center)
            disc = sprites.disc(diameter, color, self._length(stroke))
            self.surface.blit(disc, (round(x - diameter / 2), round(y - diameter / 2)))

    def polygon(self, points: Sequence[Point], color: Color) -> None:
        pixels = [self.to_pixels(point) for point in points]
        left, top = (min(axis) for axis in zip(*pixels, strict=True))
        # The points are measured from the shape's own corner, so a moving shape can reuse its sprite.
        shape = tuple((round((x - left) * 4) / 4, round((y - top) * 4) / 4) for x, y in pixels)
        self.surface.blit(sprites.polygon(shape, color), (round(left), round(top)))

    def line(self, start: Point, end: Point, color: Color, stroke: float) -> None:
        """A line with round ends."""
        angle = math.atan2(end[1] - start[1], end[0] - start[0])
        outline = [
            (x + stroke / 2 * math.cos(turn), y + stroke / 2 * math.sin(turn))
            for (x, y), first in ((end, angle - math.pi / 2), (start, angle + math.pi / 2))
            for turn in (first + step * math.pi / 6 for step in range(7))
        ]
        self.polygon(outline, color)

    def measure(self, text: str, size: float, bold: bool = False) -> float:
        return lettering.width(_printable(text), self._length(size), bold) / self.scale

    def shorten(self, text: str, size: float, max_width: float, bold: bool = False) -> str:
        """The text, cut short if it is too wide. Use it where lines must all keep one size."""
        pixels = self._length(size)
        return _fit(_printable(text), pixels, pixels, bold, max_width * self.scale)[0]

    def text(
        self,
        text: str,
        at: Point,
        size: float = theme.BODY,
        color: Color = theme.TEXT,
        *,
        align: Align = "center",
        bold: bool = False,
        max_width: float = theme.STAGE.width,
    ) -> Box:
        """One line, its capitals centred on `at`'s height. If too wide it shrinks, and then is cut short."""
        pixels = self._length(size)
        smallest = max(1, int(pixels * SMALLEST_SHRINK))
        text, pixels = _fit(_printable(text), pixels, smallest, bold, max_width * self.scale)
        width = lettering.width(text, pixels, bold)
        x, y = self.to_pixels(at)
        x -= width * SHARE_LEFT_OF_ANCHOR[align]
        if width:
            left, baseline = round(x), y + pixels * sprites.CAP_HEIGHT / 2
            for piece, ascent in lettering.pieces(text, pixels, bold, color):
                self.surface.blit(piece, (left, round(baseline - ascent)))
                left += piece.get_width()
        return Box(*self.to_logical((x, y - pixels / 2)), width / self.scale, pixels / self.scale)

    def _length(self, logical: float) -> int:
        return max(1, round(logical * self.scale)) if logical > 0 else 0

    def _rect(self, box: Box) -> pygame.Rect:
        (x, y, width, height), scale = box, self.scale
        left, top = round(self._left + x * scale), round(self._top + y * scale)
        right, bottom = round(self._left + (x + width) * scale), round(self._top + (y + height) * scale)
        return pygame.Rect(left, top, right - left, bottom - top)


@lru_cache(maxsize=1024)
def _fit(text: str, size: int, smallest: int, bold: bool, room: float) -> tuple[str, int]:
    while (width := lettering.width(text, size, bold)) > room:
        if size > smallest:
            size = max(smallest, int(size * room / width))
        elif len(text) > 1:
            text = text[: max(0, min(len(text) - 2, int(len(text) * room / width)))] + "…"
        else:
            break
    return text, size


def _printable(text: str) -> str:
    """Replace control characters, which an alarm's name can hold. SDL refuses NUL and breaks at a newline."""
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)
