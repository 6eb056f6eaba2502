from collections import Counter
from datetime import date, timedelta

import pytest

from tests.harness import CHECKOUT

PUBLIC = CHECKOUT.parent / "shared/data/ics/google-us-holidays.ics"
YEAR = date.today().year + 1


def calendar(*events):
    body = "".join(f"BEGIN:VEVENT\nUID:{n}\n{text}\nEND:VEVENT\n" for n, text in enumerate(events))
    return f"BEGIN:VCALENDAR\n{body}END:VCALENDAR\n"


def days_skipped(user, start, count):
    rings = user.json("next", "--from", start, "--count", count, "--skipped")
    return [ring["at"][5:10] for ring in rings if "skipped" in ring]


@pytest.mark.parametrize(("region", "days"), [("DE", ["01-01"]), ("de-by", ["01-01", "01-06"])])
@pytest.mark.usefixtures("afternoon")
def test_a_regions_holidays(user, region, days):
    user.configure(f'holidays = "{region}"')
    user.add("7:00", "--repeat", "daily", "--skip-holidays")
    assert days_skipped(user, f"{YEAR}-01-01", 20) == days
    user.alarm("edit", "1", "--skip-holidays", "off")
    assert days_skipped(user, f"{YEAR}-01-01", 20) == []


@pytest.mark.usefixtures("afternoon")
def test_a_calendars_whole_days_are_off_and_it_is_read_again_when_it_changes(user):
    leave = f"DTSTART;VALUE=DATE:{YEAR}0203\nDTEND;VALUE=DATE:{YEAR}0206\nSUMMARY:Leave"
    working = (f"DTSTART;VALUE=DATE:{YEAR}0210\nDESCRIPTION:Observance", f"DTSTART:{YEAR}0211T050000Z")
    user.write(".config/smartalarm/leave.ics", calendar(leave, *working))
    user.configure('holidays = ["FR", "leave.ics"]')
    user.add("7:00", "--repeat", "daily", "--skip-holidays")
    assert days_skipped(user, f"{YEAR}-01-01", 50) == ["01-01", "02-03", "02-04", "02-05"]
    user.write(".config/smartalarm/leave.ics", calendar("DTSTART;VALUE=DATE:20200207\nRRULE:FREQ=YEARLY"))
    assert days_skipped(user, f"{YEAR}-01-01", 50) == ["01-01", "02-07"]


@pytest.mark.parametrize(
    ("setting", "warning"),
    [
        ('"Narnia"', "no country"),
        ('"DE-XX"', "It has BB"),
        ('"gone.ics"', "Cannot read"),
        ("[]", "no days off"),
    ],
)
@pytest.mark.usefixtures("afternoon")
def test_days_off_that_cannot_be_had_are_reported_and_it_rings(user, setting, warning):
    user.configure(f"holidays = {setting}")
    assert warning in user.alarm("add", "7:00", "--repeat", "daily", "--skip-holidays").stderr
    assert days_skipped(user, f"{YEAR}-01-01", 5) == []


def test_the_skip_is_announced_beforehand(user, screen):
    span = f"DTSTART;VALUE=DATE:{date.today():%Y%m%d}\nDTEND;VALUE=DATE:{date.today() + timedelta(2):%Y%m%d}"
    user.write("off.ics", calendar(span + "\nSUMMARY:Founders <Day>"))
    user.configure('holidays = "~/off.ics"')
    user.add("in 10m", "--repeat", "daily", "--skip-holidays")
    assert "Founders &lt;Day&gt;" in screen.wait_for_notice("will not ring")
    assert "day off: Founders <Day>" in user.alarm("list").stdout


@pytest.mark.skipif(not PUBLIC.exists(), reason="the public sample calendars are not here")
def test_googles_observances_are_working_days(user):
    from smartalarmd.features.days_off.worker import find

    states = Counter(day.state for day in find([str(PUBLIC)], 2000, 2040)["listed"])
    assert states == {"working": 69, "off": 41, "doubtful": 1}  # One is off only around Washington.


@pytest.mark.usefixtures("afternoon")
def test_doubtful_days_ring_until_they_are_marked(user):
    soon = [date.today() + timedelta(ahead) for ahead in (10, 11, 12)]
    days = (
        f"DTSTART;VALUE=DATE:{day:%Y%m%d}\nSUMMARY:Feast {n}\nCATEGORIES:Holidays"
        for n, day in enumerate(soon)
    )
    user.write("feasts.ics", calendar(*days))
    user.configure('holidays = "~/feasts.ics"')
    assert "alarm holidays off" in user.alarm("add", "7:00", "--repeat", "daily", "--skip-holidays").stderr
    listing = user.alarm("holidays").stdout
    assert f"{soon[0]}  doubtful  Feast 0  feasts.ics" in listing
    assert "alarm holidays off" in listing
    assert days_skipped(user, str(soon[0]), 3) == []
    user.alarm("holidays", "off", "feasts.ics")
    user.alarm("holidays", "working", "feast", "1")
    assert days_skipped(user, str(soon[0]), 3) == [f"{soon[0]:%m-%d}", f"{soon[2]:%m-%d}"]
    assert user.json("holidays", "unmark", "Feast 1")["days"][0]["state"] == "off"
    assert [mark["kind"] for mark in user.json("holidays")["marks"]] == ["source"]
