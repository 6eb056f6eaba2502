"""Draws Flappy Clock, over a town at night."""

from random import Random

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_sparks, round_corners
from smartalarm_games.catalog.flappy.course import BAR_WIDTH, GROUND, WIDTH, Bars
from smartalarm_games.catalog.flappy.rules import RADIUS, Flappy
from smartalarm_games.game import Pick
from smartalarm_games.window.icon import alarm_clock
from smartalarm_games.window.kit import Box, Canvas, Point, polar, theme, widgets
from smartalarmd.messages.language import tr

FIELD = theme.STAGE
SKYLINE = theme.mix(theme.PANEL, theme.RAISED, 0.3)
BAR = theme.mix(theme.RAISED, theme.ACCENT, 0.45)
BAR_END = theme.mix(theme.RAISED, theme.ACCENT, 0.8)
HOUSE_WIDTH = 74
CORNER = 24

_scenery = Random(0)
STARS = [(_scenery.uniform(0, WIDTH), _scenery.uniform(10, 300), _scenery.uniform(1, 2.4)) for _ in range(36)]
HOUSE_HEIGHTS = [_scenery.uniform(40, 170) for _ in range(23)]


class FlappyView(AnimatedView[Flappy]):
    """Draws the flight, and then the hammer that smashes the clock. A click anywhere is a jump."""

    def __init__(self) -> None:
        super().__init__()
        self._score = self._animate(0.5, lambda game: (game.hammers, game.crashes))
        self._smash = self._animate(1.3, lambda game: game.outcome)

    def animating(self, game: Flappy) -> bool:
        return super().animating(game) or (game.outcome == "playing" and not game.waiting)

    def pick(self, position: Point) -> Pick | None:
        return Pick("up")

    def draw(self, game: Flappy, canvas: Canvas) -> None:
        _draw_scenery(canvas, game.course.distance)
        if game.outcome == "won":
            self._draw_smash(canvas)
        else:
            for bars in game.course.bars:
                _draw_bars(canvas, bars)
            for hammer in game.course.hammers:
                center = _on_field(hammer.x, hammer.y)
                canvas.circle(center, 38, theme.mix(theme.PANEL, theme.YELLOW, 0.2))
                _draw_hammer(canvas, center, 27, 40)
            self._draw_clock(game, canvas)
        _draw_ground(canvas, game.course.distance)
        round_corners(canvas, FIELD, CORNER)
        best = Box(FIELD.x + 16, FIELD.y + 16, 230, 52)
        canvas.box(best, theme.BACKGROUND)
        _draw_hammer(canvas, (best.x + 30, best.center[1]), 16, 40)
        label = tr("Best {best}", best=game.saved["best"])
        canvas.text(label, (best.x + 60, best.center[1]), 28, align="left", bold=True, max_width=160)
        if game.waiting:
            prompt = Box.around((FIELD.center[0], FIELD.y + GROUND / 2), 500, 84)
            widgets.hint_row(canvas, prompt, [(tr("Space"), tr("Press to fly"), "up")], size=36)

    def _draw_clock(self, game: Flappy, canvas: Canvas) -> None:
        center = _on_field(game.clock.x, game.clock.y)
        if self._score.running:
            color = theme.mix(theme.RED if game.waiting else theme.YELLOW, theme.PANEL, self._score.fraction)
            draw_sparks(canvas, center, 36 + 50 * self._score.eased, 5, color, count=12)
        if game.safety:
            canvas.circle(center, RADIUS + 20, theme.ACCENT, stroke=3)
        # The tilt is rounded to 3 degrees, so that the tilted parts come from the cache.
        alarm_clock(canvas, center, RADIUS + 2, tilt=3 * round(game.clock.vy / 45))

    def _draw_smash(self, canvas: Canvas) -> None:
        x, y = FIELD.center
        swing, burst = min(1, self._smash.fraction / 0.35), max(0, (self._smash.fraction - 0.35) / 0.65)
        if not burst:
            alarm_clock(canvas, (x, y), 80)
        else:
            spread = 1 - (1 - burst) ** 3
            for index, degrees in enumerate(range(0, 360, 24)):
                shard = polar((x, y - 20), 30 + (110 + 32 * (index % 3)) * spread, degrees)
                corners = [polar(shard, 14 + 5 * (index % 4), 3 * degrees + turn) for turn in (0, 130, 215)]
                canvas.polygon(corners, (theme.RED, theme.TEXT, theme.YELLOW)[index % 3])
        angle = 20 - 75 * swing**2
        _draw_hammer(canvas, polar((x + 75, y + 30 - 70 * (1 - swing)), 90, angle), 90, angle)


def _on_field(x: float, y: float) -> Point:
    return FIELD.x + x, FIELD.y + y


def _draw_scenery(canvas: Canvas, distance: float) -> None:
    canvas.box(FIELD, theme.PANEL, radius=0)
    for x, y, radius in STARS:
        canvas.circle(_on_field((x - distance / 20) % WIDTH, y), radius, theme.OUTLINE)
    canvas.circle(_on_field(1010, 90), 38, theme.MUTED)
    canvas.circle(_on_field(994, 80), 34, theme.PANEL)
    first, offset = divmod(distance / 4, HOUSE_WIDTH)
    for index in range(WIDTH // HOUSE_WIDTH + 2):
        height = HOUSE_HEIGHTS[(int(first) + index) % len(HOUSE_HEIGHTS)]
        corner = _on_field(index * HOUSE_WIDTH - offset, GROUND - height)
        canvas.box(Box(*corner, HOUSE_WIDTH - 6, height), SKYLINE, radius=0)


def _draw_bars(canvas: Canvas, bars: Bars) -> None:
    left, top, bottom = bars.x - BAR_WIDTH / 2, bars.y - bars.gap / 2, bars.y + bars.gap / 2
    canvas.box(Box(*_on_field(left + 4, 0), BAR_WIDTH - 8, top - 12), BAR, radius=0)
    canvas.box(Box(*_on_field(left + 4, bottom + 12), BAR_WIDTH - 8, GROUND - bottom), BAR, radius=0)
    for y in (top - 26, bottom):
        canvas.box(Box(*_on_field(left, y), BAR_WIDTH, 26), BAR_END, radius=8)


def _draw_ground(canvas: Canvas, distance: float) -> None:
    canvas.box(Box(*_on_field(0, GROUND), WIDTH, FIELD.height - GROUND), theme.RAISED, radius=0)
    for x in range(0, WIDTH + 80, 80):
        canvas.box(Box(*_on_field(x - distance % 80, GROUND + 13), 36, 4), theme.OUTLINE, radius=0)


def _draw_hammer(canvas: Canvas, center: Point, size: float, degrees: float) -> None:
    head = polar(center, 0.5 * size, degrees)
    canvas.line(head, polar(center, -0.9 * size, degrees), theme.YELLOW, 0.3 * size)
    canvas.polygon([polar(head, 0.72 * size, degrees + turn) for turn in (65, 115, 245, 295)], theme.TEXT)
