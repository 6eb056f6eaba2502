"""The start, help, game-over and winning screens, each a card over the board."""

from smartalarm_games.catalog.snake import figures
from smartalarm_games.catalog.snake.rules import Snake
from smartalarm_games.window.kit import Box, Canvas, Color, Point, theme, widgets
from smartalarmd.messages.language import tr


def timer_text(game: Snake) -> str:
    minutes, seconds = divmod(int(game.seconds), 60)
    return f"{minutes}:{seconds:02}"


def draw_card(game: Snake, canvas: Canvas, center: Point) -> None:
    result = tr("{progress} in {duration}", progress=game.progress.label, duration=timer_text(game))
    if game.phase == "help":
        _draw_help(canvas, center, with_eagles=bool(game.eagles))
    elif game.phase == "start":
        task = tr("Eat {apples} apples with {lives} lives", apples=game.goal, lives=game.lives)
        _draw_notice(canvas, center, tr("Hungry?"), theme.GREEN, task, tr("Start"))
    elif game.phase == "lost":
        _draw_notice(canvas, center, tr("Game over"), theme.RED, result, tr("Try again"))
    elif game.phase == "won":
        _draw_notice(canvas, center, tr("Well fed"), theme.GREEN, result, "")


def _draw_frame(canvas: Canvas, card: Box, title: str, color: Color) -> None:
    canvas.box(card, theme.BACKGROUND, radius=22)
    canvas.box(card, theme.OUTLINE, radius=22, stroke=2)
    top = card.center[0], card.y + 56
    canvas.text(title, top, theme.HEADING, color, bold=True, max_width=card.width - 40)


def _draw_space_button(canvas: Canvas, card: Box, action: str) -> None:
    row = Box(card.x + 16, card.bottom - 88, card.width - 32, 64)
    widgets.hint_row(canvas, row, [(tr("Space"), action, "space")], size=28)


def _draw_notice(canvas: Canvas, center: Point, title: str, color: Color, detail: str, action: str) -> None:
    card = Box.around(center, 460, 250 if action else 170)
    _draw_frame(canvas, card, title, color)
    canvas.text(detail, (center[0], card.y + 118), max_width=card.width - 40)
    if action:
        _draw_space_button(canvas, card, action)


def _draw_help(canvas: Canvas, center: Point, *, with_eagles: bool) -> None:
    lines = [
        tr("Steer with the arrows. You cannot reverse."),
        tr("Each apple scores one and makes you longer."),
        tr("A wall only stops you. Turn to go on."),
        tr("The edge and your own body cost a life."),
    ]
    if with_eagles:
        lines.append(tr("So does an eagle that reaches your head."))
    card = Box.around(center, 790, 200 + 58 * len(lines))
    _draw_frame(canvas, card, tr("How to play"), theme.ACCENT)
    icons = [(card.x + 70, card.y + 124 + 58 * index) for index in range(len(lines))]
    for line, (x, y) in zip(lines, icons, strict=True):
        canvas.text(line, (x + 56, y), 28, align="left", max_width=card.width - 146)
    figures.snake_head(canvas, icons[0], 90)
    figures.apple(canvas, icons[1])
    figures.stone(canvas, icons[2])
    figures.heart(canvas, icons[3], theme.RED, 17)
    if with_eagles:
        figures.eagle(canvas, icons[4], 0)
    _draw_space_button(canvas, card, tr("Back"))
