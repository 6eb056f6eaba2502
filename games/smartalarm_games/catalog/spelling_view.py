"""Draws what Scrabble and Words share: results at the top, then the tiles, then the word being typed."""

import math
from collections.abc import Sequence

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_win_badge
from smartalarm_games.catalog.spelling import SpellingGame
from smartalarm_games.window.kit import Box, Canvas, Color, theme, widgets
from smartalarmd.messages.language import tr

CARD = theme.STAGE._replace(height=150)
TABLE = Box(CARD.x, CARD.bottom + 16, CARD.width, theme.STAGE.height - CARD.height - 16)
TILES_CENTER = TABLE.center[0], TABLE.y + 96
FIELD = Box.around((TABLE.center[0], TABLE.y + 238), 620, 92)
DELETE = Box(FIELD.x - 186, FIELD.y, 170, FIELD.height)
ENTER = DELETE._replace(x=FIELD.right + 16)
ACTIONS = Box(TABLE.x, FIELD.bottom + 20, TABLE.width, 52)
WIDEST_TILE = 124
TILE_HEIGHT = 124
GAP = 10
FACE: Color = (214, 192, 152)
EDGE: Color = (146, 122, 84)


class SpellingView(AnimatedView[SpellingGame]):
    """Draws the tiles and the typed word. A subclass draws its results above them."""

    def __init__(self) -> None:
        super().__init__()
        self._arrival = self._animate(0.45, lambda game: (game.tiles, game.outcome))
        self._refusal = self._animate(0.4, lambda game: game.refusals)

    def draw_table(
        self, game: SpellingGame, canvas: Canvas, hints: Sequence[widgets.Hint], values: Sequence[int] = ()
    ) -> None:
        canvas.box(TABLE, theme.PANEL, radius=24)
        self._draw_tiles(game, canvas, values)
        if game.outcome == "won":
            draw_win_badge(canvas, (TABLE.center[0], FIELD.bottom - 16), 70, 62, self._arrival)
            return
        outline = theme.mix(theme.RED, theme.ACCENT, self._refusal.fraction)
        widgets.text_field(canvas, FIELD.moved(self._refusal.shake, 0), game.typed, size=60, outline=outline)
        widgets.button(canvas, DELETE, tr("Delete"), "backspace")
        widgets.button(canvas, ENTER, tr("Enter"), "enter", fill=theme.ACCENT, ink=theme.BACKGROUND)
        widgets.hint_row(canvas, ACTIONS, hints, size=26)

    def _draw_tiles(self, game: SpellingGame, canvas: Canvas, values: Sequence[int]) -> None:
        count = len(game.tiles)
        width = min(TABLE.width - 48, count * (WIDEST_TILE + GAP) - GAP)
        row = Box.around(TILES_CENTER, width, TILE_HEIGHT)
        for position, letter in enumerate(game.tiles):
            tile = row.cell(0, position, 1, count, GAP)
            hovered = game.outcome == "playing" and canvas.hotspot(tile, (position,))
            # New tiles hop in a wave from the left.
            hop = min(1, max(0, 2 * self._arrival.fraction - position / count))
            tile = tile.moved(0, -18 * math.sin(hop * math.pi))
            if position in game.chosen:
                ink = theme.TEXT
                canvas.box(tile, theme.ACCENT, stroke=3)
            else:
                ink = theme.BACKGROUND
                canvas.box(tile.moved(0, 7), EDGE)
                canvas.box(tile, theme.mix(FACE, theme.TEXT, 0.4) if hovered else FACE)
            x, y = tile.center
            canvas.text(letter, (x, y - 10 * bool(values)), min(72, tile.width * 0.8), ink, bold=True)
            if values:
                corner = tile.right - 10, tile.bottom - 20
                canvas.text(str(values[position]), corner, 28, ink, align="right", bold=True)


def draw_slot(canvas: Canvas, box: Box, text: str, is_next: bool) -> None:
    """A place for one result, which is empty until it has text."""
    if text:
        canvas.box(box, theme.GREEN)
        canvas.text(text, box.center, 32, theme.BACKGROUND, bold=True, max_width=box.width - 16)
    else:
        canvas.box(box, theme.ACCENT if is_next else theme.RAISED, stroke=3)
