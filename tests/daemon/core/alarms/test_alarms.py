from dataclasses import replace

import pytest

from smartalarmd.options.record import Options
from smartalarmd.protocol import BadInput, Refused


def ring_and_win(world, local):
    world.wait_until(local)
    world.win()


def test_an_alarm_has_the_documented_keys(world):
    alarm = world.add("7:30", repeat="sun-tue", name="Work")
    expected = {
        "id": 1,
        "name": "Work",
        "time": "07:30:00",
        "repeat": ["mon", "tue", "sun"],
        "cycle": None,
        "enabled": True,
        "game": "math",
        "difficulty": 2,
        "next": "2027-01-05T07:30:00+01:00",
    }
    assert {key: alarm[key] for key in expected} == expected


def test_ids_are_never_reused(world):
    world.add("7:00")
    world.ask("delete", alarm=1)
    world.restart()
    assert world.add("7:00")["id"] == 2


def test_a_repeated_request_adds_once(world):
    first = world.ask("add", when="in 1h", token="abc")
    world.restart(down_for="5s")
    assert world.ask("add", when="in 1h", token="abc")["id"] == first["id"]
    assert len(world.ask("list")) == 1


def test_names_are_found_in_any_case_unless_ambiguous(world):
    world.add("7:00", name="Straße")
    assert world.ask("off", alarm="STRASSE")["id"] == 1
    world.add("8:00", name="straße")
    with pytest.raises(Refused, match=r"ambiguous.*1, 2"):
        world.ask("delete", alarm="Straße")
    world.ask("name", alarm=2, name="1")
    assert world.ask("delete", alarm="1")["id"] == 1


@pytest.mark.parametrize(
    ("when", "options", "clashes"),
    [
        ("7:30", {}, True),
        ("2027-06-01 7:30", {}, True),
        ("sat 7:30", {}, False),
        ("7:30", {"repeat": "weekends"}, False),
        ("7:30", {"repeat": "fri-sun"}, True),
        ("7:30", {"repeat": "1on6off", "starting": "sat"}, False),
        ("7:30", {"repeat": "1on5off", "starting": "sat"}, True),
        ("6:30", {"zone": "Europe/London"}, True),
        ("7:30", {"zone": "Europe/London"}, False),
        ("in 9h30m", {}, True),
        ("7:30:01", {}, False),
    ],
)
def test_two_alarms_may_not_ring_at_one_instant(world, when, options, clashes):
    world.add("7:30", repeat="weekdays", name="Work")
    if clashes:
        with pytest.raises(Refused, match=r"Alarm 1 \(Work\) already rings"):
            world.add(when, **options)
    else:
        world.add(when, **options)
    assert len(world.ask("list")) == 2 - clashes


def test_on_and_edit_may_not_clash_but_off_and_skipped_rings_do_not_count(world):
    world.add("7:30", repeat="daily")
    world.ask("skip", alarm=1)
    world.add("7:30")
    world.ask("off", alarm=1)
    world.add("7:30", repeat="sat")
    with pytest.raises(Refused, match="Alarm 3"):
        world.ask("on", alarm=1)
    with pytest.raises(Refused, match="Alarm 3"):
        world.edit(2, "sat 7:30")


def test_a_one_off_stays_in_the_list_and_can_be_armed_again(world):
    world.add("7:30")
    ring_and_win(world, "2027-01-05T07:30")
    assert [(alarm["enabled"], alarm["next"]) for alarm in world.ask("list")] == [(False, None)]
    assert world.ask("toggle", alarm=1)["next"] == "2027-01-06T07:30:00+01:00"
    ring_and_win(world, "2027-01-06T07:30")
    assert world.outcomes == ["won", "won"]


@pytest.mark.parametrize(("name", "ids"), [("", [2]), ("Gym", [1, 2])])
def test_adding_its_time_anew_replaces_a_nameless_one_off(world, name, ids):
    world.add("7:30", name=name)
    ring_and_win(world, "2027-01-05T07:30")
    world.add("7:30")
    assert [alarm["id"] for alarm in world.ask("list")] == ids


@pytest.mark.parametrize("when", ["in 9h", "tomorrow 7:00"])
def test_one_set_by_in_or_for_a_date_disappears_once_done(world, when):
    world.add(when)
    world.wait_until("2027-01-05T07:00")
    assert len(world.ask("list")) == 1
    world.win()
    assert world.ask("list") == []


