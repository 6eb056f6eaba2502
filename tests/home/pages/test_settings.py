from smartalarmd.options.table import ROWS
from smartalarmd.storage import settings, settings_editing
from tests.home import tour  # noqa: F401


def test_every_setting_has_a_control():
    from smartalarm_home.pages.editor import settings as listed

    keys = {
        one.key
        for one in (*listed.GENERAL, *listed.RARE, listed.REPEAT, listed.PHONE_AFTER, listed.PHONE_NAMES)
    }
    assert {*keys, *ROWS, "holidays"} == {*settings_editing.KEYS, "service", "tray"}


def test_the_documented_keys_change_and_reset_a_setting(visitor):
    visitor.key("F5")
    visitor.read("Clock: Automatic")
    visitor.key("Down")
    visitor.key("Right")
    visitor.settle()
    assert settings.load().clock == "12h"
    visitor.key("F4")
    visitor.read("Clock: Automatic")
    visitor.press("Advanced", "Limit on the number of alarms: 1000")
    visitor.fill("Limit", "x")
    visitor.key("Return")
    assert visitor.window.models.home.is_bad_news
    visitor.fill("Limit", "7")
    visitor.key("Return")
    visitor.settle()
    assert (settings.load().clock, settings.load().max_alarms) == (None, 7)


def test_the_defaults_use_the_editors_pickers(afternoon, user, visitor):
    visitor.press("Settings", "New alarms", "Game:", "Wordle", "Then another", "Snake", "Done")
    visitor.press("Sound:", "Chimes", "Done", "Snoozes: less", "Repeat")
    visitor.read("Repeat: Daily")
    visitor.press("Back")
    visitor.settle()
    visitor.press("New alarm", "Set Alarm")
    visitor.read("Set.")
    alarm = user.ask("list")[0]
    assert [alarm[key] for key in ("game", "sound", "snoozes", "days")] == [
        "wordle,snake",
        "chimes",
        0,
        "daily",
    ]


def test_the_tray_is_not_turned_on_where_there_is_none(user, visitor):
    visitor.press("Settings", "Show the next alarm")
    visitor.read("This desktop has no tray")
    assert not (user.home / ".config/autostart").exists()
