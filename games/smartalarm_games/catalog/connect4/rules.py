"""Connect Four as a game: the keys, the goal and the opponent."""

from collections.abc import Sequence
from random import Random

from smartalarm_games.catalog.connect4.board import COLUMNS, Board
from smartalarm_games.catalog.duel.search import Strength
from smartalarm_games.catalog.duel.turns import HASTY_SECONDS, PERSON, Duel
from smartalarm_games.game import Progress, Setup
from smartalarmd.messages.language import _, tr


class ConnectFour(Duel[Board]):
    """Connect Four, in which a move is the number of a column."""

    title = _("Connect Four")
    instructions = tr("Get four in a row, and take your time. Left and Right aim, Down or Space drops.")
    unit = _("games won")
    refusal = _("That column is full.")
    victories = (
        _("you win with four in a row"),
        _("the computer wins with four in a row"),
        _("player {number} wins with four in a row"),
    )
    strengths = (Strength(2, 20), Strength(2, 6), Strength(3, 4), Strength(4, 5), Strength(4, 1))
    nodes_per_tick = 250
    move_keys = ("down", "space", "enter")

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup, [range(COLUMNS)])

    def _opening(self, first: int) -> Board:
        return Board(turn=first)

    def _play(self, move: int) -> None:
        # Someone who mashes keys plays so many games that a weak computer would soon lose one by chance.
        # So in an alarm, the computer answers a hasty move at full strength.
        if self.awaiting_move:
            hasty = self.alarm and self.turn_elapsed < HASTY_SECONDS
            self.strength = self.strengths[-1] if hasty else self._setup.by_difficulty(*self.strengths)
        super()._play(move)

    @property
    def scores(self) -> Sequence[int]:
        return self.wins

    @property
    def progress(self) -> Progress:
        longest = max(map(self.position.longest_line, (0, 1) if self.two_players else (PERSON,)))
        return Progress(tr("{longest} of 4 in a row", longest=longest), longest, 4)
