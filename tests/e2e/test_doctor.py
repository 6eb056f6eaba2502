import signal

import pytest

from tests.harness import wait_for
from tests.harness.audio import write_sine


def failures(findings):
    assert all({"check", "ok", "detail", "fix"} <= set(finding) for finding in findings)
    assert all(finding["ok"] or finding["fix"] for finding in findings)
    return {finding["check"] for finding in findings if not finding["ok"]}


@pytest.mark.usefixtures("afternoon")
def test_a_healthy_desktop(systemd, user, screen, audio):
    user.alarm("service", "install")
    assert "service" not in user.alarm("add", "7:30").stderr
    assert failures(user.json("doctor")) <= {"wake"}


def test_it_does_not_start_the_daemon_and_says_that_nothing_would_ring(user, audio):
    assert {"daemon", "service", "display", "notifications"} <= failures(user.json("doctor", expect=1))
    user.alarm("status", expect=3, saying="The daemon is not running")


@pytest.mark.usefixtures("afternoon")
def test_no_sound_device_is_fatal_until_there_is_one(user, audio):
    audio.stop()
    warnings = user.alarm("add", "7:30").stderr
    assert all(text in warnings for text in ("no sound device", "no service", "cannot be woken"))
    assert "sound" in failures(user.json("doctor", expect=1))
    audio.start()
    assert "sound" not in user.alarm("add", "8:30").stderr
    user.alarm("doctor")


def test_a_sound_server_that_does_not_answer_is_not_called_missing(user, audio):
    user.start_daemon()
    audio.server.send_signal(signal.SIGSTOP)
    found = {finding["check"]: finding for finding in user.json("doctor", expect=1)}
    audio.server.send_signal(signal.SIGCONT)
    assert "no sound device that answers in time" in found["sound"]["detail"]
    assert found["volume"]["detail"] == "The volume check could not be made: pactl did not answer."


def test_a_notice_warns_of_what_has_broken_since(user, screen, audio, clock):
    file = write_sine(user.home / "tone.wav")
    user.add("in 8h", "--sound", file)
    file.unlink()
    clock.skip(10)  # The daemon lets the machine settle before it looks.
    notice = screen.wait_for_notice("something has broken")
    assert "tone.wav" in notice
    assert "woken" not in notice  # `add` has said that already


def test_a_broken_installation_is_named_by_doctor_and_in_the_evening(user, screen, audio, clock):
    user.start_daemon(env=user.break_packages("pygame"))
    assert user.alarm("doctor").stdout.splitlines()[-1].startswith("No alarm is set, so nothing will ring.")
    user.add("in 8h")
    clock.skip(10)
    notice = screen.wait_for_notice("something has broken")
    report = user.alarm("doctor").stdout
    for text in (notice, report):
        assert "The installation is broken. The game's window cannot start" in text
    assert "may NOT be heard" in report.splitlines()[-1]


@pytest.mark.usefixtures("afternoon")
def test_a_damaged_store_is_announced(user, screen):
    user.add("7:30")
    user.kill_daemon()
    (user.data / "alarms.db").write_text("junk")
    assert len(user.json("list")) == 1
    screen.wait_for_notice("restored")


def test_the_wake_test_asks_first_and_never_suspends_without_a_timer(linux, user):
    calls = user.mock("systemctl", "exit 1")
    user.mock("systemd-run")
    user.alarm("doctor", "--wake-test", input="n\n", expect=1, saying="Aborted")
    assert calls.read_text() == ""
    assert "not suspended" in user.alarm("doctor", "--wake-test", input="y\n", expect=1).stdout
    assert "suspend" not in calls.read_text()


def test_otherwise_it_is_kept_awake_for_the_last_twelve_hours(linux, user):
    user.mock("systemd-run", "exit 1")
    user.mock("systemd-inhibit", 'case "$*" in *lid*) exit 1;; *true) exit;; esac; exec cat')
    assert "kept awake for the last 12 h" in user.alarm("add", "in 13h").stderr
    assert not user.processes("cat")
    user.add("in 1m")
    wait_for(lambda: user.processes("cat"), "the hold")
    user.alarm("rm", "2")
    wait_for(lambda: not user.processes("cat"), "the hold to end")
    user.configure("keep_awake = false")
    assert "keep_awake is off" in user.alarm("add", "in 11h").stderr
    assert not user.processes("cat")
