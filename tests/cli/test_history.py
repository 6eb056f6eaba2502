"""`alarm stats`, and the history as CSV."""

import csv
import io

import pytest

from smartalarm_cli.history import as_text
from tests.harness.terminal import Terminal

AWKWARD = "=$(touch hacked); `id` \"a\" 'b'"


def test_stats_and_csv(linux, user):
    assert "Nothing has rung" in user.alarm("stats").stdout
    user.add("+1s", "--name", AWKWARD)
    user.wait_until("ringing")
    user.alarm("snooze")
    Terminal(user, "dismiss").win_math()
    user.wait_until("idle")
    assert "1 won, 0 stopped, 0 missed; 1 snooze. Streak: 1, best 1." in user.alarm("stats").stdout
    [row] = csv.DictReader(io.StringIO(user.alarm("history", "--csv").stdout))
    assert (row["name"], row["outcome"], row["snoozes"]) == (f"'{AWKWARD}", "won", "1")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@a", "\uff1d1", "007", "1/2", "true", "Mar 3", "'a"])
def test_names_that_a_spreadsheet_would_misread(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["", "Work", "Gate 3", "March", "a=b"])
def test_names_that_it_would_not(name):
    assert as_text(name) == name
