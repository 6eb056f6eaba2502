"""Draws Snake: the board, and beside it the scores and the on-screen keys."""

import math

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_arrow, draw_sparks, draw_stats
from smartalarm_games.catalog.snake import cards, figures
from smartalarm_games.catalog.snake.board import ALL_CELLS, COLUMNS, ROWS
from smartalarm_games.catalog.snake.eagles import Position, between
from smartalarm_games.catalog.snake.rules import LIVES, Snake
from smartalarm_games.window.kit import Box, Canvas, Color, Point, Tween, theme, widgets
from smartalarmd.messages.language import tr

CELL, RIM = 43, 12
FIELD = Box(theme.STAGE.x + RIM, theme.STAGE.y + RIM, COLUMNS * CELL, ROWS * CELL)
SCORES = Box(theme.STAGE.right - 276, theme.STAGE.y, 276, 262)
PAD = Box(SCORES.x, SCORES.bottom + 14, SCORES.width, 196)
HELP = Box(SCORES.x, theme.STAGE.bottom - 54, SCORES.width, 54)
LIGHT_SQUARE = theme.mix(theme.PANEL, theme.RAISED, 0.25)
LIGHT_SQUARES = [Box(FIELD.x + x * CELL, FIELD.y + y * CELL, CELL, CELL) for x, y in ALL_CELLS if (x + y) % 2]
EDGE = theme.mix(theme.PANEL, theme.RED, 0.5)
DEGREES = {"up": 0, "right": 90, "down": 180, "left": 270}
PAD_KEYS = {"up": (0, 1), "left": (1, 0), "down": (1, 1), "right": (1, 2)}
PROMPT_ROWS = (0.5, ROWS - 1.5, 3.5)
WING_SPANS = (36, 34, 30, 27, 30, 34)
# Angles are rounded to this step, so that turned shapes come from the cache.
ANGLE_STEP = 15
HEAD_DEGREES_PER_SECOND = 900


class SnakeView(AnimatedView[Snake]):
    """Slides the snake smoothly from cell to cell."""

    def __init__(self) -> None:
        super().__init__()
        self._meal = self._animate(0.5, lambda game: game.score)
        self._crash = self._animate(0.7, lambda game: game.lives)
        self._head_degrees: float | None = None
        self._last_meal: Position | None = None
        self._score = 0

    def tick(self, game: Snake, dt: float) -> None:
        super().tick(game, dt)
        if game.score != self._score:
            self._last_meal = game.board.head if game.score else None
            self._score = game.score
        wanted = DEGREES[game.heading]
        if self._head_degrees is None or not game.moving:
            self._head_degrees = wanted
        else:
            turn, most = (wanted - self._head_degrees + 180) % 360 - 180, HEAD_DEGREES_PER_SECOND * dt
            self._head_degrees += max(-most, min(most, turn))

    def animating(self, game: Snake) -> bool:
        return super().animating(game) or game.moving

    def draw(self, game: Snake, canvas: Canvas) -> None:
        _draw_field(game, canvas)
        self._draw_food(game, canvas)
        self._draw_snake(game, canvas)
        if game.phase != "won":
            _draw_eagles(game, canvas)
        if self._crash.running and game.crash_site:
            _draw_burst(canvas, _on_field(game.crash_site), self._crash, theme.RED)
        if game.phase == "ready":
            _draw_prompt(game, canvas)
        cards.draw_card(game, canvas, FIELD.center)
        _draw_scores(game, canvas)
        _draw_keys(game, canvas)

    def _draw_food(self, game: Snake, canvas: Canvas) -> None:
        if (food := game.board.food) and game.phase != "won":
            canvas.circle(_on_field(food), 26, theme.mix(theme.PANEL, theme.RED, 0.2))
            figures.apple(canvas, _on_field(food), round(6 + 10 * self._meal.eased))
        if self._meal.running and self._last_meal:
            _draw_burst(canvas, _on_field(self._last_meal), self._meal, theme.YELLOW)
        # The board has eaten the apple already, but the head is still on its way there.
        if len(game.trail) < len(game.board.body):
            figures.apple(canvas, _on_field(game.board.head))

    def _draw_snake(self, game: Snake, canvas: Canvas) -> None:
        body = game.board.body
        came_from = game.trail + game.trail[-1:]
        parts = [_on_field(between(old, new, game.stride)) for old, new in zip(came_from, body, strict=False)]
        figures.snake_body(canvas, [parts[0], *map(_on_field, body[1:]), parts[-1]], parts[1:])
        figures.snake_head(canvas, parts[0], _stepped(self._head_degrees or 0))


