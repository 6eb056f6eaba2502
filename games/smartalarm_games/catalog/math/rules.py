"""Math: a product, and then longer and longer sums."""

import math
import re
from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from smartalarm_games.catalog.common.rules import TerminalGame, retype
from smartalarm_games.game import Input, Key, Pick, Progress, Setup, pressed
from smartalarmd.messages.language import tr, tr_count

MAX_DIGITS = 6
# Each wrong answer and each skip is a strike, so one slip and the skip after it cost nothing.
FREE_STRIKES = 2
SECONDS_PER_STRIKE = 4
PARTIAL_ANSWER = re.compile(rf"-?[0-9]{{0,{MAX_DIGITS}}}")


class Level(NamedTuple):
    """The range of the numbers at one difficulty, and how many terms each sum has."""

    factors: tuple[int, int]
    terms: tuple[int, int]
    sum_lengths: tuple[int, ...]


LEVELS = (
    Level(factors=(2, 9), terms=(1, 20), sum_lengths=(2, 3)),
    Level(factors=(1, 20), terms=(1, 100), sum_lengths=(3, 4)),
    Level(factors=(6, 25), terms=(11, 200), sum_lengths=(3, 4)),
    Level(factors=(11, 40), terms=(11, 500), sum_lengths=(3, 4, 4)),
    Level(factors=(13, 99), terms=(101, 999), sum_lengths=(3, 4, 4, 5)),
)


class Problem(NamedTuple):
    """Numbers that are joined by one operator."""

    operator: str
    numbers: tuple[int, ...]

    @property
    def answer(self) -> int:
        if self.operator == "×":
            return math.prod(self.numbers)
        first, *rest = self.numbers
        return first + sum(rest) if self.operator == "+" else first - sum(rest)

    def __str__(self) -> str:
        return f" {self.operator} ".join(map(str, self.numbers))


class Math(TerminalGame):
    """The player solves each problem in turn, and may skip one only after a wrong answer."""

    instructions = tr("Work it out, type the answer and press Enter.")

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self._level = setup.by_difficulty(*LEVELS)
        self.rounds = 1 + len(self._level.sum_lengths)
        self.solved = 0
        self.streak = 0
        self.misses = 0
        self._strikes = 0
        self._last_answer: int | None = None
        self.typed = ""
        self.may_skip = False
        self.problem = self._invent()

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Math won: all {goal} solved", goal=self.rounds)
        return tr(
            "Math {number} of {goal}: {problem} = ?",
            number=self.solved + 1,
            goal=self.rounds,
            problem=self.problem,
        )

    @property
    def progress(self) -> Progress:
        label = tr("{done} of {goal} solved", done=self.solved, goal=self.rounds)
        return Progress(label, self.solved, self.rounds)

    def _work(self) -> Hashable:
        return self.solved, self.typed, None if self.typed else self._last_answer

    def _is_idle(self, input: Input) -> bool:
        return pressed(input) in ("space", "backspace")

    def _apply(self, input: Input) -> bool:
        name = pressed(input).replace("−", "-")
        if input == Key("space") and self.typed:
            # People press Space after a number out of habit, so it must not skip the problem then.
            self.message = tr("Press Enter to try your answer.")
            return False
        if name == "space":
            return self._move_on()
        if self.outcome == "won":
            return False
        if name == "enter":
            return self._check()
        typed = self.typed[:-1] if name == "backspace" else self.typed + name
        if typed == self.typed or not PARTIAL_ANSWER.fullmatch(typed):
            return False
        self.typed = typed
        return True

    def _playing_notes(self) -> list[str]:
        return [tr("Type skip for another problem.")] if self.may_skip else []

    def _read_move(self, line: str) -> list[Input]:
        line = line.lower().replace("−", "-")
        if line == "skip":
            if self.may_skip:
                return [Pick("space")]
            self.message = tr("You can skip only after a wrong answer.")
        elif line.strip("-") and PARTIAL_ANSWER.fullmatch(line):
            return retype(self.typed, line)
        else:
            self.message = tr(
                "Type a whole number of up to {most} digits, with a minus first if it needs one.",
                most=MAX_DIGITS,
            )
        return []

    def _check(self) -> bool:
        if not self.typed.strip("-"):
            self.message = tr("Type a number first.")
            return False
        if self.wait:
            return self._refuse(str(self.wait))
        answer, self.typed = int(self.typed), ""
        self._last_answer = answer
        if answer != self.problem.answer:
            self.message = tr("{answer} is wrong. Try again, or skip to another problem.", answer=answer)
            self.may_skip = True
            self.misses += 1
            self.streak = 0
            self._strike()
            return True
        self.solved += 1
        self.advances += 1
        self._strikes = max(0, self._strikes - 1)
        self.streak += 1
        self._record_best(self.streak)
        self.may_skip = False
        if self.outcome == "won":
            self.message = tr("Right. That was the last one.")
        else:
            self.message = tr_count(
                "Right. {count} to go.", "Right. {count} to go.", self.rounds - self.solved
            )
            self.problem = self._invent()
        return True

    def _move_on(self) -> bool:
        if self.outcome == "won" and not self.alarm:
            self.solved = 0
        elif not self.may_skip:
            return False
        elif self.wait:
            return self._refuse(str(self.wait))
        skipped = self.problem
        while self.problem == skipped:
            self.problem = self._invent()
        self.message = self.typed = ""
        self.may_skip = False
        self._strike()
        return True

    def _strike(self) -> None:
        self._strikes += 1
        self._charge(self._strikes, FREE_STRIKES, SECONDS_PER_STRIKE)

    def _invent(self) -> Problem:
        if self.solved == 0:
            operator, count, bounds = "×", 2, self._level.factors
        else:
            operator = self._random.choice("+-")
            count, bounds = self._level.sum_lengths[self.solved - 1], self._level.terms
        return Problem(operator, tuple(self._random.randint(*bounds) for _ in range(count)))
