"""Draws Dots and Boxes: the lattice, the boxes that are won, and the turn clock."""

import math

from smartalarm_games.catalog.dots.rules import Dots
from smartalarm_games.catalog.duel.position import bits
from smartalarm_games.catalog.duel.view import BOARD, CARDS, COLORS, DuelView, draw_countdown, draw_piece
from smartalarm_games.window.kit import Box, Canvas, Point, theme
from smartalarmd.messages.language import tr

ROOM = BOARD.inset(40)
WIDEST_CELL = 180
HURRY_SECONDS = 5


class DotsView(DuelView[Dots]):
    """Draws the dots, lines and boxes, and turns red for a moment when time runs out."""

    def __init__(self) -> None:
        super().__init__()
        self._flash = self._animate(0.6, lambda game: game.timeouts)

    def animating(self, game: Dots) -> bool:
        return super().animating(game) or game.clock_running

    def _draw_board(self, game: Dots, canvas: Canvas) -> None:
        if self._flash.running:
            canvas.box(theme.STAGE, theme.mix(theme.RED, theme.BACKGROUND, 0.4 + 0.6 * self._flash.fraction))
        canvas.box(BOARD, theme.PANEL, radius=18)
        self._draw_boxes(game, canvas)
        for row, lines in enumerate(game.layout):
            for place, line in enumerate(lines):
                self._draw_line(game, canvas, line, (row, place))
        stride = game.position.lattice.stride
        for y in range(0, 2 * game.rows + 1, 2):
            for x in range(0, 2 * game.columns + 1, 2):
                canvas.circle(_center(game, y * stride + x), _thickness(game), theme.TEXT)
        if not game.over:
            cursor = _bar(game, game.aimed, _cell(game) - 2 * _thickness(game), 2.6 * _thickness(game))
            canvas.box(cursor, COLORS[game.position.turn] if game.awaiting_move else theme.MUTED, stroke=4)
        if game.clock_running:
            _draw_clock(game, canvas)

    def _draw_boxes(self, game: Dots, canvas: Canvas) -> None:
        width = _cell(game) - 2 * _thickness(game)
        for side in (0, 1):
            for box in bits(game.position.boxes(side)):
                size = width * (1 if game.previous.boxes(side) >> box & 1 else self._move.eased)
                center = _center(game, box)
                tint = theme.mix(theme.PANEL, COLORS[side], 0.2)
                canvas.box(Box.around(center, size, size), tint, radius=8)
                draw_piece(canvas, center, size * 0.28, side)

    def _draw_line(self, game: Dots, canvas: Canvas, line: int, target: tuple[int, int]) -> None:
        cell, thickness = _cell(game), _thickness(game)
        hovered = canvas.hotspot(_bar(game, line, cell * 0.62, cell * 0.38), target)
        if line == game.last_move:
            length, color = cell * self._move.eased, COLORS[game.previous.turn]
        elif not game.position.free >> line & 1:
            length, color = cell, theme.mix(theme.MUTED, theme.TEXT, 0.5)
        elif game.awaiting_move and (hovered or line == game.aimed):
            length, color, thickness = cell * 0.6, COLORS[game.position.turn], 3
        else:
            length, color, thickness = cell, theme.RAISED, 3
        canvas.box(_bar(game, line, length, thickness), color, radius=0)


def _cell(game: Dots) -> float:
    return min(WIDEST_CELL, ROOM.width // max(game.rows, game.columns))


def _thickness(game: Dots) -> float:
    return max(7, _cell(game) // 13)


def _center(game: Dots, index: int) -> Point:
    y, x = divmod(index, game.position.lattice.stride)
    half = _cell(game) / 2
    return ROOM.center[0] + (x - game.columns) * half, ROOM.center[1] + (y - game.rows) * half


def _bar(game: Dots, line: int, length: float, thickness: float) -> Box:
    upright = line // game.position.lattice.stride % 2
    return Box.around(_center(game, line), *((thickness, length) if upright else (length, thickness)))


def _draw_clock(game: Dots, canvas: Canvas) -> None:
    side, left = game.position.turn, game.turn_seconds - game.turn_elapsed
    color = theme.RED if left <= HURRY_SECONDS else COLORS[side]
    draw_countdown(canvas, side, left / game.turn_seconds, color)
    below_card = CARDS[side].center[0], CARDS[side].bottom + 46
    canvas.text(tr("{amount} s", amount=math.ceil(left)), below_card, 26, color, bold=True)
