"""The tray's icon, in a real panel. It is read and pressed over D-Bus, as the panel does."""

import json

import pytest

from tests.harness import need, wait_for
from tests.harness.home import need_qt, open_window
from tests.harness.screen import has_owner
from tests.harness.screen_reader import ScreenReader

pytestmark = pytest.mark.usefixtures("spare_workers")
WATCHER = ("org.kde.StatusNotifierWatcher", "/StatusNotifierWatcher", "org.kde.StatusNotifierWatcher")


class Panel:
    def __init__(self, user):
        need(**{"xfce4-panel": "xfce4-panel", "busctl": "systemd"})
        need_qt()
        self._user = user
        user.start("xfce4-panel", env={"XFCE_PANEL_MIGRATE_DEFAULT": "1", "NO_AT_BRIDGE": "1"})
        wait_for(lambda: has_owner(user, WATCHER[0]), "the panel's tray")
        wait_for(lambda: self._bus("get-property", *WATCHER, "IsStatusNotifierHostRegistered"), "its host")

    def _bus(self, *arguments):
        printed = self._user.run("busctl", "--user", "--json=short", "--", *arguments, expect=None).stdout
        return printed and json.loads(printed)["data"]

    def icons(self):
        return [
            one.partition("/")[0]
            for one in self._bus("get-property", *WATCHER, "RegisteredStatusNotifierItems")
        ]

    def tooltip(self):
        icon = wait_for(self.icons, "the icon")[0]
        return self._bus(
            "get-property", icon, "/StatusNotifierItem", "org.kde.StatusNotifierItem", "ToolTip"
        )[2]

    def choose(self, text, once=""):
        """A change gives every entry a new number, so `once` is a text that the menu must have by then."""

        def entries(node):
            yield node[0], node[1].get("label", {}).get("data", "")
            for child in node[2]:
                yield from entries(child["data"])

        def found():
            layout = self._bus("call", *menu, "GetLayout", "iias", "0", "-1", "0")
            listed = list(entries(layout[1]))
            is_current = any(once in label for _, label in listed)
            return [number for number, label in listed if is_current and label.startswith(text)]

        menu = wait_for(self.icons, "the icon")[0], "/MenuBar", "com.canonical.dbusmenu"
        self._bus("call", *menu, "Event", "isvu", wait_for(found, text)[0], "clicked", "s", "", "0")


@pytest.mark.long
def test_the_switch_starts_the_tray_whose_menu_works(afternoon, user, screen):
    panel, reader = Panel(user), ScreenReader(user)
    user.add("21:00", "--repeat", "daily", "--name", "Work")
    open_window(user)
    reader.press("Settings", "Show the next alarm")
    wait_for(lambda: "21:00  Work\nIt will not ring" in panel.tooltip(), "the next ring and its warning")
    entry = user.home / ".config/autostart/smartalarm-tray.desktop"
    assert '"tray" "--wait"' in entry.read_text()
    user.alarm("tray")
    assert len(panel.icons()) == 1

    today = panel.tooltip().splitlines()[0]
    panel.choose("Skip")
    wait_for(lambda: today not in panel.tooltip(), "the skip")
    user.alarm("undo")
    panel.choose("25 min", once=today)
    wait_for(lambda: user.status()["next_timer"], "the timer")
    panel.choose("I am up", once="  Timer")
    screen.wait_for_title("Math 1 of")
    panel.choose("Open Smart Alarm")
    screen.wait_for_title("Settings")

    reader.press("Show the next alarm")
    wait_for(lambda: not panel.icons() and not entry.exists(), "the icon to go")


def test_a_desktop_with_no_tray_is_said_to_have_none(user, screen):
    need_qt()
    user.alarm("tray", expect=1, saying="This desktop has no tray")
