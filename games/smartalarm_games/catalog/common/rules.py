"""The parts of the rules that are the same in most games."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from random import Random

from smartalarm_games.catalog.common.wait import Wait
from smartalarm_games.game import Input, Key, Outcome, Progress, Setup, Text
from smartalarmd.messages.language import _, translate

# The rows down and the columns across that each arrow key moves on a grid.
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
# After a frame that came late, a game moves on by no more than this many seconds.
# Otherwise the player could crash into something that was never on the screen.
LONGEST_TICK = 0.1


class BaseGame(ABC):
    """Keeps a game's setup and its best score, and decides what is a real attempt and when Space restarts."""

    # One key is no attempt once it has been pressed this many times in a row with no advance.
    most_repeats = 8

    def __init__(self, random: Random, setup: Setup) -> None:
        self._random = random
        self._setup = setup
        self.alarm = setup.alarm
        self.saved = {"best": 0, **setup.saved}
        self.advances = 0
        self._seen: set[Hashable] = set()
        self._last_press: tuple[Input, int] | None = None
        self._repeats = 0

    @abstractmethod
    def _apply(self, input: Input) -> bool:
        """Play an input, and say whether the game took it."""

    def _work(self) -> Hashable:
        """What the player has tried, leaving out what is free to change, such as a cursor.

        An input is an attempt only if it makes this something new. A game that moves by itself gives None.
        """
        return None

    def _is_idle(self, input: Input) -> bool:
        """Whether this input, which is about to be played, cannot bring the win nearer."""
        return False

    def handle(self, input: Input) -> bool:
        if not self.alarm:
            return self._apply(input)
        advances, is_idle = self.advances, self._is_idle(input)
        self._seen.add(self._work())
        if not self._apply(input):
            return False
        press = input, self.advances
        self._repeats = self._repeats + 1 if press == self._last_press else 1
        self._last_press = press
        if self.advances > advances or self.outcome == "won":
            return True
        work = self._work()
        return not is_idle and self._repeats <= self.most_repeats and (work is None or work not in self._seen)

    @property
    @abstractmethod
    def progress(self) -> Progress: ...

    @property
    def outcome(self) -> Outcome:
        """Unless a game says otherwise, it cannot be lost, and it is won when its progress bar is full."""
        return "won" if self.progress.done >= self.progress.goal else "playing"

    @property
    def can_play_again(self) -> bool:
        """A game that has stopped an alarm stays won."""
        return self.outcome == "lost" or (self.outcome == "won" and not self.alarm)

    def tick(self, dt: float) -> None:  # noqa: B027
        """Do nothing, as suits a game with no time limit."""

    def _play_again(self, name: str, start: Callable[[], None]) -> bool:
        """Handle the key of that name once the game is over: Space calls `start`, if that is allowed."""
        if again := name == "space" and self.can_play_again:
            start()
        return again

    def _record_best(self, score: int) -> None:
        self.saved["best"] = max(self.saved["best"], score)


class TerminalGame(BaseGame):
    """A game that can also be played line by line. Once it is over, the only command is `new`."""

    play_again_note = _("Type new to play again.")
    message = ""
    refusals = 0  # The view shakes each time that this count rises.

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self.wait = Wait()

    def tick(self, dt: float) -> None:
        self._count_down(lambda: self.wait.tick(dt))

    def _count_down(self, let_time_pass: Callable[[], None]) -> None:
        """Keep the seconds in the message true, and take them out when the wait is over."""
        if self.wait:
            remark = self.message.removesuffix(str(self.wait)).strip()
            let_time_pass()
            self.message = f"{remark} {self.wait}".strip() if self.wait else remark

    def _charge(self, strikes: int, free: int, seconds_each: int) -> None:
        """In an alarm, start a wait that grows with each strike after the free ones."""
        if self.alarm and strikes > free:
            self.wait.start((strikes - free) * seconds_each)
            self.message = f"{self.message} {self.wait}".strip()

    @abstractmethod
    def _playing_notes(self) -> list[str]:
        """What to print above the prompt during play."""

    @abstractmethod
    def _read_move(self, line: str) -> list[Input]:
        """The inputs that a line stands for during play."""

    @property
    def notes(self) -> list[str]:
        if self.outcome == "playing":
            return self._playing_notes()
        return [translate(self.play_again_note)] if self.can_play_again else []

    def read(self, line: str) -> list[Input]:
        self._count_down(self.wait.catch_up)
        if self.wait:
            self._refuse(str(self.wait))
            return []
        if self.outcome == "playing":
            return self._read_move(line)
        return [Key("space")] if line.strip().lower() == "new" else []

    def _refuse(self, message: str) -> bool:
        """Say why an input was refused, and return False because it did not count as play."""
        self.message = message
        self.refusals += 1
        return False


def retype(typed: str, line: str) -> list[Input]:
    """The inputs that delete what was typed before, type the line, and submit it."""
    return [*[Key("backspace")] * len(typed), *map(Text, line), Key("enter")]


def time_steps(dt: float, longest: float) -> list[float]:
    """Cut a tick into equal steps, so that nothing moves far enough in one step to miss a collision."""
    dt = min(dt, LONGEST_TICK)
    count = math.ceil(dt / longest)
    return [dt / count for _ in range(count)]
