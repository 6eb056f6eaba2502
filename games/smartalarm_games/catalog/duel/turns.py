"""Taking turns at a board, against the computer or a second player."""

from abc import abstractmethod
from collections.abc import Hashable, Sequence
from random import Random
from typing import ClassVar, Generic, TypeVar

from smartalarm_games.catalog.common.rules import STEPS, BaseGame
from smartalarm_games.catalog.duel.position import Position
from smartalarm_games.catalog.duel.search import Search, Strength
from smartalarm_games.game import Input, Option, Outcome, Pick, Setup, pressed
from smartalarmd.messages.language import _, tr, translate

P = TypeVar("P", bound=Position)

PLAYERS = Option.whole("players", 1, 2, tr("Two players share the keyboard; one plays the computer."))
PERSON, COMPUTER = 0, 1
# The computer must answer within this many frames, which is 267 ms at 60 frames a second.
MOST_THINKING_TICKS = 16
# The computer waits this long, because after an instant reply it is hard to see who made which move.
REPLY_SECONDS = 0.24
# Space both makes a move and starts a new game. It is ignored for this long after a loss, so that a late
# press does not clear the result before the player has seen it.
RESULT_HELD_SECONDS = 3.0
REMATCH_SECONDS = 5.0
# A move that is quicker than this was made without thought.
HASTY_SECONDS = 1.0


