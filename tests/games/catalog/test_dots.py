from functools import cache
from random import Random

import pytest

from smartalarm_games.catalog.dots import GAME
from smartalarm_games.catalog.dots.board import Board
from smartalarm_games.game import Key, Pick, Setup
from smartalarm_games.window.game_screen import GameScreen
from tests.games.bots.duel import await_reply, place_of
from tests.games.drawing import SMALL, draw, text_faults


def free_game(rows=2, cols=2, players=2, seconds=10):
    options = {"rows": rows, "cols": cols, "players": players, "turn-seconds": seconds}
    return GAME.make(Random(0), Setup(alarm=False, options={name: str(options[name]) for name in options}))


def draw_lines(game, *places):
    assert all(game.handle(Pick(place)) for place in places)
    return game


def perfect_margins(rows, columns, moves_of):
    """A function from the free lines to the margin that the mover makes of what is left."""
    opening = Board.opening(rows, columns)

    @cache
    def margin(free):
        board = opening._replace(free=free)
        afters = map(board.play, moves_of(board))
        return max((a.lead + margin(a.free) * (-1 if a.turn else 1) for a in afters), default=0)

    return margin


@pytest.mark.parametrize(
    ("rows", "columns", "margin"),
    [(1, 1, -1), (1, 3, -1), (2, 2, 2)],
)
def test_the_margin_under_perfect_play_is_as_published(rows, columns, margin):
    assert perfect_margins(rows, columns, Board.moves)(Board.opening(rows, columns).free) == margin


@pytest.mark.long
@pytest.mark.parametrize(("rows", "columns", "margin"), [(2, 3, -2)])
def test_the_margin_on_a_larger_board_is_as_published(rows, columns, margin):
    """It would be slow to visit every position, so this only asks whether a margin can be reached."""
    opening = Board.opening(rows, columns)

    @cache
    def reaches(free, target):
        left = (opening.lattice.boxes & opening.lattice.around(free)).bit_count()
        if not -left < target <= left:
            return target <= -left
        board = opening._replace(free=free)
        return any(
            not reaches(after.free, 1 - target) if after.turn else reaches(after.free, target - after.lead)
            for after in map(board.play, board.candidates())
        )

    assert reaches(opening.free, margin)
    assert not reaches(opening.free, margin + 1)


def test_the_moves_that_the_search_skips_are_never_better():
    every, searched = perfect_margins(3, 3, Board.moves), perfect_margins(3, 3, Board.candidates)
    for seed in range(20):
        board, random = Board.opening(3, 3), Random(seed)
        for _ in range(15):
            board = board.play(random.choice(board.moves()))
        assert searched(board.free) == every(board.free)


@pytest.mark.parametrize(
    ("rows", "cols", "computer_starts"),
    [(2, 2, False), (2, 3, True), (3, 2, True), (2, 4, False), (3, 3, True)],
)
def test_the_person_gets_the_winning_side(rows, cols, computer_starts):
    assert free_game(rows, cols, players=1).thinking == computer_starts


@pytest.mark.parametrize(("rows", "cols", "lines"), [(1, 1, 4), (2, 5, 27), (8, 8, 144)])
def test_rows_and_cols_count_boxes(rows, cols, lines):
    game = free_game(rows, cols, seconds=600)
    assert len(game.legal) == lines
    assert text_faults(GameScreen(GAME, draw_lines(game, (0, 0))), SMALL) == []


def test_closing_a_box_gives_another_move():
    game = draw_lines(free_game(), (0, 0), (1, 0), (1, 1), (2, 0))
    assert (game.scores, game.position.turn) == ([0, 1], 1)
    assert game.message == "Player 2 closed a box, and goes again."
    assert draw_lines(game, (4, 1)).position.turn == 0


def test_one_line_can_close_two_boxes():
    game = draw_lines(free_game(1, 2), (0, 0), (0, 1), (2, 0), (2, 1), (1, 0), (1, 2), (1, 1))
    assert game.status == "Dots and Boxes over: player 1 wins, 2 to 0"


def test_a_drawn_line_is_refused():
    game = draw_lines(free_game(), (0, 0))
    assert not game.handle(Key("space"))
    assert (game.message, game.position.turn) == ("That line is already drawn.", 1)


def test_between_two_players_running_out_of_time_loses_the_turn():
    game = draw_lines(free_game(), (0, 0))
    game.tick(9.5)
    game.handle(Key("right"))
    assert game.position.turn == 1
    game.tick(0.5)
    assert (game.position.turn, len(game.legal)) == (0, 11)
    assert game.message == "Time is up. Player 2 loses the turn."


def test_against_the_computer_running_out_of_time_draws_a_random_line():
    game = await_reply(draw_lines(free_game(players=1), (0, 0)))
    game.tick(86400)
    assert (len(game.legal), game.timeouts, game.thinking) == (9, 1, True)
    assert game.message == "Time is up. A random line was drawn for you."


def test_the_clock_waits_for_the_first_line_of_each_game():
    game = await_reply(GAME.make(Random(0), Setup()))
    game.tick(600)
    assert game.timeouts == 0
    draw_lines(game, place_of(game, game.legal[0]))
    while not game.games_finished:
        game.tick(20)
    timeouts = game.timeouts
    for _ in range(50):
        game.tick(20)
    assert (game.games_finished, game.timeouts) == (1, timeouts)


def test_zero_seconds_means_no_clock():
    game = draw_lines(free_game(seconds=0), (0, 0))
    game.tick(86400)
    assert (game.timeouts, game.position.turn) == (0, 1)


def test_the_screen_flashes_once_when_time_is_up():
    def corner():
        canvas = draw(screen)
        return canvas.surface.get_at([round(axis) for axis in canvas.to_pixels((340, 150))]).r

    screen = GameScreen(GAME, draw_lines(free_game(), (0, 0)))
    calm, reds = corner(), []
    for dt in [10, *[0.1] * 10]:
        screen.tick(dt)
        reds.append(corner())
    assert reds == sorted(reds, reverse=True)
    assert reds[0] > reds[-1] == calm
