"""The emergency stop's dialog."""

import math

from smartalarm_games.game import Input, pressed
from smartalarm_games.models.ring import Offer
from smartalarm_games.ring.wording import PHRASE_PROMPT
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarmd.messages.language import tr

_PANEL = Box(32, 20, 1216, 700)
_WORDS = Box(56, 92, 1168, 232)
_FIELD = Box(56, 336, 1168, 76)
_KEYS = Box(56, 424, 1168, 280)
_ROWS = tr("qwertyuiop asdfghjkl zxcvbnm").split()
_LONGEST = 400
_MOST_ROWS = 4


class PhraseDialog:
    """Shows the emergency phrase over the game, and ticks each word that has been typed."""

    offer: Offer = "stop"

    def __init__(self, phrase: str) -> None:
        self.title = PHRASE_PROMPT + phrase
        self.typed = ""
        self._words = phrase.split()
        self._is_refused = False

    def handle(self, input: Input) -> bool:
        """Take an input, and return whether the right phrase has now been entered."""
        if pressed(input) == "enter":
            self._is_refused = self.typed.split() != self._words
            return not self._is_refused
        if pressed(input) == "backspace":
            self.typed, self._is_refused = self.typed[:-1], False
        elif len(letter := pressed(input)) == 1:
            self.typed, self._is_refused = (self.typed + letter.lower())[:_LONGEST], False
        return False

    def draw(self, canvas: Canvas) -> None:
        canvas.veil()
        canvas.box(_PANEL, theme.PANEL)
        if self._is_refused:
            prompt, ink = tr("Not quite. Mend the first word that has no tick."), theme.YELLOW
        else:
            prompt, ink = PHRASE_PROMPT.strip(), theme.MUTED
        canvas.text(prompt, (_PANEL.center[0], _PANEL.y + 40), theme.BODY, ink)
        typed, columns = self.typed.split(), max(4, math.ceil(len(self._words) / _MOST_ROWS))
        rows, size = math.ceil(len(self._words) / columns), min(theme.HEADING, 220 / columns)
        for index, word in enumerate(self._words):
            cell = _WORDS.cell(*divmod(index, columns), rows, columns, gap=4)
            is_done = typed[index : index + 1] == [word]
            color = theme.GREEN if is_done else theme.TEXT
            drawn = canvas.text(word, cell.center, size, color, bold=True, max_width=cell.width - size)
            if is_done:
                widgets.tick_mark(canvas, (drawn.right + 0.35 * size, cell.center[1]), 0.45 * size, color)
        widgets.text_field(canvas, _FIELD, self.typed, size=theme.BODY)
        for row, letters in enumerate(_ROWS):
            for column, letter in enumerate(letters):
                widgets.button(
                    canvas,
                    _KEYS.cell(row, 2 * column + min(row, 10 - len(letters)), 4, 20, 8, span=2),
                    letter,
                    letter,
                )
        widgets.button(canvas, _KEYS.cell(2, 16, 4, 20, 8, span=4), "⌫", "backspace")
        widgets.button(canvas, _KEYS.cell(3, 4, 4, 20, 8, span=12), tr("Space"), " ")
        widgets.footer(
            canvas,
            [(tr("Enter"), tr("Stop the alarm"), "enter"), (tr("Esc"), tr("Back to the game"), "escape")],
        )
