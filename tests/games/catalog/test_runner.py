from random import Random

import pytest

from smartalarm_games.catalog.runner import GAME
from smartalarm_games.catalog.runner.rules import Runner
from smartalarm_games.catalog.runner.track import Player, Wall
from smartalarm_games.game import DIFFICULTIES, Key, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games import bots
from tests.games.drawing import click


@pytest.fixture
def wall():
    return Wall(left=1000, width=50, height=90)


@pytest.fixture
def game(wall):
    game = Runner(Random(0), Setup())
    game.track.walls = [wall, Wall(9000, 50, 90)]
    return game


def wait(game, seconds):
    for _ in range(round(seconds * 50)):
        game.tick(0.02)


def jump(game, x, speed):
    game.player = Player(x, speed=speed)
    assert game.handle(Key("up"))
    wait(game, 1.2)


def test_the_goals():
    assert [Runner(Random(0), Setup(level)).goal for level in DIFFICULTIES] == [6, 8, 10, 12, 15]


def test_it_starts_at_rest(game):
    screen = GameScreen(GAME, game)
    wait(screen, 1)
    assert (game.player, screen.animating) == (Player(), False)


def test_keys_change_the_speed_and_time_moves_the_player(game):
    for key, speed in [("right", 1), ("right", 2), ("right", 3), ("left", 2)]:
        assert game.handle(Key(key))
        assert (game.player.speed, game.player.x) == (speed, 0)
    wait(game, 2)
    assert game.player.x == pytest.approx(220)


def test_the_speed_has_limits_and_the_track_a_start(game):
    assert not game.handle(Key("left"))
    game.player.x = 100
    assert [game.handle(Key("right")) for _ in range(6)] == [True] * 5 + [False]
    for speed in [*range(4, -6, -1), -5]:
        game.handle(Key("left"))
        assert game.player.speed == speed
    wait(game, 1)
    assert game.player == Player()


@pytest.mark.parametrize(("x", "speed", "stop", "push"), [(900, 5, 980, "right"), (1150, -5, 1070, "left")])
def test_a_wall_stops_the_player_flush_and_costs_one_point(game, wall, x, speed, stop, push):
    game.player, wall.passed, wall.points = Player(x, speed=speed), speed < 0, 3
    wait(game, 1)
    assert not game.handle(Key(push))
    wait(game, 1)
    assert (game.player, wall.points) == (Player(stop), 2)


def test_each_new_collision_costs_a_point_down_to_zero(game, wall):
    wall.points, points = 2, []
    for _ in range(3):
        game.player = Player(950, speed=2)
        wait(game, 1)
        points.append(wall.points)
    assert points == [1, 0, 0]


def test_each_jump_scores_but_a_wall_counts_once(game, wall):
    jump(game, 875, 5)
    assert (wall.points, game.player.speed, game.player.height) == (1, 5, 0)
    jump(game, 1175, -5)
    assert (wall.points, game.score, game.saved["best"], game.progress.done) == (2, 2, 2, 1)


def test_there_is_no_second_jump_in_the_air(game):
    game.handle(Key("up"))
    wait(game, 0.56)
    assert game.player.height == pytest.approx(180, abs=1)
    assert not game.handle(Key("up"))


@pytest.mark.parametrize(("x", "speed"), [(960, 1), (1090, -1)])
def test_landing_on_top_puts_the_player_at_the_left(game, wall, x, speed):
    wall.passed, wall.points = speed < 0, 2
    jump(game, x, speed)
    assert (game.player, wall.points) == (Player(980), 1)


def test_a_stall_does_not_run_into_a_wall(game):
    game.player.speed = 5
    game.tick(3600)
    assert game.player.x == pytest.approx(27.5)


@pytest.mark.parametrize(("speed", "velocity"), [(0, 340), (2, 450), (-5, -615)])
def test_one_balloon_flies_at_eye_level_ahead_of_the_player(game, speed, velocity):
    game.player = Player(3000, speed=speed)
    assert not game.handle(Text("t"))
    wait(game, 0.5)
    assert (game.balloon.x, game.balloon.height) == (pytest.approx(3000 + velocity / 2), 58)
    balloon = game.balloon
    game.handle(Text("t"))
    assert game.balloon is balloon


def test_a_balloon_vanishes_at_the_edge_of_the_screen(game, wall):
    game.handle(Text("T"))
    wait(game, 2.2)
    assert game.balloon
    wait(game, 0.1)
    assert (game.balloon, wall.standing) == (None, True)
    game.handle(Text("t"))
    assert game.balloon


def test_a_balloon_removes_a_wall_for_good_and_scores_nothing(game, wall):
    game.player.x = 800
    game.handle(Text("t"))
    wait(game, 1)
    assert (game.balloon, game.walls_in_sight) == (None, [])
    game.player.speed = 5
    wait(game, 2)
    assert (game.player.x, game.score) == (pytest.approx(1350), 0)


@pytest.mark.parametrize("player", [Player(1070), Player(900, height=150)], ids=["behind", "below"])
def test_a_balloon_spares_a_wall_that_it_misses(game, wall, player):
    game.player, wall.passed = player, player.x > wall.left
    game.handle(Text("t"))
    wait(game, 3)
    assert wall.standing


def test_eight_different_walls_win():
    game = Runner(Random(0), Setup())
    bots.win("runner", game)
    assert [wall.points for wall in game.track.walls if wall.points] == [1] * 8
    assert game.status == "Runner won: 8 of 8 walls"


@pytest.mark.parametrize("keys", [["right"], ["right", "up"], ["right", "up", "t"]])
def test_drumming_on_keys_does_not_win(keys):
    for seed in range(10):
        game = Runner(Random(seed), Setup())
        for _ in range(900):
            for key in keys:
                game.handle(Text(key) if key == "t" else Key(key))
            game.tick(0.1)
        assert game.outcome == "playing"


def test_the_keys_on_screen_play(game):
    screen = GameScreen(GAME, game)
    for label in ("Right", "Right", "Left", "Jump", "Throw"):
        assert click(screen, label) == (label != "Throw")
    assert (game.player.speed, game.player.airborne, game.balloon.velocity) == (1, True, 395)
