from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smartalarmd.protocol import BadInput
from smartalarmd.text.dates import parse_date
from smartalarmd.text.spans import parse_span
from smartalarmd.text.when import parse_instant, parse_when, resolve

ZONE = ZoneInfo("America/New_York")
FRIDAY_NIGHT = "2026-12-25 23:18"


def instant(iso):
    moment = datetime.fromisoformat(iso)
    return (moment if moment.tzinfo else moment.replace(tzinfo=ZONE)).timestamp()


def read(text, now=FRIDAY_NIGHT):
    return parse_when(text, instant(now), ZONE)


def cases(table):
    """Pairs of an input and its result, from results that each list their inputs between bars."""
    return [(text, result) for result, texts in table.items() for text in texts.split("|")]


TIMES = {
    "07:30": "07:30|7:30|0730|730|7.30|7h30|7.30am|7 30|7 h 30|7,30|730am|7:30a|at 7:30|  7:30   AM |0730h"
    "|\uff17\uff1a\uff13\uff10|7:30\u202fAM|\u200e7:30|\u0667:\u0663\u0660|7:30 in the morning"
    "|half past 7|Half-past seven|seven thirty|0730 hours|7:30 hrs|30 minutes after 7",
    "06:45": "quarter to 7|a quarter to seven|15 min before 7am|six forty-five|quarter to 7 in the morning",
    "07:05": "five past seven|seven oh five",
    "06:35": "twenty-five to seven|25 to 7",
    "11:45": "quarter to 12pm|quarter to noon|quarter to 12 in the morning",
    "12:45": "quarter to 1pm|quarter to 1 in the afternoon",
    "08:00": "8h",
    "01:30": "1h30|half past 1 at night",
    "23:00": "11 at night",
    "07:30:15": "07:30:15|7:30:15 am",
    "07:00": "7|07|7am|7 A.M.|7h|7 o'clock|7 o’clock",
    "19:30": "7:30 p.m.|19:30|1930|7.30PM|7 30 pm|7:30\u202fPM|7:30 in the evening",
    "12:00": "noon|NOON|midday|12|12pm|12 noon|12:00 noon",
    "00:00": "midnight|24:00|2400|0:00|12am|12 midnight",
    "00:15": "12:15am|0:15am|0015|quarter past midnight",
    "12:15": "12:15pm|12:15|12:15 in the afternoon",
    "23:18": "23:18",
}
DATED = {
    "2026-12-26 07:30": "tomorrow 7:30|7:30 tomorrow|Tomorrow at 7.30|tomorrow morning 7:30|sat 7 30"
    "|7:30 tomorrow morning|tomorrow @7:30|this Saturday, 7:30am",
    "2026-12-26 19:00": "tomorrow evening at 7|7pm tomorrow",
    "2026-12-28 06:00": "mon 6am|next mon 6am|6am Monday|on mon at 6|at 6 on mon|Mon. 6",
    "2027-01-04 07:30": "2027-01-04 07:30|2027-01-04T07:30|4 Jan 7:30|Jan 4 7:30|7:30 4 Jan|2027/1/4 7:30"
    "|Monday, January 4th, 2027 at 7:30 AM|the 4th of January at 7:30|4. Jan 7.30|2027.01.04 7.30|4 Jan 7 30",
    "2027-01-04 07:00": "at 7 on Jan 4|7 on Jan 4|4 Jan at 7|Jan 4 7|at 7 Jan 4",
    "2027-01-04 20:30": "4 Jan at 2030",
    "2026-12-29 00:00": "mon 24:00|mon midnight|2026-12-28T24:00",
    "2026-12-25 23:30": "today 23:30|tonight 11:30pm|fri 23:30|25 Dec 23:30|this evening 11:30"
    "|tonight 11:30|half past eleven tonight",
    "2026-12-25 23:45": "quarter to 12 tonight|tonight quarter to midnight",
    "2026-12-26 00:30": "tonight 12:30|half past midnight tonight",
    "2026-12-26 07:00": "12/26 7:00|26.12. 7:00|26/12 7am|7:00 26.12.2026"
    "|12/26/26 7|26-12-2026 7|the 26th at 7",
    "2026-12-26 23:00": "tomorrow night at 11",
    "2026-12-27 02:00": "saturday night at 2",
    "2026-12-27 07:00": "the day after tomorrow at 7|in 2 days at 7|7am in two days",
    "2027-04-04 07:00": "4/4 7:00",
    "2026-12-26 00:00": "tonight at midnight",
    "2026-12-26 02:00": "tonight 2am",
    "2027-01-01 07:00": "fri 7",
    "2028-02-29 07:00": "29 Feb 7am",
}
RELATIVE = {
    10: "+10s|+10 s|+ 10s|in 10 seconds",
    1200: "in 20m|IN 20 MIN|20 minutes from now|20m|20 min|twenty minutes|after 20m|in 20 minutes' time",
    900: "a quarter of an hour|in quarter of an hour",
    2700: "three quarters of an hour|forty-five minutes",
    28800: "8 hours|in 8h",
    1800: "in half an hour|half an hour|a half-hour",
    5400: "1h30m|1.5h|an hour and a half|in 1h30m|in 90 minutes|in 1 hour 30|in 1.5h"
    "|in 1,5 h|in 1 hour and 30 minutes"
    "|in an hour and a half|in 1 and a half hours",
    3960: "in 1.1h",
}
REFUSED = {
    "ends at 24:00": "25:00|24:01|2500|99",
    "up to 59": "7:60|760|7:30:60",
    "1 to 12": "13pm|0pm|19:30am",
    "either way round": "03/04 7:30|3/4/2027 7:30|03-04-2027 7:30|3.4.2027 7:30|3.4. 7:30|04.01.27",
    "past": "2020-01-04 07:30|today 7:30|25 Dec 7:30|tonight 9pm|2026-12-25T23:18|1970-01-01T00:00Z",
    "two digits": "7:5|7.5|7h5",
    "four digits": "007",
    "no time of day": "tomorrow|4 Jan|4 Jan 2027|2027-01-04|mon",
    "could be the hour": "4 Jan 7|4 Jan 27",
    "no such date": "30 Feb 7:30|13/13 7:30|the 32nd at 7|2027-13-01 7:30",
    "is a Monday": "tue 4 Jan 7:30",
    "is not a day": "mon the 11 at 10|on the 4 at 10|7:30 EST|yesterday 7:30",
    "not a time": "|soon|-7:30|7:30:|on the 4|7:30pmm",
    "--repeat": "mondays 7|every day 7:30|7:30 weekdays",
    "needs am or pm": "tonight 5",
    "in some countries": "half 7|half seven",
    "first or last": "26/12/27 7:00",
    "time of day or a length": "7.30 hours",
    "whole hour": "10 past 7:30",
    "not in the night": "tonight 11am",
    "not in the morning": "tomorrow morning 7pm|12:30 in the morning",
    "not in the evening": "7am this evening",
    "needs a unit": "in 20|+5",
    "no time at all": "in 0m",
    "not a length": "in -5m|in 2 months|in 30m 1h|in 1:30|+",
    "thousands": "in 1,000 minutes",
    "ten years": "in 9999 weeks",
    "2200": "9999-01-04 7:30|9999-01-04T07:30Z",
}


