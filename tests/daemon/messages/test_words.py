from datetime import datetime

import pytest

from smartalarmd.messages import words


@pytest.mark.parametrize(
    ("seconds", "said"),
    [
        *[(-3, "0 s"), (59, "59 s"), (59.6, "1 min"), (90, "1 min 30 s"), (1199, "20 min"), (3599, "1 h")],
        *[(8 * 3600 + 12 * 60, "8 h 12 min"), (86399, "1 d"), (50 * 3600, "2 d 2 h")],
    ],
)
def test_spans(seconds, said):
    assert words.span(seconds) == said


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ("2026-12-26 07:30", "tomorrow (Sat 26 Dec) at 07:30"),
        ("2026-12-25 23:30:15", "today (Fri 25 Dec) at 23:30:15"),
        ("2027-01-04 00:00", "on Mon 4 Jan at 00:00"),
        ("2027-12-24 07:30", "on Fri 24 Dec 2027 at 07:30"),
    ],
)
def test_moments(when, said):
    assert words.moment(datetime.fromisoformat(when), datetime(2026, 12, 25, 23, 18)) == said


def test_quoted_text_is_short_and_safe_in_a_terminal():
    quoted = words.quoted("\x1b[2J\n\udcff" * 100)
    assert quoted.isprintable()
    assert len(quoted) <= 80


def test_labels():
    assert words.label(3, "Flight") == "Alarm 3 (Flight)"
    assert words.label(1, "") == "Alarm 1"
    assert words.label(None, "") == "The test alarm"
