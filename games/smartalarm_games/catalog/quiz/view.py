"""Draws the quiz: the question above, and under it either a field with keys, or four answers."""

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_win_badge
from smartalarm_games.catalog.quiz.rules import Quiz
from smartalarm_games.window.kit import Box, Canvas, Color, theme, widgets
from smartalarmd.messages.language import tr

QUESTION = theme.STAGE._replace(height=216)
BELOW = Box(QUESTION.x, QUESTION.bottom + 12, QUESTION.width, theme.STAGE.height - QUESTION.height - 12)
ROW = BELOW._replace(height=92)
KEYS = Box(BELOW.x, ROW.bottom + 12, BELOW.width, BELOW.height - ROW.height - 12)
_KEYS_IN_A_ROW = 13
_SIZES = (84, 64, 48, 36, 28, 24, 21)


class QuizView(AnimatedView[Quiz]):
    def __init__(self) -> None:
        super().__init__()
        self._arrival = self._animate(0.35, lambda game: game.done)
        self._miss = self._animate(0.4, lambda game: game.refusals)

    def draw(self, game: Quiz, canvas: Canvas) -> None:
        if game.outcome == "won":
            canvas.box(theme.STAGE, theme.PANEL, radius=24)
            x, y = theme.STAGE.center
            draw_win_badge(canvas, (x, y - 80), 90, 80, self._arrival)
            canvas.text(game.progress.label, (x, y + 100), 72, bold=True)
        elif game.wait and game.shown:  # The wait is for learning the card that was missed.
            _draw_card(canvas, QUESTION, game.shown.question, theme.MUTED)
            _draw_card(canvas, BELOW.moved(self._miss.shake, 0), game.shown.answer, theme.YELLOW)
        else:
            _draw_card(canvas, QUESTION, game.card.question, theme.TEXT)
            if game.choices:
                _draw_choices(game, canvas)
            else:
                _draw_field(game, canvas)


def _draw_card(canvas: Canvas, box: Box, text: str, ink: Color) -> None:
    canvas.box(box, theme.PANEL, radius=24)
    _fill(canvas, box.inset(16), text, ink)


def _fill(canvas: Canvas, box: Box, text: str, ink: Color, largest: float = _SIZES[0]) -> None:
    """Write it as large as fits."""
    sizes = (one for one in _SIZES if one <= largest)
    fitting = (
        one for one in sizes if 1.25 * one * len(widgets.wrap(canvas, text, one, box.width)) <= box.height
    )
    widgets.paragraph(canvas, box, text, ink, next(fitting, _SIZES[-1]))


def _draw_choices(game: Quiz, canvas: Canvas) -> None:
    for index, choice in enumerate(game.choices):
        box = BELOW.cell(*divmod(index, 2), 2, 2, 12)
        widgets.button(canvas, box, "", (index,))
        canvas.circle(badge := (box.x + 38, box.center[1]), 24, theme.ACCENT)
        canvas.text(str(index + 1), badge, 28, theme.BACKGROUND, bold=True)
        _fill(canvas, Box(box.x + 72, box.y + 6, box.width - 84, box.height - 12), choice, theme.TEXT, 36)


def _draw_field(game: Quiz, canvas: Canvas) -> None:
    def cell(column: int, span: int) -> Box:
        return ROW.cell(0, column, 1, _KEYS_IN_A_ROW, 8, span)

    widgets.button(canvas, cell(0, 3), tr("Tab: no idea"), "pass", size=28)
    widgets.text_field(canvas, cell(3, 7), game.typed, size=52)
    widgets.button(canvas, cell(10, 1), "⌫", "backspace", size=36)
    widgets.button(canvas, cell(11, 2), tr("Enter"), "enter", fill=theme.ACCENT, ink=theme.BACKGROUND)
    for index, key in enumerate(game.keys):
        widgets.button(
            canvas, KEYS.cell(*divmod(index, _KEYS_IN_A_ROW), 3, _KEYS_IN_A_ROW, 8), key, key, size=32
        )
