import math
from random import Random

import pytest

from smartalarm_games.catalog.snake import GAME
from smartalarm_games.catalog.snake.board import (
    ALL_CELLS,
    DIRECTIONS,
    Board,
    inside,
    neighbor,
    random_walls,
)
from smartalarm_games.catalog.snake.eagles import Eagle
from smartalarm_games.catalog.snake.rules import Snake
from smartalarm_games.catalog.snake.view import PAD
from smartalarm_games.game import DIFFICULTIES, Key, Pick, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games import bots
from tests.games.drawing import SMALL, click, draw, text_faults


def put_food(board, cell):
    board.cells[board.food] = 0
    board.cells[cell] = -1


def new_game(walls=(), food=(0, 0), **setup):
    """The head is at (3, 6), facing right."""
    game = Snake(Random(0), Setup(**setup))
    game.board.walls = set(walls)
    put_food(game.board, food)
    return game


def wait(player, seconds):
    for _ in range(round(seconds * 100)):
        player.tick(0.01)


def steer(game, *directions):
    """One step in each direction."""
    for direction in directions:
        game.handle(Key(direction))
        head = game.board.head
        game.tick(0.01)
        while game.moving and game.board.head == head and not game.blocked:
            game.tick(0.01)


def eat(game, apples):
    for _ in range(apples):
        put_food(game.board, neighbor(game.board.head, "right"))
        steer(game, "right")


def crash(game):
    game.handle(Key("up"))
    wait(game, 3)


def numbers(board):
    return {cell: value for cell, value in board.cells.items() if value}


def test_the_board_counts_from_the_tail_to_the_head():
    board = new_game().board
    assert numbers(board) == {(0, 0): -1, (1, 6): 1, (2, 6): 2, (3, 6): 3}
    assert board.move("up") == "moved"
    assert numbers(board) == {(0, 0): -1, (2, 6): 1, (3, 6): 2, (3, 5): 3}


def test_food_scores_grows_the_snake_and_comes_back_far_away():
    game = new_game()
    eat(game, 1)
    x, y = game.board.food
    assert numbers(game.board) == {(x, y): -1, (1, 6): 1, (2, 6): 2, (3, 6): 3, (4, 6): 4}
    assert abs(x - 4) + abs(y - 6) >= 12
    assert (game.score, game.saved["best"]) == (1, 1)


def test_a_full_board_has_no_food():
    board = Board(Random(0), set(ALL_CELLS) - {(1, 6), (2, 6), (3, 6), (4, 6)})
    assert (board.move("right"), board.food) == ("ate", None)


def test_it_waits_for_a_direction_and_then_times_the_game():
    game = new_game()
    wait(game, 1)
    assert game.handle(Key("space"))
    wait(game, 1)
    assert (game.board.head, game.seconds) == ((3, 6), 0)
    assert game.handle(Key("right"))
    wait(game, 2)
    assert (game.board.head, game.seconds) == ((11, 6), pytest.approx(2))


def test_reversing_and_idle_input_are_ignored():
    game = new_game()
    assert not game.handle(Key("left"))
    steer(game, "right")
    assert not any(map(game.handle, [Key("left"), Key("right"), Key("space"), Text("w"), Text("h")]))
    wait(game, 0.3)
    assert (game.board.head, game.lives) == ((5, 6), 3)


def test_two_quick_turns_take_a_step_each():
    game = new_game()
    steer(game, "right")
    assert [game.handle(Key(way)) for way in ("up", "down", "left", "down")] == [True, False, True, False]
    wait(game, 0.6)
    assert game.board.body == [(3, 5), (4, 5), (4, 6)]


def test_the_edge_costs_a_life_but_no_score():
    game = new_game()
    eat(game, 1)
    crash(game)
    assert (game.lives, game.score, game.message) == (2, 1, "You hit the edge. 2 lives left.")
    assert (game.board.body, game.moving) == ([(3, 6), (2, 6), (1, 6)], False)


@pytest.mark.parametrize(("apples", "lives"), [(1, 3), (2, 2)], ids=["the leaving tail", "the body"])
def test_only_a_part_that_stays_can_be_bitten(apples, lives):
    game = new_game()
    eat(game, apples)
    put_food(game.board, (0, 0))
    steer(game, "up", "left", "down")
    assert game.lives == lives


def test_the_third_loss_ends_the_game_and_space_starts_afresh():
    game = new_game(saved={"best": 0})
    eat(game, 1)
    put_food(game.board, (0, 0))
    for _ in range(3):
        crash(game)
    assert game.status == "Snake lost: 1 of 8 apples"
    assert not game.handle(Key("down"))
    assert not game.handle(Key("space"))
    assert (game.outcome, game.lives, game.score, game.seconds, game.saved["best"]) == ("playing", 3, 0, 0, 1)


