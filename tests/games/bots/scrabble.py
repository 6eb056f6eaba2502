import re

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.scrabble.scoring import score
from smartalarm_games.catalog.spelling import can_spell
from tests.games.bots import typing


def answers(title):
    """The common words that solve the rack in a title."""
    target, letters = re.search(r"make (\d+) from (.*)", title).groups()
    words = filter(set(letters).issuperset, dictionary.all_common())
    return sorted(word for word in words if can_spell(word, letters) and score(word) >= int(target))


def play(game):
    while game.outcome != "won":
        yield from typing(answers(game.status)[0].lower())
