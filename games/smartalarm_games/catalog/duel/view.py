"""Draws what surrounds every board: a card for each side, with its piece, its score and whose turn it is."""

from abc import abstractmethod
from typing import Any, TypeVar

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_meter
from smartalarm_games.catalog.duel.turns import REMATCH_SECONDS, REPLY_SECONDS, Duel
from smartalarm_games.window.kit import Box, Canvas, Color, Point, theme
from smartalarmd.messages.language import tr, translate

D = TypeVar("D", bound=Duel[Any])

COLORS: tuple[Color, Color] = (theme.YELLOW, (120, 190, 255))
CARDS = tuple(Box(x, theme.STAGE.y + 64, 264, 412) for x in (theme.STAGE.x, theme.STAGE.right - 264))
BOARD = Box.around(theme.STAGE.center, 536, 536)


class DuelView(AnimatedView[D]):
    """Draws the two sides' cards. A subclass draws the board between them."""

    def __init__(self) -> None:
        super().__init__()
        self._move = self._animate(REPLY_SECONDS, lambda game: game.moves_made)

    @abstractmethod
    def _draw_board(self, game: D, canvas: Canvas) -> None: ...

    def animating(self, game: D) -> bool:
        return super().animating(game) or game.thinking or game.rematch_coming

    def draw(self, game: D, canvas: Canvas) -> None:
        self._draw_board(game, canvas)
        for side in (0, 1):
            _draw_card(game, canvas, side)
        if game.rematch_coming:
            draw_countdown(canvas, 0, 1 - game.turn_elapsed / REMATCH_SECONDS, theme.MUTED)
            canvas.hotspot(BOARD, "space")
        if not game.two_players and game.saved["best"]:
            above = CARDS[0].center[0], CARDS[0].y - 30
            best = tr("Best run of wins: {best}", best=game.saved["best"])
            canvas.text(best, above, theme.SMALL, theme.MUTED, max_width=CARDS[0].width)


def draw_piece(canvas: Canvas, center: Point, radius: float, side: int, color: Color | None = None) -> None:
    """A solid disc for side 0 and a ring for side 1, so that colour is never needed to tell them apart."""
    color = color or COLORS[side]
    shade = theme.mix(color, theme.BACKGROUND, 0.2)
    # The radius is rounded, so that a growing piece needs only a few cached sprites.
    radius = round(radius)
    if side == 0:
        canvas.circle(center, radius, color)
        canvas.circle(center, round(radius * 0.72), shade, stroke=radius / 12)
    else:
        canvas.circle(center, radius, color, stroke=radius * 0.44)


def draw_countdown(canvas: Canvas, side: int, share_left: float, color: Color) -> None:
    """A shrinking bar under that side's card."""
    bar = Box(CARDS[side].x, CARDS[side].bottom + 14, CARDS[side].width, 12)
    draw_meter(canvas, bar, share_left, color)


def _draw_card(game: Duel[Any], canvas: Canvas, side: int) -> None:
    card, label = CARDS[side], _standing(game, side)
    x, room = card.center[0], card.width - 48
    color = theme.GREEN if game.over and game.outcome == "won" else COLORS[side]
    canvas.box(card, theme.PANEL)
    draw_piece(canvas, (x, card.y + 72), 40, side)
    canvas.text(game.names[side], (x, card.y + 150), 34, bold=True, max_width=room)
    canvas.text(str(game.scores[side]), (x, card.y + 228), theme.HUGE, COLORS[side], bold=True)
    canvas.text(translate(game.unit), (x, card.y + 292), 24, theme.MUTED, max_width=room)
    if label:
        pill = Box.around((x, card.bottom - 52), room, 56)
        canvas.box(card, color, stroke=3)
        canvas.box(pill, color, radius=28)
        canvas.text(label, pill.center, 28, theme.BACKGROUND, bold=True, max_width=room - 24)


def _standing(game: Duel[Any], side: int) -> str:
    if game.over:
        return {None: tr("Tie"), side: tr("Winner")}.get(game.winner, "")
    if game.position.turn != side:
        return ""
    return tr("Thinking") if game.thinking else tr("Your move")
