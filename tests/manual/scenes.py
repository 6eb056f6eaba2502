"""What happens around the manual's examples: files that the reader has, time that passes, games won."""

import os
import re
import select
import subprocess
import tomllib
from datetime import datetime
from pathlib import Path

from tests.games.bots import math
from tests.harness import PATIENCE, wait_for
from tests.harness.decks import CSV
from tests.harness.screen import Screen
from tests.harness.systemd import user_manager
from tests.harness.terminal import Terminal

# Any other question fails the test. The two that would suspend the machine or use a network get a no.
SETUP_ANSWERS = {
    "for three seconds?": "n",
    "Install it?": "y",
    "Play it?": "y",
    "Did you hear it?": "y",
    "Try one?": "y",
    "Go on?": "n",
    "Set it up?": "n",
}


def name_the_speakers(audio):
    audio.pactl("unload-module", "module-null-sink")
    audio.plug_in("speakers")


def service_manager(user, clock):
    return user_manager(user)


def old_systemd(user, clock):
    """It refuses a wake timer. The real one's answer would depend on its version."""
    user.mock("systemctl")
    user.mock("systemd-run", "exit 1")


def desktop(user, clock):
    Screen(user)


def example_game_is_installed(user, clock):
    """Put the example on Python's path, with the record of its entry points that an installer writes."""
    example = Path(__file__).parents[2] / "examples/backwards"
    groups = tomllib.loads((example / "pyproject.toml").read_text())["project"]["entry-points"]
    lines = [f"{name} = {target}" for name, target in groups["smartalarm.games"].items()]
    user.write("site/backwards-1.dist-info/entry_points.txt", "\n".join(("[smartalarm.games]", *lines)))
    user.write("site/backwards-1.dist-info/METADATA", "Name: backwards\nVersion: 1\n")
    folders = (user.env.get("PYTHONPATH"), user.home / "site", example)
    user.env["PYTHONPATH"] = ":".join(str(folder) for folder in folders if folder)


def rota(user, clock):
    shifts = (("Early shift", "20270105T060000"), ("Early shift", "20270106T060000"))
    events = "".join(
        f"BEGIN:VEVENT\nUID:{start}\nSUMMARY:{title}\nDTSTART:{start}\nEND:VEVENT\n"
        for title, start in (*shifts, ("Late shift", "20270108T140000"))
    )
    user.write("rota.ics", f"BEGIN:VCALENDAR\nVERSION:2.0\n{events}END:VCALENDAR\n")


def ward(user, clock):
    user.write("january.csv", "Ward 4, January 2027\nName,Mon 11,Tue 12,Wed 13\nKim,L,L,E\nSam,E,Off,L\n")


def morning(user, clock):
    clock.skip_to(datetime.fromisoformat(user.status()["next"]).timestamp())
    user.wait_until("ringing")


def work_is_set(user, clock):
    user.add("07:30", "--repeat", "weekdays", "--name", "Work", "--ring", "20m")


def work_rings(user, clock):
    work_is_set(user, clock)
    morning(user, clock)


def three_mornings(user, clock):
    work_is_set(user, clock)
    for minutes in (9, 4, 2):
        morning(user, clock)
        clock.skip(60 * minutes)
        win_in_the_terminal(user)


def win_in_the_terminal(user):
    """Return what the terminal then shows, the typed answers included."""
    terminal = Terminal(user, "dismiss", "--terminal")
    for number in (1, 2, 3):
        answer = str(math.solve(terminal.expect(f"^Smart Alarm: Math {number} of 3: ")))
        terminal.seen.append(answer)
        terminal.send(answer)
    terminal.expect("next alarm|No alarm")
    assert terminal.exit_code() == 0
    return "".join(f"{line}\n" for line in terminal.seen)


def answer_the_setup(user):
    """Return what the terminal then shows, the typed answers included."""
    keyboard, stdin = os.openpty()
    setup = user.start("alarm", "setup", stdin=stdin, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    os.close(stdin)
    shown = ""
    with open(keyboard, "w") as keys:
        while select.select([setup.stdout], [], [], PATIENCE)[0]:
            if not (more := setup.stdout.read1()):
                break
            shown += more.decode()
            if question := re.search(r"(\w[\w ]*\?) \[y/n\] \Z", shown, re.IGNORECASE):
                answer = SETUP_ANSWERS[question[1]]
                print(answer, file=keys, flush=True)
                shown += f"{answer}\n"
                if question[1] == "Try one?":
                    _close_the_game(user)
        assert setup.wait(PATIENCE) == 0, shown
    return shown


def _close_the_game(user):
    title = ("xdotool", "getwindowfocus", "getwindowname")
    wait_for(lambda: "Math" in user.run(*title, expect=None).stdout, "the game")
    user.run("xdotool", "key", "Escape")


# These commands wait for a person, whose part the function plays.
PLAYED = {"alarm dismiss --terminal": win_in_the_terminal, "alarm setup": answer_the_setup}


def words_file(user, clock):
    user.write("words.csv", CSV)
