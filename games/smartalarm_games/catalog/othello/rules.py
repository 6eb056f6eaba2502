"""Othello as a game: the size of the board, the goal and the opponent."""

from collections.abc import Sequence
from random import Random

from smartalarm_games.catalog.duel.search import Strength
from smartalarm_games.catalog.duel.turns import PERSON, Duel
from smartalarm_games.catalog.othello.board import Board, grid_of
from smartalarm_games.game import Progress, Setup
from smartalarmd.messages.language import _, tr, tr_count

ALARM_SIZE, FULL_SIZE = 6, 8


class Othello(Duel[Board]):
    """Othello, on a smaller board in an alarm so that a game is short."""

    title = "Othello"
    instructions = tr("Trap discs between yours, and end with the most. Arrows aim, Space places.")
    unit = _("discs")
    refusal = _("Play on a dot: a move must trap at least one disc.")
    strengths = (Strength(1, 20), Strength(2, 2), Strength(3, 12), Strength(3, 2), Strength(4, 2))
    nodes_per_tick = 200

    def __init__(self, random: Random, setup: Setup) -> None:
        self.size = ALARM_SIZE if setup.alarm else FULL_SIZE
        super().__init__(random, setup, grid_of(self.size).rows)

    def _opening(self, first: int) -> Board:
        return Board.opening(self.size, first)

    def _first_mover_loses(self) -> bool:
        return self.size == ALARM_SIZE

    def _remark(self, mover: int) -> str:
        if self.two_players:
            return tr("Player {number} has no move, and passes.", number=2 - mover)
        return (
            tr("The computer has no move. Go again.")
            if mover == PERSON
            else tr("You have no move, and pass.")
        )

    @property
    def scores(self) -> Sequence[int]:
        return [self.position.discs(side).bit_count() for side in (0, 1)]

    @property
    def progress(self) -> Progress:
        filled, cells = sum(self.scores), self.size**2
        label = tr_count("{filled} of {count} square", "{filled} of {count} squares", cells, filled=filled)
        return Progress(label, filled, cells)