def test_on_invents_no_missed_rings(world):
    world.add("7:30", repeat="daily")
    world.ask("off", alarm=1)
    world.wait_until("2027-01-08T07:40")
    world.ask("on", alarm=1)
    assert (world.state, world.outcomes, world.coming(1)) == ("idle", [], ["2027-01-09T07:30"])


def test_edit_changes_only_what_it_is_given(world):
    world.add("7:30", repeat="weekdays", game="wordle", check="5m", name="Work")
    world.ask("skip", alarm=1)
    alarm = world.edit(1, "8:00", check="off")
    assert (alarm["game"], alarm["check"], alarm["days"], alarm["name"]) == (
        "wordle",
        None,
        "weekdays",
        "Work",
    )
    assert world.coming(1) == ["2027-01-06T08:00"]
    assert world.edit(1, repeat="off")["next"] == "2027-01-05T08:00:00+01:00"
    assert world.edit(1, zone="Asia/Tokyo")["next"] == "2027-01-05T00:00:00+01:00"


def test_an_edit_to_later_the_same_morning_rings(world):
    world.add("7:00", repeat="daily")
    ring_and_win(world, "2027-01-05T07:00")
    world.edit(1, "7:30")
    world.wait_until("2027-01-05T07:30")
    assert world.state == "ringing"


def test_defaults_are_copied_when_the_alarm_is_set(world):
    world.config = replace(world.config, defaults=Options(game="wordle"), repeat="weekdays")
    world.add("7:30")
    assert world.add("in 5m")["days"] == "once"
    world.config = replace(world.config, defaults=Options(game="flappy"))
    assert (world.ask("list")[0]["game"], world.ask("list")[0]["days"]) == ("wordle", "weekdays")


def test_limits(world):
    world.config = replace(world.config, max_alarms=1)
    world.add("7:30", repeat="daily")
    with pytest.raises(Refused, match="max_alarms"):
        world.add("8:30")
    assert len(world.coming(10_000)) == 10_000
    with pytest.raises(BadInput, match="10,000"):
        world.coming(10_001)


def test_skip_and_its_undoing(world):
    world.add("7:30", repeat="daily")
    world.ask("skip", alarm=1)
    world.ask("skip", alarm=1)
    assert world.coming(1) == ["2027-01-07T07:30"]
    world.ask("unskip", alarm=1)
    assert [ring.get("skipped") for ring in world.ask("next", count=1, skipped=True)] == [
        "skipped by you",
        None,
    ]
    world.wait_until("2027-01-05T08:00")
    assert (world.rang, world.outcomes) == ([], ["skipped"])
    with pytest.raises(Refused, match="no skip to undo"):
        world.ask("unskip", alarm=1)


def test_a_pause_covers_the_repeating_alarms_there_are_and_ends_on_its_date(world):
    world.add("7:30", repeat="daily")
    world.add("wed 9:00")
    assert [alarm["id"] for alarm in world.ask("pause", until="fri")] == [1]
    world.add("10:00", repeat="thu")
    assert world.coming(3) == ["2027-01-06T09:00", "2027-01-07T10:00", "2027-01-08T07:30"]
    world.ask("resume")
    assert world.coming(1) == ["2027-01-05T07:30"]


@pytest.mark.parametrize("time", ["06:00", "09:00"])
def test_next_only_moves_one_ring(world, time):
    world.add("7:30", repeat="daily")
    world.ask("move", alarm=1, when=time)
    assert world.coming(2) == [f"2027-01-05T{time}", "2027-01-06T07:30"]
    ring_and_win(world, f"2027-01-05T{time}")
    world.restart()
    world.wait_until("2027-01-06T07:29")
    assert len(world.rang) == 1
    assert world.coming(1) == ["2027-01-06T07:30"]


def test_next_only_does_not_carry_a_ring_past_the_one_after(world):
    world.add("7:30", repeat="daily")
    with pytest.raises(Refused, match="alarm skip 1"):
        world.ask("move", alarm=1, when="wed 9am")


def test_a_new_time_keeps_an_alarms_date(world):
    world.add("20 Jan 7:30")
    assert world.edit(1, "8:00")["next"] == "2027-01-20T08:00:00+01:00"


def test_a_pinned_alarms_time_is_that_of_its_zone(world):
    assert world.add("in 20m", zone="Asia/Tokyo")["time"] == "06:20:00"
