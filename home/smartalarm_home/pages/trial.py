"""Trying a game from the editor or the guide."""

from smartalarm_games.game import Input, pressed
from smartalarm_games.window.free_play import FreePlay
from smartalarm_games.window.game_screen import GameScreen
from smartalarm_games.window.kit import Canvas, widgets
from smartalarm_games.window.screen import Home


class Trial(FreePlay):
    """Esc goes back to the page. In free play it closes the window, which here would lose the alarm."""

    def handle(self, input: Input) -> bool:
        if pressed(input) == "escape":
            self.result = Home()
            return False
        return super().handle(input)

    def draw(self, canvas: Canvas) -> None:
        GameScreen.draw(self, canvas)
        again = [] if self.game.outcome == "playing" else [("Space", "Play again", "space")]
        widgets.footer(canvas, [*again, ("Esc", "Back", "escape")])
