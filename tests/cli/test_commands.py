"""The installed command, against a real daemon."""

import re
import sys

import pytest
from click.testing import CliRunner

from smartalarm_cli.main import alarm


@pytest.mark.usefixtures("afternoon")
def test_add_starts_the_daemon_and_says_exactly_when(user):
    assert user.json("status", expect=3) == {"state": "down", "pid": None, "alarm": None, "next": None}
    user.alarm("status", expect=3, saying="The daemon is not running")
    reply = user.alarm("add", "tomorrow", "at", "11:30", "p.m.", "--game", "Wordle").stdout
    sentence = (
        r"Alarm 1 rings \w+ \(\w{3} \d+ \w{3}\) at 23:30, in \d+ [dh]( \d+ \w+)?, once\. Wordle stops it\."
    )
    assert re.match(sentence, reply)
    assert user.json("status")["state"] == "idle"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("25:00", "24:00"),
        ("03/04 7:30", "either way round"),
        ("2020-01-01 7:30", "past"),
        ("7:30 --game wordel", "Did you mean wordle"),
        ("7:30 --repeat someday", "not a day"),
        ("7:30 --volume 101", "1 to 100"),
        ("7:30 --zone Paris", "Europe/Paris"),
        ("7:30 --snooze 5", "needs a unit"),
        ("7:30 --sound missing.mp3", "no such file"),
        ("7:30 --sound .asoundrc", "not a WAV"),
        ("7:30 --sound gong", "sunrise"),
        ("7:30 --name a\x1b[31m", "control"),
    ],
)
def test_bad_input_exits_2_with_its_cause_and_stores_nothing(shared_user, arguments, cause):
    done = shared_user.alarm("add", *arguments.split(" "), expect=2)
    assert (cause in done.stderr, done.stdout) == (True, "")
    assert shared_user.json("list") == []


@pytest.mark.usefixtures("afternoon")
def test_the_life_of_an_alarm(user):
    user.add("7:30", "--repeat", "daily")
    user.alarm("name", "1", "早起き", "day")
    assert user.alarm("toggle", "早起き DAY").stdout == "Alarm 1 (早起き day) is off.\n"
    assert user.json("on", "1")["enabled"]
    assert user.json("edit", "1", "--time", "8:15", "pm", "--name", "off")["time"] == "20:15:00"
    user.alarm("skip", "1")
    for listing in (user.alarm(), user.alarm("next")):
        assert "skipped by you" in listing.stdout
        assert "\x1b" not in listing.stdout
    assert all(set(ring) == {"alarm", "name", "at"} for ring in user.json("next"))
    assert "rings again" in user.alarm("pause", "--until", "2199-01-01").stdout
    for until in ("--until 4 Jan 2150", "1 --until 4 Jan 2150", "--until 2150-01-04 1"):
        assert user.json("pause", *until.split())[0]["paused_until"] == "2150-01-04"
    assert user.alarm("rm", "1").stdout == "Alarm 1 is deleted.\n"
    assert "no alarm '1'" in user.alarm("off", "1", expect=1).stderr


@pytest.mark.usefixtures("afternoon")
def test_a_shells_own_zone_does_not_become_the_daemons(user):
    assert "machine's clock" in user.alarm("add", "7:30", env={"TZ": "Pacific/Chatham"}).stderr
    first = user.json("list")[0]["next"]
    user.kill_daemon()
    assert user.json("list")[0]["next"] == first


def test_games(shared_user):
    games = {game["name"]: game for game in shared_user.json("games")}
    assert [games[name]["terminal"] for name in ("math", "wordle", "flappy")] == [True, True, False]
    assert all(game["summary"] for game in games.values())


@pytest.mark.parametrize("command", ["dismiss", "snooze", "hush", "stop"])
def test_with_nothing_ringing(shared_user, command):
    assert shared_user.alarm(command, expect=1).stderr == "Error: No alarm is ringing.\n"


def test_the_settings_that_config_shows_can_be_saved_as_they_are(user):
    before = user.json("config")
    user.configure(user.alarm("config").stdout)
    assert user.json("config") == before


@pytest.mark.usefixtures("afternoon")
def test_a_broken_setting_is_reported_with_its_line_and_the_rest_holds(user):
    user.configure('[defaults]\ngame = "wordle"\nvolume = 900\n')
    assert "line 3" in user.alarm("config", expect=1).stderr
    done = user.alarm("add", "7:30")
    assert "line 3" in done.stderr
    assert "Wordle stops it" in done.stdout


