"""Nothing else can silence it."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest

import smartalarmd
from tests.harness import FAR_AHEAD, unavailable, wait_for
from tests.harness.terminal import Terminal

FAULTY_GAME = """
import os, time
from dataclasses import replace
from smartalarm_games.catalog.wordle import GAME as WORDLE

def make(random, setup):
    game = WORDLE.make(random, setup)
    ticks = iter(range(20))
    game.tick = lambda dt: next(ticks, None) is None and {fault}
    return game

GAME = replace(WORDLE, name="faulty", make=make)
"""


def wait_past(instant):
    wait_for(lambda: time.time() > instant + 1.5, "the due time to pass")


def test_frozen_over_the_due_time(user, audio):
    due = user.add("+4s")
    pid = user.status()["pid"]
    os.kill(pid, signal.SIGSTOP)
    wait_past(due)
    os.kill(pid, signal.SIGCONT)
    audio.ears.wait_for_sound()


def test_not_running_at_the_due_time(user, audio):
    due = user.add("+4s")
    user.kill_daemon()
    wait_past(due)
    user.start_daemon()
    audio.ears.wait_for_sound()


def test_beyond_the_late_limit_there_is_one_notice_with_the_reason(user, screen, audio, clock):
    user.configure('late_limit = "1s"')
    user.add(FAR_AHEAD)
    due = user.add(f"{FAR_AHEAD}1s")
    user.kill_daemon()
    clock.skip_to(due + 1.5)
    user.start_daemon()
    assert "not running" in screen.wait_for_notice("2 missed alarms")
    assert user.outcomes() == ["missed", "missed"]
    assert audio.ears.first_sound() is None


def test_a_dead_display_and_no_bus(user, audio):
    user.env["DISPLAY"] = ":4242"
    user.add("+1s")
    audio.ears.wait_for_sound()
    Terminal(user, "dismiss", "--terminal").win_math()
    audio.ears.wait_for_silence()


def test_a_daemon_started_with_no_display_takes_it_from_a_later_command(user, screen):
    user.start_daemon(env={"DISPLAY": ""})
    user.add("+1s")
    screen.wait_for_title("Math")


def test_a_frozen_notification_server(user, screen, audio):
    screen.dunst.send_signal(signal.SIGSTOP)
    user.add("+1s")
    audio.ears.wait_for_sound()
    screen.win_math()
    audio.ears.wait_for_silence()
    wait_for(lambda: not user.processes("workers.notifier"), "the notifier to go")


@pytest.mark.parametrize("fault", ["1 / 0", "os.abort()", "time.sleep(999)"])
@pytest.mark.long
def test_a_game_that_fails_twice_gives_way_to_math(user, screen, audio, fault):
    user.expects_traceback = True
    user.write("plug/faulty.py", FAULTY_GAME.format(fault=fault))
    user.write("plug/faulty-1.dist-info/METADATA", "Name: faulty\nVersion: 1\n")
    user.write("plug/faulty-1.dist-info/entry_points.txt", "[smartalarm.games]\nfaulty = faulty:GAME\n")
    user.env |= user.importing_from("plug")
    user.add("+1s", "--game", "faulty")
    audio.ears.wait_for_sound()
    screen.win_math()
    audio.ears.wait_for_silence()


def test_settings_broken_since_it_was_set(user, audio):
    user.add("+3s")
    user.configure(b"late_limit = \xff\n[[[")
    user.kill_daemon()
    user.start_daemon()
    audio.ears.wait_for_sound()


@contextlib.contextmanager
def small_disk(directory):
    directory.mkdir(parents=True)
    if subprocess.run(
        ["mount", "-t", "tmpfs", "-o", "size=1m", "tmpfs", directory], capture_output=True
    ).returncode:
        unavailable("mounting a small disk needs root")
    try:
        yield
    finally:
        subprocess.run(["umount", "--lazy", directory], check=True)


@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.usefixtures("afternoon")
def test_a_disk_that_takes_no_writes(user, audio, fault):
    with small_disk(user.data):
        user.add("+5s")
        user.kill_daemon()
        wait_for(lambda: not user.processes("smartalarm"), "the daemon's files to close")
        if fault == "full":
            user.run("dd", "if=/dev/zero", f"of={user.data}/filler", expect=1)
        else:
            user.run("mount", "-o", "remount,ro", user.data)
        assert "Nothing was changed" in user.alarm("add", "7:30", expect=1).stderr
        audio.ears.wait_for_sound()
        Terminal(user, "dismiss").win_math()
        audio.ears.wait_for_silence()
        user.wait_for_outcomes(["won"])
        assert [finding["ok"] for finding in user.json("doctor") if finding["check"] == "store"] == [False]
        assert len(user.json("list")) == 0


def test_the_installation_vanishes_under_the_running_daemon(user, audio):
    installed = user.home / "site/smartalarmd"
    shutil.copytree(Path(smartalarmd.__file__).parent, installed)
    user.start_daemon(env=user.importing_from("site"))
    user.add("+7s")
    shutil.rmtree(installed)
    user.write("site/smartalarmd/__init__.py", "raise SystemExit(1)")
    audio.ears.wait_for_sound()
    Terminal(user, "dismiss").win_math()
    audio.ears.wait_for_silence()