def test_a_wall_blocks_but_does_not_kill():
    game = new_game(walls=[(5, 6)])
    game.handle(Key("right"))
    wait(game, 5)
    assert (game.board.head, game.lives, game.moving) == ((4, 6), 3, False)
    steer(game, "down")
    assert (game.board.head, game.message) == ((4, 7), "")


def test_turning_into_a_wall_opens_no_way_to_reverse():
    game = new_game(walls=[(3, 5)])
    game.handle(Key("up"))
    game.handle(Key("left"))
    wait(game, 1)
    assert not game.handle(Key("left"))
    steer(game, "down")
    assert (game.board.head, game.lives) == ((3, 7), 3)


def test_walls_seal_nothing_in_and_make_no_dead_end():
    for seed in range(100):
        board = Board(Random(seed), random_walls(Random(seed), 10))
        reached, frontier = {board.head}, [board.head]
        for cell in frontier:
            exits = {n for way in DIRECTIONS if inside(n := neighbor(cell, way))} - board.walls
            assert len(exits) >= 2
            frontier += exits - reached
            reached |= exits
        assert len(board.walls) >= 20
        assert reached == set(ALL_CELLS) - board.walls
        assert board.food in reached


@pytest.mark.parametrize(("alarm", "counts"), [(True, [0, 0, 1, 1, 2]), (False, [1, 1, 1, 1, 2])])
def test_eagles_come_from_difficulty_3_and_in_free_play(alarm, counts):
    assert [len(new_game(difficulty=level, alarm=alarm).eagles) for level in DIFFICULTIES] == counts


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_eagles_are_slower_than_the_snake(difficulty):
    game = new_game(difficulty=difficulty, alarm=False)
    nests = [eagle.position for eagle in game.eagles]
    game.handle(Key("right"))
    wait(game, 1)
    for nest, eagle in zip(nests, game.eagles, strict=True):
        assert 0 < math.dist(nest, eagle.position) < (game.head_position[0] - 3) / 2


def test_an_eagle_flies_straight_at_its_prey():
    eagle = Eagle((0, 0), 0.5)
    eagle.chase((6, 8), 10)
    assert eagle.position == (3, 4)


def test_an_eagle_catches_a_snake_that_rests_at_a_wall():
    game = new_game(walls=[(5, 6)], difficulty=3)
    game.handle(Key("right"))
    wait(game, 20)
    assert game.message == "An eagle caught you. 2 lives left."


@pytest.mark.parametrize("key", [Key("tab"), Text("?"), Pick("tab")])
def test_help_pauses_and_is_not_play(key):
    game = new_game()
    steer(game, "right")
    assert not game.handle(key)
    wait(game, 2)
    assert (game.phase, game.board.head) == ("help", (4, 6))
    assert not game.handle(key)
    steer(game, "right")
    assert game.board.head == (5, 6)


def test_a_stall_moves_the_snake_one_cell_at_most():
    game = new_game()
    game.handle(Key("right"))
    game.tick(3600)
    assert game.board.head == (4, 6)


@pytest.mark.parametrize(("difficulty", "goal"), [(1, 5), (2, 8), (3, 10), (4, 12), (5, 15)])
def test_the_goal(difficulty, goal):
    game = new_game(difficulty=difficulty)
    game.eagles.clear()
    eat(game, goal - 1)
    assert game.outcome == "playing"
    eat(game, 1)
    assert game.outcome == "won"


def test_free_play_keeps_the_snake_and_raises_the_goal():
    game = new_game(alarm=False, saved={"best": 20})
    eat(game, 8)
    game.handle(Key("space"))
    assert (game.progress.label, len(game.board.body), game.saved["best"]) == ("8 of 16 apples", 11, 20)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_one_key_never_wins(direction):
    game = Snake(Random(1), Setup())
    for _ in range(1800):
        game.handle(Key(direction))
        game.handle(Key("space"))
        game.tick(0.1)
        assert game.score < 2


def test_flawless_play_takes_about_half_a_minute_of_game_time():
    games = [Snake(Random(seed), Setup()) for seed in range(10)]
    for game in games:
        bots.win("snake", game)
    assert 30 < sum(game.seconds for game in games) / len(games) < 45


def test_the_mouse_alone_starts_pauses_and_steers():
    screen = GameScreen(GAME, game := new_game())
    assert click(screen, "Start")
    click(screen, "Pause and help")
    assert game.phase == "help"
    click(screen, "Back")
    assert screen.handle(draw(screen).pick((PAD.center[0], PAD.y + 20)))
    wait(screen, 0.1)
    assert game.board.head == (3, 5)


def test_help_and_game_over_are_legible_and_still():
    screen = GameScreen(GAME, new_game(alarm=False))
    assert not screen.animating
    screen.handle(Key("tab"))
    assert (text_faults(screen, SMALL), screen.animating) == ([], False)
    for _ in range(3):
        crash(screen)
    assert (text_faults(screen, SMALL), screen.animating) == ([], False)
    assert click(screen, "Try again")
