"""People read the commands in their own language, and programs get the same from them in every language."""

import pytest

from smartalarm_cli import render
from smartalarmd.messages import language

GERMAN = {"LANGUAGE": "de"}


@pytest.mark.parametrize("command", ["--help", "add --help", "calendar --help", "help config set"])
def test_help_is_translated_with_no_daemon(user, command):
    english, german = (user.alarm(*command.split(), env=env).stdout for env in ({}, GERMAN))
    for text in ("Usage:", "Show this message and exit.", english.splitlines()[2].strip()):
        assert text in english
        assert text not in german


def test_the_list_is_translated_and_its_columns_line_up(user):
    user.add("7:30", "--repeat", "weekdays", "--game", "wordle")
    heading, row = user.alarm("list", env=GERMAN).stdout.splitlines()[:2]
    assert "STATE" not in heading
    assert "weekdays" not in row
    assert heading[row.index("wordle") - 2 :].startswith("  ")


@pytest.mark.parametrize("command", ["delete 9", "add", "list --bogus", "lst"])
def test_an_error_is_translated_and_keeps_its_exit_code(user, command):
    english, german = (user.alarm(*command.split(), env=env, expect=None) for env in ({}, GERMAN))
    assert english.returncode == german.returncode != 0
    assert english.stderr.splitlines()[-1].removeprefix("Error: ") not in german.stderr


def test_what_programs_read_is_the_same(user):
    user.add("7:30", "--repeat", "daily")
    user.alarm("skip", "1")
    for command in ("list --json", "next --skipped --json", "games --json", "history --csv", "export"):
        assert user.alarm(*command.split(), env=GERMAN).stdout == user.alarm(*command.split()).stdout


@pytest.mark.parametrize(("setting", "env"), [("en", GERMAN), ("de", {})])
def test_the_setting_overrides_the_environment(user, setting, env):
    user.configure(f'language = "{setting}"\n')
    assert ("Usage:" in user.alarm("--help", env=env).stdout) == (setting == "en")
    assert ("No alarms." in user.alarm("list", env=env).stdout) == (setting == "en")


@pytest.mark.parametrize("days", ["weekdays", "tue,wed/2", "every 4 days", "last friday", "4on4off"])
def test_a_repeat_is_shown_as_it_is_typed_only_in_english(monkeypatch, days):
    monkeypatch.setattr(language, "setting", "en")
    assert render.repeat(days) == days
    monkeypatch.setattr(language, "setting", "de")
    assert render.repeat(days) != days
