"""Draws Runner: a sleeper in a nightcap, on a road through the hills."""

import math
from random import Random

from smartalarm_games.catalog.common.drawing import (
    AnimatedView,
    draw_arrow,
    draw_sparks,
    draw_stats,
    round_corners,
)
from smartalarm_games.catalog.runner import track
from smartalarm_games.catalog.runner.rules import TOP_SPEED, Runner
from smartalarm_games.catalog.runner.track import Balloon, Player, Wall
from smartalarm_games.game import Pick
from smartalarm_games.window.kit import Box, Canvas, Point, polar, theme, widgets
from smartalarmd.messages.language import _, tr, translate

FIELD = theme.STAGE._replace(height=448)
CONTROLS = Box(FIELD.x, FIELD.bottom + 14, FIELD.width, theme.STAGE.height - FIELD.height - 14)
SCORES = Box(FIELD.x + 15, FIELD.y, 260, 116)
GROUND = FIELD.bottom - 44
CORNER = 14
HILL = theme.mix(theme.PANEL, theme.RAISED, 0.3)
TREE = theme.mix(theme.PANEL, theme.GREEN, 0.2)
SKIN = (240, 208, 180)
FAR_LIMB = theme.mix(theme.ACCENT, theme.PANEL, 0.35)
BRICK = theme.mix(theme.RED, theme.RAISED, 0.3)
SCORED_BRICK = theme.mix(theme.GREEN, theme.RAISED, 0.3)
TREE_SPACING = 190
STRIDE = 120
# A stride has only this many poses, so that the limbs come from the cache.
POSES = 12

_scenery = Random(1)
STARS = [
    (_scenery.uniform(0, track.SCREEN_WIDTH), _scenery.uniform(12, 210), _scenery.uniform(1, 2.4))
    for _ in range(30)
]
TREES = [(_scenery.uniform(0, 110), _scenery.choice((70, 95, 125))) for _ in range(17)]


class RunnerView(AnimatedView[Runner]):
    """Scrolls the landscape past the player. A click on it is a jump."""

    def __init__(self) -> None:
        super().__init__()
        self._bump = self._animate(0.5, lambda game: game.collisions)
        self._burst = self._animate(0.7, lambda game: game.last_burst.left if game.last_burst else 0)
        self._cheer = self._animate(1.2, lambda game: game.outcome)

    def animating(self, game: Runner) -> bool:
        return super().animating(game) or game.moving

    def pick(self, position: Point) -> Pick | None:
        return Pick("up") if FIELD.contains(position) else None

    def draw(self, game: Runner, canvas: Canvas) -> None:
        # The start of the track is drawn at this x.
        origin = FIELD.x - game.screen_left
        with canvas.clipped(FIELD):
            _draw_sky(canvas)
            _draw_landscape(canvas, game.player.x)
            _draw_house(canvas, origin - track.HALF_WIDTH)
            for wall in game.walls_in_sight:
                _draw_wall(canvas, wall, origin)
            if game.last_burst and self._burst.running:
                self._draw_rubble(canvas, game.last_burst, origin)
            feet = origin + game.player.x, GROUND - game.player.height
            _draw_player(canvas, game.player, feet, cheering=game.outcome == "won")
            self._draw_sparks(game, canvas, (feet[0], feet[1] - track.EYE_LEVEL))
            if game.balloon:
                _draw_balloon(canvas, game.balloon, origin)
            round_corners(canvas, FIELD, CORNER)
        draw_stats(canvas, SCORES, (tr("Score"), game.score), (tr("Best"), game.saved["best"], theme.YELLOW))
        _draw_controls(canvas, game.player.speed)

    def _draw_rubble(self, canvas: Canvas, wall: Wall, origin: float) -> None:
        time = self._burst.fraction
        heart = origin + wall.left + wall.width / 2, GROUND - wall.height / 2
        for index, degrees in enumerate(range(-80, 81, 16)):
            x, y = polar(heart, (130 + 50 * (index % 3)) * time, degrees)
            brick = Box.around((x, y + 170 * time**2), 22, 13)
            canvas.box(brick, theme.mix(BRICK, theme.PANEL, time**2), radius=0)

    def _draw_sparks(self, game: Runner, canvas: Canvas, head: Point) -> None:
        tween, color, reach = (
            (self._cheer, theme.GREEN, 130) if game.outcome == "won" else (self._bump, theme.YELLOW, 36)
        )
        if tween.running:
            faded = theme.mix(color, theme.PANEL, tween.fraction)
            draw_sparks(canvas, head, 24 + reach * tween.eased, 5, faded, count=10)


def _draw_sky(canvas: Canvas) -> None:
    canvas.box(FIELD, theme.PANEL, radius=0)
    for x, y, radius in STARS:
        canvas.circle((FIELD.x + x, FIELD.y + y), radius, theme.OUTLINE)
    moon = FIELD.right - 150, FIELD.y + 84
    canvas.circle(moon, 38, theme.MUTED)
    for degrees, radius in ((40, 8), (170, 6), (280, 5)):
        canvas.circle(polar(moon, 19, degrees), radius, theme.mix(theme.MUTED, theme.PANEL, 0.2))


