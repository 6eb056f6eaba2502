"""Sokoban: walk, push, undo, and move from level to level."""

from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from smartalarm_games.catalog.common.rules import STEPS, BaseGame
from smartalarm_games.catalog.sokoban.generator import GRADES, generate
from smartalarm_games.catalog.sokoban.level import Cell, Level, beside, routes
from smartalarm_games.catalog.sokoban.pack import Entry, read_pack
from smartalarm_games.catalog.sokoban.solver import TooHard, solve
from smartalarm_games.game import Input, Key, Pick, Progress, Setup, Text, pressed
from smartalarmd.messages.language import tr, tr_count

# The solver gives up on a pack's level after this much work, because the player is waiting.
PACK_WORK = 30_000
PAGING = {"n": 1, "p": -1}


class Position(NamedTuple):
    """Where the player and the boxes are. Undo goes back to an earlier one."""

    player: Cell
    boxes: frozenset[Cell]
    facing: str = "down"
    moves: int = 0
    pushes: int = 0


class Sokoban(BaseGame):
    """The player solves a generated level or, in free play, the levels of a pack."""

    instructions = tr("Push every box onto a ring. Move with the arrows or WASD, or click.")

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self._after_direction_key = False
        self._solved: set[Level] = set()
        path = None if setup.alarm else setup.options.get("levels")
        self.pack = read_pack(path) if path else None
        self.entry: Entry | None = None
        self._turn_to(1)

    def _turn_to(self, step: int) -> None:
        self._open(self.pack.after(self.entry.number if self.entry else 0, step) if self.pack else None)

    def _open(self, entry: Entry | None) -> None:
        self.shortest: int | None = None
        self._impossible, self.entry = False, entry
        if entry:
            self.level = entry.level
            self._grade()
        else:
            self.level, self.shortest = generate(self._random, self._setup.by_difficulty(*GRADES))
        self._history: list[Position] = []
        self._typed_number = ""
        self._show(Position(self.level.player, self.level.boxes))
        self._least_distance = self._distance()

    def _grade(self) -> None:
        try:
            solution = solve(self.level, PACK_WORK)
        except TooHard:
            return
        self._impossible = solution is None
        self.shortest = len(solution) if solution else None

    def _show(self, position: Position, trail: tuple[Cell, ...] = ()) -> None:
        self.position = position
        # The trail is the cells that the player just walked through, with both ends included.
        self.trail = trail or (position.player,)
        self.stuck = self.level.stuck(position.boxes)

    @property
    def progress(self) -> Progress:
        done, goal = len(self.position.boxes & self.level.goals), len(self.level.goals)
        label = tr_count("{pushed} of {count} box", "{pushed} of {count} boxes", goal, pushed=done)
        return Progress(label, done, goal)

    @property
    def status(self) -> str:
        game = tr("Sokoban level {number}", number=self.entry.number) if self.entry else "Sokoban"
        if self.outcome == "won":
            return tr("{game} won: {result}", game=game, result=self.progress.label)
        if self.stuck:
            return tr("{game}: {progress}, stuck", game=game, progress=self.progress.label)
        return tr("{game}: {progress}", game=game, progress=self.progress.label)

    @property
    def message(self) -> str:
        moves = self.position.moves
        if number := self._typed_number:
            if self._typed_entry() is None:
                return tr("Enter goes to level {number}. The pack has no such level.", number=number)
            return tr("Enter goes to level {number}.", number=number)
        if self.outcome == "won" and moves == self.shortest:
            return tr_count(
                "Solved in {count} move, the fewest possible.",
                "Solved in {count} moves, the fewest possible.",
                moves,
            )
        if self.outcome == "won":
            return tr_count("Solved in {count} move.", "Solved in {count} moves.", moves)
        if self._impossible:
            return tr("This level has no solution. Press N for the next.")
        return tr("A box is stuck. Undo or restart.") if self.stuck else ""

    def _work(self) -> Hashable:
        return self.position.player, self.position.boxes

    def _distance(self) -> int:
        """How far the rings are from their nearest boxes, in all, if there were no walls."""
        return sum(
            min(abs(goal[0] - box[0]) + abs(goal[1] - box[1]) for box in self.position.boxes)
            for goal in self.level.goals
        )

    def _apply(self, input: Input) -> bool:
        name = pressed(input).lower()
        # A key in a WASD position also types a letter. On Colemak or BÉPO that can be R or U, which must
        # not restart or undo.
        echo = self._after_direction_key and isinstance(input, Text)
        self._after_direction_key = isinstance(input, Key) and name in STEPS
        if echo:
            return False
        if self.pack and self._browse(name, self.pack.size):
            return True
        if self.outcome == "won":
            return self._play_again(name, lambda: self._turn_to(1))
        match input:
            case Pick((int(row), int(column))):
                return self._go_to((row, column))
        if name in ("u", "backspace"):
            return self._undo()
        if name in ("r", "tab"):
            return self._restart()
        return name in STEPS and self._walk((name,))

    def _browse(self, name: str, size: int) -> bool:
        typed = self._typed_number
        if name in PAGING and size > 1:
            self._turn_to(PAGING[name])
        elif len(name) == 1 and name in "0123456789":
            self._typed_number = (typed if len(typed) < len(str(size)) else "") + name
        elif name == "backspace" and typed:
            self._typed_number = typed[:-1]
        elif name == "enter" and typed:
            entry, self._typed_number = self._typed_entry(), ""
            if entry:
                self._open(entry)
        else:
            return False
        return True

    def _typed_entry(self) -> Entry | None:
        return self.pack.entry(int(self._typed_number)) if self.pack else None

    def _go_to(self, cell: Cell) -> bool:
        """Walk to a free cell, or push a box that is next to the player."""
        player, boxes = self.position.player, self.position.boxes
        for direction in STEPS:
            if beside(player, direction) == cell:
                return self._walk((direction,))
        route = routes(player, self.level.floor - boxes).get(cell, ())
        return bool(route) and self._walk(route)

    def _walk(self, route: tuple[str, ...]) -> bool:
        player, boxes, _, moves, pushes = self.position
        trail = [player]
        for direction in route:
            player = beside(player, direction)
            if player not in self.level.floor:
                return False
            if player in boxes:
                beyond = beside(player, direction)
                if beyond in boxes or beyond not in self.level.floor:
                    return False
                boxes, pushes = boxes - {player} | {beyond}, pushes + 1
            trail.append(player)
        self._advance(Position(player, boxes, route[-1], moves + len(route), pushes), tuple(trail))
        if not self.stuck and (distance := self._distance()) < self._least_distance:
            self._least_distance = distance
            self.advances += 1
        if self.outcome == "won":
            self._solved.add(self.level)
            self._record_best(len(self._solved))
        return True

    def _advance(self, position: Position, trail: tuple[Cell, ...] = ()) -> None:
        self._history.append(self.position)
        self._typed_number = ""
        self._show(position, trail)

    def _undo(self) -> bool:
        if not self._history:
            return False
        earlier, now = self._history.pop(), self.position
        one_step = now.moves - earlier.moves == 1
        self._show(earlier, (now.player, earlier.player) if one_step else ())
        return True

    def _restart(self) -> bool:
        """A restart can be undone, so a slip of the finger costs nothing."""
        if not self.position.moves:
            return False
        self._advance(Position(self.level.player, self.level.boxes))
        return True
