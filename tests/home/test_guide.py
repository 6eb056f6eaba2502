"""The guided first run, on a real daemon. The service manager and the means to suspend are mocks."""

import os
from unittest import mock

import pytest

from smartalarm_games.game import Key
from smartalarm_games.window.screen import Home
from smartalarm_home.models import first_run, guide
from smartalarm_home.models.guide import STEPS
from smartalarm_home.pages.guide_page import guide_screen
from smartalarmd.storage import settings
from tests.harness import wait_for
from tests.home.tour import click, faults, wait_to_read


@pytest.fixture
def systemctl(linux, user):
    """There is no manager, and no wake can be set. This is the file of the calls."""
    user.mock("systemd-run")
    return user.mock("systemctl", "exit 1")


@pytest.fixture
def as_user(user, systemctl):
    user.start_daemon()
    with mock.patch.dict(os.environ, user.env, clear=True):
        yield


@pytest.fixture
def shown(as_user):
    with guide_screen(lambda: None) as screen:
        yield screen


def test_it_is_due_once_and_never_during_a_ring(user, as_user):
    assert guide.is_due()
    user.ask("add", when="+1s", options={"game": "none"})
    user.wait_until("ringing")
    assert not guide.is_due()
    user.ask("won", ticket=user.ask("ring")["ticket"])
    assert guide.is_due()
    first_run.mark_offered()
    assert not guide.is_due()


def test_skipping_every_step_changes_nothing_and_ends_with_the_truth(user, shown):
    assert "Install the service" not in wait_to_read(shown, "has no systemd")
    for _ in STEPS[1:]:
        assert faults(shown) == []
        click(shown, "confirm")
    assert "nothing rings after a reboot" in wait_to_read(shown, "It will not ring")
    assert faults(shown) == []
    assert not any(map(shown.page.guide.is_done, STEPS))
    assert not (user.home / ".config/smartalarm/config.toml").exists()
    shown.handle(Key("enter"))
    assert shown.result == Home()


def test_a_service_that_cannot_be_installed_says_why(user, as_user):
    user.mock("systemctl", 'test "$2" = show-environment')
    user.write(".config/systemd", "a file, where a folder is needed")
    with guide_screen(lambda: None) as shown:
        wait_to_read(shown, "Install the service")
        click(shown, "install")
        assert "Cannot write" in wait_to_read(shown, "could not be installed")
        assert not shown.page.guide.is_done("service")


def test_an_unheard_sound_is_tried_on_another_output_which_is_kept_only_once_heard(audio, shown):
    other = audio.plug_in("bedroom")
    click(shown, "step sound", "play")
    audio.ears.wait_for_sound()
    click(shown, "no")
    audio.ears.wait_for_silence()
    wait_to_read(shown, "It plays on")
    wait_for(lambda: shown.tick(0) or shown.page.guide.outputs, "the outputs")
    assert faults(shown) == []
    click(shown, "output", "choice Bedroom")
    other.wait_for_sound()
    assert settings.load().defaults.output is None
    click(shown, "yes")
    other.wait_for_silence()
    wait_for(lambda: settings.load().defaults.output == "Bedroom", "the new default")
    assert shown.page.guide.is_done("sound")


def test_the_wake_test_needs_a_yes_that_enter_alone_never_gives(systemctl, shown):
    model = shown.page.guide
    click(shown, "step wake")
    model.run_wake_test()
    for expected in ("asking", "untried", "asking"):
        shown.handle(Key("enter"))
        assert (model.wake, faults(shown)) == (expected, [])
    click(shown, "yes")
    wait_to_read(shown, "was not suspended")
    assert "suspend" not in systemctl.read_text()
    assert (model.is_done("wake"), faults(shown)) == (False, [])
    click(shown, "awake")
    wait_for(lambda: not settings.load().wake, "the setting")
