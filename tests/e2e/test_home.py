"""The home window on the real desktop."""

import re
import sys
from datetime import date, timedelta

import pytest

from tests.harness import wait_for
from tests.harness.home import has_seen_the_guide, need_qt, open_window
from tests.harness.screen_reader import ScreenReader

pytestmark = pytest.mark.usefixtures("spare_workers")
COPY = """
import sys, pygame
pygame.display.set_mode((9, 9), pygame.HIDDEN)
pygame.scrap.put_text(sys.argv[1])
open(sys.argv[2], "w").close()
while True:
    pygame.event.wait()
"""


def wait_for_alarms(user, *keys, expected):
    wait_for(lambda: [tuple(alarm[key] for key in keys) for alarm in user.ask("list")] == expected, expected)


@pytest.mark.parametrize("way", ["mouse", "screen reader"])
def test_an_alarm_is_set_edited_skipped_and_deleted_without_the_keyboard(afternoon, user, screen, way):
    reader = ScreenReader(user)
    use = reader.click if way == "mouse" else reader.press
    open_window(user)
    screen.wait_for_title("Home, 0 alarms")
    use("New alarm", r"\+10 min", "Mon", "Game:", "Wordle", "Done")
    if way == "mouse":
        use("Name", "Keys on", "w$", "a$")
    else:
        reader.fill("Name", "wa")
    use("Set Alarm")
    wait_for_alarms(user, "time", "game", "repeat", "name", expected=[("07:10:00", "wordle", ["mon"], "wa")])
    use(r"07:10 wa\.", "Edit", "−1 h", "Save")
    wait_for_alarms(user, "time", expected=[("06:10:00",)])
    use(r"06:10 wa\.", "Skip")
    screen.wait_for_title("Home.*Skipped")
    assert user.ask("list")[0]["skipping"]["code"] == "skipped"
    use(r"06:10 wa\.", "Delete")
    wait_for_alarms(user, "id", expected=[])


def test_the_same_by_keyboard_alone(afternoon, user, screen):
    window = open_window(user)
    screen.wait_for_title("Home")
    screen.type("25:00\n")
    screen.wait_for_title("a day ends at 24:00")
    screen.key("Home", "Delete", "Delete")  # The field has a cursor.
    screen.type("6")
    screen.key("Down", "Down", "Right", "space", "Down", "Down")  # Tuesday, and then the name.
    screen.type("Wads up")
    screen.key("Tab", "Return")
    screen.wait_for_title("Game")
    screen.key("Escape", "shift+Tab", "Return")
    screen.wait_for_title(r"Home, 1 alarm\. Set")
    wait_for_alarms(user, "time", "repeat", "name", expected=[("06:00:00", ["tue"], "Wads up")])

    screen.key("Return", "Return")
    screen.type("8:15\n")
    screen.wait_for_title("Saved")
    wait_for_alarms(user, "time", expected=[("08:15:00",)])
    screen.key("Return", "Tab", "Return")
    screen.wait_for_title("Skipped")
    assert user.ask("list")[0]["skipping"]["code"] == "skipped"
    screen.key("Return", "shift+Tab", "shift+Tab", "Return")
    screen.wait_for_title("Deleted")
    assert user.ask("list") == []
    for key, title in (("F4", "History"), ("Escape", "Home"), ("F5", "Settings"), ("Escape", "Home")):
        screen.key(key)
        screen.wait_for_title(title)
    screen.key("Escape")
    assert window.wait(30) == 0
    assert "Traceback" not in (user.root / "alarm.log").read_text()


@pytest.mark.long
def test_a_rota_is_followed_and_changed_by_mouse_and_rings_by_its_rule(afternoon, user, audio, screen):
    now, tomorrow = date.today(), date.today() + timedelta(1)
    shifts = [(now, 16, "Day off"), (now, 22, "Night"), (tomorrow, 6, "Early"), (tomorrow, 14, "Late")]
    rows = (f"{day},{hour}:00,{title}" for day, hour, title in shifts)
    rota = user.write("rota.csv", "\n".join(["Date,Start,Shift", *rows]))
    user.start(sys.executable, "-c", COPY, rota, copied := user.home / "copied")
    wait_for(copied.exists, "the copy")
    reader = ScreenReader(user)
    open_window(user)
    reader.click("Follow a calendar", "Paste", "Late ", "At a time", r"\+1 h", "Done", "Follow$")
    screen.wait_for_title("Following rota")
    reader.click(r"\S+ rota\.", "Shifts and rules", "Night ", "Some time", "It rings: more", "Done", "Save")
    screen.wait_for_title("Saved")
    assert [ring["at"][11:16] for ring in user.ask("next")] == ["20:45", "05:00", "07:00"]
    afternoon.skip(6 * 3600 + 35 * 60)
    audio.ears.wait_for_sound()
    assert (user.status()["name"], user.ask("ring")["due"][11:16]) == ("Night", "20:45")


def test_there_is_one_window_which_the_command_and_h_bring_forward(user, screen):
    open_window(user)
    screen.wait_for_title("Home")
    screen.key("F2")
    screen.wait_for_title("Arcade: 1 Math")
    user.alarm("home")
    screen.wait_for_title("Home")
    user.run("wmctrl", "-a", "Arcade")
    screen.wait_for_title("Arcade")
    screen.key("Return")
    screen.win_math()
    # No key counts until the win has been shown, and the keys have been let alone for a moment.
    wait_for(lambda: screen.key("F1", "sleep", "0.6") or "Arcade" in screen.focused_title(), "the arcade")
    wait_for(lambda: user.ask("saved") == {"math": {"best": 3}}, "the best score")
    screen.key("h")
    screen.wait_for_title("Home")
    wait_for(lambda: len(screen.titles()) == 1 == len(user.processes("home\0")), "one window")


def test_a_ring_comes_over_the_bedside_clock(user, screen):
    open_window(user, "--fullscreen")
    screen.wait_for_title("Bedside clock")
    state = ("sh", "-c", "xprop -id $(xdotool getactivewindow) _NET_WM_STATE")
    wait_for(lambda: "FULLSCREEN" in user.run(*state, expect=None).stdout, "the full screen")
    user.add("+1s")
    screen.win_math()
    screen.wait_for_title("Good")


def test_the_first_window_is_the_guide_whose_game_has_a_window_of_its_own(user, screen):
    need_qt()
    user.mock("systemctl", "exit 1")
    user.start("alarm", "home")
    screen.wait_for_title("step 1 of 7: It cannot start by itself here")
    screen.key("Return", "Tab", "Return", "Return")  # The sound is skipped, and the game is tried.
    screen.wait_for_title("Math 1 of")
    screen.key("Escape")
    screen.wait_for_title("step 3 of 7")
    screen.key("Escape")
    screen.wait_for_title("Home")


@pytest.mark.parametrize(
    ("library", "package"), [("libxcb-cursor.so.0", "libxcb-cursor0"), ("libEGL.so.1", "libegl1")]
)
def test_a_missing_library_is_named_by_its_package(user, screen, library, package):
    broken = {"LD_LIBRARY_PATH": str(user.write(f"lib/{library}", "").parent)}
    said = user.alarm("home", env=broken, expect=1).stderr
    assert re.fullmatch(f"Error: .* sudo apt install {package}\n", said)


def test_all_else_works_without_qt(user, screen):
    has_seen_the_guide(user)
    user.env |= user.break_packages("PySide6")
    user.alarm("home", expect=1, saying="The other commands work without it")
    user.alarm("card", "new", "Hall", "--output", "card.pdf")
    user.add("+1s")
    screen.win_math()
    user.wait_for_outcomes(["won"])
