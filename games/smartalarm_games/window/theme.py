"""Colours, type sizes, and the parts of the window."""

from smartalarm_games.window.geometry import Box

Color = tuple[int, int, int]

BACKGROUND: Color = (15, 18, 28)
PANEL: Color = (25, 30, 45)
RAISED: Color = (44, 52, 75)
OUTLINE: Color = (72, 83, 114)
TEXT: Color = (234, 237, 245)
MUTED: Color = (154, 164, 189)
ACCENT: Color = (134, 168, 255)
GREEN: Color = (96, 204, 152)
YELLOW: Color = (240, 196, 98)
RED: Color = (244, 132, 128)

SMALL = 22
BODY = 30
HEADING = 44
HUGE = 88
RADIUS = 14

WIDTH, HEIGHT = 1280, 800
WINDOW = Box(0, 0, WIDTH, HEIGHT)
HEADER = Box(48, 20, 1184, 96)
STAGE = Box(48, 128, 1184, 540)
MESSAGE = Box(48, 676, 1184, 48)
FOOTER = Box(48, 732, 1184, 52)


def mix(start: Color, end: Color, amount: float) -> Color:
    """A blend, in 16 steps so that a fade does not flood the canvas's cache."""
    amount = round(min(1.0, max(0.0, amount)) * 16) / 16
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue
