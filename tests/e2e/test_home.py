import os
import re
import sys
from datetime import date, timedelta
from unittest import mock

import pytest

from tests.games.drawing import draw
from tests.harness import wait_for
from tests.harness.small_rota import ROTA, rings_at
from tests.home import tour as home_tour

pytestmark = pytest.mark.usefixtures("spare_workers")


def wait_for_alarms(user, *keys, expected):
    wait_for(lambda: [tuple(alarm[key] for key in keys) for alarm in user.ask("list")] == expected, expected)


class Mouse:
    """Clicks the real window. A twin of its screen, in this process, tells where the controls are."""

    def __init__(self, screen, twin):
        self._screen, self._twin = screen, twin

    def _click(self, name):
        def find():
            self._twin.tick(0)
            return [control.box.center for control in self._twin.page.controls() if control.name == name]

        self._screen.click(wait_for(find, f"the control {name}")[0])

    def go(self, *names):
        for name in names:
            self._click(name)
            home_tour.click(self._twin, name)
            self._screen.wait_for_title(re.escape(self._twin.page.heading))

    def change(self, *names, news):
        """The last click changes an alarm, so the twin does not make it."""
        self.go(*names[:-1])
        self._click(names[-1])
        self._twin.pages.show_list()
        self._screen.wait_for_title(f"Home.*{news}")

    def controls(self):
        return self._twin.page.controls()

    def hint(self, label):
        self._screen.click(draw(self._twin).find(label))


@pytest.fixture
def mouse(user, screen):
    home_tour.open_window(user)
    screen.wait_for_title("Home, 0 alarms")
    with mock.patch.dict(os.environ, user.env, clear=True), home_tour.home_screen() as twin:
        yield Mouse(screen, twin)


def test_an_alarm_is_set_edited_skipped_paused_and_deleted_by_mouse_alone(user, mouse):
    mouse.go(
        "new", "step+10", "monday", "game", "game wordle", "confirm", "name", "key w", "key a", "confirm"
    )
    mouse.change("confirm", news="Set")
    wait_for_alarms(user, "time", "game", "repeat", "name", expected=[("07:10:00", "wordle", ["mon"], "Wa")])
    mouse.change("alarm 1", "edit", "step-60", "more", "retries+1", "confirm", "confirm", news="Saved")
    wait_for_alarms(user, "time", "retries", expected=[("06:10:00", 3)])
    mouse.change("alarm 1", "skip", news="Skipped")
    assert user.ask("list")[0]["skipping"]["code"] == "skipped"
    day = str((date.today() + timedelta(7)).replace(day=28) + timedelta(10))
    mouse.change("alarm 1", "pause", "month+1", day, news="Paused")
    wait_for_alarms(user, "paused_until", expected=[(day,)])
    mouse.change("alarm 1", "delete", news="Deleted")
    assert user.ask("list") == []
    mouse.hint("Undo")
    wait_for_alarms(user, "id", "name", expected=[(1, "Wa")])


def test_the_same_by_keyboard_alone(user, screen):
    home_tour.open_window(user)
    screen.wait_for_title("Home")
    screen.type("25:00\n")
    screen.wait_for_title("a day ends at 24:00")
    screen.key(*["BackSpace"] * 5)
    screen.type("6:45 am")
    screen.key("Down", "Down", "Right", "space", "Down", "Down", "Return")  # Tuesday, and then the name.
    screen.type("Wads up\n")
    screen.key("Tab", "Return", "Right", "Return", "Tab", "Escape")  # The game after Math.
    screen.type("\n")
    screen.wait_for_title("Game")
    screen.key("Down", "Down", "Down", "Right", "Return")
    screen.wait_for_title("Wordle 1 of")
    screen.key("Escape")
    screen.wait_for_title("Game")
    screen.key("Escape", "Up", "Return")
    screen.wait_for_title(r"Home, 1 alarm\. Set")
    expected = [("06:45:00", "wordle", ["tue"], "Wads up")]
    wait_for_alarms(user, "time", "game", "repeat", "name", expected=expected)

    screen.key("Return", "Return")
    screen.type("8:15\n")
    screen.wait_for_title("Saved")
    wait_for_alarms(user, "time", "game", expected=[("08:15:00", "wordle")])
    screen.key("Return", "Tab", "Return")
    screen.wait_for_title("Skipped")
    assert user.ask("list")[0]["skipping"]["code"] == "skipped"
    screen.key("Return", "Down", "Right", "Return", "Return")
    screen.wait_for_title("Paused")
    wait_for_alarms(user, "paused_until", expected=[(str(date.today() + timedelta(7)),)])
    screen.key("Return", "shift+Tab", "Return")
    screen.wait_for_title("Deleted")
    assert user.ask("list") == []
    for key, title in (("F4", "History"), ("Escape", "Home"), ("F5", "Settings"), ("Escape", "Home")):
        screen.key(key)
        screen.wait_for_title(title)