def test_help_and_version(user):
    commands = re.findall(r"^  ([a-z]+)  +[A-Z]", user.alarm("-h").stdout, re.MULTILINE)
    assert {"add", "service", "dismiss"} <= set(commands)
    for command in commands:
        assert CliRunner().invoke(alarm, [command, "-h"]).stdout.startswith(f"Usage: alarm {command}")
    assert re.fullmatch(r"alarm \d+\.\d+\.\d+\n", user.alarm("--version").stdout)
    assert "Did you mean list" in user.alarm("lst", expect=2).stderr


@pytest.mark.parametrize("command", ["add 7:30", "list"])
def test_everyday_commands_import_nothing_heavy(user, command):
    user.alarm("list")
    trace = user.run(sys.executable, "-X", "importtime", "-m", "smartalarm_cli", *command.split()).stderr
    imported = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    assert "click" in imported
    assert not imported & {
        "asyncio",
        "dataclasses",
        "importlib.metadata",
        "pygame",
        "socket",
        "sqlite3",
        "subprocess",
    }
    if command == "list":
        assert not imported & {"smartalarmd.platform", "smartalarmd.protocol.requests", "zlib"}


@pytest.mark.parametrize(
    "loose_end",
    [
        "import atexit; atexit.register(print, 'done')",
        "import threading as t; t.Thread(target=lambda: print(t.main_thread().join() or 'done')).start()",
        "import smartalarm_games; left_open = open(1, 'w', closefd=False); left_open.write('done\\n')",
    ],
    ids=["an exit handler", "a thread", "a game's file"],
)
def test_a_quick_exit_cuts_nothing_short(user, loose_end):
    code = f"{loose_end}; from smartalarm_cli.__main__ import main; main()"
    assert user.run(sys.executable, "-c", code, "--version").stdout.endswith("done\n")


@pytest.mark.parametrize("arguments", ["--version", "--help", "add --help", "list"])
def test_output_to_a_full_disk_names_the_cause(linux, user, arguments):
    """120 is Python's own exit code for output that it could not write."""
    done = user.run("sh", "-c", f"alarm {arguments} >/dev/full", expect=120)
    assert done.stderr.startswith("Error: OSError: [Errno 28] No space left on device\n")


def test_several_alarms_change_together_and_undo_takes_it_back(user):
    for hour in "789":
        user.ask("add", when=hour, repeat="daily")
    assert user.alarm("off", "1", "3").stdout == "Alarm 1 is off.\nAlarm 3 is off.\n"
    assert [alarm["enabled"] for alarm in user.json("toggle", "1", "2")] == [True, False]
    user.alarm("delete", "1", "99", expect=1, saying="no alarm '99'")
    user.alarm("rm", "1", "2", saying="Alarm 2 is deleted.")
    user.alarm("undo", saying="Alarm 1 rings")
    assert {alarm["id"]: alarm["enabled"] for alarm in user.ask("list")} == {1: True, 2: False, 3: False}


def test_an_id_is_never_swallowed(user):
    for hour in "789":
        user.ask("add", when=hour, repeat="daily")
    user.ask("name", alarm=2, name="2150")
    before = user.ask("list")
    for line, cause in {
        "pause 3 --until march": "not a date",
        "pause 1 3 --until march": "Unexpected '3'",
        "pause --until 4 Jan 2150": "could be an alarm",
        "edit 1 30 --time 7": "Unexpected '30'",
        "edit 1 --time 7 --name Room 12": "Unexpected '12'",
        "add 6 --name Room 12": "could belong to --name",
        "timer 5m 3 eggs": "could belong",
    }.items():
        user.alarm(*line.split(), expect=2, saying=cause)
    assert user.ask("list") == before
    assert [alarm["id"] for alarm in user.json("pause", "--until", "4", "Jan", "2151", "3")] == [3]
    edited = user.json("edit", "--time", "7", "30", "pm", "1")
    assert (edited["id"], edited["time"]) == (1, "19:30:00")


def test_help_is_the_same_as_the_flag(user):
    for names in ([], ["add"], ["config", "set"]):
        assert user.alarm("help", *names).stdout == user.alarm(*names, "-h").stdout
    user.alarm("help", "config", "sett", expect=2, saying="Did you mean set?")
