"""Calendars as real programs write them, read by the worker's own functions."""

import hashlib
import json
from datetime import UTC, datetime

import pytest

from smartalarmd.core.alarms.records import Filters
from smartalarmd.features.exchange import reading as importing
from smartalarmd.features.ical import events, grouping, outline
from smartalarmd.protocol import Refused
from smartalarmd.text.values import span
from tests.harness import CHECKOUT

CASES = CHECKOUT / "tests/cases/calendars"
EXPECTED = {
    k: case for k, case in json.loads((CASES / "expected.json").read_text()).items() if "rings" in case
}
NOW = datetime(2031, 1, 1, tzinfo=UTC).timestamp()
START = "DTSTART;TZID=Europe/Berlin:20310303T070000"
DAILY = "RRULE:FREQ=DAILY;COUNT=2"
CUSTOM_ZONE = """BEGIN:VTIMEZONE
TZID:(UTC+01:00) Ours
BEGIN:STANDARD
DTSTART:16010101T000000
TZOFFSETFROM:{0}
TZOFFSETTO:{0}
END:STANDARD
END:VTIMEZONE"""


def event(*lines, uid="one"):
    return "\n".join(("BEGIN:VEVENT", f"UID:{uid}", *lines, "END:VEVENT"))


def reminder(*lines):
    return "\n".join(("BEGIN:VALARM", "ACTION:DISPLAY", *lines, "END:VALARM"))


def calendar(*parts):
    return "\n".join(("BEGIN:VCALENDAR", *parts, "END:VCALENDAR")).encode("latin-1")


def rings(contents):
    instants = sorted(instant for alarm in contents.alarms for instant in alarm.schedule.instants)
    return [f"{datetime.fromtimestamp(instant, UTC):%d %R}" for instant in instants]


@pytest.fixture
def read(tmp_path):
    def read(*parts, before=0, known=()):
        (file := tmp_path / "in.ics").write_bytes(calendar(*parts))
        series = {alarm.uid: {"name": alarm.name, **vars(alarm.schedule)} for alarm in known}
        return importing.read(str(file), "in.ics", NOW, Filters(before), 1000, series)

    return read


@pytest.mark.parametrize("name", EXPECTED)
def test_the_cases_ring_when_imported_and_when_followed(name):
    case, file = EXPECTED[name], CASES / name
    start, before = datetime.fromisoformat(case["from"]).timestamp(), span(0, 86400)(case["args"][1])
    expected = [datetime.fromisoformat(ring).timestamp() for ring in case["rings"]]
    contents = importing.read(str(file), name, start, Filters(before), 1000, {})
    assert sorted(ring for alarm in contents.alarms for ring in alarm.schedule.instants) == expected
    assert len(contents.alarms) + len(contents.left) == file.read_bytes().count(b"BEGIN:VEVENT")
    shifts, left = events.shifts(
        outline.decode(file.read_bytes(), name), name, start, start + 365 * 86400, before
    )
    assert [ring for shift in shifts for ring in shift.rings] == expected
    assert left == contents.left


@pytest.mark.parametrize(
    "lines",
    [
        [START, "SUMMARY:Früh, in Latin-1"],
        [START, "DTEND:soon", "SEQUENCE:x", "DTSTAMP:0", "GEO:here", "RDATE;VALUE=DATE:"],
        [START, "DTEND;TZID=Atlantis:20310303T080000"],
        [START, "DTEND:20300101T000000Z"],
        [START, "DTEND;VALUE=DATE:20310303"],
        [START, "DURATION:-PT8H"],
        [START, START],
        [START, "RRULE:FREQ=DAILY;UNTIL=20310303T070000;BYDAY=;X-NAME=1;"],
        [START, "BEGIN:VALARM", "TRIGGER:never"],
        ["DTSTART;VALUE=DATE:20310303T060000Z"],
        ["DTSTART;TZID=/mozilla.org/20070129_1/Europe/Berlin:20310303T070000"],
    ],
)
def test_a_harmless_flaw_costs_nothing(read, lines):
    contents = read(event(*lines))
    assert (rings(contents), contents.left) == (["03 06:00"], [])


