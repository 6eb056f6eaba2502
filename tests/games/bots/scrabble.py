import re

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.scrabble.scoring import score
from smartalarm_games.catalog.spelling import can_spell
from smartalarmd.messages.language import translate
from tests.games.bots import typing

TITLE = "Scrabble {number} of {goal}: make {points} from {letters}"


def answers(title):
    """The common words that solve the rack in a title."""
    fields = {"number": r"\d+", "goal": r"\d+", "points": r"(?P<points>\d+)", "letters": "(?P<letters>.*)"}
    pattern = re.sub(r"\\{(\w+)\\}", lambda field: fields[field[1]], re.escape(translate(TITLE)))
    target, letters = re.search(pattern, title).group("points", "letters")
    words = filter(set(letters).issuperset, dictionary.all_common())
    return sorted(word for word in words if can_spell(word, letters) and score(word) >= int(target))


def play(game):
    while game.outcome != "won":
        yield from typing(answers(game.status)[0].lower())
