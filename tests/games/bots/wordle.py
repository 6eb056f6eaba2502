import re
from collections import Counter

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.wordle.rules import Mark, mark
from smartalarm_games.game import Key
from tests.games.bots import typing


class Solver:
    """Solves one word from its marks alone: `guess()`, then `learn(title)`, and again."""

    def __init__(self):
        self.candidates = dictionary.common(5)

    def guess(self):
        frequency = Counter(letter for word in self.candidates for letter in set(word))
        return max(self.candidates, key=lambda word: sum(frequency[letter] for letter in set(word)))

    def learn(self, title):
        """Narrow the search by the marks in a title. One with no marks teaches nothing."""
        if found := re.findall(r"\b([A-Z]) (absent|present|correct)", title):
            word = "".join(letter for letter, _ in found)
            marks = tuple(Mark[name.upper()] for _, name in found)
            self.candidates = [answer for answer in self.candidates if mark(word, answer) == marks]


def play(game):
    solver = Solver()
    while game.outcome != "won":
        if game.outcome == "lost":
            yield Key("space")
            solver = Solver()
        yield from typing(solver.guess())
        solver.learn(game.status)
