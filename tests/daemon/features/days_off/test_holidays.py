"""Which days are off, the user's marks, and the calendar export, on the simulated clock."""

import io
import json
from dataclasses import replace
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from dateutil import tz

from smartalarmd.features.days_off import service as calendars
from smartalarmd.features.days_off import worker as days_off
from smartalarmd.features.ical import whole_days
from smartalarmd.protocol import BadInput, Refused
from tests.daemon.world import World
from tests.harness import CHECKOUT

CASES = CHECKOUT / "tests/cases/calendars"
EXPECTED = {
    name: case
    for name, case in json.loads((CASES / "expected.json").read_text()).items()
    if "days_off" in case
}


def states(source, year=2031):
    found = days_off.find([str(source)], year, year)
    assert found["problems"] == []
    return {str(day.date): day.state for day in sorted(found["listed"], key=lambda day: day.state == "off")}


def write(path, *events):
    body = "".join(f"BEGIN:VEVENT\nUID:same\n{text}\nEND:VEVENT\n" for text in events)
    path.write_text(f"BEGIN:VCALENDAR\n{body}END:VCALENDAR\n")
    return path


def with_sources(world, *sources):
    world.config = replace(world.config, holidays=tuple(map(str, sources)))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_its_days_off_and_no_others(name):
    assert {day for day, state in states(CASES / name).items() if state == "off"} == set(
        EXPECTED[name]["days_off"]
    )


def test_googles_labels_are_understood_in_an_unknown_language(tmp_path):
    said = ["Vapaa", "Vapaa", "Vapaa alueella Oulu", "Juhla\\nPiilota Google-asetuksista", "Vapaa\\nPuolikas"]
    events = (
        f"DTSTART;VALUE=DATE:2031030{n}\nCLASS:PUBLIC\nDESCRIPTION:{text}" for n, text in enumerate(said, 1)
    )
    found = states(write(tmp_path / "a.ics", *events))
    assert [found[day] for day in sorted(found)] == ["off", "off", "doubtful", "working", "doubtful"]


@pytest.mark.parametrize(
    ("event", "state"),
    [
        ("DTSTART:20310310T000000\nDTEND:20310310T235900", "off"),
        ("DTSTART:20310310T000000\nDURATION:P1D", "off"),
        ("DTSTART:20310309T230000Z\nDTEND:20310310T230000Z", "off"),
        ("DTSTART:20310309T130000\nDTEND:20310311T090000", "doubtful"),
        ("DTSTART:20310310T000000\nDURATION:P1D\nSUMMARY:On call", "doubtful"),
        ("DTSTART;VALUE=DATE:20310310\nSUMMARY:Ada's birthday", "doubtful"),
        ("DTSTART;VALUE=DATE:20310310\nSTATUS:TENTATIVE", "doubtful"),
        ("DTSTART:20310310T000000\nDTEND:20310310T080000", None),
        ("DTSTART:20310310T000000", None),
        ("DTSTART;VALUE=DATE:20310310\nSUMMARY:Leave (5 working days)", "off"),
        ("DTSTART;VALUE=DATE:20310310\nDESCRIPTION:Rome\\nThe hotel is on Google Maps", "off"),
    ],
)
def test_a_persons_own_calendar(tmp_path, monkeypatch, event, state):
    monkeypatch.setattr(whole_days, "local_zone", lambda: ZoneInfo("Europe/Berlin"))
    assert states(write(tmp_path / "leave.ics", event)) == ({"2031-03-10": state} if state else {})


LEAVE = ("Annual leave", "Day off", "OFF", "PTO (approved)", "Vacation in Rome", "Resturlaub", "Congés payés")
NO_LEAVE = ("Bins out", "Rome", "Leave for the airport", "Book vacation", "Sam's day off", "School holidays")
NO_LEAVE += ("Off to the dentist", "Leave (requested)", "Plan the bank holiday trip", "")


@pytest.mark.parametrize("name", ["diary.ics", "holidays.ics"])
def test_in_a_diary_only_plain_leave_is_off(tmp_path, name):
    titles = dict(enumerate((*LEAVE, *NO_LEAVE), 10))
    events = (f"DTSTART;VALUE=DATE:203103{day}\nSUMMARY:{title}" for day, title in titles.items())
    found = states(write(tmp_path / name, *events))
    assert {titles[int(day[-2:])]: state for day, state in found.items()} == {
        **dict.fromkeys(LEAVE, "off"),
        **dict.fromkeys(NO_LEAVE, "doubtful"),
    }


def test_a_weekly_chore_is_no_leave_even_in_a_calendar_of_leave(tmp_path):
    chore = "DTSTART;VALUE=DATE:20310304\nRRULE:FREQ=WEEKLY\nSUMMARY:Bins out"
    assert set(states(write(tmp_path / "leave.ics", chore)).values()) == {"doubtful"}


@pytest.mark.parametrize(
    ("region", "day", "state"),
    [
        ("SE", "2031-03-09", None),  # A plain Sunday.
        ("NL", "2031-04-11", "doubtful"),  # Good Friday.
        ("US-TX", "2031-08-27", "doubtful"),
        ("US-TX", "2031-07-04", "off"),
        ("GB-SCT", "2031-12-01", "doubtful"),
        ("EG", "2031-01-25", "off"),  # A fixed holiday that falls on an estimated one.
        ("SA", "2031-04-02", "doubtful"),  # Eid al-Adha, which is estimated.
    ],
)
def test_a_regions_days(region, day, state):
    assert states(region).get(day) == state


