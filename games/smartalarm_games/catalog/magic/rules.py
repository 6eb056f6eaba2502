"""Magic Square: fill the gaps so that every line has the same sum."""

import re
from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from smartalarm_games.catalog.common.rules import STEPS, TerminalGame
from smartalarm_games.catalog.magic import squares
from smartalarm_games.catalog.magic.squares import Cell
from smartalarm_games.game import Input, Key, Outcome, Pick, Progress, Setup, pressed
from smartalarmd.messages.language import _, tr

EMPTY = 0
# A miss is a number that completes a line with the wrong sum.
FREE_MISSES = 2
SECONDS_PER_MISS = 8


class Level(NamedTuple):
    """The side of the square at one difficulty, and how many of its cells are empty."""

    size: int
    gaps: int


LEVELS = (Level(3, 5), Level(4, 7), Level(4, 8), Level(5, 9), Level(5, 11))


class Magic(TerminalGame):
    """The player fills the gaps in a magic square.

    A `Pick` of a row and a column chooses a gap, and a `Pick` of one number fills it.
    """

    play_again_note = _("Type new for another square.")

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self.size, self._gap_count = setup.by_difficulty(*LEVELS)
        self.target = squares.magic_sum(self.size)
        self.instructions = tr(
            "Use 1 to {highest} once each. Every row, column and diagonal must add up to {sum}.",
            highest=self.size**2,
            sum=self.target,
        )
        self.solved = 0
        self._misses = 0
        self._start()

    def _start(self) -> None:
        self.grid = squares.make_square(self._random, self.size)
        self.gaps = squares.choose_gaps(self._random, self.size, self._gap_count)
        self.missing = sorted(map(self.at, self.gaps))
        for row, column in self.gaps:
            self.grid[row][column] = EMPTY
        self._most_right = self._right_lines()
        self.cursor = self.gaps[0]
        self.awaits_digit = False
        self.message = ""

    def at(self, cell: Cell) -> int:
        return self.grid[cell[0]][cell[1]]

    def copies(self, number: int) -> int:
        return sum(row.count(number) for row in self.grid)

    def is_repeated(self, number: int) -> bool:
        # A 1 that was just typed may be the first digit of 12, so it is not yet a repeat.
        unfinished = self.awaits_digit and self.at(self.cursor) == number
        return number != EMPTY and self.copies(number) - unfinished > 1

    @property
    def outcome(self) -> Outcome:
        return "won" if squares.is_magic(self.grid) else "playing"

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Magic Square won: every line makes {sum}", sum=self.target)
        row, column = self.cursor
        return tr(
            "Magic Square, {progress}: at row {row}, column {column}",
            progress=self.progress.label,
            row=row + 1,
            column=column + 1,
        )

    @property
    def progress(self) -> Progress:
        filled = len(self.gaps) - self.copies(EMPTY)
        return Progress(
            tr("{done} of {goal} filled", done=filled, goal=len(self.gaps)), filled, len(self.gaps)
        )

    def _work(self) -> Hashable:
        return tuple(map(self.at, self.gaps))

    def _is_idle(self, input: Input) -> bool:
        return pressed(input) == "backspace"

    def _full_lines(self) -> list[list[Cell]]:
        return [list(line) for line in squares.lines(self.size) if all(map(self.at, line))]

    def _right_lines(self) -> int:
        return sum(sum(map(self.at, line)) == self.target for line in self._full_lines())

    def _judge_number(self) -> None:
        """Count an advance or a miss. Otherwise each number could be tried until the line shows a tick."""
        if (right := self._right_lines()) > self._most_right:
            self._most_right = right
            self.advances += 1
        elif not self.awaits_digit and any(
            self.cursor in line and sum(map(self.at, line)) != self.target for line in self._full_lines()
        ):
            self._misses += 1
            self._charge(self._misses, FREE_MISSES, SECONDS_PER_MISS)

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            return self._play_again(name, self._start)
        match input:
            case Pick((int(row), int(column))):
                return (row, column) in self.gaps and self._move_to((row, column))
            case Pick((int(number),)):
                return number in self.missing and self._place(number)
        if name in STEPS:
            return self._step(*STEPS[name])
        if name in ("enter", "tab", "space"):
            return self._move_to(self._next_gap())
        if name == "backspace":
            self.awaits_digit = False
            return self._write(EMPTY)
        return bool(re.fullmatch("[0-9]", name)) and self._type(int(name))

    def _playing_notes(self) -> list[str]:
        sums = squares.line_sums(self.grid)
        cells = (", ".join(str(number or tr("gap")) for number in row) for row in self.grid)
        rows = [
            tr("Row {row}: {numbers}. Sum {sum}.", row=index + 1, numbers=numbers, sum=sums[index])
            for index, numbers in enumerate(cells)
        ]
        unused = ", ".join(str(number) for number in self.missing if not self.copies(number))
        return [
            *rows,
            tr("Column sums: {sums}.", sums=", ".join(map(str, sums[self.size : -2]))),
            tr(
                "Diagonal sums: {left} from the top left, {right} from the top right.",
                left=sums[-2],
                right=sums[-1],
            ),
            tr("Each must make {sum}. Numbers left: {numbers}.", sum=self.target, numbers=unused)
            if unused
            else tr("Each must make {sum}. Numbers left: none.", sum=self.target),
            tr("Type a number for this gap, or a row, a column and a number. 0 empties a gap."),
        ]

    def _read_move(self, line: str) -> list[Input]:
        if not re.fullmatch("([0-9][ ,]+[0-9][ ,]+)?[0-9]{1,2}", line):
            self.message = tr("Type one number, or three with spaces between them.")
            return []
        *place, number = map(int, re.findall("[0-9]+", line))
        cell = (place[0] - 1, place[1] - 1) if place else self.cursor
        if cell not in self.gaps:
            self.message = tr(
                "There is no gap at row {row}, column {column}.", row=cell[0] + 1, column=cell[1] + 1
            )
        elif number != EMPTY and number not in self.missing:
            self.message = tr("{number} is not one of the missing numbers.", number=number)
        else:
            return [Pick(cell), Key("backspace") if number == EMPTY else Pick((number,))]
        return []

    def _move_to(self, cell: Cell) -> bool:
        moved, self.cursor, self.awaits_digit = cell != self.cursor, cell, False
        return moved

    def _step(self, down: int, across: int) -> bool:
        """Move to the nearest gap in that direction, and prefer one in the same row or column."""

        def ahead(cell: Cell) -> int:
            return (cell[0] - self.cursor[0]) * down + (cell[1] - self.cursor[1]) * across

        def aside(cell: Cell) -> int:
            return abs((cell[0] - self.cursor[0]) * across + (cell[1] - self.cursor[1]) * down)

        choices = [gap for gap in self.gaps if ahead(gap) > 0]
        return self._move_to(min(choices, key=lambda gap: ahead(gap) + 2 * aside(gap), default=self.cursor))

    def _next_gap(self) -> Cell:
        """The next gap in reading order. Filled gaps count too, so that every gap can be reached."""
        return self.gaps[(self.gaps.index(self.cursor) + 1) % len(self.gaps)]

    def _type(self, digit: int) -> bool:
        if self.wait:
            return self._refuse(str(self.wait))
        longer = 10 * self.at(self.cursor) + digit
        number = longer if self.awaits_digit and longer <= self.size**2 else digit
        if number == EMPTY:
            return False
        self.awaits_digit = 10 * number <= self.size**2
        return self._write(number)

    def _place(self, number: int) -> bool:
        """Take the number from any other gap that holds it, and go on to an empty gap."""
        if self.wait:
            return self._refuse(str(self.wait))
        if self.at(self.cursor) == number:
            return False
        for row, column in self.gaps:
            if self.grid[row][column] == number:
                self.grid[row][column] = EMPTY
        self.awaits_digit = False
        self._write(number)
        empty = [gap for gap in self.gaps if self.at(gap) == EMPTY]
        self._move_to(min(empty, key=lambda gap: (gap < self.cursor, gap), default=self.cursor))
        return True

    def _write(self, number: int) -> bool:
        if self.at(self.cursor) == number:
            return False
        self.grid[self.cursor[0]][self.cursor[1]] = number
        self.message = ""
        if self.outcome == "won":
            self.solved += 1
            self._record_best(self.solved)
            self.message = tr("It is magic: every line makes {sum}.", sum=self.target)
        elif not self.copies(EMPTY) and not self.awaits_digit:
            if wrong := sum(total != self.target for total in squares.line_sums(self.grid)):
                self.message = tr("Not yet. Lines that miss {sum}: {wrong}.", sum=self.target, wrong=wrong)
            else:
                self.message = tr("A number is used twice.")
        self._judge_number()
        return True
