"""The dawn's window. It prints the user's choice for the daemon, and ends with its input.

dawn START DUE [--dark]
"""

import math
import os
import sys
import threading
import time

import pygame

from smartalarm_games.game import TITLE_PREFIX, Input, Pick, pressed
from smartalarm_games.ring import parts
from smartalarm_games.window.kit import Box, Canvas, Color, Point, theme
from smartalarm_games.window.screen import Still
from smartalarm_games.window.shell import Shell
from smartalarmd.messages.language import tr
from smartalarmd.protocol import wire

SKY: tuple[Color, ...] = ((24, 0, 0), (96, 8, 0), (190, 60, 8), (255, 160, 70), (255, 255, 255))
_PANEL = Box(140, 200, 1000, 400)
_OFFERED_SECONDS = 10
# Someone may be typing when the dawn begins, and those keys must choose nothing.
_QUIET_SECONDS = 0.5
_CHOICES = {"enter": "play", "space": "dark", "escape": "close"}


def sky(progress: float) -> Color:
    index, part = divmod(min(max(progress, 0), 1) * (len(SKY) - 1), 1)
    start, end = SKY[int(index)], SKY[min(int(index) + 1, len(SKY) - 1)]
    red, green, blue = (round(a + (b - a) * part) for a, b in zip(start, end, strict=True))
    return red, green, blue


class DawnScreen(Still[None]):
    """It is bare light, until a key or a click brings up the choices for a while."""

    def __init__(self, start: float, due: float, is_dark: bool = False) -> None:
        self._start, self._due, self._is_dark = start, due, is_dark
        self._touched_at = -math.inf

    @property
    def _is_offering(self) -> bool:
        return time.monotonic() - self._touched_at < _OFFERED_SECONDS

    @property
    def title(self) -> str:
        if self._is_offering:
            return TITLE_PREFIX + tr("Dawn. Enter: I am up. Space: darkness. Esc: close")
        return TITLE_PREFIX + (tr("Dark until it rings") if self._is_dark else tr("Dawn"))

    def handle(self, input: Input) -> None:
        if not (name := pressed(input).strip()):
            return
        is_meant = self._is_offering and time.monotonic() - self._touched_at > _QUIET_SECONDS
        self._touched_at = time.monotonic()
        if is_meant and name in _CHOICES:
            self._choose(_CHOICES[name])

    def pick(self, position: Point) -> Pick:
        return Pick("sky")

    def close(self) -> None:
        self._choose("close")

    def draw(self, canvas: Canvas) -> None:
        progress = (time.time() - self._start) / (self._due - self._start)
        canvas.surface.fill((0, 0, 0) if self._is_dark else sky(progress))
        if self._is_offering:
            canvas.box(_PANEL, theme.BACKGROUND, radius=24)
            parts.clock(canvas, (_PANEL.center[0], _PANEL.y + 110), 130)
            row = Box(_PANEL.x + 24, _PANEL.bottom - 164, _PANEL.width - 48, 140)
            buttons = (tr("I am up"), tr("Enter")), (tr("Darkness"), tr("Space")), (tr("Close"), tr("Esc"))
            for column, (key, (label, note)) in enumerate(zip(_CHOICES, buttons, strict=True)):
                parts.big_button(canvas, row.cell(0, column, 1, 3, 16), label, note, key, is_main=not column)

    def tick(self, dt: float) -> None:
        pygame.mouse.set_visible(self._is_offering)

    def _choose(self, action: str) -> None:
        self._is_dark |= action == "dark"
        self._touched_at = -math.inf
        os.write(sys.stdout.fileno(), wire.encode({"action": action}))


def _end_with_input() -> None:
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_input, daemon=True).start()
    with Shell(hidden=True) as shell:
        screen = DawnScreen(float(sys.argv[1]), float(sys.argv[2]), "--dark" in sys.argv)
        shell.prepare(screen)
        shell.fill_screen()
        shell.run(screen)