@pytest.mark.parametrize(("text", "clock"), cases(TIMES))
def test_a_time_of_day_is_the_next_time_it_comes(text, clock):
    when = read(text)
    assert (when.local, when.instant, when.dated) == (
        datetime.fromisoformat(f"2026-12-26 {clock}"),
        None,
        False,
    )


def test_a_time_still_to_come_is_today():
    assert read("23:19").local == datetime(2026, 12, 25, 23, 19)


@pytest.mark.parametrize(("text", "local"), cases(DATED))
def test_a_day_and_a_time(text, local):
    when = read(text)
    assert (when.local, when.instant, when.dated, str(when.note)) == (
        datetime.fromisoformat(local),
        None,
        True,
        "",
    )


@pytest.mark.parametrize(("text", "seconds"), cases(RELATIVE))
def test_a_length_of_time_from_now(text, seconds):
    assert read(text).instant == instant(FRIDAY_NIGHT) + seconds


@pytest.mark.parametrize("text", ["2027-01-04T07:30Z", "2027-01-04T08:30+01:00", "2027-01-04 08:30 +0100"])
def test_an_offset_names_an_instant(text):
    assert read(text).instant == instant("2027-01-04T07:30Z")


@pytest.mark.parametrize(("text", "cause"), cases(REFUSED))
def test_a_refusal_gives_its_cause_and_an_example(text, cause):
    with pytest.raises(BadInput, match=rf"{cause}.*(?<!\.)\. Try 07:30"):
        read(text)


def test_a_pasted_page_gets_a_short_refusal():
    with pytest.raises(BadInput) as refusal:
        read("7 " * 500_000)
    assert len(str(refusal.value)) < 250


