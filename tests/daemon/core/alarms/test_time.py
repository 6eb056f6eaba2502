"""The world starts at 22:00 on Monday 4 January 2027, in Paris."""

import functools
import itertools
import zoneinfo
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm, Cycle
from smartalarmd.core.alarms.schedule import DAY, HOUR, Place
from smartalarmd.platform.zone import local_zone
from tests.harness import wait_for


def rings(world):
    return [datetime.fromtimestamp(at, world.clock.place).isoformat("T", "minutes") for *_, at in world.rang]


def history(world):
    return [(entry["due"][:16], entry["outcome"], entry["reason"]) for entry in world.ask("history")]


def win_at(world, local):
    world.wait_until(local)
    assert world.state == "ringing"
    world.win()


def zone_file(name):
    return next(path for root in zoneinfo.TZPATH if (path := Path(root, name)).exists()).read_bytes()


@pytest.mark.parametrize(
    ("zone", "start", "clock", "expected"),
    [
        ("Europe/Paris", "2027-03-26", "2:30", "03-27T02:30+01:00 03-28T03:30+02:00 03-29T02:30+02:00"),
        ("Europe/Paris", "2027-03-26", "0:30", "03-27T00:30+01:00 03-28T00:30+01:00 03-29T00:30+02:00"),
        ("Europe/London", "2027-10-29", "1:30", "10-30T01:30+01:00 10-31T01:30+01:00 11-01T01:30+00:00"),
        ("America/Havana", "2024-03-08", "0:00", "03-09T00:00-05:00 03-10T01:00-04:00 03-11T00:00-04:00"),
        (
            "Australia/Lord_Howe",
            "2024-10-04",
            "2:15",
            "10-05T02:15+10:30 10-06T02:45+11:00 10-07T02:15+11:00",
        ),
        ("Pacific/Apia", "2011-12-28", "7:00", "12-29T07:00-10:00 12-31T07:00+14:00 01-01T07:00+14:00"),
    ],
)
def test_it_rings_once_a_day_as_the_clocks_change(world, zone, start, clock, expected):
    world.fly_to(zone)
    world.set_clock(f"{start}T12:00")
    world.add(clock, repeat="daily")
    world.wait("72h")
    assert [ring[5:] for ring in rings(world)] == expected.split()


def test_the_time_of_day_follows_the_zone_unless_pinned_or_a_countdown(world):
    world.add("7:00", repeat="daily")
    world.add("8:00", repeat="daily", zone="Europe/Paris")
    world.add("in 2h")
    world.fly_to("America/New_York")
    world.wait_until("2027-01-05T08:00")
    assert rings(world) == ["2027-01-04T18:00-05:00", "2027-01-05T02:00-05:00", "2027-01-05T07:00-05:00"]


def test_flying_west_does_not_repeat_the_morning(world):
    world.add("7:00", repeat="daily")
    win_at(world, "2027-01-05T07:00")
    world.fly_to("Europe/London")
    world.wait_until("2027-01-06T07:00")
    assert rings(world) == ["2027-01-05T06:00+00:00", "2027-01-06T07:00+00:00"]


@pytest.mark.parametrize(
    ("home", "away"), [("America/Los_Angeles", "Asia/Tokyo"), ("Pacific/Pago_Pago", "Pacific/Kiritimati")]
)
def test_flying_east_gives_no_second_ring_within_twelve_hours(world, home, away):
    world.fly_to(home)
    world.add("7:00", repeat="daily")
    win_at(world, "2027-01-05T07:00")
    world.fly_to(away)
    world.wait("12h")
    skipped = ("2027-01-06T07:00", "skipped", "it rang less than 12 hours before, in another time zone")
    assert skipped in history(world)
    assert (len(world.rang), world.coming(1)) == (1, ["2027-01-07T07:00"])


@pytest.mark.parametrize("is_down", [False, True])
@pytest.mark.parametrize(("lands", "rings_next"), [("15:00", "04"), ("16:30", "05"), ("23:00", "05")])
def test_flying_west_owes_no_time_that_had_passed_when_the_alarm_was_set(world, lands, rings_next, is_down):
    world.set_clock("2027-01-04T12:00")
    world.add("7:00", repeat="daily")
    world.wait_until(f"2027-01-04T{lands}")
    world.clock.place = ZoneInfo("America/Los_Angeles")
    if is_down:
        world.restart()
    assert (world.coming(1), history(world), world.rang) == ([f"2027-01-{rings_next}T07:00"], [], [])


