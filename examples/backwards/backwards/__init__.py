"""Type a long number backwards. These are the rules: they import no pygame."""

from random import Random
from typing import TYPE_CHECKING

from smartalarm_games.game import GameInfo, Input, Outcome, Progress, Setup, Text, pressed

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


class Backwards:
    instructions = "Type the number from its last digit to its first."

    def __init__(self, random: Random, setup: Setup) -> None:
        self._random, self._setup = random, setup
        self.saved = {"best": 0, **setup.saved}
        self._deal("")

    def _deal(self, message: str) -> None:
        length = self._setup.by_difficulty(6, 10, 14, 18, 22)
        self.number = "".join(self._random.choices("0123456789", k=length))
        self.typed, self.message = "", message

    @property
    def outcome(self) -> Outcome:
        return "won" if self.typed == self.number[::-1] else "playing"

    @property
    def status(self) -> str:
        return "Backwards won" if self.outcome == "won" else f"Backwards: {self.number}"

    @property
    def progress(self) -> Progress:
        return Progress(f"{len(self.typed)} of {len(self.number)}", len(self.typed), len(self.number))

    def handle(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            if name != "space" or self._setup.alarm:
                return False
            self._deal("")
        elif name not in tuple("0123456789"):
            return False
        elif self.number[::-1].startswith(self.typed + name):
            self.typed += name
            self.saved["best"] = max(self.saved["best"], len(self.typed))
        else:
            self._deal("Wrong. Here is another.")
        return True

    def tick(self, dt: float) -> None:
        """There is no time limit."""

    # These two let it be played in a terminal.

    @property
    def notes(self) -> list[str]:
        return []

    def read(self, line: str) -> list[Input]:
        if line != self.number[::-1]:
            self.message = "That is not the number backwards."
            return []
        return [Text(digit) for digit in line]


def view() -> "View":
    from backwards.view import BackwardsView

    return BackwardsView()


GAME = GameInfo("backwards", "Backwards", "Type a long number backwards", True, Backwards, view)
