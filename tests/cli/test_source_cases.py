"""The calendars in cases/sources, through the commands of a user who lives in UTC."""

import shutil
from datetime import UTC, datetime

import pytest

from smartalarmd.core.alarms.records import Filters
from smartalarmd.features.exchange import reading as importing
from tests.harness import CHECKOUT
from tests.harness.clock import SkippingClock

CASES = CHECKOUT / "tests/cases/sources"
NEW_YEAR = datetime(2027, 1, 1, tzinfo=UTC)


@pytest.fixture
def user(user):
    user.env["TZ"] = "UTC"
    SkippingClock(user, NEW_YEAR)
    return user


def week(user):
    """The rings of any one week, such as "Mon 06:00"."""
    coming = user.json("next", "-n", "12")
    return {f"{datetime.fromisoformat(ring['at']):%a %R}" for ring in coming}


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        ("zone-definition-ignored", ["12 Jul 10:00"]),
        ("zone-by-label", ["12 Jan 14:00", "13 Jul 13:00"]),
        ("utc-weekday", [f"0{day} Jan 23:00" for day in range(3, 8)]),
        ("twice-a-day", ["03 Jan 22:00", "04 Jan 06:00", "04 Jan 22:00"]),
        ("outlook-cancelled", []),
    ],
)
def test_an_import_rings_as_the_file_means(case, expected):
    contents = importing.read(
        str(CASES / case / "in.ics"), "in.ics", NEW_YEAR.timestamp(), Filters(before=0), 1000, {}
    )
    instants = sorted(ring for alarm in contents.alarms for ring in alarm.schedule.instants)
    assert [f"{datetime.fromtimestamp(ring, UTC):%d %b %R}" for ring in instants] == expected


@pytest.mark.parametrize(
    ("case", "flags", "expected"),
    [
        ("midnight-all-day", ["--first-of-day"], {"Mon 06:00"}),
        ("split-at-midnight", ["--first-of-day"], {"Mon 15:00", "Tue 10:00"}),
        ("repeated-filter", ["--match", "early", "--match", "long day"], {"Mon 05:00", "Tue 12:00"}),
        ("repeated-filter", ["--between", "5-7", "--between", "12-14"], {"Mon 05:00", "Tue 12:00"}),
        ("served", [], {"Mon 05:00"}),
    ],
)
def test_a_followed_calendar_rings_as_it_means(user, case, flags, expected):
    user.alarm("calendar", "add", str(CASES / case / "in.ics"), "--before", "1h", *flags)
    assert week(user) == expected


@pytest.mark.parametrize(
    ("case", "expected"),
    [("uid-across-files", {"Mon 07:00", "Wed 05:00"}), ("new-uids-double", {"Thu 07:00"})],
)
def test_a_second_file_replaces_only_its_own_alarms(user, case, expected):
    for name in ("one.ics", "two.ics"):
        user.alarm("import", str(CASES / case / name), "--before", "1h")
    assert week(user) == expected and len(user.json("list")) == len(expected)


def test_a_file_that_is_not_utf_8_says_so(user):
    flags = ("--before", "1h", "--match", "früh")
    user.alarm("calendar", "add", str(CASES / "latin1-match/in.ics"), *flags, expect=1, saying="is not UTF-8")


def test_no_other_repeated_flag_drops_a_value(user):
    user.alarm("add", "7:00", "--game", "math", "--game", "wordle", expect=2, saying="--game")
    assert user.json("list") == []


@pytest.mark.parametrize(
    ("case", "status", "words"),
    [("feed-goes-empty", 1, "lost most of its coming shifts"), ("unread-shift-unannounced", 0, "Early")],
)
def test_a_change_for_the_worse_keeps_the_rings_and_is_told(user, case, status, words):
    rota = shutil.copy(CASES / case / "before.ics", user.home / "rota.ics")
    user.alarm("calendar", "add", str(rota), "--before", "1h")
    before = [ring["at"] for ring in user.json("next", "-n", "5")]
    shutil.copy(CASES / case / "after.ics", rota)
    user.alarm("calendar", "refresh", expect=status)
    assert before and [ring["at"] for ring in user.json("next", "-n", "5")] == before
    [finding] = [one for one in user.ask("doctor") if one["check"] == "calendars"]
    assert not finding["ok"] and words in finding["detail"]
