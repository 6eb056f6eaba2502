"""Playing with no alarm."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from smartalarm_games.game import Game, GameInfo, Input, Pick, Setup, pressed
from smartalarm_games.window import widgets
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.game_screen import GameScreen
from smartalarm_games.window.geometry import Point
from smartalarm_games.window.screen import Home, Quit


class FreePlay:
    """Plays a new game, or one that is under way."""

    def __init__(
        self,
        info: GameInfo,
        setup: Setup,
        on_save: Callable[[dict[str, int]], None],
        game: Game | None = None,
    ) -> None:
        self.result: Home | Quit | None = None
        self._on_save = on_save
        self._screen = GameScreen(info, game or info.make(Random(), replace(setup, alarm=False)))
        self._saved = dict(self.game.saved)

    @property
    def game(self) -> Game:
        return self._screen.game

    @property
    def title(self) -> str:
        return self._screen.title

    @property
    def animating(self) -> bool:
        return self._screen.animating

    @property
    def _is_typing(self) -> bool:
        """Whether H may be meant as a letter."""
        return self._screen.info.terminal and self.game.outcome == "playing"

    def handle(self, input: Input) -> None:
        name = pressed(input)
        is_h = name in ("h", "H") and not self._is_typing
        is_leaving = name == "f1" or (is_h and self.game.outcome != "playing")
        if name == "escape":
            self.close()
        elif is_leaving or (not self._screen.handle(input) and is_h):  # a game that has a use for H keeps it
            self.result = Home()
        self._save()

    def tick(self, dt: float) -> None:
        self._screen.tick(dt)
        self._save()

    def draw(self, canvas: Canvas) -> None:
        self._screen.draw(canvas)
        again = ("Space", "Try again" if self.game.outcome == "lost" else "Play on", "space")
        leave = [("F1" if self._is_typing else "H", "Home", "f1"), ("Esc", "Close", "escape")]
        widgets.footer(canvas, leave if self.game.outcome == "playing" else [again, *leave])

    def pick(self, position: Point) -> Pick | None:
        return self._screen.pick(position)

    def close(self) -> None:
        self.result = Quit()

    def _save(self) -> None:
        if self.game.saved != self._saved:
            self._saved = dict(self.game.saved)
            self._on_save(dict(self._saved))
