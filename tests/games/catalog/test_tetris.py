from random import Random

import pytest

from smartalarm_games.catalog.tetris import GAME
from smartalarm_games.catalog.tetris.board import SHAPES, Board, Piece
from smartalarm_games.catalog.tetris.rules import Tetris
from smartalarm_games.game import DIFFICULTIES, Key, Pick, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games import bots
from tests.games.drawing import SMALL, click, text_faults

UPRIGHT_I = ("#",) * 4


@pytest.fixture
def game():
    game = Tetris(Random(0), Setup())
    game.handle(Key("space"))
    game.piece = Piece.entering("T")
    return game


def stack(*rows):
    return Board(("." * 10,) * (15 - len(rows)) + rows)


def wait(game, seconds):
    for _ in range(round(seconds * 100)):
        game.tick(0.01)


def lose(game):
    while game.outcome == "playing":
        game.handle(Key("space"))


def test_the_board_and_the_goals(game):
    assert [len(row) for row in game.board.rows] == [10] * 15
    assert [Tetris(Random(0), Setup(level)).goal for level in DIFFICULTIES] == [2, 3, 5, 7, 10]


def test_seven_pieces_come_as_announced(game):
    game, kinds = Tetris(Random(3), Setup()), []
    game.handle(Key("space"))
    for _ in range(7):
        kinds.append(game.piece.kind)
        assert len(game.piece.cells) == 4
        announced, game.board = game.next_kind, Board()
        game.handle(Key("space"))
        assert game.piece.kind == announced
    assert sorted(kinds) == list("IJLOSTZ")


def test_it_is_still_until_the_first_move():
    screen = GameScreen(GAME, Tetris(Random(0), Setup()))
    assert not screen.handle(Text("r"))
    wait(screen, 3)
    assert (screen.game.piece.row, screen.animating) == (0, False)
    assert screen.handle(Key("space"))
    assert (screen.game.board, screen.animating) == (Board(), True)


@pytest.mark.parametrize(("key", "place"), [("left", (0, 3)), ("right", (0, 5)), ("down", (1, 4))])
def test_moves(game, key, place):
    assert game.handle(Key(key))
    assert (game.piece.row, game.piece.column) == place


def test_up_turns_counter_clockwise_about_the_centre(game):
    game.piece = Piece("L", SHAPES["L"], 5, 4)
    assert game.handle(Key("up"))
    assert game.piece == Piece("L", ("##", ".#", ".#"), 5, 4)
    game.piece = Piece("I", SHAPES["I"], 5, 3)
    assert game.handle(Key("up"))
    assert game.piece == Piece("I", UPRIGHT_I, 3, 5)


@pytest.mark.parametrize("kind", SHAPES)
def test_four_turns_change_nothing(kind):
    piece = Piece.entering(kind)
    assert piece.turned().turned().turned().turned() == piece


@pytest.mark.parametrize(
    ("piece", "key"),
    [
        (Piece("I", UPRIGHT_I, 3, 0), "left"),
        (Piece("I", UPRIGHT_I, 3, 9), "right"),
        (Piece("I", UPRIGHT_I, 11, 0), "down"),
        (Piece("I", UPRIGHT_I, 3, 0), "up"),
        (Piece("I", UPRIGHT_I, 11, 4), "right"),
        (Piece("I", UPRIGHT_I, 11, 4), "up"),
        (Piece.entering("I"), "up"),
        (Piece.entering("O"), "up"),
    ],
)
def test_a_move_that_is_illegal_or_changes_nothing_is_not_play(game, piece, key):
    game.board, game.piece = stack(".....O....", ".....O...."), piece
    assert not game.handle(Key(key))
    assert game.piece == piece


def test_space_drops_to_where_the_landing_is_shown(game):
    game.board = stack("....O.....")
    assert game.landing.cells == [(12, 5), (13, 4), (13, 5), (13, 6)]
    assert game.handle(Key("space"))
    assert game.board == stack(".....T....", "....TTT...", "....O.....")


def test_a_piece_falls_and_settles_with_time(game):
    wait(game, 0.8)
    assert game.piece.row == 0
    wait(game, 0.1)
    assert game.piece.row == 1
    wait(game, 11.5)
    assert game.board == stack(".....T....", "....TTT...")


def test_a_stall_does_not_bury_the_piece(game):
    game.tick(3600)
    assert game.piece.row == 0


@pytest.mark.parametrize(("rows", "score"), [(1, 1), (2, 4), (3, 9), (4, 16)])
def test_rows_score_their_square_and_the_rest_sink(game, rows, score):
    game.board, game.piece = stack(".........S", *[".OOOOOOOOO"] * rows), Piece("I", UPRIGHT_I, 0, 0)
    game.handle(Key("space"))
    assert (game.rows_cleared, game.score, game.saved["best"]) == (rows, score, score)
    assert game.outcome == ("won" if rows >= 3 else "playing")
    assert game.board.rows[-1] == ("I........S" if rows < 4 else ".........S")


@pytest.mark.parametrize("restart", [Text("r"), Text("R"), Key("space"), Pick("restart")])
def test_game_over_and_restart(game, restart):
    game.rows_cleared = game.score = 2
    lose(game)
    assert game.outcome == "lost"
    assert not game.board.fits(game.piece)
    assert text_faults(GameScreen(GAME, game), SMALL) == []
    assert not game.handle(Key("left"))
    assert not game.handle(restart)
    assert (game.outcome, game.board, game.score, game.progress.label) == (
        "playing",
        Board(),
        0,
        "0 of 3 rows",
    )


def test_r_restarts_midway_unless_the_down_key_typed_it(game):
    game.handle(Key("space"))
    game.handle(Key("down"))
    game.handle(Text("r"))
    assert game.board != Board()
    game.handle(Key("down", down=False))
    game.handle(Text("r"))
    assert game.board == Board()


def test_a_held_key_repeats_until_it_is_released(game):
    game.handle(Key("left"))
    wait(game, 0.2)
    assert game.piece.column == 3
    wait(game, 0.15)
    assert game.piece.column == 1
    game.handle(Key("left", down=False))
    wait(game, 0.5)
    assert game.piece.column == 1


def test_a_held_key_leaves_the_next_piece_alone(game):
    game.handle(Key("down"))
    game.handle(Key("space"))
    wait(game, 0.6)
    assert game.piece.row == 0


def test_the_keys_on_screen_play_and_do_not_repeat(game):
    screen = GameScreen(GAME, game)
    for label in ("Left", "Left", "Right", "Down", "Turn"):
        assert click(screen, label)
    wait(screen, 0.6)
    assert click(screen, "Drop")
    assert game.board == stack("....T.....", "...TT.....", "....T.....")


def test_free_play_keeps_the_board_and_the_score():
    game = Tetris(Random(0), Setup(alarm=False))
    bots.win("tetris", game)
    board, score = game.board, game.score
    game.handle(Key("space"))
    assert (game.board, game.score, game.goal) == (board, score, game.rows_cleared + 3)