@pytest.mark.parametrize(
    ("now", "text", "day", "is_noted"),
    [
        ("00:00", "tomorrow 7:30", 26, True),
        ("04:59", "7:30 tomorrow", 26, True),
        ("05:00", "tomorrow 7:30", 27, False),
        ("02:00", "tomorrow 1:00", 27, False),
    ],
)
def test_tomorrow_in_the_small_hours_is_the_coming_morning(now, text, day, is_noted):
    when = read(text, f"2026-12-26 {now}")
    assert (when.local.day, "coming morning" in str(when.note)) == (day, is_noted)


@pytest.mark.parametrize(
    ("now", "text", "rings"),
    [
        ("2027-03-13 22:00", "2:30", "2027-03-14T03:30-04:00"),
        ("2027-03-14 03:10", "2:30", "2027-03-14T03:30-04:00"),
        ("2027-03-14 03:31", "2:30", "2027-03-15T02:30-04:00"),
        ("2027-03-13 22:00", "in 8h", "2027-03-14T07:00-04:00"),
        ("2027-11-06 22:00", "1:30", "2027-11-07T01:30-04:00"),
        ("2027-11-07T01:10-05:00", "1:30", "2027-11-08T01:30-05:00"),
        ("2027-11-07T01:30-04:00", "in 1h", "2027-11-07T01:30-05:00"),
    ],
)
def test_when_the_clocks_change(now, text, rings):
    when = read(text, now)
    assert (when.instant or resolve(when.local, ZONE)) == instant(rings)


@pytest.mark.parametrize(
    ("text", "day"),
    cases(
        {
            "2027-01-04": "2027-01-04|4 Jan|January 4th|mon 4 jan|Jan 4, 2027|the 4th of January|the 4th",
            "2026-12-26": "tomorrow|sat|this Saturday|12/26|26.12.",
            "2027-01-01": "fri|next fri",
            "2020-02-29": "2020-02-29",
        }
    ),
)
def test_dates(text, day):
    assert parse_date(text, date(2026, 12, 25)) == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("text", "cause"),
    cases({"either way round": "03/04|3.4.2027", "no such date": "2027-02-29", "not a date": "|4|jan|7:30"}),
)
def test_bad_dates(text, cause):
    with pytest.raises(BadInput, match=f"{cause}. Try 2027-01-04"):
        parse_date(text, date(2026, 12, 25))


@pytest.mark.parametrize(
    ("text", "seconds"), cases({0: "0|0s", 0.5: "0.5s", 90: "1m30|1 min, 30 sec", 90000: "1d1h|25 hours"})
)
def test_spans(text, seconds):
    assert parse_span(text) == seconds


@pytest.mark.parametrize("text", ["", "5", "m", "-5m", "5m5m", "5ms", "1e3s", "nan", "1d 7", "9" * 400 + "s"])
def test_bad_spans(text):
    with pytest.raises(BadInput, match="Try "):
        parse_span(text)


@pytest.mark.parametrize(
    "text", ["2027-01-04T00:00", "2027-01-04", "2027-01-04t05:00z", "2027-01-04 06:00+01:00"]
)
def test_an_instant_is_local_unless_it_has_an_offset(text):
    assert parse_instant(text, ZONE) == instant("2027-01-04T05:00Z")


@pytest.mark.parametrize("text", ["", "tomorrow", "2027-02-30T07:00", "0001-01-01T00:00+14:00", "\ud800"])
def test_bad_instants(text):
    with pytest.raises(BadInput, match="Try 2027"):
        parse_instant(text, ZONE)


PIECES = sorted(
    {word for table in (TIMES, DATED, RELATIVE, REFUSED) for text, _ in cases(table) for word in text.split()}
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(
    st.lists(st.integers(0, 0x1FFFF).map(chr), max_size=12).map("".join)
    | st.lists(st.sampled_from("0123456789:.-+/ hmapt"), max_size=16).map("".join)
    | st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map(" ".join),
    st.integers(1_700_000_000, 2_000_000_000),
    st.sampled_from([ZONE, ZoneInfo("Australia/Lord_Howe"), ZoneInfo("America/Santiago")]),
)
def test_any_text_is_a_future_moment_or_a_refusal(text, now, zone):
    try:
        when = parse_when(text, now, zone)
    except BadInput as refusal:
        assert "Try 07:30" in str(refusal)
    else:
        assert (when.instant or resolve(when.local, zone)) > now
