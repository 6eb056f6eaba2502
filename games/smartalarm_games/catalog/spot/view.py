"""Draws Spot: the lit pieces, the cursor, and a badge on each piece that was picked."""

from smartalarm_games.catalog.common.drawing import draw_sparks
from smartalarm_games.catalog.spot.painter import Painter
from smartalarm_games.catalog.spot.pieces import Figure, Piece
from smartalarm_games.catalog.spot.rules import Spot
from smartalarm_games.game import Pick
from smartalarm_games.window.kit import Canvas, Color, Point, Tween, View, polar, theme, widgets

CLICK_SLACK = 14
# A click in the dark only moves the light, so it need not be well aimed.
DARK_CLICK_SLACK = 60
BADGE = 17


class SpotView(View):
    """Glides the cursor from piece to piece, and turns a click into the piece under it."""

    def __init__(self) -> None:
        self._painter = Painter(theme.STAGE)
        self._glide = Tween(0.12)
        self._cheer = Tween(0.6)
        self._pieces: Figure = ()
        self._shown: Figure = ()
        self._from = self._to = 0j

    def tick(self, game: Spot, dt: float) -> None:
        target = game.pieces[game.cursor].center
        if target != self._to:
            self._from = self._cursor if game.pieces is self._pieces else target
            self._to = target
        self._pieces, self._shown = game.pieces, game.shown
        self._glide.glide_to(target, dt)
        self._cheer.glide_to(game.finds, dt)

    @property
    def _cursor(self) -> complex:
        return self._from + (self._to - self._from) * self._glide.eased

    def animating(self, game: Spot) -> bool:
        gliding = self._glide.running and self._from != self._to
        return gliding or game.is_pausing or (self._cheer.running and game.outcome == "won")

    def pick(self, position: Point) -> Pick | None:
        """The piece under the click or, for a clumsy finger, the one that it just missed."""
        point = self._painter.to_figure(position)
        near = [
            (not piece.contains(point), abs(point - piece.center), index)
            for index, piece in enumerate(self._shown)
            if abs(point - piece.center)
            < piece.radius + (DARK_CLICK_SLACK if piece.kind == "unlit" else CLICK_SLACK)
        ]
        return Pick((min(near)[-1],)) if near else None

    def draw(self, game: Spot, canvas: Canvas) -> None:
        self._painter.draw(canvas, game.shown)
        for index in game.misses:
            _draw_cross(canvas, self._painter.to_canvas(game.pieces[index].center))
        piece = game.pieces[game.cursor if game.revealed is None else game.revealed]
        if game.revealed is None:
            _draw_ring(canvas, self._painter.to_canvas(self._cursor), piece.radius, theme.TEXT)
        elif game.revealed == game.cursor:
            self._draw_find(canvas, piece)
        else:
            _draw_ring(canvas, self._painter.to_canvas(piece.center), piece.radius + 4, theme.YELLOW)

    def _draw_find(self, canvas: Canvas, piece: Piece) -> None:
        center = self._painter.to_canvas(piece.center)
        _draw_ring(canvas, center, piece.radius + 4, theme.GREEN)
        canvas.circle(center, BADGE, theme.BACKGROUND)
        widgets.tick_mark(canvas, center, 1.1 * BADGE, theme.GREEN)
        reach = piece.radius + 16 + 40 * self._cheer.eased
        draw_sparks(canvas, center, reach, 7 * (1 - self._cheer.fraction), theme.TEXT, count=12)


def _draw_ring(canvas: Canvas, center: Point, radius: float, color: Color) -> None:
    """Draw a ring with a dark edge, so that it stands out on tiles of any colour."""
    canvas.circle(center, radius + 12, theme.BACKGROUND, stroke=11)
    canvas.circle(center, radius + 9, color, stroke=5)


def _draw_cross(canvas: Canvas, center: Point) -> None:
    canvas.circle(center, BADGE, theme.BACKGROUND)
    for degrees in (45, 135):
        canvas.line(polar(center, 10, degrees), polar(center, -10, degrees), theme.RED, 4.5)
