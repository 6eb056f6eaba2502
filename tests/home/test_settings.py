"""The settings page."""

from smartalarm_games.game import Key, Text
from smartalarm_home.models.setting_list import BY_KEY
from smartalarm_home.pages.settings import SettingsScreen
from smartalarmd.messages import words
from smartalarmd.storage import settings, settings_editing
from tests.games.drawing import click
from tests.harness import wait_for


def test_every_setting_has_a_row():
    assert set(BY_KEY) == {*settings_editing.KEYS, "service"}


def test_settings_change_by_mouse_and_by_keyboard(user, monkeypatch):
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name, value in user.env.items():
        monkeypatch.setenv(name, value)
    user.start_daemon()
    monkeypatch.setattr(words, "_clock_style", None)
    screen = SettingsScreen(lambda: None)
    click(screen, "Automatic")
    for input in (Key("down"), Key("down"), Key("down"), Key("enter"), Text("x"), Key("enter")):
        screen.handle(input)
    wait_for(lambda: screen.tick(0) or screen.model.problem, "a refusal")
    for input in (Key("backspace"), Text("7"), Key("enter")):
        screen.handle(input)
    screen.close()
    assert (words.clock_style(), settings.load().max_alarms) == ("12h", 7)
