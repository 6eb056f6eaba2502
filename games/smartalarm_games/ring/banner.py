"""The strip above a ring's game, which is read from the bed."""

from smartalarm_games.ring import parts
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarmd.protocol.replies import Ring

# Desktops put their notifications at the top right or in the middle, and ours must not cover this.
SNOOZE = Box(48, 18, 240, 104)
# The game's own margin and footer are empty, so they may lie under the banner and the ring's footer.
GAME = Box(104, 130, 1072, 670)
_MIDDLE, _EDGE = 70, 140


def draw(canvas: Canvas, ring: Ring, note: str, can_snooze: bool) -> None:
    """Draw the time, the alarm's name with a note under it, and the Snooze button."""
    left = SNOOZE.right + 28 if can_snooze else theme.HEADER.x
    left = parts.clock(canvas, (left, _MIDDLE), 140, is_centred=False) + 36
    room = theme.HEADER.right - left
    parts.name(canvas, Box(left, 8, room, 84) if note else Box(left, 14, room, 112), ring, 72, "left")
    if canvas.measure(note, 22) > room:
        widgets.paragraph(canvas, Box(left, 82, room, 54), note, theme.TEXT, 20)
    else:
        canvas.text(note, (left, _MIDDLE + 42), 30, align="left", max_width=room)
    if can_snooze:
        parts.snooze_button(canvas, SNOOZE, ring)
    canvas.box(Box(theme.HEADER.x, _EDGE - 2, theme.HEADER.width, 2), theme.RAISED, radius=0)
