"""Playing with no alarm."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from smartalarm_games.game import Game, GameInfo, Input, Setup, pressed
from smartalarm_games.window.game_screen import GameScreen
from smartalarm_games.window.kit import Canvas, widgets
from smartalarm_games.window.screen import Home, Quit
from smartalarmd.messages.language import tr


class FreePlay(GameScreen):
    """The screen for a game with no alarm. It begins a new game, unless it is given one."""

    def __init__(
        self,
        info: GameInfo,
        setup: Setup,
        on_save: Callable[[dict[str, int]], None],
        game: Game | None = None,
    ) -> None:
        self.result: Home | Quit | None = None
        self._on_save = on_save
        super().__init__(info, game or info.make(Random(), replace(setup, alarm=False)))
        self._saved = dict(self.game.saved)

    @property
    def _takes_letters(self) -> bool:
        """Whether H may be meant as a letter."""
        return self.info.terminal and self.game.outcome == "playing"

    def handle(self, input: Input) -> bool:
        if self.is_showing_win:
            return super().handle(input)
        name = pressed(input)
        is_h = name in ("h", "H") and not self._takes_letters
        is_leaving = name == "f1" or (is_h and self.game.outcome != "playing")
        is_move = name != "escape" and not is_leaving and super().handle(input)
        if name == "escape":
            self.close()
        elif is_leaving or (is_h and not is_move):  # H leaves only a game that has no use for it.
            self.result = Home()
        self._save()
        return is_move

    def tick(self, dt: float) -> None:
        super().tick(dt)
        self._save()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        again = (tr("Space"), tr("Try again") if self.game.outcome == "lost" else tr("Play on"), "space")
        leave = [("F1" if self._takes_letters else "H", tr("Home"), "f1"), widgets.CLOSE_HINT]
        widgets.footer(canvas, leave if self.game.outcome == "playing" else [again, *leave])

    def close(self) -> None:
        self.result = Quit()

    def _save(self) -> None:
        if self.game.saved != self._saved:
            self._saved = dict(self.game.saved)
            self._on_save(dict(self._saved))
