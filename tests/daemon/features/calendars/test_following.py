"""Followed calendars on the simulated clock. The rules run without the worker, and its tests run it."""

import asyncio
import json
import sqlite3

import pytest

from smartalarmd.core.alarms.records import Shift
from smartalarmd.features.calendars import worker
from smartalarmd.features.calendars.rules import Reading
from smartalarmd.features.calendars.service import Follower
from smartalarmd.features.rota import fetching
from smartalarmd.messages import verbatim
from smartalarmd.protocol import BadInput, Refused
from tests.daemon.world import LOOP
from tests.harness.rota import SECRET, Rota, calendar
from tests.harness.small_rota import ROTA

HOUR = 3600


class Source:
    """It stands in for the worker. A shift is written as "05T07:00 Early", and rings an hour before."""

    def __init__(self, world):
        self.world, self.shifts, self.reads, self.is_broken = world, (), 0, False

    async def read(self, alarm):
        self.reads += 1
        if self.is_broken:
            raise Refused(verbatim("No network."))
        starts = ((line[9:], self.world.clock.instant(f"2027-01-{line[:8]}")) for line in self.shifts)
        return Reading(tuple(Shift(title, at, at + 4 * HOUR, (at - HOUR,)) for title, at in starts))

    def follow(self, *shifts, **arguments):
        self.shifts = shifts
        return self.world.ask(
            "add_calendar", source=f"https://rota.invalid/{SECRET}", name="Rota", **arguments
        )

    def change(self, *shifts):
        self.shifts = shifts
        return self.world.ask("refresh_calendars")[0]

    def tick(self, minutes):
        """Let the daemon look at the clock each minute, and return how often it has read the source."""
        before = self.reads

        async def run():
            for _ in range(minutes):
                self.world.freeze("1m")
                await asyncio.sleep(0)

        self.world.engine.subscribe(self.world.service(Follower).observe)
        LOOP.run_until_complete(run())
        self.world.engine.unsubscribe(self.world.service(Follower).observe)
        return self.reads - before


@pytest.fixture
def source(world, monkeypatch):
    source = Source(world)
    monkeypatch.setattr(Follower, "read", source.read)
    return source


def rings(world):
    return [at[8:] for at in world.coming(20)]


def test_the_source_is_the_truth_and_an_unchanged_shift_keeps_its_skip_or_move(world, source):
    source.follow("05T07:00 Early", "06T07:00 Early", "07T07:00 Early")
    world.ask("skip", alarm="rota")
    world.ask("move", alarm="rota", when="05:30")
    world.restart()
    source.change("05T07:00 Early", "06T07:00 Early", "08T14:00 Late")
    assert rings(world) == ["06T05:30", "08T13:00"] and not world.announced
    source.change("05T08:00 Early", "08T14:00 Late")
    assert rings(world) == ["05T07:00", "08T13:00"]
    assert [ring["name"] for ring in world.ask("next")] == ["Early", "Late"]
    assert "now rings tomorrow (Tue 5 Jan)" in world.announced[0].body
    world.ask("undo")  # This takes back the move, and not the rota's change.
    assert rings(world) == ["05T07:00", "08T13:00"]
    source.change("08T14:00 Late")
    assert rings(world) == ["08T13:00"] and "tomorrow" in world.announced[1].body
    world.ask("off", alarm="rota")
    assert world.ask("on", alarm="rota")["enabled"]


def titles(world):
    return [notification.title.removeprefix("Smart Alarm: ") for notification in world.announced]


FORTNIGHT = tuple(f"{day:02}T07:00 Early" for day in range(6, 20))


@pytest.mark.parametrize("left", [0, 3])
def test_a_sudden_loss_keeps_the_rings_until_it_is_accepted(world, source, left):
    source.follow(*FORTNIGHT)
    every = rings(world)
    assert "gone" in source.change(*FORTNIGHT[:left])["problem"]
    world.restart()
    source.change(*FORTNIGHT[:left])
    assert rings(world) == every
    world.ask("refresh_calendars", calendar=1, accept=True)
    assert rings(world) == every[:left]
    world.ask("undo")
    assert rings(world) == every