@pytest.mark.parametrize("moved_to", ["06:00", "in 8h"])
def test_a_ring_that_came_due_on_a_flight_west_is_still_owed(world, moved_to):
    world.add("7:00", repeat="daily")
    world.ask("move", alarm=1, when=moved_to)
    world.clock.place = ZoneInfo("America/Los_Angeles")
    world.sleep("19h")
    assert world.outcomes == ["missed"]


def test_a_zone_that_jumps_past_the_alarm_is_a_late_ring(world):
    world.add("7:00", repeat="daily")
    world.wait_until("2027-01-05T06:30")
    world.fly_to("Europe/Athens")
    assert rings(world) == ["2027-01-05T07:30+02:00"]
    assert world.engine.ring.quiet_until == world.clock.time + 20


@pytest.mark.parametrize("repeat", ["once", "daily"])
@pytest.mark.parametrize("is_down", [False, True])
def test_a_zone_that_was_wrong_for_a_while_does_not_use_up_the_morning(world, repeat, is_down):
    world.add("7:00", repeat=repeat)
    world.wait_until("2027-01-05T03:00")
    world.fly_to("Asia/Tokyo")
    assert history(world) == [
        ("2027-01-05T07:00", "missed", "the time zone changed, until 4 h after it was due")
    ]
    world.clock.place = ZoneInfo("Europe/Paris")
    if is_down:
        world.restart()
    assert history(world) == []
    win_at(world, "2027-01-05T07:00")


ABSENCES = {
    "the machine was asleep": lambda world, seconds: world.sleep(f"{seconds}s"),
    "the machine was off or the daemon was not running": lambda world, seconds: world.restart(f"{seconds}s"),
    "the daemon was frozen": lambda world, seconds: world.freeze(f"{seconds}s"),
    "the clock jumped ahead": lambda world, seconds: world.step_clock(seconds),
}


@pytest.mark.parametrize("absence", ABSENCES)
@pytest.mark.parametrize(("late", "silence"), [(1, 0), (300, 0), (301, 20), (3600, 20)])
def test_a_late_alarm_rings_at_once_and_shows_itself_first_if_very_late(world, absence, late, silence):
    world.add("7:00")
    ABSENCES[absence](world, 9 * HOUR + late)
    back = world.clock.time
    assert world.desired.window
    assert (world.desired.sound is None) == bool(silence)
    world.wait("20s")
    assert world.desired.sound.start == back + silence


@pytest.mark.parametrize("absence", ABSENCES)
def test_alarms_past_the_limit_are_missed_together_with_the_reason(world, absence):
    world.add("6:00")
    world.add("7:00", repeat="daily")
    ABSENCES[absence](world, 10 * HOUR + 60)
    assert history(world) == [
        ("2027-01-05T07:00", "missed", f"{absence}, until 1 h 1 min after it was due"),
        ("2027-01-05T06:00", "missed", f"{absence}, until 2 h 1 min after it was due"),
    ]
    assert world.missed_together == [2]
    assert (world.rang, world.coming(1)) == ([], ["2027-01-06T07:00"])


@pytest.mark.parametrize("repeat", ["once", "daily"])
@pytest.mark.parametrize("is_down", [False, True])
def test_a_corrected_clock_repeats_nothing(world, repeat, is_down):
    world.add("7:00", repeat=repeat)
    win_at(world, "2027-01-05T07:00")
    if is_down:
        world.restart(clock_set_by=-HOUR)
    else:
        world.step_clock(-HOUR)
    world.wait("3h")
    assert (len(world.rang), world.outcomes) == (1, ["won"])


@pytest.mark.parametrize("repeat", ["once", "daily"])
@pytest.mark.parametrize("corrected_at", ["01:05", "06:30"])
def test_a_clock_that_was_hours_ahead_does_not_use_up_the_morning(world, repeat, corrected_at):
    world.add("7:00", repeat=repeat)
    world.step_clock(6 * HOUR)
    win_at(world, "2027-01-05T07:00")
    world.wait_until(f"2027-01-05T{corrected_at}-05:00")
    world.step_clock(-6 * HOUR)
    win_at(world, "2027-01-05T07:00")


def test_a_clock_that_was_a_year_ahead_leaves_no_trace(world):
    world.add("7:00", repeat="daily")
    world.add("9 Jan 5:00")
    world.ask("skip", alarm=1)
    before = world.coming(9)
    world.step_clock(365 * DAY)
    world.step_clock(-365 * DAY)
    assert (world.coming(9), history(world)) == (before, [])


