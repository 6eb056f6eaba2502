"""Spreadsheets in the shapes that wards and shops give them. In each, Sam works on 1 and 3 March 2027."""

from datetime import UTC, date, datetime, time
from unittest import mock

import pytest

from smartalarmd.core.alarms.records import Filters, SheetHints, Shift
from smartalarmd.features.rota import rules, sheet, titles
from smartalarmd.protocol import Refused
from tests.harness.sheets import ods, xlsx, zipped

NOW = datetime(2027, 2, 20, tzinfo=UTC).timestamp()
RULES = rules.read_rules(["E=05:00", "L=13:00", "early=05:00", "late=13:00", "Früh=05:00", "Spät=13:00"])
FIRST, SECOND, THIRD = (date(2027, 3, day) for day in (1, 2, 3))
SHAPES = {
    "a list": "Date,Name,Start,End\n2027-03-01,Sam,06:00,14:00\n2027-03-01,Kim,9:00,17:00\n"
    "2027-03-03,Sam,14:00,22:00",
    "a list of codes": "Ward 4\n\nDay;Date;Shift\nMon;01/03/2027;E\nTue;02/03/2027;OFF\nWed;03/03/2027;L",
    "a list with no header": "2027-03-01,0600,1400\n2027-03-03,1400,2200",
    "dates with times": "Subject,Start,End\nWork,2027-03-01 06:00,2027-03-01 14:00\nWork,2027-03-03 2:00 PM,",
    "one date for several rows": "Date,Name,Shift\n1 Mar 2027,Kim,L\n,Sam,E\n3 Mar 2027,Sam,L\n,Kim,E",
    "days across": "Name,2027-03-01,2027-03-02,2027-03-03\nSam Lee,6-14,,2-10pm\nKim,E,E,E",
    "a German month": "Dienstplan März 2027;;;\n;;;\nNr;Name;MO 01;DI 02;MI 03\n7;Sam;Früh;frei;Spät\n"
    "8;Kim;F;F;S",
    "numbers under weekdays": "March,,,,,\n,M,T,W,T,F\nStaff,1,2,3,4,5\nKim,N,N,N,N,N\nSam,E,D/O,L,,\n"
    "Total,2,1,2,1,1",
    "over a month's end": "Feb - Mar 2027\n,26,27,28,1,2,3\nSam,,,,0600,,1400\nKim,E,,,,,",
    "a start and an end for each day": ",Mon 1 Mar,,Tue 2 Mar,,Wed 3 Mar,\n"
    ",Start,Finish,Start,Finish,Start,Finish\n"
    "Sam,600,1400,-,-,1400,2200\nKim,900,1730,,,,",
    "weeks under each other": ",22.02.,23.02.,24.02.\nSam,,,\nKim,E,,\n\n,01.03.,02.03.,03.03.\nKim,L,,\n"
    "Sam,E,,L",
    "people across": "Date,Day,Kim,Sam\n1-Mar-27,Mon,L,E\n2-Mar-27,Tue,E,Annual leave\n3-Mar-27,Wed,E,L",
    "duties across": 'Date,Early,Late\n"March 1, 2027","Kim, Sam",Jo\n"March 2, 2027",Jo,Kim\n'
    '"March 3, 2027",Kim,Jo / Sam',
    "duties down": "mars 2027,lun 1,mar 2,mer 3\nEarly,Sam,Kim,Kim\nLate,Kim,Kim,Sam",
    "xlsx": xlsx(
        {
            "Rota": [
                ["Ward 4"],
                [],
                ["Name", FIRST, SECOND, THIRD],
                ["Sam", time(6), "", time(14)],
                ["Kim", "E"],
            ]
        }
    ),
    "a sheet for each month": xlsx(
        {
            "Feb 2027": [["", *range(1, 29)], ["Kim", "E"]],
            "Notes": [["E", "Early"]],
            "Mar 2027": [["", *range(1, 32)], ["Kim", "E"], ["Sam", "E", "", "L"]],
        }
    ),
    "a merged name": xlsx(
        {"A": [["", FIRST, SECOND, THIRD], ["Sam", "E"], ["", "", "", "L"], ["Kim", "L"]]}, ["A2:A3"]
    ),
    "ods": ods(
        [[("March 2027", 6)], ["", *"12345"], ["Kim", ("L", 5)], ["Sam", "E", "off", "L", ("Rest day", 2)]]
    ),
}


@pytest.fixture(autouse=True)
def unlimited_memory():
    with mock.patch("resource.setrlimit"):  # The limit is meant for a worker, and not for the tests' process.
        yield


