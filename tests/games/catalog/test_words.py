from random import Random

import pytest

from smartalarm_games import lines
from smartalarm_games.catalog.words import GAME
from smartalarm_games.catalog.words.finder import hidden_words
from smartalarm_games.catalog.words.rules import Words
from smartalarm_games.game import Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games.drawing import click

FIVE = ["grand", "FATHER", "ran", "the", "her"]


@pytest.fixture
def deal_grandfather(monkeypatch):
    def start(difficulty=2):
        with monkeypatch.context() as patch:
            patch.setattr("smartalarm_games.catalog.words.rules.hard_to_guess", lambda: ["GRANDFATHER"])
            return Words(Random(0), Setup(difficulty))

    return start


def test_the_finder_takes_contiguous_runs_but_not_the_word_itself():
    assert hidden_words("abcd", ["D", "ABCD", "AC", "BD", "BC"]) == ["BC", "D"]


def test_the_finder_ignores_case_and_gives_each_word_once():
    assert hidden_words("BaNana", ["nan", "an", "AN", "", "banana"]) == ["AN", "NAN"]
    assert hidden_words("", ["A"]) == []


def test_five_finds_win(deal_grandfather):
    game = deal_grandfather()
    for word in FIVE:
        assert game.outcome == "playing"
        assert lines.enter(game, word)
    assert (game.outcome, game.saved["best"]) == ("won", 5)


def test_a_rare_word_counts(deal_grandfather):
    game = deal_grandfather()
    assert lines.enter(game, "rand")
    assert "Found: RAND." in lines.prompt(game)


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("and", "already"),
        ("at", "at least 3"),
        ("grandfather", "itself"),
        ("great", "side by side"),
        ("ndfa", "dictionary"),
        ("zoo", "no Z"),
    ],
)
def test_a_refusal_says_why_and_repeats_only_a_find(deal_grandfather, line, reason):
    game = deal_grandfather()
    lines.enter(game, "and")
    assert not lines.enter(game, line)
    assert reason in game.message
    assert (line.upper() in game.message) == (line == "and")
    assert game.found == ["AND"]


def test_a_swap_loses_the_finds_and_raises_the_goal(deal_grandfather):
    game = deal_grandfather()
    lines.enter(game, "and")
    assert not lines.enter(game, "new word")
    assert game.tiles != "GRANDFATHER"
    assert (game.done, game.goal, game.found, game.streak) == (0, 6, [], 0)


def test_a_finished_long_word_stays_finished(deal_grandfather):
    game = deal_grandfather(3)
    for line in [*FIVE, "new word"]:
        assert lines.enter(game, line) == (line in FIVE)
    assert (game.done, game.goal) == (5, 11)


def test_typing_lights_one_run_of_tiles(deal_grandfather):
    game = deal_grandfather()
    for letter in "fat":
        game.handle(Text(letter))
    assert game.chosen == [5, 6, 7]


def test_the_mouse_alone_finds_a_word(deal_grandfather):
    screen = GameScreen(GAME, deal_grandfather())
    for label in [*"THE", "Enter"]:
        assert click(screen, label)
    assert screen.game.found == ["THE"]
