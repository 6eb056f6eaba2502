"""Draws the errand: the place to look up, the code so far, keys for a finger, and the two ways of help."""

import string

from smartalarm_games.models.errand import Errand
from smartalarm_games.ring import parts
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.view import View
from smartalarmd.messages.language import tr

_ASKED = theme.STAGE._replace(width=668, height=200)
_FIELD = Box(_ASKED.right + 16, _ASKED.y, theme.STAGE.width - _ASKED.width - 16, _ASKED.height)
_KEYS = Box(theme.STAGE.x, _ASKED.bottom + 16, theme.STAGE.width, 204)
_ROWS = (string.digits, string.ascii_uppercase[:13], string.ascii_uppercase[13:])
_BUTTONS = Box(theme.STAGE.x, _KEYS.bottom + 16, theme.STAGE.width, 104)
WALK, NO_CARD, ENTER = (
    _BUTTONS.cell(0, column, 1, 13, 8, span) for column, span in ((0, 4), (4, 6), (10, 3))
)


class ErrandView(View):
    def draw(self, game: Errand, canvas: Canvas) -> None:
        if game.outcome == "won":
            x, y = theme.STAGE.center
            canvas.box(theme.STAGE, theme.PANEL, radius=24)
            widgets.tick_mark(canvas, (x, y - 70), 150, theme.GREEN)
            canvas.text(tr("You are on your feet"), (x, y + 110), 72, bold=True)
            return
        canvas.box(_ASKED, theme.PANEL)
        x, room = _ASKED.center[0], _ASKED.width - 40
        canvas.text(game.card, (x, _ASKED.y + 46), 60, theme.YELLOW, bold=True, max_width=room)
        canvas.text(tr("code {place}", place=game.place), (x, _ASKED.y + 136), 110, bold=True)
        widgets.text_field(
            canvas, _FIELD, game.typed, size=100, outline=theme.RED if game.wait else theme.ACCENT
        )
        for row, keys in enumerate(_ROWS):
            for column, key in enumerate(keys):
                widgets.button(canvas, _KEYS.cell(row, column, 3, 13, 8), key, key, size=36)
        widgets.button(canvas, _KEYS.cell(0, 10, 3, 13, 8, span=3), "⌫", "backspace", size=36)

        if game.can_walk:
            parts.big_button(
                canvas, WALK, tr("I am going"), tr("F5  ·  Quiet for the walk"), "f5", is_main=False
            )
        parts.big_button(
            canvas,
            NO_CARD,
            tr("The card is not here"),
            tr("F6  ·  Harder games instead"),
            "f6",
            is_main=False,
        )
        if game.wait:
            ink = theme.GREEN if game.is_holding_code else theme.RED
            widgets.button(
                canvas, ENTER, tr("Wait {seconds} s", seconds=game.wait), "enter", size=44, ink=ink
            )
        else:
            widgets.button(
                canvas, ENTER, tr("Enter"), "enter", size=44, fill=theme.ACCENT, ink=theme.BACKGROUND
            )
