import pytest

from smartalarmd.protocol import BadInput
from smartalarmd.text.repeat import describe_week, parse_repeat


def drawn(pattern):
    return "".join("x" if rings else "." for rings in pattern.days)


WEEKS = {
    "xxxxxxx": ["daily", "Every Day", "mon-sun", "all days", "weekdays,weekends"],
    "xxxxx..": ["weekdays", "mon-fri", "Monday to Friday", "mon – fri", "mon through fri", "all weekdays"],
    ".....xx": ["weekends", "sat,sun", "on weekends", "Sat. & Sun."],
    "x.x....": ["mon,wed", "wed mon", "Mondays and Wednesdays", "mon,mon,weds,"],
    "x.x.x..": ["mon, wed, and fri", "mon/wed/fri"],
    "xxxx..x": ["sun-thu", "sun-thurs"],
}


@pytest.mark.parametrize(("text", "days"), [(text, days) for days in WEEKS for text in WEEKS[days]])
def test_weekly(text, days):
    pattern = parse_repeat(text)
    assert (drawn(pattern), pattern.from_monday, pattern.cycle) == (days, True, None)


@pytest.mark.parametrize(
    ("text", "days", "name"),
    [
        ("4on4off", "xxxx....", "4on4off"),
        ("4 days on, 4 days off", "xxxx....", "4on4off"),
        ("2 on 2 off 3 on 1 off", "xx..xxx.", "2on2off3on1off"),
        ("every other day", "x.", "1on1off"),
        ("mon-fri/2", "xxxxx.........", "weekdays/2"),
        ("every other sat", ".....x........", "sat/2"),
        ("mon-sun/2", "xxxxxxx.......", "daily/2"),
    ],
)
def test_a_cycle_has_a_name_that_reads_back(text, days, name):
    pattern = parse_repeat(text)
    assert (drawn(pattern), pattern.cycle, pattern.from_monday) == (days, name, "/" in name)
    assert parse_repeat(name) == pattern


@pytest.mark.parametrize("text", ["once", "OFF", "never"])
def test_once(text):
    assert parse_repeat(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "",
        ",",
        "t",
        "mon-",
        "mon-wed-fri",
        "biweekly",
        "every 0 days",
        "every 11 years",
        "0on4off",
        "4on",
        "4 4on4off",
        "300on300off",
        "mon/0",
        "mon/53",
        "weekend day",
        "every other weekday",
    ],
)
def test_refusals_have_examples(text):
    with pytest.raises(BadInput, match=r"Cannot repeat .*: .* Try daily"):
        parse_repeat(text)


def test_every_set_of_weekdays_reads_back():
    for bits in range(1, 128):
        chosen = {day for day in range(7) if bits >> day & 1}
        assert parse_repeat(describe_week(chosen)).days == tuple(day in chosen for day in range(7))