def test_an_event_with_no_end_line_does_not_swallow_the_next(read):
    assert rings(read("BEGIN:VEVENT", START, event("DTSTART:20310304T060000Z"))) == ["03 06:00", "04 06:00"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ([START, "RRULE:FREQ=SECONDLY"], "too often"),
        ([START, "RRULE:FREQ=DAILY;INTERVAL=0"], "INTERVAL"),
        ([START, "RRULE:FREQ=DAILY;UNTL=20310305"], "RRULE"),
        ([START, DAILY, "EXDATE:Tuesday"], "EXDATE"),
        (["DTSTART;TZID=Atlantis:20310101T070000"], "'Atlantis' is not known"),
        (["DTSTART:21/03/2031"], "DTSTART"),
        ([], "no start"),
    ],
)
def test_a_flaw_costs_only_its_event_and_deletes_no_alarm(read, lines, cause):
    contents = read(event("SUMMARY:Bad", *lines), event(START, uid="good"))
    [left] = contents.left
    assert (rings(contents), left.name, left.is_over) == (["03 06:00"], "Bad", False)
    assert cause in str(left.reason)


def test_a_broken_change_or_reminder_leaves_the_rest_ringing(read):
    series = event(START, DAILY, reminder("TRIGGER:soon"), reminder("TRIGGER:PT0S"))
    contents = read(series, event("RECURRENCE-ID:20310304T060000Z", "DTSTART:later"), before=None)
    assert (rings(contents), len(contents.left)) == (["03 06:00", "04 06:00"], 2)


@pytest.mark.parametrize(
    ("head", "lines", "expected"),
    [
        ('X-OWNER;CN="Me":mailto:Me@example.org', [], []),
        ("", ["X-MOZ-INVITED-ATTENDEE:mailto:me@example.org"], []),
        ("X-WR-CALNAME:b@example.org", ["ATTENDEE;EMAIL=b@example.org;PARTSTAT=DECLINED:/1/principal/"], []),
        ("", ["SUMMARY:Declined: Review", "X-MICROSOFT-CDO-BUSYSTATUS:FREE"], []),
        ("X-WR-CALNAME:e@example.org", [], ["03 06:00"]),
        ("X-WR-CALNAME:Work", [], ["03 06:00"]),
    ],
)
def test_only_the_owner_can_decline(read, head, lines, expected):
    assert (
        rings(read(head, event(START, "ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org", *lines)))
        == expected
    )


def test_one_day_of_a_series_can_be_declined(read):
    day = event("RECURRENCE-ID:20310303T060000Z", START, "ATTENDEE;PARTSTAT=DECLINED:mailto:me@example.org")
    assert rings(read("X-WR-CALNAME:me@example.org", event(START, DAILY), day)) == ["04 06:00"]


@pytest.mark.parametrize(
    ("own", "others", "expected"),
    [
        ("ACKNOWLEDGED:20310303T050000Z", [], []),
        ("ACKNOWLEDGED:20310303T045959Z", [], ["03 05:00"]),
        ("ACKNOWLEDGED:20310303T050100Z", [reminder("TRIGGER:20310303T051000Z")], ["03 05:10"]),
        ("", ["X-MOZ-LASTACK:20310303T050100Z"], []),
        ("", ["X-MOZ-LASTACK:20310303T050100Z", "X-MOZ-SNOOZE-TIME:20310303T051000Z"], ["03 05:10"]),
        (
            "",
            [DAILY, "X-MOZ-LASTACK:20310303T050100Z", "X-MOZ-SNOOZE-TIME-1930284000000000:20310303T051000Z"],
            ["03 05:10", "04 05:00"],
        ),
    ],
)
def test_dismissed_and_snoozed_reminders(read, own, others, expected):
    assert rings(read(event(START, *others, reminder("TRIGGER:-PT1H", own)), before=None)) == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["RRULE:FREQ=YEARLY;COUNT=12", reminder("TRIGGER:PT0S")],
        ["RRULE:FREQ=YEARLY;UNTIL=20310303", reminder("TRIGGER:PT0S")],
        ["RDATE:20210303T060000Z,20310303T060000Z", reminder("TRIGGER:PT0S")],
        [reminder("TRIGGER;VALUE=DATE-TIME:20310303T060000Z")],
        ["DURATION:P4017D", reminder("TRIGGER;RELATED=END:PT0S")],
    ],
)
def test_an_event_that_began_long_ago_may_still_ring(read, lines):
    assert rings(read(event("DTSTART:20200303T060000Z", *lines), before=None)) == ["03 06:00"]


