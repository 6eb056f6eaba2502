"""Leaving Smart Alarm leaves nothing that runs, and loses nothing unasked."""

import os
import sys
from pathlib import Path

import pytest

from tests.harness import wait_for


@pytest.mark.parametrize(
    "command", [("alarm", "uninstall"), (sys.executable, "-m", "smartalarmd.client.removal")]
)
def test_all_that_starts_by_itself_goes_and_the_alarms_stay(user, systemd, ntfy, command):
    user.add("+5h", "--name", "Flight")
    user.ask("set_up_phone", url=ntfy.url)
    wait_for(lambda: user.ask("phone")["covered"], "the phone's message")
    user.write(".config/autostart/smartalarm-tray.desktop", "")
    user.alarm("uninstall", input="n\n", expect=1)
    assert user.json("service", "status")["active"]

    user.run(*command, input="y\n")
    wait_for(lambda: not user.processes("smartalarmd"), "the daemon to end")
    left = [
        path for folder in (".config", ".local/share") for path in (user.home / folder).rglob("smartalarm*.*")
    ]
    assert left == [] and not (user.data / "last-resort").exists()
    assert ntfy.scheduled() == []
    assert [alarm["name"] for alarm in user.json("list")] == ["Flight"]


def test_purging_asks_first_and_is_no_way_out_of_a_ring(linux, user, spare_workers):
    user.configure('interface = "terminal"')
    user.add("+1s")
    user.wait_until("ringing")
    user.alarm("uninstall", "--purge", "--yes", expect=1, saying="is not over yet")
    user.stop_ring()
    user.alarm("uninstall", "--purge", expect=1, saying="deleted for good")
    assert user.outcomes() == ["stopped"]
    user.alarm("uninstall", "--purge", input="y\n")
    assert not user.data.exists() and not (user.home / ".config/smartalarm").exists()
    assert user.status()["state"] == "down"


def test_a_store_leaves_no_lock_file_of_its_own(linux, user):
    user.alarm("list")
    held = [os.readlink(link) for link in Path(f"/proc/{user.status()['pid']}/fd").iterdir()]
    assert [Path(path).name for path in held if path.endswith(".lock")] == ["stores.lock"]
