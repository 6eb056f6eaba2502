"""Spreadsheets and leave, by command."""

from datetime import date, timedelta

import pytest

from tests.harness import CHECKOUT, wait_for
from tests.harness.rota import Rota
from tests.harness.sheets import xlsx

pytestmark = pytest.mark.usefixtures("afternoon")
DAYS = [date.today() + timedelta(ahead) for ahead in (2, 3, 4)]


def ward(*codes):
    return xlsx({"Ward": [["Name", *DAYS], ["Sam", *codes], ["Kimberley", "Twilight", "E", "E"]]})


def times(rings):
    return [ring["at"][11:16] for ring in rings]


def test_a_sheet_is_followed_and_edited_and_nobody_else_is_stored(user):
    file = user.write("ward.xlsx", ward("E", "off", "L"))
    user.alarm("calendar", "add", file, expect=1, saying="--person: Sam; Kimberley")
    added = user.alarm("calendar", "add", file, "--person", "Sam", "--shift", "E=05:00")
    assert "05:00  E" in added.stdout and "leaves out 'L': it has no hours" in added.stderr
    edited = user.json("calendar", "edit", "ward", "--shift", "L=11:00", "--no-shift", "e")
    assert (times(edited["rings"]), edited["shifts"]) == (["11:00"], {"L": "11:00"})
    file.write_bytes(xlsx({"Ward": [["Name", *DAYS], ["Kimberley", "Twilight"], ["Jo", "E"]]}))
    user.alarm("calendar", "refresh", expect=1, saying="does not name 'Sam'")
    stored = b"".join(one.read_bytes() for one in user.data.iterdir() if one.is_file())
    assert b"Kimberley" not in stored and b"Twilight" not in stored


def test_a_newer_sheet_moves_and_removes_the_alarms_of_an_import(user):
    flags = ("--person", "Sam", "--shift", "E=05:00", "--shift", "L=11:00")
    user.alarm("import", user.write("a.xlsx", ward("E", "E", "L")), *flags, saying="Added 3 alarms")
    user.alarm(
        "import", user.write("b.xlsx", ward("L", "", "Day off")), *flags, saying="Added 0 alarms, updated 1"
    )
    assert times(user.ask("next")) == ["11:00"]


def test_a_sheet_is_imported_by_its_address(user):
    with Rota() as server:
        server.body = (CHECKOUT / "tests/cases/sources/rota-sheet/rota.csv").read_bytes()
        rings = user.json(
            "import", server.address, "--before", "1h", "--dry-run", "--from", "2027-01-01T00:00"
        )
    assert [ring["at"][5:16] for ring in rings] == ["11-15T05:00", "11-16T13:00"]


def test_leave_is_booked_with_dates_of_several_words(user):
    user.add("7:00", "--repeat", "daily", "--name", "Work")
    first, until = (f"{day:%d %b}".split() for day in (DAYS[0], DAYS[2]))
    user.alarm("pause", "work", "--from", *first, "--until", *until, saying="is paused from")
    assert user.ask("list")[0]["pauses"] == [{"from": str(DAYS[0]), "until": str(DAYS[2])}]
    user.alarm("list", saying="paused from")


@pytest.mark.parametrize(
    ("place", "day"), [("England", "Easter Monday"), ("bavaria", "Epiphany"), ("Germany", "German Unity Day")]
)
def test_a_place_is_known_by_its_name(user, place, day):
    said = user.alarm("config", "set", "holidays", place).stderr
    assert day in [one["name"] for one in user.ask("holidays", days=500)["days"]]
    assert ("Name your region" in said and "Bayern" in said) == (place == "Germany")


def test_days_off_from_an_address_stay_while_it_cannot_be_reached(afternoon, user):
    leave = f"BEGIN:VEVENT\nUID:a\nSUMMARY:Annual leave\nDTSTART:{DAYS[2]:%Y%m%d}\nEND:VEVENT"
    with Rota() as server:
        server.body = f"BEGIN:VCALENDAR\n{leave}\nEND:VCALENDAR\n".encode()
        said = user.alarm("config", "set", "holidays", server.address).stdout + user.alarm("holidays").stdout
    assert "Annual leave" in said and server.address not in said
    afternoon.skip(7 * 3600)
    found = user.ask("holidays")
    assert ([day["silent"] for day in found["days"]], "could not be read" in found["problems"][0]) == (
        [True],
        True,
    )


@pytest.mark.parametrize(
    ("locale", "name"), [("C.UTF-8", "German Unity Day"), ("de_DE.UTF-8", "Tag der Deutschen Einheit")]
)
def test_a_holiday_is_named_in_the_users_language(user, locale, name):
    user.env |= {"LANG": locale, "LC_ALL": locale}
    user.alarm("config", "set", "holidays", "DE")
    assert name in user.alarm("holidays", "--days", "400").stdout


def test_a_mark_on_a_holidays_name_outlasts_a_change_of_language(user):
    def days_off():
        return {one["name"] for one in user.ask("holidays", days=500)["days"] if one["state"] == "off"}

    user.alarm("config", "set", "holidays", "DE")
    user.alarm("holidays", "working", "German Unity Day")
    user.alarm("config", "set", "language", "de")
    user.alarm("config", "set", "holidays", "DE-BY")  # The days are read again.
    wait_for(lambda: "Neujahr" in days_off(), "the German names")
    assert "Tag der Deutschen Einheit" not in days_off()