class Duel(BaseGame, Generic[P]):
    """A board game for two sides. A subclass supplies the board and its words.

    `layout` holds the moves in rows, as they appear on the screen. The cursor and a `Pick` are each a row
    and a place in that row.
    """

    # The texts are in English, and are translated when they are shown.
    title: ClassVar[str]
    # This names what `scores` counts, such as "boxes".
    unit: ClassVar[str]
    refusal: ClassVar[str]
    # These announce a win by the person, by the computer, and by one of two players.
    victories: ClassVar[tuple[str, str, str]] = (
        _("you win, {high} to {low}"),
        _("the computer wins, {high} to {low}"),
        _("player {number} wins, {high} to {low}"),
    )
    strengths: ClassVar[Sequence[Strength]]
    # Choose about 2 ms of work, so that thinking does not delay a frame.
    nodes_per_tick: ClassVar[int]
    move_keys: ClassVar[Sequence[str]] = ("space", "enter")

    def __init__(self, random: Random, setup: Setup, layout: Sequence[Sequence[int]]) -> None:
        super().__init__(random, setup)
        self.layout = layout
        self.two_players = not setup.alarm and int(setup.options.get("players", 1)) == 2
        players = tr("Player {number}", number=1), tr("Player {number}", number=2)
        self.names = players if self.two_players else (tr("You"), tr("Computer"))
        self.strength = setup.by_difficulty(*self.strengths)
        self.wins = [0, 0]
        self.games_finished = self.moves_made = self._run_of_wins = 0
        self._start()

    @abstractmethod
    def _opening(self, first: int) -> P:
        """The board before the first move, which is that side's."""

    @property
    @abstractmethod
    def scores(self) -> Sequence[int]: ...

    def _first_mover_loses(self) -> bool:
        """Whether the first to move loses when both play perfectly. If so, the person goes second."""
        return False

    def _remark(self, mover: int) -> str:
        """What to say when that side moves again."""
        return ""

    def _start(self) -> None:
        first = self.games_finished % 2 if self.two_players else int(self._first_mover_loses())
        self.position = self.previous = self._opening(first)
        self.last_move: int | None = None
        self._own_moves: set[int] = set()
        row = len(self.layout) // 2
        self.cursor = row, len(self.layout[row]) // 2
        self.message = ""
        self._begin_turn()

    def _begin_turn(self) -> None:
        self.legal = self.position.moves()
        self.turn_elapsed = 0.0
        self._search: Search | None = None
        self._thinking_ticks = 0

    @property
    def over(self) -> bool:
        return not self.legal

    @property
    def thinking(self) -> bool:
        return not (self.over or self.two_players) and self.position.turn == COMPUTER

    @property
    def awaiting_move(self) -> bool:
        return not (self.over or self.thinking)

    @property
    def winner(self) -> int | None:
        lead = self.position.lead
        return int(lead < 0) if self.over and lead else None

    @property
    def aimed(self) -> int:
        return self.layout[self.cursor[0]][self.cursor[1]]

    @property
    def outcome(self) -> Outcome:
        if not self.over:
            return "playing"
        return "won" if self.winner == PERSON or (self.two_players and self.winner is not None) else "lost"

    @property
    def rematch_coming(self) -> bool:
        return self.alarm and self.outcome == "lost"

    @property
    def result(self) -> str:
        if self.winner is None:
            return tr("a tie")
        victory = translate(self.victories[-1 if self.two_players else self.winner])
        return victory.format(number=self.winner + 1, high=max(self.scores), low=min(self.scores))

    @property
    def status(self) -> str:
        game = translate(self.title)
        if self.over and (self.two_players or self.winner is None):
            return tr("{game} over: {result}", game=game, result=self.result)
        if self.outcome == "won":
            return tr("{game} won: {result}", game=game, result=self.result)
        if self.outcome == "lost":
            return tr("{game} lost: {result}", game=game, result=self.result)
        if self.two_players:
            return tr("{game}: player {number} to move", game=game, number=self.position.turn + 1)
        if self.thinking:
            return tr("{game}: the computer is thinking", game=game)
        return tr("{game}: your move", game=game)

    def _work(self) -> Hashable:
        return self.moves_made

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.over:
            return self._play_again(name, self._start)
        match input:
            case Pick((int(row), int(place))) if self._on_board(row, place) and self.awaiting_move:
                self.cursor = row, place
                return self._try_aimed()
        if name in self.move_keys:
            return self.awaiting_move and self._try_aimed()
        return name in STEPS and self._aim(*STEPS[name])

    @property
    def can_play_again(self) -> bool:
        return not self.alarm or (self.outcome == "lost" and self.turn_elapsed >= RESULT_HELD_SECONDS)

    def _on_board(self, row: int, place: int) -> bool:
        return 0 <= row < len(self.layout) and 0 <= place < len(self.layout[row])

    def _aim(self, down: int, across: int) -> bool:
        before = self.cursor
        row = min(max(before[0] + down, 0), len(self.layout) - 1)
        self.cursor = row, min(max(before[1] + across, 0), len(self.layout[row]) - 1)
        return self.cursor != before

    def _try_aimed(self) -> bool:
        if self.aimed not in self.legal:
            self.message = translate(self.refusal)
            return False
        self.message = ""
        move, done = self.aimed, self.progress.done
        is_considered = self.turn_elapsed >= HASTY_SECONDS
        self._play(move)
        # A first move, or one in the same place again, needs no aiming. One key could make it for ever.
        is_aimed = bool(self._own_moves) and move not in self._own_moves
        if (is_aimed and is_considered and self.progress.done > done) or self.outcome == "won":
            self.advances += 1
        self._own_moves.add(move)
        return True

    def tick(self, dt: float) -> None:
        self.turn_elapsed += dt
        if self.thinking:
            self._think()
        elif self.rematch_coming and self.turn_elapsed >= REMATCH_SECONDS:
            self._start()

    def _think(self) -> None:
        self._search = self._search or Search(self.position, self.strength, self._random, self.nodes_per_tick)
        if self._thinking_ticks < MOST_THINKING_TICKS:
            self._thinking_ticks += 1
            self._search.step()
        decided = self._search.finished or self._thinking_ticks == MOST_THINKING_TICKS
        if decided and self.turn_elapsed >= REPLY_SECONDS:
            self._play(self._search.best)

    def _play(self, move: int) -> None:
        mover, earlier_remark = self.position.turn, self._remark(self.position.turn)
        self.previous, self.position, self.last_move = self.position, self.position.play(move), move
        self.moves_made += 1
        self._begin_turn()
        if self.over:
            self._finish()
        elif self.position.turn == mover:
            self.message = self._remark(mover)
        elif self.message == earlier_remark:
            self.message = ""

    def _finish(self) -> None:
        self.games_finished += 1
        if self.winner is not None:
            self.wins[self.winner] += 1
        if not self.two_players:
            self._run_of_wins = self._run_of_wins + 1 if self.winner == PERSON else 0
            self._record_best(self._run_of_wins)
        # `capitalize` would take the capitals off German nouns.
        self.message = f"{self.result[0].upper()}{self.result[1:]}."
        if self.rematch_coming:
            self.message += " " + tr("Another game is about to start.")
