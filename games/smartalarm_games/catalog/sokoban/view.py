"""Draws Sokoban: a brick warehouse, wooden crates, and a porter in a nightcap."""

from smartalarm_games.catalog.common.drawing import CachedPicture, draw_stats
from smartalarm_games.catalog.common.rules import STEPS
from smartalarm_games.catalog.sokoban.level import Cell, Level
from smartalarm_games.catalog.sokoban.rules import Position, Sokoban
from smartalarm_games.game import Pick
from smartalarm_games.window.kit import Box, Canvas, Point, Tween, View, polar, theme, widgets
from smartalarmd.messages.language import tr

PANEL = Box(theme.STAGE.right - 300, theme.STAGE.y, 300, theme.STAGE.height)
YARD = theme.STAGE._replace(width=theme.STAGE.width - PANEL.width - 24)
LARGEST_TILE = 92
SMALLEST_DETAILED_TILE = 30
TILES = (theme.PANEL, theme.mix(theme.PANEL, theme.RAISED, 0.25))
BRICK = theme.mix(theme.RAISED, theme.ACCENT, 0.25)
BRICKS = (BRICK, theme.mix(BRICK, theme.RAISED, 0.25), theme.mix(BRICK, theme.RAISED, 0.45))
MORTAR = theme.mix(theme.RAISED, theme.BACKGROUND, 0.2)
SKIN = (244, 214, 190)


class Grid:
    """Where a level's cells lie on the stage."""

    def __init__(self, level: Level) -> None:
        rows, columns = zip(*(level.walls | level.floor), strict=True)
        self._top, self._left = min(rows), min(columns)
        height, width = max(rows) - self._top + 1, max(columns) - self._left + 1
        self.tile = int(min(LARGEST_TILE, YARD.width / width, YARD.height / height))
        self.area = Box.around(YARD.center, width * self.tile, height * self.tile)

    def square(self, cell: tuple[float, float]) -> Box:
        x, y = (cell[1] - self._left) * self.tile, (cell[0] - self._top) * self.tile
        return Box(self.area.x + x, self.area.y + y, self.tile, self.tile)

    def cell_at(self, point: Point) -> Cell:
        down, across = (point[1] - self.area.y) // self.tile, (point[0] - self.area.x) // self.tile
        return self._top + int(down), self._left + int(across)


class SokobanView(View):
    """Slides the porter and the crates. A click on a cell walks there."""

    def __init__(self) -> None:
        self._step = Tween(0.12)
        self._cheer = Tween(0.9)
        # These are the previous position and the current one.
        self._positions: tuple[Position, Position] | None = None
        self._level: Level | None = None
        self._grid: Grid | None = None
        self._room = CachedPicture()

    def tick(self, game: Sokoban, dt: float) -> None:
        now = game.position
        if self._positions is None or self._positions[1] != now:
            self._positions = (self._positions[1] if self._positions else now, now)
        # A long walk takes longer, though not in proportion.
        self._step.glide_to(now, dt / max(1, len(game.trail) - 1) ** 0.6)
        self._cheer.glide_to(game.outcome, dt)

    def animating(self, game: Sokoban) -> bool:
        return (self._step.running and len(game.trail) > 1) or (self._cheer.running and game.outcome == "won")

    def pick(self, position: Point) -> Pick | None:
        if self._grid and self._grid.area.contains(position):
            return Pick(self._grid.cell_at(position))
        return None

    def draw(self, game: Sokoban, canvas: Canvas) -> None:
        if self._grid is None or game.level is not self._level:
            self._level, self._grid = game.level, Grid(game.level)
        grid, position, won = self._grid, game.position, game.outcome == "won"
        self._room.draw(canvas, grid.area, game.level, lambda: _draw_room(canvas, grid, game.level))
        if canvas.pointer and not won and (pointed := grid.cell_at(canvas.pointer)) in game.level.floor:
            canvas.box(grid.square(pointed), theme.OUTLINE, radius=grid.tile / 8, stroke=2)
        left_behind = self._positions[0].boxes - position.boxes if self._positions else frozenset()
        for box in position.boxes:
            slid = len(game.trail) == 2 and self._positions and box not in self._positions[0].boxes
            square = grid.square(_along((*left_behind, box), self._step.eased) if slid else box)
            _draw_crate(canvas, square, placed=box in game.level.goals, stuck=box in game.stuck)
        square = grid.square(_along(game.trail, self._step.eased))
        _draw_porter(canvas, square, "down" if won else position.facing)
        if position.player in game.level.goals and not self._step.running:
            canvas.circle(square.center, 0.49 * grid.tile, theme.GREEN, stroke=0.05 * grid.tile)
        if won and self._cheer.running:
            self._draw_sparks(canvas, grid, game.level)
        _draw_panel(canvas, game)

    def _draw_sparks(self, canvas: Canvas, grid: Grid, level: Level) -> None:
        distance, radius = grid.tile * (0.5 + 0.6 * self._cheer.eased), 1 - self._cheer.fraction
        for goal in sorted(level.goals)[:8]:
            for degrees in range(0, 360, 45):
                spark = polar(grid.square(goal).center, distance, degrees)
                canvas.circle(spark, 0.09 * grid.tile * radius, theme.YELLOW if degrees % 90 else theme.TEXT)


def _along(cells: tuple[Cell, ...], fraction: float) -> tuple[float, float]:
    index, part = divmod(fraction * (len(cells) - 1), 1)
    start, end = cells[int(index)], cells[min(int(index) + 1, len(cells) - 1)]
    return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part