def rings(data, **hints):
    data = data.encode() if isinstance(data, str) else data
    found, _ = sheet.shifts(data, "The sheet", "rota.csv", SheetHints(**{"person": "sam"} | hints), NOW, UTC)
    ruled = (rules.ruled(one, Filters(3600, rules=RULES, reads_hours=True), UTC) for one in found)
    return [f"{datetime.fromtimestamp(one.rings[0], UTC):%F %R}" for one in ruled if isinstance(one, Shift)]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_rings(shape):
    assert rings(SHAPES[shape]) == ["2027-03-01 05:00", "2027-03-03 13:00"]


@pytest.mark.parametrize(
    "data",
    [
        ods([["", "1 Mar", "2 Mar", "3 Mar"], ["Sam", ("E", 3)]]),
        xlsx({"A": [["", FIRST, SECOND, THIRD], ["Sam", "E"]]}, ["B2:D2"]),
    ],
)
def test_a_merged_shift_counts_on_each_day(data):
    assert rings(data) == [f"2027-03-0{day} 05:00" for day in (1, 2, 3)]


@pytest.mark.parametrize(
    ("data", "hints", "said", "answer"),
    [
        (SHAPES["days across"], {"person": ""}, "--person: Sam Lee; Kim", {"person": "lee"}),
        (SHAPES["duties across"], {"person": ""}, "--person: Kim; Sam; Jo", {}),
        (SHAPES["people across"], {"person": "Pat"}, "does not name 'Pat'.*Kim; Sam", {}),
        (",1 Mar,2 Mar,3 Mar\nSam Lee,E\nSam Roe,L", {}, "Several people", {"person": "Sam Lee"}),
        (",1,2,3,4,5\nSam,E", {}, "which month.*--month", {"month": FIRST}),
        ("April 2027\n,Mo 1,Tu 2,We 3\nSam,E", {}, "do not fit April 2027", None),
        (
            "Date,Shift\n01/03/2027,E\n02/03/2027,off",
            {},
            "01/03/2027 may have.*--date-order",
            {"order": "dmy"},
        ),
        ("Date,Shift\n2027-02-30,E", {}, "'2027-02-30', which does not exist", None),
        ("milk,eggs\nflour,sugar", {}, "no row or column of dates", None),
    ],
)
def test_what_is_in_doubt_is_asked_for(data, hints, said, answer):
    with pytest.raises(Refused, match=said) as refusal:
        rings(data, **hints)
    assert "Kim" not in str(refusal.value.cause)  # The cause may be stored.
    assert answer is None or rings(data, **answer)[0] == "2027-03-01 05:00"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (zipped({"content.xml": bytes(61 * 2**20)}), "larger than 60 MB once it is unzipped"),
        (
            xlsx({"A": [["x"]]}, extra='<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>'),
            "more than 2000000 cells",
        ),
        (SHAPES["xlsx"][:-40], "is damaged"),
        (zipped({"notes.txt": "x"}), "is not a spreadsheet"),
        (b"\xd0\xcf\x11\xe0,", "old Excel file"),
    ],
    ids=["unzipped", "far out", "cut short", "another zip", "xls"],
)
def test_a_sheet_that_cannot_be_used_is_refused_with_the_cause(data, said):
    with pytest.raises(Refused, match=said):
        rings(data)


@pytest.mark.parametrize(
    "title", ["OFF", "Day off", "Rest Day.", "Annual leave", "Frei", "Congé payé", "Día libre", "(ferie)"]
)
def test_a_day_off(title):
    assert titles.is_day_off(title)


@pytest.mark.parametrize(
    "title", ["Kick-off", "Off-site", "Leave for the airport", "Holiday cover", "Office", "Fri"]
)
def test_no_day_off(title):
    assert not titles.is_day_off(title)


@pytest.mark.parametrize(
    ("title", "start"),
    [
        *{"Yard 06:30-14:30": "6:30", "Yard 6-14": "6:00", "0600": "6:00", "22.00–06.00": "22:00"}.items(),
        *{"9-5pm": "9:00", "7:00 AM - 4:00 PM": "7:00", "6h30-14h": "6:30", "Gate from 5:45": "5:45"}.items(),
        *dict.fromkeys(
            ["Years 7-9", "Plan 2025-2030", "E25", "8", "405", "Room 101", "Leave 00:00-23:59"]
        ).items(),
    ],
)
def test_the_hours_in_a_title(title, start):
    hours = titles.hours(title)
    assert (hours and str(hours[0])[:-3]) == start


@pytest.mark.parametrize("name", ["Sam (swapped)", "Sam\nswapped", "Sam.", "**Sam**", "SAM [tbc]"])
def test_a_remark_beside_the_name_loses_no_shift(name):
    data = f'Date,Name,Shift\n2027-03-01,"{name}",E\n2027-03-02,Sam Roe,E\n2027-03-03,Sam,L'
    assert rings(data) == ["2027-03-01 05:00", "2027-03-03 13:00"]
