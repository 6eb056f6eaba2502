"""The games that need no word list, in a language that marks each text and makes it longer."""

from gettext import NullTranslations
from random import Random

import pytest

from smartalarm_games import registry
from smartalarm_games.game import Key, Setup
from smartalarmd.messages import language

GAMES = [
    "connect4",
    "dots",
    "flappy",
    "magic",
    "math",
    "othello",
    "runner",
    "snake",
    "sokoban",
    "spot",
    "tetris",
]


class Marked(NullTranslations):
    def gettext(self, message):
        return f"[{message} {'x' * (len(message) // 3)}]"

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


@pytest.fixture
def start(monkeypatch):
    # The games are imported first, so that no marked text stays in a class for the next test.
    games = {name: registry.load(name) for name in GAMES}
    monkeypatch.setattr(language, "_catalogue", lambda code: Marked())
    return lambda name: games[name].make(Random(1), Setup())


@pytest.mark.parametrize("name", GAMES)
def test_the_status_progress_and_messages_are_translated(start, name):
    game, random = start(name), Random(2)
    for _ in range(60):
        game.handle(Key(random.choice(["up", "down", "left", "right", "space", "enter"])))
        game.tick(0.3)
        for text in filter(None, [game.status, game.progress.label, game.message]):
            assert text.startswith("[")


def test_a_translated_wait_counts_down_and_leaves_the_message(start):
    game = start("math")
    for _ in range(3):
        for input in game.read("0"):
            game.handle(input)
    game.tick(1)
    assert game.message.count("[Think for") == 1 and "[Think for 3 seconds" in game.message
    game.tick(3)
    assert game.message.startswith("[0 is wrong.") and "Think" not in game.message