def _draw_landscape(canvas: Canvas, distance: float) -> None:
    first, offset = divmod(distance / 6, 380)
    for index in range(-1, 5):
        x, height = FIELD.x + 380 * index - offset, (120, 190, 150)[int(first + index) % 3]
        slope = [(x + 40 * step, GROUND - height * math.sin(math.pi * step / 12) ** 2) for step in range(13)]
        canvas.polygon(slope, HILL)
    first, offset = divmod(distance / 2, TREE_SPACING)
    for index in range(-1, track.SCREEN_WIDTH // TREE_SPACING + 2):
        shift, height = TREES[int(first + index) % len(TREES)]
        x = round(FIELD.x + index * TREE_SPACING - offset + shift)
        half = [(12, 0.55), (5, 0.55), (18, 0.25), (9, 0.25), (25, 0)]
        right = [(x + across * height / 80, GROUND - share * height) for across, share in half]
        left = [(2 * x - across, y) for across, y in reversed(right)]
        canvas.polygon([(x, GROUND - height), *right, *left], TREE)
    canvas.box(Box(FIELD.x, GROUND, FIELD.width, FIELD.bottom - GROUND), theme.RAISED, radius=0)
    for x in range(0, track.SCREEN_WIDTH + 120, 120):
        canvas.box(Box(FIELD.x + x - distance % 120, GROUND + 20, 52, 4), theme.OUTLINE, radius=0)


def _draw_house(canvas: Canvas, right: float) -> None:
    """Draw the house at the start, which shows why the player cannot go further left."""
    if right + 20 < FIELD.x:
        return
    front = Box(right - 220, GROUND - 150, 220, 150)
    canvas.box(front, theme.RAISED, radius=0)
    roof = [(front.x - 20, front.y), (front.center[0], front.y - 84), (right + 20, front.y)]
    canvas.polygon(roof, theme.OUTLINE)
    canvas.box(Box(right - 80, GROUND - 96, 52, 96), theme.PANEL, radius=0)
    window = Box(front.x + 34, front.y + 40, 68, 60)
    for row, column in ((0, 0), (0, 1), (1, 0), (1, 1)):
        canvas.box(window.cell(row, column, 2, 2, gap=5), theme.YELLOW, radius=0)


def _draw_wall(canvas: Canvas, wall: Wall, origin: float) -> None:
    face = Box(round(origin + wall.left), GROUND - wall.height, wall.width, wall.height)
    color = SCORED_BRICK if wall.points else BRICK
    canvas.box(face, theme.mix(color, theme.PANEL, 0.6), radius=0)
    courses = round(wall.height / 17)
    for course in range(courses):
        for column, span in ((0, 1), (1, 2), (3, 1)) if course % 2 else ((0, 2), (2, 2)):
            canvas.box(face.cell(course, column, courses, 4, gap=2, span=span), color, radius=0)
    x = face.center[0]
    # The score is hidden near the edge, where half of it would look like another number.
    if FIELD.x + 24 < x < FIELD.right - 24:
        ink = theme.GREEN if wall.points else theme.MUTED
        canvas.text(str(wall.points), (x, face.y - 26), theme.BODY, ink, bold=True)


def _draw_player(canvas: Canvas, player: Player, feet: Point, cheering: bool) -> None:
    x, y, facing = round(feet[0]), round(feet[1]), player.facing
    if player.airborne:
        swing = 55.0
    elif player.speed:
        swing = 42 * math.sin(math.tau * int(player.x % STRIDE / STRIDE * POSES) / POSES)
    else:
        swing = 10
    hip, shoulder, head = (x, y - 23), (x, y - 39), (x, y - track.EYE_LEVEL)
    for side, color in ((-1, FAR_LIMB), (1, theme.ACCENT)):
        canvas.line(hip, polar(hip, 19, 180 + side * swing), color, 9)
        arm = 65 * side if cheering else 180 - side * swing * 1.4
        canvas.line(shoulder, polar(shoulder, 22 if cheering else 17, arm), color, 7)
        if side < 0:
            canvas.line(shoulder, hip, theme.ACCENT, 18)
    canvas.circle(head, 14, SKIN)
    canvas.circle((x + 7 * facing, head[1]), 2.5, theme.BACKGROUND)
    tip = x - 22 * facing, head[1] - 24
    front = [(x + 13 * facing, head[1] - 8), (x + 2 * facing, head[1] - 22)]
    canvas.polygon([*front, tip, (x - 14 * facing, head[1] - 3)], theme.RED)
    canvas.circle(tip, 5, theme.TEXT)


def _draw_balloon(canvas: Canvas, balloon: Balloon, origin: float) -> None:
    x, y = round(origin + balloon.x), round(GROUND - balloon.height)
    back = -math.copysign(1, balloon.velocity)
    canvas.line((x + 18 * back, y), (x + 40 * back, y + 6), theme.MUTED, 2)
    canvas.polygon([(x + 10 * back, y), (x + 20 * back, y - 5), (x + 20 * back, y + 5)], theme.YELLOW)
    canvas.circle((x, y), track.BALLOON_RADIUS, theme.YELLOW)
    canvas.circle((x - 4 * back, y - 5), 3.5, theme.TEXT)


def _draw_controls(canvas: Canvas, speed: int) -> None:
    keys = ((0, _("Left"), "left"), (2.5, _("Right"), "right"), (4, _("Jump"), "up"), (5, _("Throw"), "t"))
    for column, label, target in keys:
        widgets.button(canvas, CONTROLS.cell(0, column, 1, 6, gap=12), translate(label), target)
    gauge = CONTROLS.cell(0, 1, 1, 6, gap=12, span=1.5)
    canvas.box(gauge, theme.PANEL)
    x, y = gauge.center
    reading = tr("Speed {speed}", speed=str(speed).replace("-", "−"))
    canvas.text(reading, (x, y - 16), 24, bold=True, max_width=gauge.width - 16)
    canvas.circle((x, y + 18), 4, theme.MUTED)
    for side in (-1, 1):
        for step in range(1, TOP_SPEED + 1):
            color = theme.ACCENT if step <= side * speed else theme.RAISED
            draw_arrow(canvas, (x + 23 * side * step, y + 18), 11, 90 * side, color)
