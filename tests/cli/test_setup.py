"""The guided first run. No test lets it suspend the machine or make a topic on ntfy.sh."""

import signal

import pytest

from tests.games.bots import math
from tests.harness.terminal import Terminal


@pytest.fixture
def systemctl(linux, user):
    """A machine with no user manager, on which no wake timer can be set."""
    user.mock("systemd-run")
    return user.mock("systemctl", "exit 1")


def test_with_no_input_it_changes_nothing(linux, user):
    calls = user.mock("systemctl")
    before = set(user.home.rglob("*"))
    text = user.alarm("setup", expect=1).stdout
    assert "Install it? [Y/n] (no answer)" in text
    assert "An alarm would NOT be heard.\nNo question was answered" in text
    assert not {"enable", "start", "suspend"} & set(calls.read_text().split())
    assert {path for path in set(user.home.rglob("*")) - before if "smartalarm" in str(path)} == set()
    assert user.status()["state"] == "down"


def test_a_failing_step_does_not_end_it_and_piped_answers_reach_every_step(linux, user):
    user.mock("systemd-run", "exit 1")
    calls = user.mock("systemctl", 'case "$*" in *show-environment) exit 0;; esac; echo broken; exit 1')
    # No stretch of these reads "y", "", "y", which would agree to ntfy.sh if a step asked one question less.
    answers = ("y", "what?", "n", "y", "x", "", "y", "y", "", "n")
    text = user.alarm("setup", input="\n".join(answers), expect=None).stdout
    in_order = (
        "That did not work",
        "Type y or n",
        "Math 1 of",
        "No wake timer",
        "IP address",
        "Nothing was sent",
    )
    places = [text.index(part) for part in (*in_order, "Will it ring?")]
    assert places == sorted(places)
    assert "suspend" not in calls.read_text()
    assert (user.data / "guide-offered").exists()


@pytest.mark.usefixtures("afternoon")
def test_with_no_service_manager_the_advice_is_a_command_that_starts_the_daemon(systemctl, user):
    warning = user.alarm("add", "7:30").stderr
    assert "There is no systemd here" in warning and "alarm service install" not in warning
    command = warning.split("Add `")[1].split("`")[0]
    assert "smartalarmd" in user.run("sh", "-c", f"{command} --version").stdout
    guide = Terminal(user, "setup", is_typed_at=True)
    assert command in guide.expect("start-up programs")
    guide.expect("as loud as an alarm")
    guide.process.send_signal(signal.SIGINT)
    guide.expect("^Left. ")
    assert guide.exit_code() == 130


def test_it_refuses_while_an_alarm_rings(systemctl, user):
    user.add("in 1s")
    user.wait_until("ringing")
    assert user.alarm("setup", input="y\n", expect=1, saying="alarm dismiss").stdout == ""


@pytest.mark.long
def test_a_first_run_and_a_second(systemd, user, audio):
    user.ask("add", when="in 13h")
    guide = Terminal(user, "setup", is_typed_at=True)
    guide.send("\n")  # Enter installs the service, and Enter plays the sound.
    guide.expect("service is installed and running")
    audio.ears.wait_for_sound()
    guide.send("n\nn\ny")  # It was not heard, and is not tried again. Then comes the game.
    guide.expect("It plays on ")
    guide.expect("^1 +speakers")
    for _ in range(3):
        guide.send(math.solve(guide.expect("Smart Alarm: Math ").removeprefix("> ")))
    guide.expect("Won. ")
    guide.send("n\nn")
    guide.expect("next alarm")
    assert guide.exit_code() == 0
    assert user.ask("history") == []

    pid = user.status()["pid"]
    user.alarm("setup", input="n\n" * 4, saying="Done already: the systemd service")
    assert user.status()["pid"] == pid