def test_a_boot_with_a_reset_clock_repeats_nothing_and_invents_no_misses(world):
    world.add("7:00", repeat="daily")
    win_at(world, "2027-01-05T07:00")
    world.restart(clock_set_by=-3000 * DAY)
    world.set_clock("2027-01-05T07:10")
    assert (len(world.rang), world.outcomes, world.coming(1)) == (1, ["won"], ["2027-01-06T07:00"])


@pytest.mark.parametrize("step", [-3 * HOUR, 3 * HOUR])
def test_a_snooze_keeps_its_length_when_the_clock_is_set(world, step):
    world.add("7:00")
    world.wait_until("2027-01-05T07:00")
    world.ask("snooze")
    world.step_clock(step)
    world.wait("299s")
    assert world.state == "snoozed"
    world.wait("1s")
    assert world.state == "ringing"


def transitions(zone):
    """The instants, to the minute, at which the offset changes in Samoa's year and in a recent one."""
    for year in (2011, 2026):
        start = int(datetime(year, 1, 1, tzinfo=UTC).timestamp())
        for low, high in itertools.pairwise(range(start, start + 379 * DAY, 14 * DAY)):
            if (before := schedule.offset(low, zone)) != schedule.offset(high, zone):
                while high - low > 60:
                    middle = (low + high) // 120 * 60
                    low, high = (middle, high) if schedule.offset(middle, zone) == before else (low, middle)
                yield high


@functools.cache
def every_transition():
    """Each different one, with a zone that has it. A zone that never changes is tried once all the same."""
    found = {}
    for zone in map(ZoneInfo, sorted(zoneinfo.available_timezones())):
        for instant in (*transitions(zone), 1_800_000_000):
            found[instant, schedule.offset(instant - 1, zone), schedule.offset(instant, zone)] = zone
    return found


@pytest.mark.parametrize("days", ["1", "10", "01"])
def test_every_zone_has_exactly_one_ring_per_chosen_day(days):
    assert any(after - before == DAY for _, before, after in every_transition()), "Samoa is among them"
    for (instant, before, after), zone in every_transition().items():
        edges = [instant + offset + nudge for offset in (before, after) for nudge in (-900, 0, 900)]
        for clock in {
            time(0),
            time(7),
            time(23, 59),
            *(datetime.fromtimestamp(e, UTC).time() for e in edges),
        }:
            rule = Cycle(clock, date(2000, 1, 1), tuple(day == "1" for day in days))
            start, end = instant - 3 * DAY, instant + 3 * DAY
            expected = set()
            for number in range(-5, 6):
                day = datetime.fromtimestamp(instant, UTC).date() + timedelta(number)
                if rule.days[(day - rule.anchor).days % len(days)]:
                    wall = datetime.combine(day, clock, UTC).timestamp()
                    # The old offset holds for a reading that is skipped, or that comes twice.
                    expected.add(wall - (before if wall < instant + max(before, after) else after))
            expected = sorted(due for due in expected if start < due <= end)
            assert dues(rule, Place(zone), start, end) == expected, (zone, clock, instant)


def dues(rule, place, start, end):
    """As the daemon finds them: each from what the one before left in the store."""
    alarm, found = schedule.armed(Alarm(1, "", rule), start, place), []
    while (ring := next(schedule.unskipped(alarm, place))).due <= end:
        found.append(ring.due)
        alarm = schedule.settle(alarm, ring, True, ring.due, place)
    return found


def test_a_zone_file_that_is_being_replaced_leaves_the_zone_as_it_was(tmp_path, monkeypatch):
    file, rules = tmp_path / "localtime", zone_file("Asia/Tokyo")
    monkeypatch.setenv("TZ", str(file))
    file.write_bytes(zone_file("Europe/Paris"))
    paris = local_zone()
    assert schedule.offset(1_800_000_000, paris) == HOUR
    for length in range(len(rules)):
        file.write_bytes(rules[:length])
        assert local_zone() is paris
    file.unlink()
    assert local_zone() is paris


def test_a_running_daemon_follows_the_zone(user):
    file = user.write("localtime", zone_file("Asia/Tokyo"))
    daemon = user.start_daemon(env={"TZ": str(file)})
    user.add("2099-01-05 07:00")
    assert user.status()["next"] == "2099-01-05T07:00:00+09:00"
    file.write_bytes(zone_file("Asia/Kolkata"))
    wait_for(lambda: user.status()["next"] == "2099-01-05T07:00:00+05:30", "the new zone")
    assert user.status()["pid"] == daemon.pid
