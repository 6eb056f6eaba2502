import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.harness import CHECKOUT, wait_for

ROTA = (Path(__file__).parent / "samples/rota.ics").read_text()
ROTA_RINGS = ["2090-03-20 05:00", "2090-03-27 04:00", "2090-04-11 06:30"]
PUBLIC = CHECKOUT.parent / "shared/data/ics"


def utc(rings):
    return [f"{datetime.fromisoformat(ring['at']).astimezone(UTC):%F %R}" for ring in rings]


def dry_run(user, content, *options):
    return utc(user.json("import", user.write("in", content), "--dry-run", *options))


def event(*lines):
    return "\n".join(("BEGIN:VCALENDAR", "BEGIN:VEVENT", "UID:one", *lines, "END:VEVENT", "END:VCALENDAR"))


def reminder(*lines):
    return "\n".join(("BEGIN:VALARM", "ACTION:DISPLAY", *lines, "END:VALARM"))


def set_some_alarms(user):
    user.add(
        "6:00",
        "--repeat",
        "mon,thu",
        "--name",
        'Gym; "a", b\\c 早',
        "--game",
        "math,wordle",
        "--check",
        "90s",
    )
    user.add("6:10", "--repeat", "2on2off3on2off", "--starting", "2027-01-01", "--zone", "America/New_York")
    user.add("4 Jan 2090 4:15")
    user.add("in 30h")
    user.add("6:20", "--repeat", "daily")
    user.alarm("pause", "5", "--until", "in 9 days")
    user.add("6:30")
    user.alarm("off", "6")
    user.alarm("skip", "1")
    user.alarm("edit", "1", "--time", "9:05", "--next-only")


def start_afresh(user):
    user.alarm("service", "stop")
    for file in user.data.glob("*.db"):
        file.unlink()


def test_json_is_lossless_and_importing_again_duplicates_nothing(user):
    set_some_alarms(user)
    user.alarm("import", user.write("rota.ics", ROTA))
    before, exported = (user.json("list"), user.json("next", "-n", "99")), user.alarm("export").stdout
    start_afresh(user)
    for report in ("Added 7 alarms, updated 0", "Added 0 alarms, updated 7"):
        assert report in user.alarm("import", "-", input=exported).stdout
        assert (user.json("list"), user.json("next", "-n", "99")) == before
    assert user.alarm("export").stdout == exported


def test_an_exported_calendar_has_the_same_rings(user):
    set_some_alarms(user)
    before, exported = user.json("next", "-n", "200"), user.alarm("export", "--format", "ics").stdout
    assert user.alarm("import", "-", input=exported).stderr.count("alarm 2, which is here already") == 1
    assert len(user.json("list")) == 6
    start_afresh(user)
    user.alarm("import", "-", input=exported)
    after = user.json("next", "-n", "200")
    assert utc(after) == utc(before)
    assert 'Gym; "a", b\\c 早' in {ring["name"] for ring in after}


def test_a_calendar_is_followed_through_exceptions_and_then_updated(user):
    assert (
        "'Lunch': it has no audio" in user.alarm("import", user.write("in", ROTA), "--game", "wordle").stderr
    )
    assert utc(user.json("next")) == ROTA_RINGS
    user.alarm("import", user.write("in", ROTA.replace("-PT1H", "-PT45M")))
    assert utc(user.json("next"))[0] == "2090-03-20 05:15"
    assert [(alarm["id"], alarm["name"], alarm["game"]) for alarm in user.json("list")] == [
        (1, "Früh shift", "wordle")
    ]
    user.alarm("import", user.write("in", ROTA.replace("VERSION:2.0", "VERSION:2.0\nMETHOD:CANCEL")))
    assert user.json("list") == []


def test_a_flaw_is_named_among_many_past_events_and_the_rest_is_taken(user):
    cases = CHECKOUT / "tests/cases/calendars"
    past = "".join(f"BEGIN:VEVENT\nUID:{n}\nDTSTART:20100101T070000Z\nEND:VEVENT\n" for n in range(30))
    broken = b"BEGIN:VEVENT\nSUMMARY:Lost\nDTSTART;TZID=Atlantis:20900101T070000\nEND:VEVENT\nEND:VCALENDAR"
    content = (cases / "flaw-fold-in-character.ics").read_bytes().replace(b"2031", b"2090")
    content = content.replace(b"END:VCALENDAR", past.encode() + broken)
    told = user.alarm("import", user.write("in", content), "--before", "30m").stderr
    assert "Left 25 more for the same reason" in told
    assert "'Lost': the time zone 'Atlantis' is not known" in told
    assert utc(user.json("next")) == ["2090-03-03 04:30", "2090-03-04 07:30"]


