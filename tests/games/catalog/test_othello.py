import os
from random import Random

import pytest

from smartalarm_games.catalog.othello.board import Board, grid_of
from smartalarm_games.catalog.othello.rules import Othello
from smartalarm_games.game import Pick, Setup
from tests.games.bots.duel import place_of

PERFT = [4, 12, 56, 244, 1396, 8200, 55092, 390216]  # Aart Bik's


def perft(board, depth):
    moves = board.moves()
    return len(moves) if depth == 1 else sum(perft(board.play(move), depth - 1) for move in moves)


def after(squares):
    game = Othello(Random(0), Setup(alarm=False, options={"players": "2"}))
    for letter, number in squares.split():
        assert game.handle(Pick((int(number) - 1, "abcdefgh".index(letter))))
    return game


def board_of(*rows):
    grid = grid_of(len(rows))
    marks = {
        cell: mark
        for cells, row in zip(grid.rows, rows, strict=True)
        for cell, mark in zip(cells, row, strict=True)
    }
    mover, waiter = (sum(1 << cell for cell in marks if marks[cell] == side) for side in "XO")
    return Board.of(grid, mover, waiter, 0)


def test_the_number_of_games_is_as_published():
    counts = PERFT if "SMARTALARM_TEST_SEEDS" in os.environ else PERFT[:-1]
    assert [perft(Board.opening(8), depth + 1) for depth in range(len(counts))] == counts


def test_the_opening_is_the_standard_one():
    game = after("")
    assert [place_of(game, move) for move in game.legal] == [(2, 3), (3, 2), (4, 5), (5, 4)]
    assert (game.scores, after("d3").scores) == ([2, 2], [4, 1])


def test_a_move_flips_every_trapped_line_and_no_other():
    board = board_of("X.X.X.", ".OOO..", "XO.OOX", ".OOO..", "X.X...", "......")
    flipped = board_of("X.X.X.", ".XXX..", "XXXXXX", ".XXO..", "X.X...", "......")
    played = board.play(board.grid.rows[2][2])
    assert [played.discs(0), played.discs(1)] == [flipped.discs(0), flipped.discs(1)]


@pytest.mark.parametrize("square", [(0, 0), (3, 3), (2, 2)], ids=["apart", "taken", "traps nothing"])
def test_an_illegal_move_is_refused(square):
    game = after("")
    assert not game.handle(Pick(square))
    assert (game.scores, game.message) == ([2, 2], "Play on a dot: a move must trap at least one disc.")


def test_a_side_with_no_move_passes():
    game = after("d3 c3 b3 b2 f5 a3 a1 c1")
    assert game.status == "Othello: player 2 to move"
    assert game.message == "Player 1 has no move, and passes."


def test_the_game_ends_when_neither_side_can_move():
    game = after("e6 f4 e3 f6 g5 d6 e7 f5 c5")
    assert game.status == "Othello over: player 1 wins, 13 to 0"


def test_equal_discs_tie_and_a_tie_does_not_stop_an_alarm():
    game = Othello(Random(0), Setup())
    game.position = board_of("XO....", "......", "......", "......", "......", "...OOO")
    game.legal = game.position.moves()
    assert game.handle(Pick((0, 2)))
    assert (game.status, game.outcome) == ("Othello over: a tie", "lost")
    game.tick(5)
    assert (game.outcome, game.scores) == ("playing", [2, 2])


def test_an_alarm_has_the_small_board_and_the_second_move():
    alarm, free = Othello(Random(0), Setup()), Othello(Random(0), Setup(alarm=False))
    assert (alarm.size, alarm.thinking, free.size, free.thinking) == (6, True, 8, False)
