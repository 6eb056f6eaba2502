"""Draws Math: the problem on the left, and a keypad on the right."""

from smartalarm_games.catalog.common.drawing import AnimatedView, draw_win_badge
from smartalarm_games.catalog.math.rules import Math
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarmd.messages.language import tr

CARD = theme.STAGE._replace(width=800)
KEYPAD = Box(CARD.right + 24, CARD.y, theme.STAGE.width - CARD.width - 24, CARD.height)
FIELD = Box.around((CARD.center[0], CARD.y + 296), 400, 112)
SKIP = Box(CARD.x, FIELD.bottom + 16, CARD.width, 52)
KEYS = ("7", "8", "9", "4", "5", "6", "1", "2", "3", "-", "0", "backspace")
LABELS = {"-": "−", "backspace": "⌫"}


class MathView(AnimatedView[Math]):
    """Slides each new problem in, and shakes a wrong answer."""

    def __init__(self) -> None:
        super().__init__()
        self._arrival = self._animate(0.35, lambda game: (game.problem, game.solved))
        self._miss = self._animate(0.4, lambda game: game.misses)

    def draw(self, game: Math, canvas: Canvas) -> None:
        if game.outcome == "won":
            self._draw_win(game, canvas)
            return
        canvas.box(CARD, theme.PANEL, radius=24)
        arrived = self._arrival.eased
        canvas.text(
            str(game.problem).replace("-", "−"),
            (CARD.center[0], CARD.y + 130 + 30 * (1 - arrived)),
            104 if len(game.problem.numbers) < 4 else theme.HUGE,
            theme.mix(theme.PANEL, theme.TEXT, arrived),
            bold=True,
            max_width=CARD.width - 56,
        )
        field = FIELD.moved(self._miss.shake, 0)
        outline = theme.mix(theme.RED, theme.ACCENT, self._miss.fraction)
        canvas.text("=", (FIELD.x - 50, FIELD.center[1]), 72, theme.MUTED)
        widgets.text_field(canvas, field, game.typed.replace("-", "−"), size=72, outline=outline)
        if game.may_skip:
            widgets.hint_row(canvas, SKIP, [(tr("Space"), tr("Skip this problem"), "space")], size=26)
        _draw_streaks(game, canvas, CARD)

        for index, key in enumerate(KEYS):
            cell = KEYPAD.cell(*divmod(index, 3), 5, 3, gap=12)
            widgets.button(canvas, cell, LABELS.get(key, key), key, size=theme.HEADING)
        enter = KEYPAD.cell(4, 0, 5, 3, gap=12, span=3)
        widgets.button(canvas, enter, tr("Enter"), "enter", size=36, fill=theme.ACCENT, ink=theme.BACKGROUND)

    def _draw_win(self, game: Math, canvas: Canvas) -> None:
        canvas.box(theme.STAGE, theme.PANEL, radius=24)
        x, y = theme.STAGE.center
        draw_win_badge(canvas, (x, y - 100), 90, 80, self._arrival)
        canvas.text(tr("All {goal} solved", goal=game.rounds), (x, y + 70), 72, bold=True)
        _draw_streaks(game, canvas, theme.STAGE)


def _draw_streaks(game: Math, canvas: Canvas, card: Box) -> None:
    widgets.stat(canvas, (card.x + 90, card.bottom - 62), tr("In a row"), game.streak)
    widgets.stat(canvas, (card.right - 90, card.bottom - 62), tr("Best"), game.saved["best"])