def _draw_room(canvas: Canvas, grid: Grid, level: Level) -> None:
    tile = grid.tile
    for row, column in level.floor:
        square = grid.square((row, column))
        canvas.box(square, TILES[(row + column) % 2], radius=0)
        if (row - 1, column) in level.walls:
            canvas.box(square._replace(height=tile / 9), theme.BACKGROUND, radius=0)
    for goal in level.goals:
        center = grid.square(goal).center
        canvas.circle(center, 0.28 * tile, theme.GREEN, stroke=0.07 * tile)
        canvas.circle(center, 0.08 * tile, theme.GREEN)
    for row, column in level.walls:
        square = grid.square((row, column))
        if tile < SMALLEST_DETAILED_TILE:
            canvas.box(square, BRICK, radius=0)
            continue
        canvas.box(square, MORTAR, radius=0)
        for course, start, length in ((0, 0, 2), (0, 2, 1), (1, 0, 1), (1, 1, 2)):
            brick = square.inset(tile / 40).cell(course, start, 2, 3, gap=tile / 20, span=length)
            canvas.box(brick, BRICKS[(row * 2 + column + course + start) % len(BRICKS)], radius=tile / 16)


def _draw_crate(canvas: Canvas, square: Box, *, placed: bool, stuck: bool) -> None:
    tile, (x, y) = square.width, square.center
    color = theme.GREEN if placed else theme.RED if stuck else theme.YELLOW
    canvas.box(square.inset(0.07 * tile), color, radius=0.11 * tile)
    if placed:
        widgets.tick_mark(canvas, square.center, 0.44 * tile, theme.BACKGROUND)
    elif stuck:
        arm = 0.17 * tile
        for lean in (-arm, arm):
            canvas.line((x - arm, y - lean), (x + arm, y + lean), theme.BACKGROUND, 0.1 * tile)
    else:
        inner = square.inset(0.19 * tile)
        canvas.box(inner, theme.mix(color, theme.BACKGROUND, 0.4), radius=0)
        if tile >= SMALLEST_DETAILED_TILE:
            for plank in range(3):
                board = inner.inset(tile / 40).cell(0, plank, 1, 3, gap=tile / 32)
                canvas.box(board, theme.mix(color, theme.BACKGROUND, 0.2), radius=0)
            canvas.line((inner.x, inner.bottom), (inner.right, inner.y), color, 0.11 * tile)


def _draw_porter(canvas: Canvas, square: Box, facing: str) -> None:
    tile, (x, y), (down, across) = square.width, square.center, STEPS[facing]

    def at(right: float, below: float) -> Point:
        return x + right * tile, y + below * tile

    for side in (-1, 1):
        canvas.box(Box.around(at(0.14 * side, 0.4), 0.2 * tile, 0.11 * tile), theme.TEXT)
        canvas.circle(at(0.29 * side + 0.08 * across, 0.22 + 0.05 * down), 0.07 * tile, SKIN)
    canvas.box(Box.around(at(0, 0.23), 0.48 * tile, 0.3 * tile), theme.ACCENT, radius=0.12 * tile)
    canvas.circle(at(0, -0.04), 0.24 * tile, SKIN)
    for side in (-1, 1):
        canvas.circle(at(0.09 * side + 0.07 * across, 0.01 + 0.03 * down), 0.035 * tile, theme.BACKGROUND)
    tip = -1 if across > 0 else 1
    cap = [(-0.23, -0.16), (-0.14, -0.36), (0.06, -0.44), (0.36, -0.33), (0.17, -0.3), (0.23, -0.16)]
    canvas.polygon([at(right * tip, below) for right, below in cap], theme.ACCENT)
    canvas.box(Box.around(at(0, -0.15), 0.52 * tile, 0.1 * tile), theme.TEXT)
    canvas.circle(at(0.36 * tip, -0.31), 0.065 * tile, theme.TEXT)


def _draw_panel(canvas: Canvas, game: Sokoban) -> None:
    canvas.box(PANEL, theme.PANEL, radius=24)
    middle, top = PANEL.center[0], PANEL.y
    if game.pack and (entry := game.entry):
        label = tr("Level {number} of {last}", number=entry.number, last=game.pack.size)
        canvas.text(label, (middle, top + 38), bold=True, max_width=PANEL.width - 24)
        if not entry.title.isdecimal():
            canvas.text(entry.title, (middle, top + 76), theme.SMALL, theme.MUTED, max_width=PANEL.width - 24)
        top += 70
    else:
        top += 16
    row = Box(middle - 136, top, 272, 140)
    draw_stats(canvas, row, (tr("Moves"), game.position.moves), (tr("Pushes"), game.position.pushes))
    shortest = [(tr("Shortest"), game.shortest, theme.ACCENT)] if game.shortest else []
    best = tr("Best run"), game.saved["best"], theme.MUTED
    draw_stats(canvas, row.moved(0, 100 if game.pack else 130), *shortest, best)
    buttons = [("U", tr("Undo"), "u"), ("R", tr("Restart"), "r")] if game.outcome == "playing" else []
    if game.pack and game.pack.size > 1:
        buttons += [("P", tr("Previous"), "p"), ("N", tr("Next"), "n")]
    height = 50 if game.pack else 76
    for index, (key, text, target) in enumerate(reversed(buttons)):
        box = Box(PANEL.x + 20, PANEL.bottom - 12 - (index + 1) * (height + 8), PANEL.width - 40, height)
        canvas.box(box, theme.OUTLINE if canvas.hotspot(box, target) else theme.RAISED)
        cap = Box.around((box.x + 38, box.center[1]), 40, 36)
        canvas.box(cap, theme.MUTED, radius=8, stroke=2)
        canvas.text(key, cap.center, theme.SMALL, bold=True)
        left = cap.right + 20
        canvas.text(text, (left, box.center[1]), 28, align="left", bold=True, max_width=box.right - 8 - left)
