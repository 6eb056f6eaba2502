import re
from collections import Counter

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.wordle.rules import MARK_LABELS, mark
from smartalarm_games.game import Key
from smartalarmd.messages.language import translate
from tests.games.bots import typing


def read_marks(title):
    """The letters and marks of the guess that ends a title, in the language that this process speaks."""
    meanings = {
        translate(label).format(letter=letter): (letter, meaning)
        for meaning, label in MARK_LABELS.items()
        for letter in dictionary.letters().alphabet
    }
    longest_first = sorted(meanings, key=len, reverse=True)
    pattern = rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
    return [meanings[found] for found in re.findall(pattern, title)]


class Solver:
    """Solves one word from its marks alone: `guess()`, then `learn(title)`, and again."""

    def __init__(self):
        self.candidates = dictionary.common(5)

    def guess(self):
        frequency = Counter(letter for word in self.candidates for letter in set(word))
        return max(self.candidates, key=lambda word: sum(frequency[letter] for letter in set(word)))

    def learn(self, title):
        """Narrow the search by the marks in a title. One with no marks teaches nothing."""
        if found := read_marks(title):
            word = "".join(letter for letter, _ in found)
            marks = tuple(meaning for _, meaning in found)
            self.candidates = [answer for answer in self.candidates if mark(word, answer) == marks]


def play(game):
    solver = Solver()
    while game.outcome != "won":
        if game.outcome == "lost":
            yield Key("space")
            solver = Solver()
        yield from typing(solver.guess())
        solver.learn(game.status)
