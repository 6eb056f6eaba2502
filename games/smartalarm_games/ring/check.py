"""The awake check's small window."""

import time

from smartalarm_games.game import TITLE_PREFIX, Input, pressed
from smartalarm_games.models.ring import End, WindowSession
from smartalarm_games.ring import parts, wording
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Still
from smartalarmd.messages import words
from smartalarmd.messages.language import tr

_MIDDLE = 384
_FIELD = Box.around((_MIDDLE, 500), 560, 140)
_KEYPAD = Box(768, 48, 464, 660)
KEYS = {
    key: _KEYPAD.cell(*divmod(index, 3), 4, 3, gap=14)
    for index, key in enumerate((*"123456789", "backspace", "0", "enter"))
}


class AwakeCheck(Still[End]):
    """Shows a number to type, which takes open eyes, and counts down to the next ring."""

    def __init__(self, session: WindowSession) -> None:
        self._session = session
        self._typed = ""
        self._is_wrong = False

    @property
    def title(self) -> str:
        # The title has the number too, because it is all that a screen reader gets from the window.
        return TITLE_PREFIX + wording.check_prompt(self._session.ring, self._is_wrong)

    @property
    def _number(self) -> str:
        return self._session.ring["check_code"] or ""

    def handle(self, input: Input) -> None:
        name = pressed(input)
        if name == "escape":
            self.close()
        elif name == "backspace":
            self._typed = self._typed[:-1]
        elif name.isdecimal():
            self._typed, self._is_wrong = (self._typed + name)[: len(self._number) + 1], False
        elif name == "enter" and self._typed:
            if self._typed == self._number:
                self._session.confirm(self._typed)
            else:
                self._typed, self._is_wrong = "", True

    def draw(self, canvas: Canvas) -> None:
        ring, room = self._session.ring, 680
        canvas.text(tr("Are you still up?"), (_MIDDLE, 90), 80, bold=True, max_width=room)
        task, color = (
            (tr("Not quite. Type"), theme.RED) if self._is_wrong else (tr("Type this number"), theme.MUTED)
        )
        canvas.text(task, (_MIDDLE, 190), 52, color, max_width=room)
        canvas.text(self._number, (_MIDDLE, 320), 180, theme.YELLOW, bold=True, max_width=room)
        widgets.text_field(canvas, _FIELD, self._typed, size=104)
        left = words.span(ring["until"] - max(time.time(), ring["since"]))
        canvas.text(
            tr("It rings again in {span}.", span=left), (_MIDDLE, 660), 48, theme.MUTED, max_width=room
        )
        for key, box in KEYS.items():
            if key == "enter":
                widgets.button(
                    canvas, box, tr("Enter"), key, size=44, fill=theme.ACCENT, ink=theme.BACKGROUND
                )
            else:
                widgets.button(canvas, box, "⌫" if key == "backspace" else key, key, size=72)
        if ring["is_test"]:
            parts.footer(canvas, ring, [])

    def close(self) -> None:
        """Closing the window does not show that the player is awake, so it ends only a test."""
        if self._session.ring["is_test"]:
            self._session.leave(closed=True)
