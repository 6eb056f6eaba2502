"""Shapes and animation that several games' views use."""

from collections.abc import Callable
from typing import Generic, TypeVar

import pygame

from smartalarm_games.window.kit import Box, Canvas, Color, Point, Tween, View, polar, theme, widgets

G = TypeVar("G")


class AnimatedView(View, Generic[G]):
    """A view whose animations each start when some value in the game changes."""

    def __init__(self) -> None:
        self._tweens: dict[Tween, Callable[[G], object]] = {}

    def _animate(self, seconds: float, value: Callable[[G], object]) -> Tween:
        """Add an animation that runs each time that `value(game)` changes."""
        tween = Tween(seconds)
        self._tweens[tween] = value
        return tween

    def tick(self, game: G, dt: float) -> None:
        for tween, value in self._tweens.items():
            tween.glide_to(value(game), dt)

    def animating(self, game: G) -> bool:
        return any(tween.running for tween in self._tweens)


class CachedPicture:
    """Keeps a part of the frame that has too many shapes to draw sixty times a second."""

    def __init__(self) -> None:
        self._kept: tuple[object, tuple[int, int], pygame.Surface] | None = None

    def draw(self, canvas: Canvas, area: Box, subject: object, paint: Callable[[], None]) -> None:
        """Call `paint` if the subject or the window's size has changed. Otherwise, copy the last result."""
        size = canvas.surface.get_size()
        left, top = map(round, canvas.to_pixels((area.x, area.y)))
        if self._kept and self._kept[0] is subject and self._kept[1] == size:
            canvas.surface.blit(self._kept[2], (left, top))
            return
        paint()
        right, bottom = map(round, canvas.to_pixels((area.right, area.bottom)))
        self._kept = subject, size, canvas.surface.subsurface((left, top, right - left, bottom - top)).copy()


def draw_arrow(canvas: Canvas, center: Point, size: float, degrees: float, color: Color) -> None:
    """A triangle that points that many degrees clockwise from straight up."""
    canvas.polygon([polar(center, size, degrees + turn) for turn in (0, 120, 240)], color)


def draw_sparks(canvas: Canvas, center: Point, reach: float, size: float, color: Color, count: int) -> None:
    """Dots that are spread evenly round a circle of radius `reach`."""
    for degrees in range(0, 360, 360 // count):
        canvas.circle(polar(center, reach, degrees), size, color)


def draw_meter(canvas: Canvas, box: Box, share: float, color: Color) -> None:
    """A bar that is filled from the left, to a share between 0 and 1."""
    canvas.box(box, theme.RAISED)
    canvas.box(box._replace(width=box.width * share), color)


def draw_stats(canvas: Canvas, row: Box, *stats: tuple[str, int] | tuple[str, int, Color]) -> None:
    """Numbers under their captions, side by side in columns of equal width. The colour is optional."""
    for column, (caption, value, *color) in enumerate(stats):
        cell = row.cell(0, column, 1, len(stats), 0)
        (x, y), room, ink = cell.center, cell.width - 10, color[0] if color else theme.TEXT
        canvas.text(caption, (x, y - 24), theme.SMALL, theme.MUTED, max_width=room)
        canvas.text(str(value), (x, y + 18), theme.HEADING, ink, bold=True, max_width=room)


def draw_win_badge(canvas: Canvas, center: Point, radius: float, tick_size: float, arrival: Tween) -> None:
    """A tick on a green disc, which grows from half its size."""
    grown = 0.5 + arrival.eased / 2
    canvas.circle(center, radius * grown, theme.GREEN)
    widgets.tick_mark(canvas, center, tick_size * grown, theme.PANEL)


def round_corners(canvas: Canvas, field: Box, radius: float) -> None:
    """Clipping is always square, so this hides the corners under a frame in the background's colour."""
    canvas.box(field.inset(-radius), theme.BACKGROUND, radius=2 * radius, stroke=radius)