def test_importing_again_keeps_what_the_user_has_set_since(user):
    def import_(hour, *options):
        shift = event("SUMMARY:Ward", f"DTSTART:20900301T{hour}0000Z")
        user.alarm("import", user.write("in", shift), *options)
        return [(alarm["name"], alarm["game"]) for alarm in user.json("list")]

    import_("07", "--before", "1h", "--game", "wordle")
    user.alarm("edit", "1", "--game", "math", "--name", "Mine")
    assert import_("08", "--before", "1h", "--game", "wordle") == [("Mine", "math")]
    assert import_("09", "--game", "snake") == [("Mine", "snake")]
    assert utc(user.json("next")) == ["2090-03-01 08:00"]


def invitation(method, day, *lines):
    return event(f"RECURRENCE-ID:2090030{day}T060000Z", "SEQUENCE:1", *lines).replace(
        "BEGIN:VEVENT", f"METHOD:{method}\nBEGIN:VEVENT"
    )


@pytest.mark.parametrize("rule", ["FREQ=DAILY", "FREQ=DAILY;COUNT=4"])
@pytest.mark.parametrize("options", [(), ("--before", "1h")], ids=["reminder", "before"])
def test_an_invitation_changes_only_its_day_of_a_series(user, rule, options):
    start = "DTSTART;TZID=Europe/Paris:20900301T070000"
    series = event("SUMMARY:Ward", start, f"RRULE:{rule}", "" if options else reminder("TRIGGER:-PT1H"))
    user.alarm("import", user.write("in", series), *options)
    for update in (
        invitation("CANCEL", 2),
        invitation("REQUEST", 3, "DTSTART:20900303T110000Z"),
        invitation("REQUEST", 3, "DTSTART:20900303T090000Z"),
    ):
        user.alarm("import", user.write("in", update))
    assert utc(user.json("next", "-n", "3")) == ["2090-03-01 05:00", "2090-03-03 08:00", "2090-03-04 05:00"]
    assert [alarm["name"] for alarm in user.json("list")] == ["Ward"]


@pytest.mark.usefixtures("afternoon")
def test_a_new_time_does_not_silently_replace_a_calendars_rings(user):
    user.alarm("import", user.write("in", ROTA))
    assert "--next-only" in user.alarm("edit", "1", "--time", "6:00", expect=1).stderr
    assert utc(user.json("next")) == ROTA_RINGS
    assert user.json("edit", "1", "--time", "6:00", "--repeat", "daily")["days"] == "daily"


def test_an_all_day_event_points_to_days_off(shared_user):
    assert (
        "holidays"
        in shared_user.alarm("import", shared_user.write("in", event("DTSTART;VALUE=DATE:20900301"))).stderr
    )


def test_a_dry_run_of_the_past_says_how_long_ago(shared_user):
    past = shared_user.write("in", event("DTSTART:20200101T070000Z"))
    assert (
        " ago"
        in shared_user.alarm("import", past, "--before", "0s", "--dry-run", "--from", "2019-12-01").stdout
    )


def test_before_rings_for_every_timed_event(shared_user):
    rings = dry_run(shared_user, ROTA, "--before", "45m")
    assert rings == ["2090-03-20 05:15", "2090-03-21 11:15", "2090-03-27 04:15", "2090-04-11 06:15"]
    assert shared_user.json("list") == []


@pytest.mark.parametrize(
    ("trigger", "rings"),
    [
        (["TRIGGER;RELATED=END:-PT5M"], ["03-26 07:55"]),
        (["TRIGGER;VALUE=DATE-TIME:20900301T010203Z"], ["03-01 01:02"]),
        (["TRIGGER:-PT10M", "REPEAT:2", "DURATION:PT4M"], ["03-26 06:50", "03-26 06:54", "03-26 06:58"]),
        (["TRIGGER:-P1D"], ["03-25 08:00"]),  # the clocks go forward in between
        (["TRIGGER:-PT12H"], ["03-25 19:00"]),
    ],
)
def test_kinds_of_reminder(shared_user, trigger, rings):
    content = event("DTSTART;TZID=Europe/Paris:20900326T090000", "DURATION:PT1H", reminder(*trigger))
    assert dry_run(shared_user, content) == [f"2090-{ring}" for ring in rings]


