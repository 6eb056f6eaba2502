"""What Scrabble and Words share: spelling words from a row of tiles, and swapping the tiles at a cost."""

import re
from abc import ABC, abstractmethod
from collections import Counter

from smartalarm_games.game import Input, Key, Outcome, Pick, Setup, Text, pressed

MOST_ADDED_BY_SWAPS = 2


def can_spell(word: str, tiles: str) -> bool:
    return all(word.count(letter) <= tiles.count(letter) for letter in word)


class SpellingGame(ABC):
    """A subclass deals the tiles and judges the words. It calls `_start` once it is able to deal."""

    noun: str  # what the player calls the tiles

    def __init__(self, setup: Setup, goal: int) -> None:
        self._alarm = setup.alarm
        self._usual_goal = goal
        self.saved = {"best": 0, **setup.saved}
        self.goal = goal
        self.done = 0
        self.refusals = 0
        self.message = ""
        self.tiles = ""
        self.chosen: list[int] = []  # positions in `tiles`, in the order typed

    @abstractmethod
    def _deal(self) -> None:
        """Set new tiles."""

    @abstractmethod
    def _judge(self, word: str) -> bool:
        """Score or refuse a word, and say whether it counted as play."""

    @abstractmethod
    def _give_up(self) -> str:
        """Forfeit the tiles, and return a sentence on what was missed."""

    @property
    def typed(self) -> str:
        return "".join(self.tiles[position] for position in self.chosen)

    @property
    def outcome(self) -> Outcome:
        return "won" if self.done >= self.goal else "playing"

    @property
    def swap_adds_to_goal(self) -> bool:
        """The cost has a ceiling, so that a stuck player is not buried."""
        return self.goal < self._usual_goal + MOST_ADDED_BY_SWAPS

    def handle(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            if name != "space" or self._alarm:
                return False
            self._start()
            return True
        if isinstance(input, Pick) and isinstance(input.target, tuple):
            return len(input.target) == 1 and self._toggle(input.target[0])
        if name == "enter":
            return self._submit()
        if name == "space":
            return self._swap()
        if name == "backspace" and self.chosen:
            return self._toggle(self.chosen[-1])
        return bool(re.fullmatch("[A-Za-z]", name)) and self._type(name.upper())

    def tick(self, dt: float) -> None:  # noqa: B027
        """There is no time limit."""

    def read(self, line: str) -> list[Input]:
        command = line.lower().split()
        if self.outcome == "won":
            return [Key("space")] if command == ["new"] else []
        clear = [Key("backspace")] * len(self.chosen)
        # Two words, because any single one might be an answer.
        if command == ["new", self.noun]:
            return [*clear, Key("space")]
        if not re.fullmatch("[A-Za-z]+", line):
            self.message = "Type one word, in the letters A to Z."
        elif lacking := Counter(line.upper()) - Counter(self.tiles):
            self.message = self._lack(next(iter(lacking)))
        else:
            return [*clear, *map(Text, line), Key("enter")]
        return []

    def _start(self) -> None:
        self.goal, self.done, self.message = self._usual_goal, 0, ""
        self._deal()

    def _type(self, letter: str) -> bool:
        free = [at for at, tile in enumerate(self.tiles) if tile == letter and at not in self.chosen]
        return self._toggle(free[0]) if free else self._refuse(self._lack(letter))

    def _lack(self, letter: str) -> str:
        return f"The {self.noun} has no {'other ' if letter in self.tiles else ''}{letter}."

    def _toggle(self, position: int) -> bool:
        if position not in range(len(self.tiles)):
            return False
        if position in self.chosen:
            self.chosen.remove(position)
        else:
            self.chosen.append(position)
        self.message = ""
        return True

    def _submit(self) -> bool:
        word, self.chosen = self.typed, []
        return self._judge(word) if word else self._refuse("Type a word first.")

    def _swap(self) -> bool:
        # Space comes by habit after a word, and should not cost anything then.
        if self.chosen:
            return self._refuse("Press Enter to try your word, or delete it first.")
        self.message = self._give_up()
        if self.swap_adds_to_goal:
            self.goal += 1
            self.message += f" The goal is now {self.goal}."
        self._deal()
        return True

    def _refuse(self, message: str) -> bool:
        self.message = message
        self.refusals += 1
        return False