def test_a_past_change_does_not_end_its_series(read):
    known = read(event("DTSTART:20200303T060000Z", "RRULE:FREQ=YEARLY;COUNT=12")).alarms
    assert rings(read(event("RECURRENCE-ID:20210303T060000Z", "STATUS:CANCELLED"), known=known)) == [
        "03 06:00"
    ]


def test_a_newer_version_replaces_an_event(read):
    contents = read(event("SEQUENCE:2", "DTSTART:20310304T060000Z"), event("SEQUENCE:1", START))
    assert (rings(contents), contents.left[0].reason) == (["04 06:00"], grouping.REPLACED)


@pytest.mark.parametrize("uid", ["shared", ""])
def test_events_that_share_a_uid_are_known_again(read, uid):
    a, b, c = (event(f"SUMMARY:{day}", f"DTSTART:2031030{day}T060000Z", uid=uid) for day in "345")
    known = read(a).alarms
    for parts in ((b, a), (c, b, a), (b,)):
        found = read(*parts, known=known).alarms
        known = {alarm.uid: alarm for alarm in (*known, *found)}.values()
    assert sorted(alarm.name for alarm in known) == ["3", "4", "5"]


def test_uids_are_those_that_stored_alarms_have(read):
    contents = read(event(START, uid=r"a\,B"), "BEGIN:VEVENT", r"SUMMARY:x\;  y", START, "END:VEVENT")
    made = hashlib.sha256(b"x; y20310303T070000").hexdigest()[:32]
    assert [alarm.uid for alarm in contents.alarms] == ["ics:a,B", f"ics:{made}"]


@pytest.mark.parametrize(("offset", "hour"), [("+0100", "06"), ("+0300", "04")])
def test_a_files_own_zone_is_used_and_kept_for_renewal(read, offset, hour):
    contents = read(event("DTSTART;TZID=(UTC+01:00) Ours:20310303T070000", DAILY), CUSTOM_ZONE.format(offset))
    assert rings(contents) == [f"03 {hour}:00", f"04 {hour}:00"]
    listed = contents.alarms[0].schedule
    assert importing.renew(listed.calendar, NOW, 0) == listed


def test_a_series_in_utc_follows_the_calendars_zone_also_when_renewed(read):
    contents = read("X-WR-TIMEZONE:Europe/Berlin", event("DTSTART:20310329T060000Z", DAILY))
    assert rings(contents) == ["29 06:00", "30 05:00"]
    listed = contents.alarms[0].schedule
    assert importing.renew(listed.calendar, NOW, 0) == listed


def test_a_night_shift_with_one_date_ends_the_next_morning():
    [shift], _ = events.shifts((CASES / "end-before-start.ics").read_text(), "", NOW, NOW + 1e7, 0)
    assert shift.ends - shift.starts == 8 * 3600


@pytest.mark.parametrize("data", [b"", b"<html>Sign in</html>", calendar(event(START))[:-14]])
def test_what_is_no_whole_calendar_gives_no_shifts(data):
    with pytest.raises(Refused):
        events.shifts(data.decode(), "Rota", NOW, NOW + 1e7, 0)
