from backwards import Backwards
from smartalarm_games.window import theme, widgets
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.view import View


class BackwardsView(View):
    def draw(self, game: Backwards, canvas: Canvas) -> None:
        number, typed, keys = (theme.STAGE.cell(row, 0, 3, 1, gap=40) for row in range(3))
        canvas.text(game.number, number.center, theme.HUGE, bold=True)
        widgets.text_field(canvas, typed, game.typed)
        for digit in range(10):
            widgets.button(canvas, keys.cell(0, digit, 1, 10, gap=10), str(digit), str(digit))