@pytest.mark.parametrize(
    "content",
    [
        ROTA.replace("\n", "\r\n").encode("utf-8-sig"),
        ROTA.encode("utf-16"),
        ROTA.lower().replace("w. europe standard time", "W. Europe Standard Time"),
        ROTA.replace("BYDAY=MO", "BY\n DAY= MO ") + "\n\n",
    ],
    ids=["bom-crlf", "utf-16", "lower-case", "folded"],
)
def test_a_calendar_as_other_programs_save_it(shared_user, content):
    assert dry_run(shared_user, content) == ROTA_RINGS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ROTA[:-30], "cut short"),
        ('{"name": "Früh"}'.encode("latin-1"), "line 1: this is not UTF-8"),
        ("", "empty"),
        ("07:30,Work", "neither"),
        ('{"format": "smartalarm", "version": 2}', "version 2"),
        ("[" * 100_000, "not valid JSON"),
        (b" " * (20 * 1024 * 1024 + 1), "20 MiB"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_whole_with_the_cause(shared_user, content, cause):
    assert cause in shared_user.alarm("import", shared_user.write("in", content), expect=1).stderr
    assert shared_user.json("list") == []


@pytest.mark.usefixtures("afternoon")
def test_one_bad_alarm_in_an_export_imports_none(user):
    user.add("7:00")
    user.add("8:00")
    exported = json.loads(user.alarm("export").stdout)
    start_afresh(user)
    exported["alarms"][1]["options"]["volum"] = 5
    problem = user.alarm("import", "-", input=json.dumps(exported), expect=1).stderr
    assert "alarm 2 of 2" in problem
    assert "Did you mean volume" in problem
    assert user.json("list") == []


def test_importing_is_no_way_out_of_a_ring(linux, user):
    user.add("+2s", "--repeat", "daily")
    exported = user.alarm("export").stdout.replace('"enabled": true', '"enabled": false')
    user.wait_until("ringing")
    assert "alarm dismiss" in user.alarm("import", "-", input=exported, expect=1).stderr


def test_an_imported_event_is_heard(user, audio, clock):
    soon = datetime.now(UTC) + timedelta(minutes=1)
    user.alarm("import", user.write("in", event(f"DTSTART:{soon:%Y%m%dT%H%M%SZ}")), "--before", "0s")
    clock.skip_to(soon.timestamp() - 2)
    audio.ears.wait_for_sound()
    assert user.status()["alarm"] == 1


def test_an_endless_event_is_renewed_before_its_rings_run_out(user):
    user.alarm(
        "import", user.write("in", event("DTSTART:20200101T070000Z", "RRULE:FREQ=DAILY")), "--before", "1h"
    )
    exported = json.loads(user.alarm("export").stdout)
    listed = exported["alarms"][0]["schedule"]
    listed |= {"instants": listed["instants"][:2], "horizon": listed["instants"][1]}
    user.alarm("import", "-", input=json.dumps(exported))
    wait_for(lambda: len(user.json("next", "-n", "300")) == 300, "the renewal")


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public sample calendars are not here")
def test_calendars_from_google_exchange_and_outlook(shared_user):
    def rings(name, start, *options):
        return dry_run(shared_user, (PUBLIC / name).read_bytes(), "--from", start, *options)

    assert rings("google-alarms.ics", "2024-01-01") == [
        f"2024-10-04 18:{minute}" for minute in ("00", "01", "05")
    ]
    weekdays = [day for day in range(3, 23) if datetime(2015, 7, day).weekday() < 5]
    standups = rings("exchange-cdo-standup.ics", "2015-01-01", "--before", "0s")
    assert standups == [f"2015-07-{day:02} 08:00" for day in weekdays]
    days = ("2024-12-03", "2024-12-17", "2025-01-14", "2025-01-28", "2025-02-11", "2025-03-11")
    assert rings("outlook-365-windows-zones.ics", "2024-12-01", "--before", "0s")[:6] == [
        f"{d} 14:00" for d in days
    ]
