import re

from smartalarm_games.catalog import dictionary
from tests.games.bots import typing


def answers(title):
    """The common words inside the long word of a title."""
    long_word = max(filter(str.isupper, re.findall(r"\w+", title)), key=len)
    return sorted(word for word in dictionary.all_common() if word in long_word)


def play(game):
    while game.outcome != "won":
        yield from typing(next(word for word in answers(game.status) if word not in game.found).lower())
