from itertools import pairwise
from random import Random

import pytest

from smartalarm_games.catalog.flappy.course import BAR_SPACING, GROUND, Bars, Course, Hammer
from smartalarm_games.catalog.flappy.rules import RADIUS, Clock, Flappy
from smartalarm_games.game import DIFFICULTIES, Key, Setup, Text
from tests.games import bots


@pytest.fixture
def game():
    return Flappy(Random(0), Setup(saved={"best": 1}))


def fly(game, seconds):
    for _ in range(round(seconds * 60)):
        game.tick(1 / 60)


def give_hammer(game):
    x, y = game.clock.x, game.clock.y
    game.course.hammers.append(Hammer(x, y, y, y))
    game.handle(Key("up"))
    game.tick(0.01)


def test_the_goals():
    assert [Flappy(Random(0), Setup(level)).goal for level in DIFFICULTIES] == [1, 3, 5, 7, 10]


def test_it_waits_for_the_first_key(game):
    assert not game.handle(Text("x"))
    fly(game, 2)
    assert (game.clock, game.course.distance) == (Clock(), 0)


def test_a_jump_rises_and_then_falls(game):
    game.handle(Key("up"))
    fly(game, 0.35)
    assert game.clock.y == pytest.approx(Clock().y - 64, abs=2)
    fly(game, 0.5)
    assert game.clock.y > Clock().y


@pytest.mark.parametrize(("key", "shift"), [("left", -34), ("right", 34)])
def test_a_sideways_speed_lasts_until_stopped(game, key, shift):
    assert game.handle(Key(key))
    assert not game.handle(Key(key))
    game.handle(Key(key, down=False))
    fly(game, 0.2)
    assert game.handle(Key("down"))
    assert not game.handle(Key("down"))
    fly(game, 0.2)
    assert game.clock.x == pytest.approx(Clock().x + shift)


@pytest.mark.parametrize(("before", "after"), [(2, 1), (0, 0)])
def test_the_ground_costs_a_hammer_and_resets_the_clock(game, before, after):
    game.hammers = before
    game.handle(Key("left"))
    fly(game, 5)
    assert (game.hammers, game.crashes, game.clock) == (after, 1, Clock())


def test_a_bar_costs_one_hammer_and_safety_lasts_until_it_has_passed(game):
    game.hammers = 2
    game.course.bars.insert(0, Bars(game.clock.x + 50, y=GROUND - 60, gap=40))
    game.handle(Key("up"))
    fly(game, 0.1)
    assert (game.hammers, game.clock) == (1, Clock())
    game.course.bars[0].x = game.clock.x + 230  # arrives just as safety would run out
    for _ in range(8):
        game.handle(Key("up"))
        fly(game, 0.3)
    assert (game.hammers, game.safety) == (1, 0)


def test_the_bars_cannot_be_flown_over(game):
    while not game.crashes and game.course.distance < 1000:
        game.handle(Key("up"))
        fly(game, 0.1)
        assert game.clock.y >= RADIUS
    assert game.crashes == 1


def test_hammers_set_the_record_and_win(game):
    for count in (1, 2, 3):
        assert game.outcome == "playing"
        give_hammer(game)
        assert (game.hammers, game.saved["best"]) == (count, count)
    assert game.status == "Flappy Clock won: 3 of 3 hammers"


def test_free_play_carries_hammers_into_the_next_round():
    game = Flappy(Random(0), Setup(alarm=False))
    bots.win("flappy", game)
    game.handle(Key("space"))
    assert game.progress.label == "3 of 6 hammers"


def test_a_stall_moves_the_game_only_a_little(game):
    game.handle(Key("up"))
    game.tick(3600)
    assert game.course.distance == pytest.approx(15)


def test_bars_vary_in_height_and_hammers_wander_between_them():
    course, heights, hammer_heights = Course(Random(0), gap=220, speed=150), set(), set()
    for _ in range(1200):
        course.advance(0.1)
        heights.update(bars.y for bars in course.bars)
        hammer_heights.update(hammer.y for hammer in course.hammers)
        assert {bars.gap for bars in course.bars} == {220}
        assert all(b.x - a.x == pytest.approx(BAR_SPACING) for a, b in pairwise(course.bars))
        assert not any(bars.touches(each.x, each.y, 100) for bars in course.bars for each in course.hammers)
    assert len(heights) > 40
    assert len(hammer_heights) > 500
    assert all(110 < y < GROUND - 110 for y in heights)
    assert all(RADIUS < y < GROUND - RADIUS for y in hammer_heights)
