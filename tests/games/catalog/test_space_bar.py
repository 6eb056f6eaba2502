"""Keys that people press without thinking do the obvious thing, and never throw work away."""

from random import Random

import pytest

from smartalarm_games import lines, registry
from smartalarm_games.game import Key, Setup, Text
from tests.games import bots

SPACE_BAR = [Key("space"), Text(" "), Key("space", down=False)]
spelling_games = pytest.mark.parametrize("name", ["words", "scrabble"])


def new_game(name):
    return registry.load(name).make(Random(1), Setup())


def press(game, inputs, then_wait=0.1):
    for input in inputs:
        game.handle(input)
    game.tick(then_wait)


def first_word(name):
    moves = bots.moves(name, new_game(name))
    return list(iter(lambda: next(moves), Key("enter")))


@pytest.mark.parametrize(("name", "body"), [("flappy", "clock"), ("runner", "player")])
def test_space_jumps_as_up_does(name, body):
    by_space, by_up, idle = (new_game(name) for _ in range(3))
    press(by_space, SPACE_BAR)
    press(by_up, [Key("up")])
    press(idle, [])
    assert getattr(by_space, body) == getattr(by_up, body) != getattr(idle, body)


@pytest.mark.parametrize("name", ["math", "wordle", "words", "scrabble", "spot"])
def test_space_after_every_enter_and_at_the_start_loses_nothing(name):
    game = new_game(name)
    goal = game.progress.goal
    press(game, SPACE_BAR)
    for move in bots.moves(name, game):
        bots.make_move(game, move)
        if move == Key("enter"):
            done = game.progress.done
            press(game, SPACE_BAR, 1)
            press(game, SPACE_BAR)
            assert game.progress.done == done
    assert (game.outcome, game.progress.goal) == ("won", goal)


@spelling_games
def test_space_after_a_word_tries_it(name):
    game = new_game(name)
    press(game, first_word(name) + SPACE_BAR)
    assert (game.done, game.typed) == (1, "")


@spelling_games
@pytest.mark.parametrize(
    ("pause", "between", "swaps"),
    [(1, [], True), (0.1, [], False), (9, [], False), (1, [Key("enter")], False)],
)
def test_only_a_deliberate_second_space_swaps(name, pause, between, swaps):
    game = new_game(name)
    tiles = game.tiles
    press(game, SPACE_BAR, pause)
    press(game, between + SPACE_BAR)
    assert (game.tiles != tiles) == swaps


def test_a_shuffle_keeps_the_typed_word():
    game = new_game("scrabble")
    tiles = game.tiles
    press(game, [*map(Text, tiles[:3]), Key("tab")])
    assert game.tiles != tiles and game.typed == tiles[:3]


def test_space_after_a_number_does_not_skip_the_problem():
    game = new_game("math")
    problem = game.problem
    lines.enter(game, "99999")
    press(game, [Text("4"), *SPACE_BAR])
    assert (game.problem, game.typed) == (problem, "4")