def test_a_loss_is_told_once_and_is_over_when_the_shifts_return(world, source):
    source.follow(*FORTNIGHT)
    source.change()
    source.change()
    assert titles(world) == ["shifts are missing"] and "--accept" in world.announced[0].body
    assert source.change(*FORTNIGHT)["problem"] is None


def test_a_skip_and_a_move_outlast_a_read_without_their_shifts(world, source):
    source.follow(*FORTNIGHT)
    world.ask("skip", alarm="rota")
    world.ask("move", alarm="rota", when="05:30")
    source.change(*FORTNIGHT[2:])
    assert rings(world)[0] == "08T06:00"
    world.restart()
    source.change(*FORTNIGHT)
    assert rings(world)[:2] == ["07T05:30", "08T06:00"]


def test_a_change_to_the_next_ring_is_told_however_far_off_it_is(world, source):
    source.follow("20T07:00 Early", "25T07:00 Early")
    source.change("20T07:00 Early", "25T08:00 Early")
    assert titles(world) == []
    source.change("20T05:00 Early", "25T08:00 Early")
    assert "now rings on Wed 20 Jan at 04:00, and not on Wed 20 Jan at 06:00" in world.announced[0].body


def test_a_rota_that_is_running_out_is_told_once(world, source):
    source.follow("13T07:00 Early")
    source.change("13T07:00 Early")
    assert titles(world) == []
    world.wait("3d")
    source.change("13T07:00 Early")
    source.change("13T07:00 Early")
    assert titles(world) == ["a calendar is running out"]


def test_each_shift_has_the_next_track(world, source):
    source.follow(*FORTNIGHT, options={"retries": "0"})
    numbers = []
    for day in range(4):
        world.wait_until(f"2027-01-{6 + day:02}T06:00:10")
        numbers.append(world.desired.sound.track)
        world.win()
        world.wait("12h")
        source.change(*FORTNIGHT[day + 1 :])
    assert numbers == list(range(numbers[0], numbers[0] + 4))


def test_the_first_of_the_day_is_the_first_that_passes_the_other_filters(world, source):
    shifts = "05T03:00 Ward", "05T06:00 Gym", "05T07:00 WARD 3", "05T09:00 Ward", "06T11:00 Ward"
    added = source.follow(*shifts, match="ward", between="4am to 10:00", first_of_day=True)
    assert rings(world) == ["05T06:00"] and added["between"] == "04:00-10:00"


def test_hours_may_span_midnight(world, source):
    source.follow("05T23:00 Night", "06T01:00 Night", "06T12:00 Day", between="22:00-02:00")
    assert rings(world) == ["05T22:00", "06T00:00"]


def test_a_live_ring_outlasts_its_shift_and_does_not_come_again(world, source):
    source.follow("05T07:00 Early", "05T14:00 Meeting", first_of_day=True)
    world.wait_until("2027-01-05T06:00:10")
    source.change()
    assert world.ask("status")["name"] == "Early" and world.state == "ringing"
    with pytest.raises(Refused, match="not over"):
        world.ask("remove_calendar", calendar=1)
    world.win()
    source.change("05T07:00 Early", "05T14:00 Meeting")
    world.wait_until("2027-01-05T12:00")
    source.change("05T14:00 Meeting")  # The publisher leaves out what is over.
    world.wait("1d")
    assert len(world.rang) == 1


def test_a_shift_that_is_brought_forward_past_its_ring_rings_at_once(world, source):
    source.follow("05T09:00 Early")
    world.wait_until("2027-01-05T06:20")
    source.change("05T07:00 Early", "04T23:30 Past")
    source.change("05T07:00 Early")
    world.wait("10s")
    assert world.state == "ringing" and len(world.rang) == 1 and not world.missed_together


