import re
from random import Random

import pytest

from smartalarm_games import lines
from smartalarm_games.catalog.math import GAME
from smartalarm_games.catalog.math.rules import Math, Problem
from smartalarm_games.game import Key, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games.bots.math import solve
from tests.games.drawing import SMALL, click, text_faults


@pytest.fixture
def game():
    return Math(Random(0), Setup())


def answer_rightly(game):
    assert lines.enter(game, str(solve(game.status)))


@pytest.mark.parametrize(
    ("operator", "numbers", "answer"),
    [("×", (12, 7), 84), ("+", (1, 50, 100), 151), ("-", (10, 20, 30), -40), ("-", (100, 1, 2, 3), 94)],
)
def test_answers(operator, numbers, answer):
    assert Problem(operator, numbers).answer == answer


def test_the_rounds_are_a_product_then_three_numbers_then_four():
    shapes, factors, terms = set(), set(), set()
    for seed in range(300):
        game = Math(Random(seed), Setup())
        for round, numbers in enumerate((factors, terms, terms), 1):
            shapes.add((round, game.problem.operator, len(game.problem.numbers)))
            numbers.update(game.problem.numbers)
            answer_rightly(game)
        assert game.outcome == "won"
    assert shapes == {(1, "×", 2), (2, "+", 3), (2, "-", 3), (3, "+", 4), (3, "-", 4)}
    assert (factors, terms) == (set(range(1, 21)), set(range(1, 101)))


def test_the_title(game):
    game.problem = Problem("×", (12, 7))
    assert lines.prompt(game) == ["Smart Alarm: Math 1 of 3: 12 × 7 = ?"]
    lines.enter(game, "84")
    assert re.fullmatch(r"Smart Alarm: Math 2 of 3: \d+ ([+-]) \d+ \1 \d+ = \?", lines.prompt(game)[-1])


def test_the_box_takes_only_digits_and_a_leading_minus(game):
    assert [game.handle(Text(c)) for c in "--4x.²-2"] == [True, False, True, False, False, False, False, True]
    assert game.typed == "-42"
    assert [game.handle(Key("backspace")) for _ in range(4)] == [False] * 4
    assert game.typed == ""


@pytest.mark.parametrize("typed", ["", "-"])
def test_enter_without_a_number_is_not_a_wrong_answer(game, typed):
    game.handle(Text(typed))
    assert not game.handle(Key("enter"))
    assert not game.may_skip


def test_a_wrong_answer_may_be_tried_again(game):
    status = game.status
    assert lines.enter(game, "999")
    assert (game.status, game.typed) == (status, "")
    assert "999 is wrong" in game.message
    answer_rightly(game)
    assert game.solved == 1


def test_skipping_needs_a_wrong_answer_and_keeps_solved_rounds(game):
    answer_rightly(game)
    problem = game.problem
    assert not lines.enter(game, "skip")
    lines.enter(game, "999")
    assert "Type skip for another problem." in lines.prompt(game)
    assert not lines.enter(game, "Skip")
    assert game.problem != problem
    assert (game.solved, len(game.problem.numbers)) == (1, 3)
    assert not game.handle(Key("space"))


@pytest.mark.parametrize("line", ["", "-", "8 4", "8.4", "8x4", "84!", "8-4", "--84", "0000849"])
def test_a_bad_line_is_refused_whole(game, line):
    game.problem = Problem("×", (12, 7))
    assert not lines.enter(game, line)
    assert (game.solved, game.typed, game.may_skip) == (0, "", False)
    assert "whole number" in lines.prompt(game)[0]


def test_a_line_replaces_what_was_half_typed(game):
    game.problem = Problem("-", (1, 5))
    game.handle(Text("7"))
    assert lines.enter(game, " −4\r\n")
    assert game.solved == 1


def test_the_best_score_is_the_longest_run_of_right_answers(game):
    answer_rightly(game)
    lines.enter(game, "999")
    answer_rightly(game)
    answer_rightly(game)
    assert game.saved == {"best": 2}


def test_it_plays_with_the_mouse(game):
    screen = GameScreen(GAME, game)
    assert [click(screen, label) for label in ["−", "9", "0", "⌫", "Enter"]] == [True] * 3 + [False, True]
    assert game.message.startswith("-9 is wrong")
    assert text_faults(screen, SMALL) == []
    problem = game.problem
    click(screen, "Skip this problem")
    assert game.problem != problem
