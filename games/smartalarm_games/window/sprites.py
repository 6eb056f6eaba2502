"""Anti-aliased shapes and text as small surfaces, in real pixels. Each is drawn once and cached."""

from functools import lru_cache
from pathlib import Path

import pygame

from smartalarm_games.window.geometry import Point
from smartalarm_games.window.theme import Color

FONTS = Path(__file__).with_name("fonts")
CAP_HEIGHT = 0.727  # Inter's, as a share of the type size


@lru_cache(maxsize=64)
def font(size: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(FONTS / ("Inter-Bold.otf" if bold else "Inter-Medium.otf"), max(1, size))


@lru_cache(maxsize=1024)
def text_width(text: str, size: int, bold: bool) -> int:
    return font(size, bold).size(text)[0]


@lru_cache(maxsize=256)
def lettering(text: str, size: int, bold: bool, color: Color) -> pygame.Surface:
    return font(size, bold).render(text, True, color)


@lru_cache(maxsize=512)
def disc(diameter: int, color: Color, stroke: int) -> pygame.Surface:
    """A filled circle or, with a stroke, a ring."""
    large, zoom = _enlarged(diameter, diameter, color)
    pygame.draw.ellipse(large, color, large.get_rect())
    if 0 < 2 * stroke < diameter:
        pygame.draw.ellipse(
            large, (*color, 0), large.get_rect().inflate(-2 * stroke * zoom, -2 * stroke * zoom)
        )
    return pygame.transform.smoothscale(large, (diameter, diameter))


@lru_cache(maxsize=512)
def polygon(points: tuple[Point, ...], color: Color) -> pygame.Surface:
    """A filled polygon, whose points are measured from the sprite's top left."""
    width, height = (int(max(axis)) + 2 for axis in zip(*points, strict=True))
    large, zoom = _enlarged(width, height, color)
    pygame.draw.polygon(large, color, [(x * zoom, y * zoom) for x, y in points])
    return pygame.transform.smoothscale(large, (width, height))


def _enlarged(width: int, height: int, color: Color) -> tuple[pygame.Surface, int]:
    zoom = 4 if width * height < 200 * 200 else 2
    surface = pygame.Surface((width * zoom, height * zoom), pygame.SRCALPHA)
    # Clear pixels carry the colour too, or shrinking would darken the edge.
    surface.fill((*color, 0))
    return surface, zoom
