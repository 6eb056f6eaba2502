from datetime import datetime

import pytest

from smartalarmd.protocol import BadInput


@pytest.mark.parametrize(
    ("repeat", "starting", "days"),
    [
        ("4on4off", "2027-01-02", [5, 10, 11, 12, 13, 18]),
        ("2on2off3on2off", "2027-01-06", [6, 7, 10, 11, 12, 15]),
        ("mon,wed/2", "2027-01-11", [11, 13, 25, 27, 39, 41]),
        ("mon,wed/2", None, [6, 18, 20, 32, 34, 46]),
        ("mon/2", None, [11, 25, 39, 53, 67, 81]),
        ("sat", "2027-01-20", [23, 30, 37, 44, 51, 58]),
    ],
)
def test_shifts_by_the_day_of_the_year(world, repeat, starting, days):
    world.add("6:00", repeat=repeat, starting=starting)
    assert [datetime.fromisoformat(at).timetuple().tm_yday for at in world.coming(6)] == days


def test_a_cycle_needs_its_start_and_keeps_it_through_an_edit(world):
    with pytest.raises(BadInput, match="--starting"):
        world.add("6:00", repeat="4on4off")
    alarm = world.add("6:00", repeat="4on4off", starting="2027-01-02")
    assert (alarm["cycle"], alarm["repeat"]) == ("4on4off", [])
    world.edit(1, "5:00")
    assert world.coming(2) == ["2027-01-05T05:00", "2027-01-10T05:00"]


def morning(world, day, playing):
    world.wait_until(f"2027-01-{day:02}T07:00")
    difficulty = world.engine.ring.difficulty
    world.move()
    world.wait(playing)
    world.win()
    return difficulty


def test_auto_moves_toward_one_to_two_minutes_of_play(world):
    world.add("7:00", repeat="daily", difficulty="auto")
    plays = ["20s"] * 4 + ["90s", "3m", "3m", "90s", "90s"]
    assert [morning(world, day, play) for day, play in enumerate(plays, 5)] == [2, 3, 4, 5, 5, 5, 4, 3, 3]


def test_auto_gets_harder_after_a_failed_check(world):
    world.add("7:00", repeat="daily", difficulty="auto", check="1m")
    morning(world, 5, "150s")
    world.wait("2m")
    world.win()
    world.wait("1m")
    world.ask("confirm")
    assert morning(world, 6, "90s") == 3


def test_stats(world):
    world.add("7:00", repeat="daily")
    morning(world, 5, "100s")
    morning(world, 6, "200s")
    world.wait_until("2027-01-07T12:00")
    world.edit(1, game="wordle")
    world.ask("skip", alarm=1)
    morning(world, 9, "40s")
    stats = world.ask("stats", days=30)
    assert [stats[key] for key in ("won", "missed", "streak", "best_streak")] == [3, 1, 1, 2]
    assert [ring["took"] for ring in stats["rings"]] == [40, None, 200, 100]
    assert stats["games"] == [
        {"game": "wordle", "wins": 1, "median_took": 40},
        {"game": "math", "wins": 2, "median_took": 150},
    ]


def test_a_long_streak_is_counted_whole_and_finished_one_offs_do_not_pile_up(world):
    for _ in range(120):
        world.add("in 1m")
        world.wait("1m")
        world.win()
    assert world.ask("stats")["streak"] == 120
    assert len(world.engine.agenda.alarms) < 60
