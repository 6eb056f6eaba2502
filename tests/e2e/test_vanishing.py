"""Files that are removed under a running daemon come back."""

import shutil
import signal

import pytest

from smartalarmd.protocol.wire import EXIT_ALREADY_RUNNING
from tests.harness import PATIENCE, wait_for

pytestmark = pytest.mark.usefixtures("spare_workers")

FILES = ("alarms.db", "alarms.copy.db", "daemon.sock")


def wait_for_files(user):
    wait_for(lambda: all((user.data / name).exists() for name in FILES), "the files to come back")


def test_each_file_comes_back_unasked(user):
    daemon = user.start_daemon()
    user.ask("add", when="in 30h", name="Flight")
    for _ in range(2):  # The new folder must be watched as the first was.
        for name in FILES:
            (user.data / name).unlink()
            wait_for_files(user)
        user.data.rename(user.root / "moved")
        wait_for_files(user)
        shutil.rmtree(user.root / "moved")
    assert user.status()["pid"] == daemon.pid
    user.kill_daemon()
    assert [alarm["name"] for alarm in user.json("list")] == ["Flight"]


def test_a_ring_outlives_the_folder_and_there_is_no_second_daemon(user, linux):
    def win():
        user.ask("won", ticket=user.ask("ring")["ticket"])

    user.ask("add", when="in 1s")
    user.wait_until("ringing")
    win()
    user.ask("add", when="in 1s")
    user.wait_until("ringing")
    pid = user.status()["pid"]
    shutil.rmtree(user.data)
    assert user.status()["pid"] == pid
    win()
    wait_for_files(user)
    assert (user.data / "daemon.log").exists()
    user.kill_daemon()
    assert user.outcomes() == ["won", "won"]


def test_no_daemon_starts_before_the_first_has_noticed(user):
    daemon = user.start_daemon()
    daemon.send_signal(signal.SIGSTOP)
    shutil.rmtree(user.data)
    user.run("smartalarmd", expect=EXIT_ALREADY_RUNNING)
    command = user.start("alarm", "add", "in 30h")
    daemon.send_signal(signal.SIGCONT)
    assert command.wait(PATIENCE) == 0
    assert (user.status()["pid"], len(user.ask("list"))) == (daemon.pid, 1)


def test_the_user_is_told(user, screen):
    user.start_daemon()
    user.ask("add", when="in 30h")
    (user.data / "alarms.db").unlink()
    assert "vanished" in screen.wait_for_notice("the store")
