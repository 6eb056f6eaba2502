"""Draws Magic Square: the square with its running sums on the left, and the missing numbers on the right."""

from itertools import product

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_stats
from smartalarm_games.catalog.magic import squares
from smartalarm_games.catalog.magic.rules import EMPTY, Magic
from smartalarm_games.catalog.magic.squares import Cell
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarmd.messages.language import tr

BOARD = theme.STAGE._replace(width=720)
SQUARE = Box(BOARD.center[0] - 222, BOARD.y + 20, 444, 444)
SIDE = Box(BOARD.right + 24, BOARD.y, theme.STAGE.width - BOARD.width - 24, BOARD.height)
CARD = SIDE._replace(height=120)
TRAY = Box(SIDE.x, CARD.bottom + 16, SIDE.width, 330)
ACTIONS = Box(SIDE.x, SIDE.bottom - 56, SIDE.width, 56)
TRAY_COLUMNS = 3
GAP = 8


class MagicView(AnimatedView[Magic]):
    """Draws the square, and turns it green from one corner when it is solved."""

    def __init__(self) -> None:
        super().__init__()
        self._glow = self._animate(0.8, lambda game: game.solved)

    def draw(self, game: Magic, canvas: Canvas) -> None:
        canvas.box(BOARD, theme.PANEL, radius=24)
        won = game.outcome == "won"
        for cell in product(range(game.size), range(game.size)):
            box = SQUARE.cell(*cell, game.size, game.size, GAP)
            if won and self._glow.fraction * 2 * game.size >= sum(cell):
                canvas.box(box, theme.GREEN)
                canvas.text(str(game.at(cell)), box.center, box.height * 0.52, theme.BACKGROUND, bold=True)
            else:
                _draw_cell(game, canvas, box, cell)
        _draw_sums(game, canvas)
        canvas.box(CARD, theme.PANEL, radius=24)
        target = (tr("Each line"), game.target, theme.YELLOW)
        draw_stats(canvas, CARD, target, (tr("Solved"), game.solved), (tr("Best"), game.saved["best"]))
        _draw_tray(game, canvas)
        if not won:
            hints = [(tr("Enter"), tr("Next gap"), "enter"), ("⌫", tr("Empty"), "backspace")]
            widgets.hint_row(canvas, ACTIONS, hints)


def _draw_cell(game: Magic, canvas: Canvas, box: Box, cell: Cell) -> None:
    number, ink = game.at(cell), theme.TEXT
    if cell in game.gaps:
        hovered, chosen, ink = canvas.hotspot(box, cell), cell == game.cursor, theme.ACCENT
        canvas.box(box, theme.mix(theme.BACKGROUND, theme.ACCENT, 0.2 if chosen or hovered else 0))
        canvas.box(box, theme.ACCENT if chosen else theme.OUTLINE, stroke=7 if chosen else 2)
        if game.is_repeated(number):
            ink, inner = theme.RED, box.inset(18)
            canvas.line((inner.x, inner.bottom), (inner.right, inner.y), ink, 4)
    else:
        canvas.box(box, theme.RAISED)
    if number != EMPTY:
        canvas.text(str(number), box.center, box.height * 0.52, ink, bold=True)


def _draw_sums(game: Magic, canvas: Canvas) -> None:
    """Each sum stands where its line ends. A full line gets a tick or a cross."""
    left, right, below = SQUARE.x - 64, SQUARE.right + 64, SQUARE.bottom + 38
    middles = [SQUARE.cell(index, index, game.size, game.size, GAP).center for index in range(game.size)]
    places = [(right, y) for _, y in middles] + [(x, below) for x, _ in middles]
    places += [(right, below), (left, below)]
    for edge, outward in (SQUARE.right, 1), (SQUARE.x, -1):
        start, end = (edge + 4 * outward, SQUARE.bottom + 4), (edge + 18 * outward, SQUARE.bottom + 18)
        canvas.line(start, end, theme.MUTED, 4)
    totals = squares.line_sums(game.grid)
    for line, total, place in zip(squares.lines(game.size), totals, places, strict=True):
        mark, color = "", theme.MUTED
        if all(game.at(cell) != EMPTY for cell in line):
            mark, color = ("✓", theme.GREEN) if total == game.target else ("✗", theme.RED)
        canvas.text(f"{total}{mark}", place, 32, color, bold=True)


def _draw_tray(game: Magic, canvas: Canvas) -> None:
    rows = -(-len(game.missing) // TRAY_COLUMNS)
    for index, number in enumerate(game.missing):
        box = TRAY.cell(*divmod(index, TRAY_COLUMNS), rows, TRAY_COLUMNS, 12)
        if game.copies(number):
            canvas.hotspot(box, (number,))
            canvas.box(box, theme.RAISED, stroke=2)
            canvas.text(str(number), box.center, theme.BODY, theme.MUTED)
        else:
            widgets.button(canvas, box, str(number), (number,), size=theme.HEADING)
