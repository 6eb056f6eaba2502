"""An X server with a window manager and a notification server."""

import os
import re

from smartalarm_games.window import theme
from tests.games.bots import math, wordle
from tests.harness import need, wait_for


class Screen:
    _nudge = 0

    def __init__(self, user):
        need(
            Xvfb="xvfb",
            openbox="openbox",
            xdotool="xdotool",
            wmctrl="wmctrl",
            dunst="dunst",
            xprop="x11-utils",
        )
        need(**{"dbus-daemon": "dbus"})
        self._user = user
        read, write = os.pipe()
        arguments = ("-displayfd", write, "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset")
        user.start("Xvfb", *arguments, pass_fds=[write])
        os.close(write)
        with open(read) as number:
            user.env["DISPLAY"] = ":" + number.readline().strip()
        self.manager = user.start("openbox")
        if not (user.runtime / "bus").exists():
            start_bus(user)
        # dunst offers a notice's buttons to this command, and presses the one that it prints.
        user.write(".config/dunst/dunstrc", "[global]\ndmenu = /bin/grep -m1 -E 'Snooze|Stop|I am up'\n")
        self.dunst = user.start("dunst", "-print")
        wait_for(lambda: user.succeeds("wmctrl", "-m"), "the window manager")
        wait_for(lambda: has_owner(user, "org.freedesktop.Notifications"), "the notification server")

    def titles(self):
        lines = self._user.run("wmctrl", "-l", expect=None).stdout.splitlines()
        return [line.split(maxsplit=3)[-1] for line in lines if "Smart Alarm" in line]

    def focused_title(self):
        return self._user.run("xdotool", "getwindowfocus", "getwindowname", expect=None).stdout.strip()

    def focused_window(self):
        """The id of our window that has the keyboard, if one has."""
        window = self._user.run("xdotool", "getwindowfocus", expect=None).stdout.strip()
        title = window and self._user.run("xdotool", "getwindowname", window, expect=None).stdout
        return window if "Smart Alarm" in title else None

    def wait_for_title(self, pattern):
        """Wait until a window with such a title has the keyboard."""
        try:
            return wait_for(lambda: re.search(pattern, self.focused_title()), f"the title {pattern}").string
        except AssertionError as error:
            error.add_note(f"The title is: {self.focused_title()}")
            raise

    def wait_until_empty(self):
        wait_for(lambda: not self.titles(), "the window to go")

    def key(self, *names):
        self._user.run("xdotool", "key", *names)

    def click(self, point):
        """At a point of the canvas, in the window that has the keyboard."""
        window = wait_for(self.focused_window, "a window to click in")
        size = self._user.run("xdotool", "getwindowgeometry", "--shell", window).stdout
        scale = int(re.search(r"WIDTH=(\d+)", size)[1]) / theme.WIDTH
        x, y = (round(axis * scale) for axis in point)
        # Two quick clicks on the very same pixel would be a double click.
        self._nudge ^= 1
        self._user.run("xdotool", "mousemove", "--window", window, x + self._nudge, y, "click", "1")

    def type(self, text):
        self._user.run("xdotool", "type", "--", text.replace("\n", "\r"))  # \r is its Return key

    def enter(self, text):
        """Type a line, and wait for the title to change."""
        before = self.focused_title()
        self.type(text)
        self.key("Return")
        wait_for(lambda: self.focused_title() != before, f"an answer to {text} in {before}")

    def win_math(self, rounds=3):
        for number in range(1, rounds + 1):
            self.enter(str(math.solve(self.wait_for_title(f"Math {number} of {rounds}"))))

    def number_to_type(self):
        """Wait for the awake check, and return the number that it shows."""
        return re.search(r"\d+", self.wait_for_title(r"still up\? Type \d+"))[0]

    def win_wordle(self):
        solver = wordle.Solver()
        while re.search(r"Wordle (\d|lost)", title := self.wait_for_title("Wordle")):
            if "lost" in title:
                self.key("space")
                self.wait_for_title("Wordle 1 of")
                solver = wordle.Solver()
            else:
                solver.learn(title)
            self.enter(solver.guess())

    def notices(self):
        """Every notification so far, as dunst has printed it."""
        return (self._user.root / "dunst.log").read_text().split("{\n")[1:]

    def wait_for_notice(self, text):
        return wait_for(
            lambda: [notice for notice in self.notices() if text in notice], f"a notice of {text}"
        )[-1]

    def notices_shown(self):
        return int(self._user.run("dunstctl", "count", "displayed").stdout)

    def press_notice_button(self):
        wait_for(self.notices_shown, "a notification")
        self._user.run("dunstctl", "context")


def start_bus(user):
    user.start("dbus-daemon", "--session", "--nofork", f"--address={user.env['DBUS_SESSION_BUS_ADDRESS']}")
    wait_for(lambda: has_owner(user, "org.freedesktop.DBus"), "the session bus")


def has_owner(user, name):
    question = ("/", "org.freedesktop.DBus.NameHasOwner", f"string:{name}")
    return (
        "true"
        in user.run(
            "dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", *question, expect=None
        ).stdout
    )
