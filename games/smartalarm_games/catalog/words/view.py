"""Draws Words: the finds, above the long word."""

from smartalarm_games.catalog.spelling_view import CARD, SpellingView, draw_slot
from smartalarm_games.catalog.words.rules import Words
from smartalarm_games.window.kit import Canvas, theme, widgets
from smartalarmd.messages.language import tr

SLOTS = CARD.inset(16)._replace(width=860)
COLUMNS = 3


class WordsView(SpellingView):
    """Draws a slot for each word that the player must find."""

    def draw(self, game: Words, canvas: Canvas) -> None:
        canvas.box(CARD, theme.PANEL, radius=24)
        rows = 1 if game.wanted <= COLUMNS else 2
        for index in range(game.wanted):
            slot = SLOTS.cell(*divmod(index, COLUMNS), rows, COLUMNS, 10)
            text = game.found[index] if index < len(game.found) else ""
            draw_slot(canvas, slot, text, index == len(game.found))
        widgets.stat(canvas, (CARD.right - 220, CARD.center[1]), tr("In a row"), game.streak)
        widgets.stat(canvas, (CARD.right - 84, CARD.center[1]), tr("Best"), game.saved["best"])
        if game.swap_adds_to_goal:
            swap = tr("Start over on another word, and find one more")
        else:
            swap = tr("Start over on another word")
        self.draw_table(game, canvas, [(tr("Space twice"), swap, "swap")])
