"""Draws Scrabble: the word's points against the target, above the rack."""

from smartalarm_games.catalog.common.drawing import draw_meter
from smartalarm_games.catalog.scrabble.rules import Scrabble
from smartalarm_games.catalog.scrabble.scoring import score
from smartalarm_games.catalog.spelling_view import CARD, SpellingView, draw_slot
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarmd.messages.language import tr

METER = Box(CARD.x + 200, CARD.y + 92, 340, 22)
SLOTS = Box(METER.right + 48, CARD.y + 66, 420, 60)


class ScrabbleView(SpellingView):
    """Draws the target, and the score of each rack that is solved."""

    def draw(self, game: Scrabble, canvas: Canvas) -> None:
        canvas.box(CARD, theme.PANEL, radius=24)
        _draw_target(game, canvas)
        canvas.text(tr("Racks"), (SLOTS.x, CARD.y + 38), theme.SMALL, theme.MUTED, align="left")
        for index in range(game.goal):
            text = str(game.scores[index]) if index < game.done else ""
            draw_slot(canvas, SLOTS.cell(0, index, 1, game.goal, 8), text, index == game.done)
        widgets.stat(canvas, (CARD.right - 88, CARD.center[1]), tr("Best word"), game.saved["best"])
        swap = tr("Swap, for one more rack") if game.swap_adds_to_goal else tr("Swap the rack")
        hints = [(tr("Tab"), tr("Shuffle"), "tab"), (tr("Space twice"), swap, "swap")]
        self.draw_table(game, canvas, hints, [score(letter) for letter in game.tiles])


def _draw_target(game: Scrabble, canvas: Canvas) -> None:
    canvas.text(tr("Target"), (CARD.x + 100, CARD.y + 32), theme.SMALL, theme.MUTED)
    canvas.text(str(game.target), (CARD.x + 100, CARD.y + 92), 80, theme.YELLOW, bold=True)
    points = game.scores[-1] if game.outcome == "won" else game.points
    color = theme.GREEN if points >= game.target else theme.ACCENT
    label = tr("Your word: {points}", points=points)
    canvas.text(label, (METER.x, CARD.y + 54), 36, align="left", bold=True)
    draw_meter(canvas, METER, min(1, points / game.target), color)