COPY = """
import sys, pygame
pygame.display.set_mode((9, 9), pygame.HIDDEN)
pygame.scrap.put_text(sys.argv[1])
open(sys.argv[2], "w").close()
while True:
    pygame.event.wait()
"""


def test_a_calendar_is_pasted_by_keyboard_and_chosen_by_mouse(user, screen, mouse):
    rota, copied = user.write("rota.ics", ROTA), user.home / "copied"
    user.start(sys.executable, "-c", COPY, f"{rota.as_uri()}\n", str(copied))
    wait_for(copied.exists, "the copy")
    screen.key("Tab", "Tab", "Tab", "Return", "ctrl+v")
    screen.wait_for_title("Follow a calendar. Pasted")
    screen.key("Left", "Down", "Down", "Return")
    screen.type("late\n")
    screen.key("Up", "Up", "Up", "Return")
    screen.wait_for_title("Following rota")
    assert rings_at(user.ask("calendars")[0]) == ["13:00"]
    screen.key("Right", "Return", "Right", "Right", "Right", "Return", "Up", "Return")  # Its difficulty.
    screen.wait_for_title("rota. Saved")
    wait_for_alarms(user, "difficulty", expected=[(3,)])
    screen.key("shift+Tab", "shift+Tab", "Return")
    screen.wait_for_title("Home, 0 alarms. Removed")

    mouse.go("follow", "file", "choice rota.ics", "before+1", "first")
    screen.click(next(one.box.center for one in mouse.controls() if one.name == "confirm"))
    screen.wait_for_title("Following rota")
    assert rings_at(user.ask("calendars")[0]) == ["05:15", "05:15", "12:45", "07:15"]


def test_a_sound_is_heard_until_its_page_is_left_and_an_alarm_is_tested(user, audio, screen, mouse):
    user.add("in 9h", "--name", "Flight")
    screen.wait_for_title("Home, 1 alarm")
    mouse.go("alarm 1", "edit", "sound")
    screen.key("Return")
    audio.ears.wait_for_sound()
    screen.key("Escape")
    audio.ears.wait_for_silence()
    screen.key("Escape", "shift+Tab", "shift+Tab", "Return")
    user.wait_until("ringing")
    assert user.ask("ring")["alarms"] == [{"id": None, "name": "Flight"}]


def test_the_arcade_plays_a_game_by_its_number_and_h_returns(user, screen):
    arcade = user.start("alarm", "play")
    screen.wait_for_title("Arcade: 1 Math")
    screen.key("Return")
    screen.win_math()
    screen.key("h")
    screen.wait_for_title("Arcade")
    wait_for(lambda: user.ask("saved") == {"math": {"best": 3}}, "the best score")
    screen.key("2")
    screen.wait_for_title("Wordle 1 of 8")
    screen.key("Escape")
    assert arcade.wait(30) == 0


def test_a_ring_comes_over_the_bedside_clock(user, screen):
    user.start("alarm", "home", "--fullscreen")
    screen.wait_for_title("Bedside clock")
    state = ("sh", "-c", "xprop -id $(xdotool getactivewindow) _NET_WM_STATE")
    wait_for(lambda: "FULLSCREEN" in user.run(*state, expect=None).stdout, "the full screen")
    user.add("+1s")
    screen.win_math()
    screen.wait_for_title("Good")
    screen.key("h")
    screen.wait_for_title("Home")


def test_the_first_window_is_the_guide_and_the_phone_is_set_up_from_it(user, screen, ntfy):
    user.mock("systemctl", "exit 1")
    copied = user.home / "copied"
    user.start(sys.executable, "-c", COPY, ntfy.url, str(copied))
    first = user.start("alarm", "home")
    screen.wait_for_title("step 1 of 6: It cannot start by itself here")
    screen.key("Return", "Tab", "Return", "Return")  # The sound is skipped, and the game is tried.
    screen.wait_for_title("Math 1 of")
    screen.key("Escape")
    screen.wait_for_title("step 3 of 6")
    wait_for(copied.exists, "the copy")
    screen.key("Return", "Tab", "Return", "Return")  # The wake test is skipped.
    screen.wait_for_title("Phone backup$")
    screen.click((940, 616))
    screen.wait_for_title("Your own topic")
    screen.key("ctrl+v", "shift+Tab", "Return")
    screen.wait_for_title("Phone backup. The server works")
    screen.key("Escape")
    screen.wait_for_title("step 5 of 6: The phone is your backup")
    screen.key("Escape")
    screen.wait_for_title("Home")
    screen.key("Escape")
    assert first.wait(30) == 0

    user.start("alarm", "home")
    screen.wait_for_title("Home")
    screen.key("F5", "shift+Tab", "shift+Tab", "Return")
    screen.wait_for_title("Phone backup$")
    screen.key("Escape")
    screen.wait_for_title("Settings. Clock")
    screen.key("shift+Tab", "Return")
    screen.wait_for_title("Guide, step 1")
