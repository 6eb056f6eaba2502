import re

from tests.games.bots import typing


def solve(title):
    """The answer to the problem in a title or a status."""
    first, *rest = re.search(r"Math \d+ of \d+: (.+) = \?", title)[1].split()
    total = int(first)
    for operator, number in zip(rest[::2], map(int, rest[1::2]), strict=True):
        total = {"×": total * number, "+": total + number, "-": total - number}[operator]
    return total


def play(game):
    while game.outcome != "won":
        yield from typing(str(solve(game.status)))
