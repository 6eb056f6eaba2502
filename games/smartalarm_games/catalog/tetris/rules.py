"""Tetris: steer falling pieces until enough rows are full."""

from random import Random

from smartalarm_games.catalog.common.rules import LONGEST_TICK, BaseGame
from smartalarm_games.catalog.tetris.board import SHAPES, Board, Piece
from smartalarm_games.game import Input, Key, Outcome, Progress, Setup, pressed
from smartalarmd.messages.language import tr, tr_count

GOALS = (2, 3, 5, 7, 10)
SECONDS_PER_ROW = (1.1, 0.85, 0.65, 0.5, 0.35)
STEPS = {"left": (0, -1), "right": (0, 1), "down": (1, 0)}
REPEAT_DELAY = 0.25
REPEAT_INTERVAL = 0.07


class Tetris(BaseGame):
    """The player clears a number of rows. Nothing falls until the first key is pressed."""

    instructions = tr("Fill whole rows. Left, Right and Down move, Up turns, Space drops.")

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self.pieces_placed = 0
        self._start()

    def _start(self) -> None:
        self.board = Board()
        self.rows_cleared = self.score = self.goal = 0
        self.just_cleared: list[int] = []
        self._bag: list[str] = []
        self.next_kind = self._take_from_bag()
        self._bring_next_piece()
        self._raise_goal()

    def _raise_goal(self) -> None:
        self.goal = self.rows_cleared + self._setup.by_difficulty(*GOALS)
        self.waiting = True
        self.message = ""

    def _take_from_bag(self) -> str:
        """Deal all seven pieces before any comes again, so that bad luck never lasts long."""
        self._bag = self._bag or self._random.sample(list(SHAPES), len(SHAPES))
        return self._bag.pop()

    def _bring_next_piece(self) -> None:
        self.piece = Piece.entering(self.next_kind)
        self.next_kind = self._take_from_bag()
        self._blocked = not self.board.fits(self.piece)
        self._since_fall = 0.0
        # This holds the seconds until each held key repeats. It is emptied for each piece, so that a key
        # that was held for the last piece does not move this one.
        self._held: dict[str, float] = {}

    @property
    def landing(self) -> Piece:
        return self.board.landing(self.piece)

    @property
    def outcome(self) -> Outcome:
        if self.rows_cleared >= self.goal:
            return "won"
        return "lost" if self._blocked else "playing"

    @property
    def progress(self) -> Progress:
        done = min(self.rows_cleared, self.goal)
        label = tr_count("{done} of {count} row", "{done} of {count} rows", self.goal, done=done)
        return Progress(label, done, self.goal)

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Tetris won: {progress}, score {score}", progress=self.progress.label, score=self.score)
        if self.outcome == "lost":
            return tr("Tetris lost: score {score}, press R to restart", score=self.score)
        if self.waiting:
            return tr("Tetris: {progress}, press an arrow to start", progress=self.progress.label)
        return tr("Tetris: {progress}", progress=self.progress.label)

    def _is_idle(self, input: Input) -> bool:
        return self._asks_for_restart(pressed(input))

    def _apply(self, input: Input) -> bool:
        if isinstance(input, Key) and not input.down:
            self._held.pop(input.action, None)
            return False
        name = pressed(input)
        if self.outcome == "won":
            # The board and the score carry over if they can, so the best score can pass the first goal.
            return self._play_again(name, self._start if self._blocked else self._raise_goal)
        if self._asks_for_restart(name):
            self._start()
            return True
        if self.outcome == "lost" or name not in (*STEPS, "up", "space"):
            return False
        if isinstance(input, Key) and name in STEPS:
            self._hold(name)
        started, self.waiting = self.waiting, False
        if name == "space":
            # Space also starts a new game. The first press after that only sets the piece falling, so that
            # a double tap does not drop it.
            if not started:
                self._settle()
            return True
        return (self._turn() if name == "up" else self._step(name)) or started

    def _asks_for_restart(self, name: str) -> bool:
        if self.outcome == "lost":
            return name in ("r", "R", "restart", "space")
        if self.waiting and not self.score:
            return False
        # On a Colemak keyboard the key that moves down also types an R, which must not restart the game.
        return name == "restart" or (name in ("r", "R") and "down" not in self._held)

    def _hold(self, name: str) -> None:
        if name != "down":
            self._held.pop("left" if name == "right" else "right", None)
        self._held[name] = REPEAT_DELAY

    def tick(self, dt: float) -> None:
        if self.waiting or self.outcome != "playing":
            return
        dt = min(dt, LONGEST_TICK)
        self._since_fall += dt
        for name in self._held:
            self._held[name] -= dt
            while self._held[name] <= 0:
                self._held[name] += REPEAT_INTERVAL
                self._step(name)
        if self._since_fall >= self._setup.by_difficulty(*SECONDS_PER_ROW) and not self._step("down"):
            self._settle()

    def _turn(self) -> bool:
        turned = self.piece.turned()
        return turned != self.piece and self._move_to(turned)

    def _step(self, name: str) -> bool:
        moved = self._move_to(self.piece.moved(*STEPS[name]))
        if moved and name == "down":
            self._since_fall = 0
        return moved

    def _move_to(self, piece: Piece) -> bool:
        if fits := self.board.fits(piece):
            self.piece = piece
        return fits

    def _settle(self) -> None:
        filled = self.board.with_piece(self.landing)
        self.just_cleared = filled.full_rows
        self.board = filled.without_full_rows()
        count = len(self.just_cleared)
        self.pieces_placed += 1
        self.rows_cleared += count
        self.advances += count
        self.score += count**2
        self._record_best(self.score)
        self._bring_next_piece()
        if self.outcome == "won":
            self.message = tr_count(
                "{count} row cleared, for a score of {score}.",
                "{count} rows cleared, for a score of {score}.",
                self.rows_cleared,
                score=self.score,
            )
        elif self.outcome == "lost":
            self.message = tr("No room for the next piece. Press R to restart.")
        elif count:
            if count == 1:
                cleared = tr("Row cleared.")
            else:
                cleared = tr("{rows} rows at once, for {points} points.", rows=count, points=count**2)
            left = tr_count("{count} to go.", "{count} to go.", self.goal - self.rows_cleared)
            self.message = f"{cleared} {left}"
