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

    def handle(self, input: Input) -> None:
        name = pressed(input)
        if name == "escape":
            self.close()
        elif name in ("h", "H", "home") and self.game.outcome != "playing":
            self.result = Home()
        else:
            self._screen.handle(input)
        self._save()

    def tick(self, dt: float) -> None:
        self._screen.tick(dt)
        self._save()

    def draw(self, canvas: Canvas) -> None:
        self._screen.draw(canvas)
        between_rounds = [
            ("Space", "Try again" if self.game.outcome == "lost" else "Play on", "space"),
            ("H", "Home", "home"),
        ]
        hints = [] if self.game.outcome == "playing" else between_rounds
        widgets.footer(canvas, [*hints, ("Esc", "Close", "escape")])

    def pick(self, position: Point) -> Pick | None:
        return self._screen.pick(position)

    def close(self) -> None:
        self.result = Quit()

    def _save(self) -> None:
        if self.game.saved != self._saved:
            self._saved = dict(self.game.saved)
            self._on_save(dict(self._saved))
