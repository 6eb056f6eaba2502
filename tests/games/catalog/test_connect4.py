import os
from random import Random

import pytest

from smartalarm_games.catalog.connect4.board import Board
from smartalarm_games.catalog.connect4.rules import ConnectFour
from smartalarm_games.game import DIFFICULTIES, Key, Pick, Progress, Setup
from tests.games.bots.duel import look_ahead

POSITIONS_BY_PLY = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]  # OEIS A212693
TIE = "010101101010" + "232323323232" + "454545545454" + "666666"


def after(columns):
    game = ConnectFour(Random(0), Setup(alarm=False, options={"players": "2"}))
    for column in columns:
        assert game.handle(Pick((0, int(column))))
    return game


def test_the_number_of_positions_is_as_published():
    boards = {Board()}
    for count in POSITIONS_BY_PLY[1 : None if "SMARTALARM_TEST_SEEDS" in os.environ else -1]:
        boards = {board.play(move) for board in boards for move in board.moves()}
        assert len(boards) == count


@pytest.mark.parametrize(
    "columns", ["0101010", "0011223", "01122323363", "65544343303"], ids=["up", "across", "rising", "falling"]
)
def test_four_in_a_row_wins(columns):
    assert after(columns[:-1]).progress == Progress("3 of 4 in a row", 3, 4)
    game = after(columns)
    assert (game.winner, game.scores, game.legal) == (0, [1, 0], [])
    assert game.status == "Connect Four over: player 1 wins with four in a row"


def test_a_line_does_not_wrap_from_one_column_to_the_next():
    game = after("10606005050")  # the top three of one column, and the bottom of the next
    assert (game.outcome, game.position.longest_line(0)) == ("playing", 3)


def test_a_full_board_is_a_tie():
    game = after(TIE)
    assert (game.over, game.winner, game.message, game.scores) == (True, None, "A tie.", [0, 0])


def test_a_full_column_is_refused():
    game = after("333333")
    assert not game.handle(Key("down"))
    assert (game.message, game.moves_made) == ("That column is full.", 6)


@pytest.mark.parametrize("key", ["down", "space", "enter"])
def test_left_and_right_aim_and_a_key_drops(key):
    game = after("")
    assert not game.handle(Key("up"))
    assert all(game.handle(Key(name)) for name in ["right", "right", "left", key])
    assert game.position == after("4").position


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_computer_takes_a_win_or_else_blocks_one(difficulty):
    depth = ConnectFour(Random(0), Setup(difficulty)).strength.depth
    assert look_ahead(after("06060").position, depth, Random(0)) == 0
    assert look_ahead(after("0606065").position, depth, Random(0)) == 6


@pytest.mark.parametrize(("alarm", "seconds", "depth"), [(True, 0.5, 4), (True, 1, 2), (False, 0.5, 2)])
def test_an_alarm_answers_a_hasty_move_at_full_strength(alarm, seconds, depth):
    game = ConnectFour(Random(0), Setup(alarm=alarm))
    game.tick(seconds)
    game.handle(Key("space"))
    assert game.strength.depth == depth
