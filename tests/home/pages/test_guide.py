"""The guided first run, on a real daemon. The service manager and the means to suspend are mocks."""

import pytest

from smartalarmd.storage import settings
from tests.home import tour


@pytest.fixture(autouse=True)
def systemctl(linux, user):
    """There is no manager, and no wake can be set. This is the file of the calls."""
    user.mock("systemd-run")
    return user.mock("systemctl", "exit 1")


def test_it_opens_by_itself_once_and_never_during_a_ring(qtbot, user):
    def opens():
        with tour.visiting(user, is_new=True) as visitor:
            visitor.settle()
            return "Guide" in visitor.window.windowTitle()

    user.ask("add", when="+1s", options={"game": "none"})
    user.wait_until("ringing")
    assert not opens()
    user.ask("won", ticket=user.ask("ring")["ticket"])
    assert [opens(), opens()] == [True, False]


def test_skipping_every_step_changes_nothing_and_ends_with_the_truth(user, visitor):
    visitor.resize(640, 480)
    visitor.press("Settings", "Guide")
    assert "Install the service" not in visitor.read("has no systemd")
    for _ in range(6):
        assert visitor.faults() == []
        visitor.press("Skip|Next")
    assert "nothing rings after a reboot" in visitor.read("It will not ring")
    assert visitor.faults() == [] and not (user.home / ".config/smartalarm/config.toml").exists()
    visitor.key("Return")
    visitor.read("No alarms yet")


def test_a_service_that_cannot_be_installed_says_why(user, visitor):
    user.mock("systemctl", 'test "$2" = show-environment')
    user.write(".config/systemd", "a file, where a folder is needed")
    visitor.window.models.health.expire()
    visitor.press("Settings", "Guide", "Install the service")
    assert "Cannot write" in visitor.read("The service is not running")


def test_a_sound_that_would_not_wake_is_tried_in_other_ways_which_are_kept_once_heard(audio, visitor):
    other = audio.plug_in("bedroom")
    visitor.press("Settings", "Guide", "The sound", "Play the sound")
    audio.ears.wait_for_sound()
    visitor.press("No$")
    audio.ears.wait_for_silence()
    visitor.press("Louder", "No$", "Another tone", "No$", "Another output")
    visitor.settle()
    visitor.fill("Search", "bedroom")
    visitor.press("Choose")
    other.wait_for_sound()
    assert settings.load().defaults.output is None
    visitor.press("Yes")
    other.wait_for_silence()
    visitor.settle()
    kept = settings.load().defaults
    assert (kept.output, kept.volume, kept.sound) == ("Bedroom", 100, "chimes")


def test_the_wake_test_needs_a_yes_that_enter_alone_never_gives(systemctl, visitor):
    visitor.press("Settings", "Guide", "Waking")
    for expected in ("Put it to sleep now?", "Does it wake", "Put it to sleep now?"):
        visitor.key("Return")
        visitor.read(expected)
    visitor.press("Yes, sleep")
    visitor.read("was not suspended")
    assert "suspend" not in systemctl.read_text()
    visitor.press("Keep it awake")
    visitor.settle()
    assert not settings.load().wake