def test_a_lock_holds_against_the_sleeper_and_not_against_the_rota(world, source):
    source.follow("05T07:00 Early", options={"lock": "10h"})
    world.wait("10m")
    source.change("05T08:00 Early")
    assert rings(world) == ["05T07:00"]
    for verb in ("remove_calendar", "skip", "off", "delete", "undo"):
        with pytest.raises(Refused, match="locked"):
            world.ask(verb, calendar=1, alarm=1)


def test_it_is_read_each_quarter_hour_before_a_ring_and_after_a_resume(world, source):
    assert source.tick(30) == 0
    source.follow("05T00:12 Night")  # It is 22:30, and this rings at 23:12.
    assert (source.tick(30), source.tick(1), source.tick(1), source.tick(2)) == (2, 0, 1, 0)
    world.sleep("3m")
    assert source.tick(1) == 1
    world.ask("off", alarm=1)
    assert source.tick(30) == 0


def test_a_failure_is_tried_again_soon_and_told_once_in_the_evening(world, source):
    source.follow("09T07:00 Early")
    source.is_broken = True
    assert (source.tick(15), source.tick(2)) == (1, 2) and source.tick(90) < 12
    (warning,) = world.announced
    assert "No network. It keeps its rings as they were 1 h" in warning.body
    assert rings(world) == ["09T06:00"]


def test_it_is_added_once_comes_back_with_undo_and_exports_no_address(world, source):
    assert source.follow("05T07:00 Early", token="a") == source.follow(token="a")
    with pytest.raises(Refused, match="already"):
        source.follow()
    with pytest.raises(Refused, match="come from the calendar"):
        world.edit(1, "07:00", repeat="daily")
    said = [world.ask(verb) for verb in ("export", "list", "calendars")]
    assert SECRET not in json.dumps(said) + repr(world.engine.agenda.alarms)
    assert len(said[0]["alarms"][0]["schedule"]["instants"]) == 1
    assert world.ask("remove_calendar", calendar="rota", token="b")["source"] == "https://rota.invalid/…"
    assert world.ask("remove_calendar", calendar="rota", token="b")["id"] == 1 and not rings(world)
    world.ask("undo")
    assert rings(world) == ["05T06:00"] and len(world.ask("calendars")) == 1


@pytest.mark.parametrize(
    ("first", "again", "other"),
    [
        ("https://rota.invalid/a@b", "webcal://ROTA.invalid:443/a%40b#top", "https://rota.invalid/A@b"),
        ("https://ann@rota.invalid/a", "https://ann:new@rota.invalid/a", "https://bob@rota.invalid/a"),
        ("/rota/work", "file:///rota/./work/", "/rota/Work"),
    ],
)
def test_no_way_leads_to_following_a_calendar_twice(world, source, first, again, other):
    world.ask("add_calendar", source=first, match="Early")
    with pytest.raises(Refused, match=r"Calendar 1 .* already"):
        world.ask("add_calendar", source=again, match="early")
    with pytest.raises(Refused, match="cannot be copied"):
        world.ask("duplicate", alarm=1)
    world.ask("delete", alarm=1)
    world.ask("add_calendar", source=again, match="early")
    with pytest.raises(Refused, match=r"Calendar 2 .* already"):
        world.ask("undelete", alarm=1)
    world.ask("add_calendar", source=again, match="late")
    world.ask("add_calendar", source=other, match="early")
    assert [one["id"] for one in world.ask("calendars")] == [2, 3, 4]


def test_a_bad_record_costs_only_its_own_calendar(world, source):
    source.follow("05T07:00 Early", between="04:00-10:00")
    source.follow("06T07:00 Early")
    for path in (world.path, world.path.replace(".db", ".copy.db")):
        store = sqlite3.connect(path)
        store.executescript("""UPDATE alarms SET record = replace(record, ', "10:00:00"', '')""")
        store.close()
    world.restart()
    assert rings(world) == ["06T06:00"] and SECRET not in str(world.engine.store.repair)