def test_marks_outweigh_each_other_and_outlast_a_restart(world):
    with_sources(world, "US")
    world.add("7:00", repeat="daily", skip_holidays=True)
    world.ask("mark_day", day="independence day", state="working")
    world.ask("mark_day", day="2027-07-04", state="off")
    world.ask("mark_day", day="6 Jul", state="off")
    world.restart()
    with_sources(world, "US")
    assert world.coming(3, **{"from": "2027-07-04"}) == [f"2027-07-0{day}T07:00" for day in (5, 7, 8)]
    world.ask("mark_day", day="Independence Day", state="none")
    assert world.coming(1, **{"from": "2027-07-04"}) == ["2027-07-07T07:00"]
    for typed, cause in (("Labour Day", "Labor Day"), ("2020-01-01", "past"), ("", "not a date")):
        with pytest.raises(BadInput, match=cause):
            world.ask("mark_day", day=typed, state="off")


def test_a_mark_is_no_way_round_a_lock_or_a_ring(world, tmp_path):
    with_sources(world, write(tmp_path / "leave.ics", "DTSTART;VALUE=DATE:20270105\nSUMMARY:Feast"))
    world.ask("mark_day", day="Feast", state="working")
    world.add("7:00", repeat="daily", skip_holidays=True, lock="8h")
    for moment, cause in (("2027-01-05T06:00", "locked"), ("2027-01-05T07:00:01", "not over")):
        world.wait_until(moment)
        for day, state in (("2027-01-05", "off"), ("Feast", "off"), ("Feast", "none")):
            with pytest.raises(Refused, match=cause):
                world.ask("mark_day", day=day, state=state)
        world.ask("mark_day", day="2027-02-01", state="off")
    assert world.state == "ringing"


def test_a_day_that_came_under_a_lock_is_not_let_in_by_another_mark(world, tmp_path):
    world.add("7:00", repeat="daily", skip_holidays=True, lock="8h")
    world.wait_until("2027-01-05T06:00")
    with_sources(world, write(tmp_path / "leave.ics", "DTSTART;VALUE=DATE:20270105"))
    world.ask("mark_day", day="2027-02-01", state="off")
    assert world.coming(1) == ["2027-01-05T07:00"]


def test_a_ring_that_was_skipped_does_not_come_late_when_its_day_is_marked(world):
    world.add("7:00", repeat="daily", skip_holidays=True)
    world.ask("mark_day", day="tomorrow", state="off")
    world.wait_until("2027-01-05T07:10")
    world.ask("mark_day", day="today", state="working")
    assert (world.state, world.rang) == ("idle", [])


def test_days_that_an_earlier_version_stored_are_worked_out_afresh(world):
    with_sources(world, CASES / "holidays-unmarked.ics")
    world.ask("list")
    stamp = world.engine.recall(calendars.DAYS_OFF).stamp
    world.engine.remember(calendars.DAYS_OFF, calendars.DaysOff({"2031-10-31": "Halloween"}, [], stamp))
    world.restart()
    with_sources(world, CASES / "holidays-unmarked.ics")
    assert not world.engine.agenda.place.days_off
    world.ask("list")
    assert [day for day in world.engine.agenda.place.days_off if day.year == 2031] == [
        date(2031, 1, 1),
        date(2031, 7, 4),
    ]


def test_an_export_imports_to_the_same_rings_in_another_zone(world, tmp_path, monkeypatch):
    monkeypatch.setenv("TZ", "Europe/Paris")
    with_sources(world, "FR")
    world.add("2:30", repeat="daily")  # This time is skipped in March, and comes twice in October.
    world.add("7:00", repeat="weekdays", skip_holidays=True)
    world.add("5:30", repeat="4on4off", starting="2027-01-01")
    world.add("5:50", repeat="mon-fri/2", starting="2027-01-11")
    world.add("9:00", repeat="monthly", starting="2027-01-31")
    world.add("9:10", repeat="yearly", starting="2028-02-29")
    world.add("1:30", repeat="sun", zone="America/New_York")
    world.add("2:15", repeat="every 3 days", zone="Australia/Lord_Howe")
    world.add("2027-03-28 2:45")
    world.add("2027-10-31 2:45")
    for alarm in (1, 3, 5, 7):
        world.ask("skip", alarm=alarm)
    world.ask("move", alarm=1, when="4:05")
    world.ask("move", alarm=3, when="6:05")
    world.ask("pause", alarm=4, until="2027-04-01")
    (file := tmp_path / "out.ics").write_text(text := world.ask("export", format="ics"))

    def instants(where):
        every = (datetime.fromisoformat(ring["at"]).timestamp() for ring in where.ask("next", count=1500))
        return [instant for instant in every if instant < world.clock.time + 399 * 86400]

    monkeypatch.setenv("TZ", "Asia/Tokyo")
    other = World(tmp_path / "other.db", "2027-01-05T06:00", "Asia/Tokyo")
    assert other.ask("import", path=str(file))["left"] == []
    assert instants(other) == instants(world)
    other.engine.store.close()
    assert "20300101T070000" in text.replace("\r\n ", "")  # A day off that is years ahead is left out too.

    # A reader that knows no zone names goes by the definitions in the file.
    zones = text[text.index("BEGIN:VTIMEZONE") : text.rindex("END:VTIMEZONE")] + "END:VTIMEZONE"
    defined = tz.tzical(io.StringIO(zones))
    for name in ("Europe/Paris", "America/New_York"):
        for morning in (datetime(2027, 1, 5, 7) + timedelta(day) for day in range(400)):
            assert defined.get(name).utcoffset(morning) == ZoneInfo(name).utcoffset(morning)
