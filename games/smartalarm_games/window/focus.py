"""Moving the keyboard's focus among controls."""

from collections.abc import Mapping

from smartalarm_games.window.kit import Box, Canvas, theme

_STEPS = {"tab": 1, "backtab": -1}
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
KEYS = {*_STEPS, *_DIRECTIONS}


def moved(boxes: Mapping[str, Box], focus: str, key: str) -> str:
    """Where one of KEYS takes the focus. Tab goes in order, and an arrow goes to the nearest that way."""
    if key in _STEPS:
        order = list(boxes)
        return order[(order.index(focus) + _STEPS[key]) % len(order)]
    (dx, dy), here = _DIRECTIONS[key], boxes[focus]
    distances = {}
    for name, box in boxes.items():
        across = max(box.x - here.right, here.x - box.right)
        down = max(box.y - here.bottom, here.y - box.bottom)
        ahead, aside = (across, down) if dx else (down, across)
        if ahead >= 0 and (box.x - here.x) * dx + (box.y - here.y) * dy > 0:
            distances[name] = (round(ahead + 4 * max(0, aside)), abs(box.x - here.x) + abs(box.y - here.y))
    return min(distances, key=distances.__getitem__, default=focus)


def outline(canvas: Canvas, box: Box, is_focused: bool) -> None:
    if is_focused:
        canvas.box(box.inset(-5), theme.TEXT, radius=theme.RADIUS + 4, stroke=3)
