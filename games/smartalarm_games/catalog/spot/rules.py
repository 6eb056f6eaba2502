"""Spot: move the light, pick a piece, and count the finds."""

from collections.abc import Hashable
from random import Random

from smartalarm_games.catalog.common.rules import BaseGame
from smartalarm_games.catalog.spot.pieces import Figure
from smartalarm_games.catalog.spot.puzzle import GRADES, SCENES, lit_from, set_puzzle, sound_figure
from smartalarm_games.game import Input, Pick, Progress, Setup, pressed
from smartalarmd.messages.language import tr

DIRECTIONS = {"right": 1 + 0j, "up": 1j, "left": -1 + 0j, "down": -1j}
MISSES_PER_FIGURE = 3
# The pause lets the player see the find, and stops a double click from landing on the next figure.
PAUSE_SECONDS = 0.8
# A click in the dark moves the light. A second click this soon is a double click, and picks nothing.
DOUBLE_CLICK_SECONDS = 0.5


def neighbor(pieces: Figure, index: int, direction: str) -> int | None:
    """The nearest piece within 45° of that direction. By such steps every piece can be reached."""
    ahead = []
    for other, piece in enumerate(pieces):
        step = (piece.center - pieces[index].center) / DIRECTIONS[direction]
        if other != index and abs(step.imag) <= step.real + 1e-6:
            ahead.append((round(abs(step), 3), abs(step.imag), other))
    return min(ahead)[-1] if ahead else None


class Spot(BaseGame):
    """The player finds the flaw in several figures. A wrong pick costs a find, so guessing fails."""

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self._grade = setup.by_difficulty(*GRADES)
        self.instructions = (
            tr("Move the light with the arrows or a click in the dark. Pick the odd piece: Enter or a click.")
            if self._grade.lit_share < 1
            else tr("One piece is misshapen or out of place. Click it, or use the arrows and Enter.")
        )
        # Making a figure takes longer than a frame, so all are made before play starts.
        self._sound_figures = {scene: sound_figure(scene, self._grade) for scene in SCENES}
        self._scenes: list[str] = []
        self._pause = 0.0
        self.scene = ""
        self.run = 0
        self._figures = 0
        self._begin()

    def _begin(self) -> None:
        self.finds = 0
        self.message = ""
        self._next_figure()

    def _next_figure(self) -> None:
        if not self._scenes:
            others = [scene for scene in SCENES if scene != self.scene]
            self._scenes = self._random.sample(others, len(others))
        self.scene = self._scenes.pop()
        self.pieces, self._flawed, self.cursor = set_puzzle(self.scene, self._grade, self._random)
        self.misses: list[int] = []
        self._figures += 1
        self._looked_at: set[int] = set()
        # This becomes the index of the flawed piece once it is found or given away.
        self.revealed: int | None = None
        self._has_moved = False
        self._double_click_left = 0.0
        self._shine_on(self.cursor)

    def _shine_on(self, index: int) -> None:
        """Set `shown`, the figure as the player sees it. Its dots come from the figure with no flaw."""
        sound = self._sound_figures[self.scene]
        self.lit = set(lit_from(sound, index, self._grade))
        self._looked_at |= self.lit
        self.shown = self.pieces
        if len(self.lit) < len(sound):
            self.shown = tuple(
                self.pieces[at] if at in self.lit else piece.unlit() for at, piece in enumerate(sound)
            )

    def _move_to(self, index: int) -> bool:
        if not self._has_moved:
            self.message = ""
        self.cursor, self._has_moved = index, True
        self._shine_on(index)
        return True

    @property
    def progress(self) -> Progress:
        label = tr("{done} of {goal} found", done=self.finds, goal=self._grade.finds)
        return Progress(label, self.finds, self._grade.finds)

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Spot won: {progress}", progress=self.progress.label)
        return tr("Spot: {progress}", progress=self.progress.label)

    @property
    def is_pausing(self) -> bool:
        return self.revealed is not None and self.outcome == "playing"

    def tick(self, dt: float) -> None:
        self._double_click_left -= dt
        if self.is_pausing:
            self._pause -= dt
            if self._pause <= 0:
                self.message = ""
                self._next_figure()

    def _work(self) -> Hashable:
        """Moving the light is an attempt only when it shows a piece for the first time."""
        return self._figures, len(self._looked_at), len(self.misses)

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            return self._play_again(name, self._begin)
        if self.is_pausing:
            return False
        match input:
            case Pick((int(index),)) if 0 <= index < len(self.pieces):
                return self._click(index)
        if name in ("enter", "space"):
            # The cursor never starts on the flaw, so a key pressed out of habit would only cost a find.
            if not self._has_moved:
                self.message = tr("First move the ring to a piece with the arrows.")
                return False
            return self._pick(self.cursor)
        if name in DIRECTIONS and (target := neighbor(self.pieces, self.cursor, name)) is not None:
            return self._move_to(target)
        return False

    def _click(self, index: int) -> bool:
        if index not in self.lit:
            self._double_click_left = DOUBLE_CLICK_SECONDS
            return self._move_to(index)
        return self._double_click_left <= 0 and self._pick(index)

    def _pick(self, index: int) -> bool:
        if index in self.misses:
            return False
        self._move_to(index)
        if index == self._flawed:
            self._count_find()
        else:
            self._count_miss(index)
        return True

    def _count_find(self) -> None:
        self.finds += 1
        self.advances += 1
        self.run += 1
        self._record_best(self.run)
        self.message = tr("Found it.")
        if self.outcome == "won":
            self.message = tr(
                "All found. Your run is {run}, and your best is {best}.",
                run=self.run,
                best=self.saved["best"],
            )
        self.revealed, self._pause = self._flawed, PAUSE_SECONDS

    def _count_miss(self, index: int) -> None:
        self.message = tr("Not that one. It cost you a find.") if self.finds else tr("Not that one.")
        self.finds, self.run = max(0, self.finds - 1), 0
        self.misses.append(index)
        if len(self.misses) == MISSES_PER_FIGURE:
            self.message = tr("It was the one in the ring. Try another figure.")
            self.revealed, self._pause = self._flawed, 3 * PAUSE_SECONDS
            self._shine_on(self._flawed)