@pytest.mark.parametrize(
    "bad",
    [{"source": f"ftp://rota.invalid/{SECRET}"}, {"source": f"https://[/{SECRET}"}, {"between": "4-25:00"}],
)
def test_bad_input_is_refused_without_the_address(world, source, bad):
    with pytest.raises(BadInput) as refusal:
        world.ask("add_calendar", **{"source": "/rota.ics"} | bad)
    assert SECRET not in str(refusal.value) and not source.reads


@pytest.fixture
def in_process(world, monkeypatch):
    """The worker's own code reads real sources, without the cost of starting it each time."""

    async def read(_, alarm):
        old, clock = alarm.followed, world.clock
        return worker.read(old.source, old.filters, old.version, clock.now(), str(clock.zone()))

    monkeypatch.setattr(Follower, "read", read)


def test_every_failure_of_a_server_keeps_the_rings(world, in_process, monkeypatch):
    def problem():
        (found,) = world.ask("refresh_calendars")
        assert rings(world) == ["05T06:00"] and SECRET not in json.dumps(found)
        return found["problem"]

    with Rota() as rota:
        rota.publish(("Early", world.clock.instant("2027-01-05T07:00")))
        world.ask("add_calendar", source=rota.address.replace("http", "webcal"), before="1h")
        assert problem() is None and rota.answered[-2:] == [200, 304]
        rota.status = 403
        assert "403" in str(problem())
        rota.publish()
        rota.withheld = 1
        assert "cut off" in str(problem())
        for body in (b"<html>Sign in</html>", b"", calendar(("Late", world.clock.now()))[:-16]):
            rota.body, rota.withheld = body, 0
            assert problem()
        rota.publish()
        monkeypatch.setattr(fetching, "MOST_BYTES", 10)
        assert "larger" in str(problem())
        rota.is_open.clear()
        monkeypatch.setattr(fetching, "FETCH_SECONDS", 1)
        assert "did not arrive" in str(problem())
    assert "could not be reached" in str(problem())


def test_a_bad_file_in_a_folder_keeps_its_own_rings_and_the_rest_is_followed(world, in_process, tmp_path):
    folder = tmp_path / "rota"
    (folder / "work").mkdir(parents=True)
    first, second = folder / "a.ics", folder / "work/b.ics"
    five, six, seven = (
        calendar(("Early", world.clock.instant(f"2027-01-0{day}T07:00"))) for day in (5, 6, 7)
    )
    first.write_bytes(five)
    second.write_bytes(six)
    world.ask("add_calendar", source=str(folder), before="1h")
    first.write_bytes(five[:90])
    second.write_bytes(seven)
    assert "a.ics" in world.ask("refresh_calendars")[0]["problem"]
    assert rings(world) == ["05T06:00", "07T06:00"]
    first.unlink()
    assert world.ask("refresh_calendars")[0]["problem"] is None and rings(world) == ["07T06:00"]
    second.unlink()
    assert "no .ics files" in world.ask("refresh_calendars")[0]["problem"] and rings(world) == ["07T06:00"]


@pytest.mark.parametrize("form", ["json", "ics"])
def test_an_exported_calendar_says_that_it_runs_out(user, form):
    def run(*arguments, store):
        return user.alarm(*arguments, env={"XDG_DATA_HOME": str(user.home / store)}, expect=None).stdout

    run("calendar", "add", user.write("rota.ics", ROTA), "--before", "1h", store="old")
    copy = user.write("copy", run("export", "--format", form, store="old"))
    assert "runs out" not in run("list", store="old")
    for command in (("import", copy), ("list",), ("doctor",)):
        assert "runs out" in " ".join(run(*command, store="new").split()), command


def test_a_title_is_cut_to_the_length_of_a_name(world, tmp_path):
    (file := tmp_path / "rota.ics").write_bytes(calendar(("x" * 150_000, world.clock.time + 9 * HOUR)))
    world.ask("add_calendar", source=str(file), before="1h")
    assert world.engine.agenda.alarms[1].followed.shifts[0].title == "x" * 200
