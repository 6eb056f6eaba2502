"""Snake: eat enough apples before three lives run out."""

from random import Random
from typing import Literal

from smartalarm_games.catalog.common.rules import BaseGame, time_steps
from smartalarm_games.catalog.snake.board import DIRECTIONS, OPPOSITES, Board, Cell, random_walls
from smartalarm_games.catalog.snake.eagles import Position, between, eagles_far_from
from smartalarm_games.game import Input, Outcome, Progress, Setup, pressed
from smartalarmd.messages.language import _, tr, tr_count, translate

Phase = Literal["start", "ready", "running", "help", "lost", "won"]

GOALS = (5, 8, 10, 12, 15)
STEP_SECONDS = (0.32, 0.26, 0.22, 0.19, 0.16)
WALLS = (3, 5, 6, 8, 10)
EAGLE_PACES: tuple[tuple[float, ...], ...] = ((), (), (0.3,), (0.4,), (0.42, 0.25))
FREE_PLAY_EAGLE_PACES = (0.25,)

LIVES = 3
HELP_KEYS = ("tab", "?")
# Two turns can wait for the next steps, so that both keys of a quick U-turn count.
QUEUED_TURNS = 2
LONGEST_SLICE = 0.05
LOSSES = {"edge": _("You hit the edge."), "body": _("You bit yourself."), "eagle": _("An eagle caught you.")}
STATUSES = {
    "start": _("Snake: {progress}, {lives}, press Space to start"),
    "ready": _("Snake: {progress}, {lives}, press a direction"),
    "running": _("Snake: {progress}, {lives}"),
    "help": _("Snake: {progress}, {lives}, paused"),
    "lost": _("Snake lost: {progress}"),
    "won": _("Snake won: {progress}"),
}


class Snake(BaseGame):
    """The player steers a snake to the apples. `phase` says whether it is waiting, moving or done."""

    instructions = tr("Eat the apples. Steer with the arrows or WASD, and stay off the edge and yourself.")

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self.step_seconds = setup.by_difficulty(*STEP_SECONDS)
        fewest_eagles = () if setup.alarm else FREE_PLAY_EAGLE_PACES
        self._eagle_paces = setup.by_difficulty(*EAGLE_PACES) or fewest_eagles
        self._new_game()
        self.phase: Phase = "start"

    def _new_game(self) -> None:
        self.board = Board(self._random, random_walls(self._random, self._setup.by_difficulty(*WALLS)))
        self.goal = self._setup.by_difficulty(*GOALS)
        self.score = 0
        self.lives = LIVES
        self.seconds = 0.0
        self.crash_site: Position | None = None
        self.message = ""
        self._get_ready()

    def _get_ready(self) -> None:
        self.phase = "ready"
        self.heading = self.board.facing
        self.blocked = False
        self.eagles = eagles_far_from(self.board.head, self._eagle_paces)
        # The board moves a whole cell at once; `stride` is how far the snake has slid there from `trail`.
        self.trail: list[Cell] = self.board.body
        self.stride = 1.0
        self._turns: list[str] = []

    @property
    def outcome(self) -> Outcome:
        return self.phase if self.phase == "won" or self.phase == "lost" else "playing"

    @property
    def progress(self) -> Progress:
        label = tr_count("{done} of {count} apple", "{done} of {count} apples", self.goal, done=self.score)
        return Progress(label, self.score, self.goal)

    @property
    def status(self) -> str:
        lives = tr_count("{count} life", "{count} lives", self.lives)
        return translate(STATUSES[self.phase]).format(progress=self.progress.label, lives=lives)

    @property
    def head_position(self) -> Position:
        return between(self.trail[0], self.board.head, self.stride)

    @property
    def moving(self) -> bool:
        """Whether time changes anything. The timer runs only then."""
        return self.phase == "running" and (not self.blocked or bool(self._turns or self.eagles))

    def _is_idle(self, input: Input) -> bool:
        return self.phase == "lost"

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome != "playing":
            return self._play_again(name, self._new_game if self.phase == "lost" else self._play_on)
        # Reading the help is not play, so it must not quieten the alarm.
        if self.phase == "help" and name in (*HELP_KEYS, "space"):
            self.phase = "ready"
        elif name in HELP_KEYS:
            self.phase = "help"
            self._turns.clear()
        elif self.phase == "start" and name in ("space", "enter"):
            self.phase = "ready"
            return True
        elif name in DIRECTIONS:
            return self._steer(name)
        return False

    def _play_on(self) -> None:
        """Keep the snake and the score, so that the best score can pass the first goal."""
        self.goal += self._setup.by_difficulty(*GOALS)
        self.message = ""
        self._get_ready()

    def _steer(self, direction: str) -> bool:
        if direction == OPPOSITES[self._turns[-1] if self._turns else self.board.facing]:
            return False
        straight_on = direction == (self._turns[-1] if self._turns else self.heading)
        if self.phase == "running" and (straight_on or len(self._turns) == QUEUED_TURNS):
            return False
        if not straight_on:
            self._turns.append(direction)
        if self.phase != "running":
            self.phase = "running"
            self.message = ""
        return True

    def tick(self, dt: float) -> None:
        for step in time_steps(dt, LONGEST_SLICE):
            if self.moving:
                self._advance(step)

    def _advance(self, dt: float) -> None:
        self.seconds += dt
        steps = dt / self.step_seconds
        self.stride += steps
        if self.stride >= 1:
            self._step()
        for eagle in self.eagles:
            if self.phase == "running":
                eagle.chase(self.head_position, steps)
                if eagle.catches(self.head_position):
                    self._lose_life("eagle")

    def _step(self) -> None:
        # A wall may have stopped the first of two turns, which makes the second a reversal.
        if self._turns and (turn := self._turns.pop(0)) != OPPOSITES[self.board.facing]:
            self.heading = turn
        self.trail = self.board.body
        move = self.board.move(self.heading)
        if self.blocked != (move == "blocked"):
            self.blocked = not self.blocked
            self.message = tr("A wall. Turn to go on.") if self.blocked else ""
        self.stride = self.stride - 1 if move in ("moved", "ate") else 1.0
        if move == "ate":
            self._eat()
        elif move in LOSSES:
            self._lose_life(move)

    def _eat(self) -> None:
        self.score += 1
        self.advances += 1
        self._record_best(self.score)
        if self.score >= self.goal:
            self.phase = "won"
            self.stride = 1.0
            self.message = tr("The snake is full.")

    def _lose_life(self, cause: str) -> None:
        self.lives -= 1
        self.crash_site = self.head_position
        if self.lives:
            remark = tr_count("{count} life left.", "{count} lives left.", self.lives)
            self.board.reset_snake()
            self._get_ready()
        else:
            remark = tr("That was the last life.")
            self.phase = "lost"
        self.message = f"{translate(LOSSES[cause])} {remark}"
