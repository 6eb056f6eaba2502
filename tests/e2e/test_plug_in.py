"""The guide's example, built and installed as a package of its own, and plug-ins that go wrong."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.harness.terminal import Terminal

pytestmark = pytest.mark.usefixtures("spare_workers")

EXAMPLE = Path(__file__).parents[2] / "examples/backwards"


def install(user):
    build = (sys.executable, "-m", "hatchling", "build", "--target=wheel", f"--directory={user.home}")
    subprocess.run(build, cwd=EXAMPLE, check=True, capture_output=True)
    zipfile.ZipFile(next(user.home.glob("*.whl"))).extractall(user.home / "site")


@pytest.mark.usefixtures("afternoon")
def test_another_packages_game_stops_an_alarm_in_the_window_and_in_a_terminal(user, screen, audio):
    user.env |= user.importing_from("site")
    (user.home / "site").mkdir()
    user.alarm("add", "7:30", "--game", "backwards", expect=2, saying="no game 'backwards'")
    install(user)  # under the running daemon
    assert [game["name"] for game in user.json("games")][-2:] == ["backwards", "errand"]

    user.add("+1s", "--game", "backwards")
    audio.ears.wait_for_sound()
    screen.type(screen.wait_for_title(r"Backwards: \d{10}$")[:-11:-1])
    user.wait_for_outcomes(["won"])
    audio.ears.wait_for_silence()

    user.add("+1s", "--game", "backwards")
    audio.ears.wait_for_sound()
    terminal = Terminal(user, "dismiss", "--terminal")
    terminal.send(terminal.expect(r"Backwards: \d{10}$")[:-11:-1])
    user.wait_for_outcomes(["won", "won"])
    audio.ears.wait_for_silence()


# Each game is named after the place where it fails, and the way in which it does.
FAULTY = """
import os, sys
from smartalarm_games.game import GameInfo, Option, Progress, Text
from smartalarm_games.window.view import View

def __getattr__(name):
    place, _, way = name.partition("_")
    if not place:
        raise AttributeError(name)

    def reach(here, value=None):
        if here != place:
            return value
        if way == "nonsense":
            return object()
        if way == "interrupt":
            raise KeyboardInterrupt
        if way == "base":
            raise BaseException("no board")
        (os._exit if way == "quit" else sys.exit)(0)

    class Rules:
        instructions, message, notes, outcome = "Type.", "", [], "playing"
        progress = Progress("", 0, 1)
        status = property(lambda self: reach("status", name))
        saved = property(lambda self: reach("saved", {}))
        read = lambda self, line: [Text(line)]
        tick = lambda self, dt: reach("tick")

        def handle(self, input):
            if not getattr(input, "down", True):  # The Enter that won the last game may come up here.
                return False
            if place == "won":
                self.outcome = "won"
            return reach("input", True)

        def __getattribute__(self, attribute):
            if attribute == "message" and self.outcome == "won":
                reach("won")
            return super().__getattribute__(attribute)

    class Picture(View):
        draw = lambda self, game, canvas: reach("draw")

    print("Hello from", name)
    options = [Option(flag, "N", "", lambda _: reach("check", ())) for flag in ("size", "difficulty", "a b")]
    make, view = lambda *_: reach("make", Rules()), lambda: reach("view", Picture())
    return reach("import", GameInfo(name, name, "", True, make, view, options))
"""
WAYS = ("exit", "quit", "interrupt", "base")


def install_faulty(user, *names):
    user.expects_traceback = True
    user.write("site/faulty.py", FAULTY)
    user.write("site/faulty-1.dist-info/METADATA", "Name: faulty\nVersion: 1\n")
    entries = "".join(f"{name} = faulty:{name}\n" for name in names)
    user.write("site/faulty-1.dist-info/entry_points.txt", f"[smartalarm.games]\n{entries}")
    user.env |= user.importing_from("site")


def test_the_commands_outlive_faulty_plug_ins(linux, user):
    install_faulty(user, *(f"import_{way}" for way in WAYS), "check_quit", "input_exit")
    assert [game["name"] for game in user.json("games")][-4:] == [
        "quiz",
        "check_quit",
        "input_exit",
        "errand",
    ]
    user.alarm("play", "math", "--difficulty", "1", saying="Math 1")
    user.alarm("play", "import_quit", expect=2, saying="cannot be loaded: SystemExit")
    user.alarm("play", "check_quit", "--size", "1", expect=1, saying="'check_quit' has failed")
    user.alarm("play", "input_exit", input="a\n", expect=1, saying="'input_exit' has failed")
    tab = {"_ALARM_COMPLETE": "bash_complete", "COMP_WORDS": "alarm play ma", "COMP_CWORD": "2"}
    assert user.run("alarm", env=tab).stdout.split() == ["plain,math", "plain,magic"]


def test_the_arcade_outlives_a_faulty_plug_in(user, screen):
    install_faulty(user, "import_quit", "input_quit")
    user.start("alarm", "play")
    screen.wait_for_title("Arcade: 1 Math")
    screen.type("16")
    screen.wait_for_title("^Smart Alarm: input_quit")
    screen.key("x")
    screen.wait_for_title("Arcade: 16")


@pytest.mark.parametrize(
    ("front", "chain"),
    [
        ("window", "import_quit,make_interrupt,view_exit,tick_base,draw_quit"),
        ("window", "status_nonsense,input_exit,won_exit"),
        ("terminal", "import_interrupt,make_quit,status_exit,input_quit,won_base"),
    ],
)
def test_math_takes_a_faulty_plug_ins_place_at_once(user, screen, front, chain):
    install_faulty(user, *chain.split(","))
    user.configure(f'interface = "{front}"')
    user.add("+1s", "--game", chain)
    user.wait_until("ringing")
    terminal = Terminal(user, "dismiss") if front == "terminal" else None
    see, enter = (terminal.expect, terminal.send) if terminal else (screen.wait_for_title, screen.key)
    windows = set()
    for name in chain.split(","):
        if name.startswith(("input", "won")):
            see(f"^Smart Alarm: {name}")
            enter("x")
        if not name.startswith("won"):
            (terminal or screen).win_math()
        windows.update(user.processes("smartalarm_games.ring"))
    user.wait_for_outcomes(["won"])
    assert len(windows) == (front == "window")