def _on_field(position: Position) -> Point:
    return FIELD.x + (position[0] + 0.5) * CELL, FIELD.y + (position[1] + 0.5) * CELL


def _stepped(degrees: float) -> int:
    return ANGLE_STEP * round(degrees / ANGLE_STEP) % 360


def _draw_field(game: Snake, canvas: Canvas) -> None:
    canvas.box(FIELD.inset(-RIM), theme.PANEL, radius=18)
    canvas.box(FIELD.inset(-RIM), EDGE, radius=18, stroke=4)
    for square in LIGHT_SQUARES:
        canvas.box(square, LIGHT_SQUARE, radius=0)
    for cell in game.board.walls:
        figures.stone(canvas, _on_field(cell))


def _draw_eagles(game: Snake, canvas: Canvas) -> None:
    prey_x, prey_y = game.head_position
    span = WING_SPANS[int(game.seconds * 8) % len(WING_SPANS)]
    for eagle in game.eagles:
        x, y = eagle.position
        degrees = math.degrees(math.atan2(prey_x - x, y - prey_y))
        figures.eagle(canvas, _on_field(eagle.position), _stepped(degrees), span)


def _draw_burst(canvas: Canvas, center: Point, tween: Tween, color: Color) -> None:
    draw_sparks(canvas, center, 20 + 36 * tween.eased, 6 * (1 - tween.fraction), color, count=10)


def _draw_prompt(game: Snake, canvas: Canvas) -> None:
    # The prompt goes in the first place where it hides neither the head nor the apple.
    kept_in_sight = [_on_field(cell) for cell in (game.board.head, game.board.food) if cell]
    places = [Box.around(_on_field((COLUMNS / 2 - 0.5, row)), 480, 60) for row in PROMPT_ROWS]
    prompt = next(box for box in places if not any(map(box.inset(-CELL / 2).contains, kept_in_sight)))
    canvas.box(prompt, theme.BACKGROUND, radius=30)
    canvas.text(tr("Press a direction to go"), prompt.center, bold=True, max_width=prompt.width - 32)


def _draw_scores(game: Snake, canvas: Canvas) -> None:
    canvas.box(SCORES, theme.PANEL)
    middle = SCORES.center[0]
    row = Box(middle - 128, SCORES.y, 256, 112)
    draw_stats(canvas, row, (tr("Score"), game.score, theme.GREEN), (tr("Best"), game.saved["best"]))
    canvas.text(tr("Time"), (middle, SCORES.y + 124), theme.SMALL, theme.MUTED, max_width=row.width)
    canvas.text(cards.timer_text(game), (middle, SCORES.y + 162), theme.HEADING, bold=True)
    for life in range(LIVES):
        center = middle + 56 * (life - 1), SCORES.y + 222
        if life < game.lives:
            figures.heart(canvas, center, theme.RED, 19)
        else:
            canvas.circle(center, 6, theme.OUTLINE)


def _draw_keys(game: Snake, canvas: Canvas) -> None:
    playing = game.outcome == "playing"
    for direction, (row, column) in PAD_KEYS.items():
        key = PAD.cell(row, column, 2, 3, gap=8)
        widgets.button(canvas, key, "", direction, fill=theme.RAISED if playing else theme.PANEL)
        draw_arrow(canvas, key.center, 20, DEGREES[direction], theme.TEXT if playing else theme.OUTLINE)
    if playing:
        widgets.hint_row(canvas, HELP, [(tr("Tab"), tr("Pause and help"), "tab")])
