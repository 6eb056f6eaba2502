"""The window under a real Wayland compositor, with no X server, and what GNOME needs of it."""

import json
import os
import shutil

import pytest

from tests.games.bots import math
from tests.harness import need, wait_for
from tests.harness.home import open_window

pytestmark = pytest.mark.usefixtures("spare_workers")

NOBODY = 65534
# wtype numbers keys in the order that it meets them. Releasing these first puts each in its usual place.
KEYS = [
    "Escape",
    *"1234567890",
    "minus",
    "equal",
    "BackSpace",
    "Tab",
    *"qwertyuiop",
    "less",
    "greater",
    "Return",
]
US_LAYOUT = [word for key in KEYS for word in ("-p", key)]


def start_sway(user):
    need(sway="sway", wtype="wtype")
    directory = user.root / "wayland"
    directory.mkdir(mode=0o700)
    (directory / "config").write_text("xwayland disable\n")
    identity = {}
    if os.getuid() == 0:  # sway refuses to run as root
        identity = {"user": NOBODY, "group": NOBODY}
        for path in (user.root, user.home):
            path.chmod(0o711)
        shutil.chown(directory, NOBODY)
    headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "XDG_RUNTIME_DIR": str(directory)}
    user.start("sway", "--config", directory / "config", env=headless, **identity)
    for variable, pattern in (("WAYLAND_DISPLAY", "wayland-[0-9]"), ("SWAYSOCK", "sway-ipc.*")):
        user.env[variable] = str(wait_for(lambda: next(directory.glob(pattern), None), "sway"))  # noqa: B023


def focused(user):
    nodes = [json.loads(user.run("swaymsg", "-t", "get_tree").stdout)]
    for node in nodes:
        nodes += node["nodes"] + node["floating_nodes"]
    return next(node for node in nodes if node["focused"])


def test_it_goes_full_screen_follows_the_workspace_and_is_won(user, audio):
    start_sway(user)
    user.start("wtype", "-s", "600000", "x")  # a keyboard that stays plugged in
    user.add("+1s")
    audio.ears.wait_for_sound()
    wait_for(lambda: "Math 1" in focused(user)["name"] and focused(user)["fullscreen_mode"], "the window")
    user.run("swaymsg", "workspace", "2")

    def answer():
        if "= ?" in (title := focused(user)["name"]):
            erase = ["-k", "BackSpace"] * 6
            user.run("wtype", *US_LAYOUT, "-s", "200", *erase, "-d", "20", "--", f"{math.solve(title)}\n")
        return user.status()["state"] == "idle"

    wait_for(answer, "the win")
    audio.ears.wait_for_silence()


def test_a_game_that_loses_the_keyboard_goes_on_in_a_new_window_as_gnome_needs(user, screen):
    def active_window():
        return wait_for(screen.focused_window, "a window")

    open_window(user)
    screen.wait_for_title("Home")
    home = active_window()
    user.add("+1s")
    screen.enter(str(math.solve(screen.wait_for_title("Math 1 of 3"))))
    question, first = screen.wait_for_title("Math 2 of 3"), active_window()
    user.run("xdotool", "windowactivate", home)
    wait_for(lambda: not user.succeeds("xdotool", "getwindowname", first), "the old window to go")
    assert screen.wait_for_title("Math 2 of 3") == question
    screen.enter(str(math.solve(question)))
    screen.wait_for_title("Math 3 of 3")
