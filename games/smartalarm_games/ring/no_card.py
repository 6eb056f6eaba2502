"""The question before an errand is given up."""

from smartalarm_games.game import Input, pressed
from smartalarm_games.models.ring import Offer
from smartalarm_games.ring import parts
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarmd.messages.language import tr

_PANEL = Box(140, 140, 1000, 420)
# Neither button lies where the one that asked does, and the key for yes is not the one that asked.
BACK, GIVE_UP = (Box(164, 396, 952, 140).cell(0, column, 1, 2, 24) for column in (0, 1))


class NoCardDialog:
    offer: Offer = "nocard"
    typed = ""

    @property
    def title(self) -> str:
        return tr("Give up the errand? F7: harder games. Esc: back")

    def handle(self, input: Input) -> bool:
        return pressed(input) == "f7"

    def draw(self, canvas: Canvas) -> None:
        canvas.veil()
        canvas.box(_PANEL, theme.PANEL, radius=24)
        x, room = _PANEL.center[0], _PANEL.width - 48
        canvas.text(tr("Is the card really not here?"), (x, _PANEL.y + 76), 56, bold=True, max_width=room)
        text = tr("Three harder games take its place, and there is no way back.")
        widgets.paragraph(canvas, Box.around((x, _PANEL.y + 176), room, 90), text, theme.MUTED, theme.BODY)
        parts.big_button(canvas, BACK, tr("Back"), tr("Esc"), "escape")
        parts.big_button(canvas, GIVE_UP, tr("Harder games"), "F7", "f7", is_main=False)
