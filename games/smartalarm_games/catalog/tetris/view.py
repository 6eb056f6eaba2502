"""Draws Tetris: the next piece and the score, the well, and keys for a mouse or a finger."""

import math

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_arrow, draw_stats
from smartalarm_games.catalog.tetris.board import COLUMNS, EMPTY, ROWS, Piece
from smartalarm_games.catalog.tetris.rules import Tetris
from smartalarm_games.window.kit import Box, Canvas, Color, theme, widgets
from smartalarmd.messages.language import _, tr, translate

CELL = 35
WELL = Box.around(theme.STAGE.center, COLUMNS * CELL, ROWS * CELL)
FRAME = WELL.inset(-7)
NEXT = Box(FRAME.x - 364, FRAME.y, 340, 220)
SCORES = Box(NEXT.x, NEXT.bottom + 16, NEXT.width, 140)
RESTART = Box(NEXT.x, FRAME.bottom - 72, NEXT.width, 72)
KEYS = Box(FRAME.right + 24, FRAME.y + 90, 340, 360)
GRID = theme.mix(theme.PANEL, theme.RAISED, 0.45)
COLORS: dict[str, Color] = {
    "I": (104, 204, 222),
    "J": theme.ACCENT,
    "L": (240, 160, 104),
    "O": theme.YELLOW,
    "S": theme.GREEN,
    "T": (190, 150, 240),
    "Z": theme.RED,
}
ARROW_KEYS = (
    ("up", _("Turn"), 0, 1, 0),
    ("left", _("Left"), 1, 0, 270),
    ("down", _("Down"), 1, 1, 180),
    ("right", _("Right"), 1, 2, 90),
)
GLIDE_SECONDS = 0.03
# Full rows are swept away in this share of the animation. The rows above them sink in the rest of it.
SWEEP_SHARE = 0.6


class TetrisView(AnimatedView[Tetris]):
    """Glides the falling piece, and sweeps full rows away."""

    def __init__(self) -> None:
        super().__init__()
        self._placed = self._animate(0.45, lambda game: game.pieces_placed)
        self._piece: Piece | None = None
        # The drawn piece is this many rows and columns behind the real one.
        self._lag = 0.0, 0.0

    def tick(self, game: Tetris, dt: float) -> None:
        super().tick(game, dt)
        before, piece = self._piece, game.piece
        if before and before.shape == piece.shape and before.row <= piece.row and not game.waiting:
            left = math.exp(-dt / GLIDE_SECONDS)
            down, across = self._lag
            self._lag = (down + before.row - piece.row) * left, (across + before.column - piece.column) * left
        else:
            self._lag = 0.0, 0.0
        self._piece = piece

    def animating(self, game: Tetris) -> bool:
        return super().animating(game) or (game.outcome == "playing" and not game.waiting)

    def draw(self, game: Tetris, canvas: Canvas) -> None:
        _draw_well(canvas)
        self._draw_stack(game, canvas)
        if game.outcome == "playing":
            self._draw_piece(game, canvas)
        _draw_next(canvas, game.next_kind)
        canvas.box(SCORES, theme.PANEL)
        draw_stats(canvas, SCORES, (tr("Score"), game.score), (tr("Best"), game.saved["best"], theme.YELLOW))
        _draw_keys(canvas)
        if game.outcome != "won":
            widgets.hint_row(canvas, RESTART, [("R", tr("Restart"), "restart")], size=28)
        if game.outcome == "lost":
            _draw_notice(canvas, tr("Game over"), theme.RED)
        elif game.outcome == "won":
            _draw_notice(canvas, tr("Well done"), theme.GREEN)
        elif game.waiting:
            _draw_notice(canvas, tr("Move to start"), theme.TEXT)

    def _draw_stack(self, game: Tetris, canvas: Canvas) -> None:
        cleared = game.just_cleared if self._placed.running else []
        sweep = min(1, self._placed.fraction / SWEEP_SHARE)
        sunk = max(0, (self._placed.fraction - SWEEP_SHARE) / (1 - SWEEP_SHARE))
        earlier_rows = [row for row in range(ROWS) if row not in cleared]
        for row, earlier in enumerate(earlier_rows, start=len(cleared)):
            for column, kind in enumerate(game.board.rows[row]):
                if kind != EMPTY:
                    color = COLORS[kind] if game.outcome != "lost" else theme.OUTLINE
                    _draw_block(canvas, _cell(earlier + (row - earlier) * sunk, column), color)
        for row in cleared:
            middle = WELL.center[0], _cell(row, 0).center[1]
            band = Box.around(middle, WELL.width * (1 - sweep**2), CELL - 2)
            canvas.box(band, theme.mix(theme.TEXT, theme.ACCENT, sweep), radius=6)

    def _draw_piece(self, game: Tetris, canvas: Canvas) -> None:
        color, (down, across) = COLORS[game.piece.kind], self._lag
        for row, column in game.landing.cells:
            canvas.box(_cell(row, column).inset(1), theme.mix(theme.PANEL, color, 0.75), radius=5, stroke=3)
        for row, column in game.piece.cells:
            _draw_block(canvas, _cell(row + down, column + across), color)


