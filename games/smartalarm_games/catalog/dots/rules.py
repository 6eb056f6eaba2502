"""Dots and Boxes as a game: the size of the board, the turn clock and the opponent."""

from collections.abc import Sequence
from random import Random

from smartalarm_games.catalog.dots.board import Board, lattice_of
from smartalarm_games.catalog.duel.search import Strength
from smartalarm_games.catalog.duel.turns import PERSON, Duel
from smartalarm_games.game import Option, Progress, Setup
from smartalarmd.messages.language import _, tr, tr_count

OPTIONS = (
    Option.whole("rows", 1, 8, tr("Rows of boxes.")),
    Option.whole("cols", 1, 8, tr("Columns of boxes.")),
    Option.whole("turn-seconds", 0, 600, tr("The time for each move, or 0 for no limit.")),
)
SIZES = ((3, 3), (3, 3), (3, 3), (3, 4), (4, 4))
TURN_SECONDS = (30, 20, 15, 12, 10)
LOST_BY_FIRST_MOVER = {(1, 1), (1, 3), (2, 3), (3, 3)}


class Dots(Duel[Board]):
    """Dots and Boxes, with a time limit on each move."""

    title = _("Dots and Boxes")
    instructions = tr("Close the most boxes; each gives another move. Arrows aim, Space draws.")
    unit = _("boxes")
    refusal = _("That line is already drawn.")
    strengths = (Strength(1, 2.5), Strength(1, 0.5), Strength(2, 0.5), Strength(2, 0.5), Strength(3, 0.5))
    nodes_per_tick = 200

    def __init__(self, random: Random, setup: Setup) -> None:
        options = {} if setup.alarm else setup.options
        rows, columns = setup.by_difficulty(*SIZES)
        self.rows = int(options.get("rows", rows))
        self.columns = int(options.get("cols", columns))
        self.turn_seconds = int(options.get("turn-seconds", setup.by_difficulty(*TURN_SECONDS)))
        self.timeouts = 0
        super().__init__(random, setup, lattice_of(self.rows, self.columns).rows_of_lines)

    def _start(self) -> None:
        self._person_has_moved = False
        super()._start()

    def _opening(self, first: int) -> Board:
        return Board.opening(self.rows, self.columns, first)

    def _first_mover_loses(self) -> bool:
        return tuple(sorted((self.rows, self.columns))) in LOST_BY_FIRST_MOVER

    def _remark(self, mover: int) -> str:
        if self.two_players:
            return tr("Player {number} closed a box, and goes again.", number=mover + 1)
        return tr("You closed a box. Go again.") if mover == PERSON else tr("The computer closed a box.")

    def _play(self, move: int) -> None:
        self._person_has_moved = self._person_has_moved or self.awaiting_move
        super()._play(move)

    @property
    def scores(self) -> Sequence[int]:
        return [self.position.boxes(side).bit_count() for side in (0, 1)]

    @property
    def progress(self) -> Progress:
        goal = self.rows * self.columns // 2 + 1
        boxes = max(self.scores) if self.two_players else self.scores[PERSON]
        if boxes <= goal:
            label = tr_count("{closed} of {count} boxes", "{closed} of {count} boxes", goal, closed=boxes)
        else:
            label = tr_count("{count} box", "{count} boxes", boxes)
        return Progress(label, min(boxes, goal), goal)

    @property
    def clock_running(self) -> bool:
        """The clock waits for a person's first line, or its random moves could win for a sleeper."""
        return self.turn_seconds > 0 and self._person_has_moved and self.awaiting_move

    def tick(self, dt: float) -> None:
        super().tick(dt)
        if self.clock_running and self.turn_elapsed >= self.turn_seconds:
            self._time_out()

    def _time_out(self) -> None:
        self.timeouts += 1
        if self.two_players:
            self.message = tr("Time is up. Player {number} loses the turn.", number=self.position.turn + 1)
            self.position = self.position.passed()
            self._begin_turn()
        else:
            # A random line is drawn because passing would help the player: late in the game, whoever must
            # move gives boxes away.
            self._play(self._random.choice(self.legal))
            if not self.over:
                self.message = tr("Time is up. A random line was drawn for you.")
