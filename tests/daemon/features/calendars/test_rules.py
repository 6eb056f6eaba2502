"""A rule for each kind of shift, on the simulated clock and with the real worker."""

import shutil
from dataclasses import replace

import pytest

from smartalarmd.core.alarms.change import Change
from smartalarmd.features.calendars import worker
from smartalarmd.features.calendars.service import Follower
from smartalarmd.features.rota import rules
from smartalarmd.protocol import BadInput, Refused
from tests.harness import CHECKOUT

CASES = CHECKOUT / "tests/cases/sources"
WEEK = ["05T06:00 Early", "06T14:00 Late", "07T06:00 DAY OFF", "08T09:00 Study day", "09T22:00 Night"]


@pytest.fixture
def rota(world, tmp_path, monkeypatch):
    """It writes the file. An entry is written as "05T07:00 Early", or as "05 Early" if it lasts all day."""

    async def read(self, alarm):
        return worker.read(
            alarm.followed.source, alarm.followed.filters, (), world.clock.now(), "Europe/Paris"
        )

    def write(*entries):
        starts = (entry.split(" ", 1) for entry in entries)
        events = (
            f"BEGIN:VEVENT\nUID:{at}\nSUMMARY:{title}\nDTSTART{';TZID=Europe/Paris' * ('T' in at)}:"
            f"202701{at.replace(':', '')}{'00' * ('T' in at)}\nEND:VEVENT\n"
            for at, title in starts
        )
        file.write_text(f"BEGIN:VCALENDAR\n{''.join(events)}END:VCALENDAR\n")
        return str(file)

    file = tmp_path / "rota.ics"
    monkeypatch.setattr(Follower, "read", read)
    return write


def rings(world):
    return [at[8:] for at in world.coming(9)]


def test_each_kind_has_its_rule_and_a_day_off_is_listed_as_left_out(world, rota):
    shifts = ["early=90m", "LATE=09:30", "study=off", "day=05:00"]
    added = world.ask("add_calendar", source=rota(*WEEK), before="1h", shifts=shifts)
    assert rings(world) == ["05T04:30", "06T09:30", "09T21:00"]
    left = {one["name"]: str(one["reason"]) for one in added["left"]}
    assert left == {"DAY OFF": "it is a day off", "Study day": "its rule turns it off"}
    world.ask("edit_calendar", calendar="rota", shifts=["study=", "day off=11:00", "night=3h"])
    assert rings(world) == ["05T04:30", "06T09:30", "07T05:00", "08T05:00", "09T19:00"]


@pytest.mark.parametrize(
    ("title", "words"),
    [("Long day", "long day"), ("Day", "day"), ("Monday", None), ("Kick-off", None), ("E/2", "e")],
)
def test_the_longest_rule_with_whole_words_wins(title, words):
    rule = rules.rule_for(title, rules.read_rules(["day=1h", "long day=2h", "off=off", "e=1h"]))
    assert (rule and rule.words) == words


@pytest.mark.parametrize("typed", ["early", "=1h", "early=5", "early=soon", "early=25:00"])
def test_a_rule_that_is_not_clear_is_refused(typed):
    with pytest.raises(BadInput, match="early=90m"):
        rules.read_rules([typed])


def test_an_all_day_entry_rings_by_its_rule_or_its_hours_and_a_new_silent_kind_is_announced(world, rota):
    entries = ["05 Early", "06 Yard 06:30-14:30", "07 Audit", "08T00:30 Night"]
    world.ask("add_calendar", source=rota(*entries), before="1h", shifts=["early=05:00", "night=22:00"])
    assert rings(world) == ["05T05:00", "06T05:30", "07T22:00"]
    for _ in range(2):
        rota(*entries, "20 Audit", "21 Twilight", "22 Off", "23T08:00 Cover")
        world.ask("refresh_calendars")
    [news] = [one.body for one in world.announced if "new kind" in one.title]
    assert "'Twilight', because it has no hours" in news and "Audit" not in news


def test_an_edit_keeps_skips_and_moves_and_can_be_undone(world, rota):
    world.ask(
        "add_calendar",
        source=rota("05T06:00 Early", "06 Late", "07T06:00 Early"),
        before="1h",
        shifts="late=11:00",
    )
    world.ask("skip", alarm=1)
    world.ask("move", alarm=1, when="10:15")
    world.ask("edit_calendar", calendar=1, shifts=["early=2h", "late=12:00"])
    world.restart()
    world.ask("refresh_calendars")
    assert rings(world) == ["06T10:15", "07T04:00"]
    world.ask("undo")
    world.ask("refresh_calendars")
    assert rings(world) == ["06T10:15", "07T05:00"]


def test_a_rule_whose_time_has_passed_does_not_lose_tonights_ring(world, rota):
    world.ask("add_calendar", source=rota("05T01:00 Night", "06T01:00 Night"), before="1h")
    world.ask("edit_calendar", calendar=1, shifts="night=4h")
    world.ask("refresh_calendars")
    assert rings(world) == ["05T00:00", "05T21:00"]


def test_under_a_lock_a_rule_can_only_make_the_ring_earlier(world, rota):
    world.ask("add_calendar", source=rota(*WEEK), before="1h", options={"lock": "12h"})
    world.wait("10m")
    for easier in (
        {"shifts": "early=off"},
        {"before": "30m"},
        {"match": "late"},
        {"source": str(CASES / "no-exclude/in.ics")},
    ):
        with pytest.raises(Refused, match="is locked"):
            world.ask("edit_calendar", calendar=1, **easier)
    world.ask("edit_calendar", calendar=1, shifts="early=2h")
    assert (rings(world)[0], world.ask("list")[0]["locked"]) == ("05T04:00", True)


def test_choices_that_leave_no_ring_are_a_warning(world, rota):
    added = world.ask("add_calendar", source=rota("05 Early"), before="1h")
    assert "gives no ring" in str(added["warnings"][0])


def test_a_calendar_of_an_earlier_release_rings_as_before_but_for_its_days_off(world, rota):
    offs = [f"1{day}T06:00 Off" for day in range(5)]
    world.ask("add_calendar", source=rota("05T06:00 Early", *offs), before="1h", shifts="off=1h")
    old = world.engine.agenda.alarms[1]
    filters = replace(old.followed.filters, rules=(), reads_hours=False)
    world.engine.commit(
        Change({1: replace(old, followed=replace(old.followed, filters=filters, kinds=None))})
    )
    rota("05T06:00 Early", "06 Yard 06:30-14:30", *offs)
    assert not world.ask("refresh_calendars")[0]["problem"]
    assert rings(world) == ["05T05:00"] and not any("new kind" in one.title for one in world.announced)


@pytest.mark.parametrize(
    ("case", "shifts", "first"),
    [
        ("no-exclude", [], ["06T05:15", "07T05:00", "13T05:15"]),
        ("all-day-shifts", ["early=05:00"], ["11T05:00", "18T05:00", "25T05:00"]),
    ],
)
def test_the_cases(world, rota, tmp_path, case, shifts, first):
    file = shutil.copy(CASES / case / "in.ics", tmp_path)
    (tmp_path / "in.ics").write_text(
        (tmp_path / "in.ics").read_text().replace("VERSION", "X-WR-TIMEZONE:Europe/Paris\nVERSION")
    )
    world.ask("add_calendar", source=file, before="1h", shifts=shifts)
    assert rings(world)[:3] == first