def _cell(row: float, column: float) -> Box:
    return Box(WELL.x + column * CELL + 1, WELL.y + row * CELL + 1, CELL - 2, CELL - 2)


def _draw_block(canvas: Canvas, box: Box, color: Color) -> None:
    """Draw a square with cut corners. That is one cached sprite, so it is faster than a rounded box."""
    left, top, right, bottom, cut = box.x, box.y, box.right, box.bottom, 3
    upper = [(left, top + cut), (left + cut, top), (right - cut, top), (right, top + cut)]
    lower = [(right, bottom - cut), (right - cut, bottom), (left + cut, bottom), (left, bottom - cut)]
    canvas.polygon(upper + lower, color)


def _draw_well(canvas: Canvas) -> None:
    canvas.box(FRAME, theme.PANEL)
    canvas.box(FRAME, theme.RAISED, stroke=2)
    for column in range(1, COLUMNS, 2):
        canvas.box(Box(WELL.x + column * CELL, WELL.y, CELL, WELL.height), GRID, radius=0)


def _draw_next(canvas: Canvas, kind: str) -> None:
    canvas.box(NEXT, theme.PANEL)
    canvas.text(
        tr("Next"), (NEXT.center[0], NEXT.y + 36), theme.SMALL, theme.MUTED, max_width=NEXT.width - 24
    )
    piece, size = Piece.entering(kind), 52
    area = Box.around((NEXT.center[0], NEXT.y + 132), size * len(piece.shape[0]), size * len(piece.shape))
    for row, column in piece.cells:
        block = Box(area.x + (column - piece.column) * size, area.y + row * size, size, size)
        _draw_block(canvas, block.inset(1.5), COLORS[kind])


def _draw_keys(canvas: Canvas) -> None:
    for target, label, row, column, degrees in ARROW_KEYS:
        key = KEYS.cell(row, column, 3, 3, gap=10)
        x, y = key.center
        widgets.button(canvas, key, "", target)
        draw_arrow(canvas, (x, y - 16), 20, degrees, theme.TEXT)
        canvas.text(translate(label), (x, y + 32), theme.SMALL, theme.MUTED, max_width=key.width - 8)
    widgets.button(canvas, KEYS.cell(2, 0, 3, 3, gap=10, span=3), tr("Drop"), "space")


def _draw_notice(canvas: Canvas, text: str, color: Color) -> None:
    card = Box.around((WELL.center[0], WELL.y + 5.5 * CELL), WELL.width - 40, 92)
    canvas.box(card, theme.BACKGROUND)
    canvas.box(card, theme.OUTLINE, stroke=2)
    canvas.text(text, card.center, 38, color, bold=True, max_width=card.width - 24)
