from random import Random

import pytest

from smartalarm_games import lines
from smartalarm_games.catalog.magic import GAME, squares
from smartalarm_games.catalog.magic.rules import Magic
from smartalarm_games.game import DIFFICULTIES, Key, Pick, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games.bots.magic import deduce
from tests.games.drawing import click, draw

LO_SHU = [[2, 7, 6], [9, 5, 1], [4, 3, 8]]
DURER = [[16, 3, 2, 13], [5, 10, 11, 8], [9, 6, 7, 12], [4, 15, 14, 1]]


@pytest.fixture
def puzzle(monkeypatch):
    def start(square, gaps):
        monkeypatch.setattr(squares, "make_square", lambda *_: [list(row) for row in square])
        monkeypatch.setattr(squares, "choose_gaps", lambda *_: gaps)
        return Magic(Random(0), Setup(len(square) - 2))

    return start


@pytest.fixture
def game(puzzle):
    return puzzle(DURER, [(0, 0), (0, 3), (2, 0)])


@pytest.mark.parametrize("grid", [[[1]], LO_SHU, DURER])
def test_magic_squares_pass(grid):
    assert squares.is_magic(grid)


@pytest.mark.parametrize(
    "grid",
    [
        [],
        [[]],
        [[2]],
        [[1, 2], [3, 4]],
        [[1, 2, 3], [4]],
        LO_SHU[:2],
        [[5] * 3] * 3,
        [[number + 1 for number in row] for row in LO_SHU],
        [LO_SHU[1], LO_SHU[0], LO_SHU[2]],
        [[7, 6, 2], [5, 1, 9], [3, 8, 4]],
        [[2, 9, 4], [6, 1, 8], [7, 5, 3]],
    ],
)
def test_anything_else_fails(grid):
    assert not squares.is_magic(grid)


@pytest.mark.parametrize(("size", "fewest"), [(3, 8), (4, 150), (5, 190)])
def test_made_squares_are_magic_and_varied(size, fewest):
    made = [squares.make_square(Random(seed), size) for seed in range(200)]
    assert all(map(squares.is_magic, made))
    assert len(set(map(str, made))) >= fewest


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_it_is_solved_by_lines_without_a_guess(difficulty):
    game = Magic(Random(difficulty), Setup(difficulty))
    for _ in game.gaps:
        (row, column), number = deduce(game)
        assert lines.enter(game, f"{row + 1} {column + 1} {number}")
    assert game.outcome == "won"


def test_any_valid_completion_wins(puzzle):
    game = puzzle(LO_SHU, [(row, column) for row in range(3) for column in (0, 2)])
    for number in "621984":
        assert lines.enter(game, number)
    assert (game.outcome, game.grid[0]) == ("won", [6, 7, 2])


def test_a_wrong_square_can_be_mended(game):
    for line in "13", "16", "9":
        lines.enter(game, line)
    assert (game.outcome, game.message) == ("playing", "Not yet. Lines that miss 34: 4.")
    for line in "1 1 16", "13":
        lines.enter(game, line)
    assert game.outcome == "won"


def test_digits_join_while_they_fit(game):
    seen = []
    for digit in "16917":
        game.handle(Text(digit))
        seen.append(game.at((0, 0)))
    assert seen == [1, 16, 9, 1, 7]


def test_a_repeat_is_flagged_once_it_is_fully_typed(game):
    game.handle(Text("1"))
    assert not game.is_repeated(1)
    game.handle(Key("enter"))
    assert game.is_repeated(1)


def test_keys_move_between_gaps(game):
    for key, cell in ("right", (0, 3)), ("left", (0, 0)), ("down", (2, 0)), ("enter", (0, 0)):
        assert not game.handle(Key(key))
        assert game.cursor == cell


def test_idle_input_is_not_play(game):
    idle = [Key("up"), Key("backspace"), Text("0"), Text("w"), Pick((0, 0)), Pick((1, 1)), Pick((5,))]
    assert not any(map(game.handle, idle))


@pytest.mark.parametrize(("line", "reason"), [("2 2 9", "no gap"), ("5", "missing"), ("1 1", "one number")])
def test_a_bad_line_is_explained(game, line, reason):
    assert not lines.enter(game, line)
    assert reason in game.message


def test_running_sums_are_shown(game):
    screen = GameScreen(GAME, game)
    assert click(screen, "13")
    assert "Row 1: 13, 3, 2, gap. Sum 18." in lines.prompt(game)
    assert {"18", "31✗", "34✓"} <= {text for text, _ in draw(screen).texts}
