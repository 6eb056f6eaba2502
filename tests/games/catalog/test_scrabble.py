from random import Random
from string import ascii_uppercase

import pytest

from smartalarm_games import lines
from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.scrabble import GAME
from smartalarm_games.catalog.scrabble.racks import Rack, deal
from smartalarm_games.catalog.scrabble.rules import LEVELS, Scrabble
from smartalarm_games.catalog.scrabble.scoring import score
from smartalarm_games.catalog.spelling import can_spell
from smartalarm_games.game import Key, Pick, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games.bots.scrabble import answers
from tests.games.drawing import click


@pytest.fixture
def game(monkeypatch):
    rack = Rack("BKCAOLW", 13, "BLACK")
    monkeypatch.setattr("smartalarm_games.catalog.scrabble.rules.deal", lambda *_: rack)
    return Scrabble(Random(0), Setup())


def test_english_values():
    groups = {1: "AEILNORSTU", 2: "DG", 3: "BCMP", 4: "FHVWY", 5: "K", 8: "JX", 10: "QZ"}
    expected = {letter: value for value, letters in groups.items() for letter in letters}
    assert {letter: score(letter) for letter in ascii_uppercase} == expected
    assert score("CAB") == 7


def test_a_table_may_hold_any_integers():
    assert score("ABBZ", [-5, 0, *[1] * 23, 1000]) == 995


@pytest.mark.parametrize("word", ["", "cab", "CA B", "CAB\n", "CAFÉ", "C4"])
def test_only_capitals_can_be_scored(word):
    with pytest.raises(ValueError, match="capital"):
        score(word)


@pytest.mark.parametrize("length", [0, 25, 27])
def test_a_table_needs_26_values(length):
    with pytest.raises(ValueError, match="26"):
        score("CAB", [1] * length)


@pytest.mark.parametrize("level", LEVELS)
def test_racks_have_common_answers_and_spell_nothing_offensive(level):
    for seed in range(30):
        rack = deal(Random(seed), level)
        found = answers(f"Scrabble 1 of 1: make {rack.target} from {rack.tiles}")
        assert len(found) >= level.answers and rack.answer in found
        assert len(rack.tiles) == level.tiles and rack.target >= level.lowest_target
        assert not any(word in rack.tiles for word in found)
        assert not any(can_spell(word, rack.tiles) for word in dictionary.offensive())


def test_three_words_that_reach_the_target_win(game):
    for word in "black", "BLOCK", "Black":
        assert game.outcome == "playing"
        assert lines.enter(game, word)
    assert (game.outcome, game.saved["best"]) == ("won", 13)


def test_a_cheap_word_is_play_but_solves_nothing(game):
    assert lines.enter(game, "cab")
    assert (game.done, game.message) == (0, "CAB is worth 7, and you need 13.")


def test_a_rare_word_counts_but_is_not_repeated(game):
    assert lines.enter(game, "wack")
    assert (game.done, game.message) == (1, "Your word scores 13. 2 to go.")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("bkcw", "dictionary"),
        ("quack", "no Q"),
        ("callback", "no other C"),
        ("", "one word"),
        ("é", "A to Z"),
    ],
)
def test_a_bad_line_is_explained_and_is_not_play(game, line, reason):
    assert not lines.enter(game, line)
    assert reason in game.message
    assert (game.done, game.typed) == (0, "")


def test_idle_input_is_not_play(game):
    assert not any(map(game.handle, [Key("backspace"), Key("enter"), Key("left"), Text("z"), Pick((7,))]))


def test_a_swap_shows_an_answer_and_adds_at_most_two_racks(game):
    goals = []
    for _ in range(3):
        assert not lines.enter(game, "new rack")
        goals.append(game.goal)
        game.tick(game.wait.left)
    assert (goals, game.message) == ([4, 5, 5], "BLACK would have scored 13.")


def test_space_after_a_word_costs_nothing(game):
    game.handle(Text("b"))
    assert not game.handle(Key("space"))
    assert (game.goal, game.typed) == (3, "B")


def test_tab_reorders_the_same_tiles(game):
    assert not game.handle(Key("tab"))
    assert game.tiles != "BKCAOLW" and sorted(game.tiles) == sorted("BKCAOLW")


def test_the_mouse_alone_solves_a_rack(game):
    screen = GameScreen(GAME, game)
    for label in [*"BLOW", "Delete", *"CK", "Enter"]:
        assert click(screen, label) == (label != "Delete")
    assert game.scores == [13]
