"""The main job: it rings, and only a win stops it."""

import contextlib
import os
import signal
from random import Random

import pytest

from smartalarm_games import registry
from smartalarm_games.ring import plain
from smartalarmd.options.kinds import LONGEST_CHAIN
from tests.games.bots import math, wordle
from tests.harness import PHASE, wait_for
from tests.harness.audio import write_sine
from tests.harness.music import record
from tests.harness.terminal import Terminal

WINDOW = "smartalarm_games.ring"


def test_math_rings_until_it_is_won(user, screen, audio):
    due = user.add("+3s", "--name", "Flight <b>&")
    audio.ears.wait_for_sound()
    assert audio.ears.first_sound() >= due
    notice = screen.wait_for_notice("time to wake up")
    assert "CRITICAL" in notice
    assert "Flight &lt;b&gt;&amp;" in notice

    screen.wait_for_title(r"^Smart Alarm: Math 1 of 3: \d+ × \d+ = \?$")
    screen.type("999")
    screen.key("Return", "Escape")
    audio.ears.hear(1)
    assert user.status()["state"] == "ringing"

    screen.win_math()
    audio.ears.wait_for_silence()
    user.wait_for_outcomes(["won"])
    wait_for(lambda: screen.notices_shown() == 0, "the notice to go")
    screen.wait_for_title("Good (morning|afternoon|evening)")
    screen.key("Escape")
    screen.wait_until_empty()
    wait_for(lambda: not user.processes("smartalarmd.workers"), "the children to go")


def test_wordle_is_won_with_keystrokes_and_pays_coins(user, screen, audio):
    user.add("+1s", "--game", "wordle")
    audio.ears.wait_for_sound()
    screen.win_wordle()
    user.wait_for_outcomes(["won"])
    audio.ears.wait_for_silence()

    tries = int(screen.wait_for_title(r"Good .* won on try \d")[-1])
    screen.key("space")
    screen.wait_for_title("Wordle 1 of 8")
    assert audio.ears.is_silent()
    wait_for(lambda: user.ask("saved").get("wordle", {}).get("coins") == 40 - 5 * tries, "the coins")
    user.kill_daemon()
    assert user.ask("saved")["wordle"]["coins"] == 40 - 5 * tries


def test_with_no_display_it_is_won_in_the_terminal(user, audio):
    user.add("+1s")
    audio.ears.wait_for_sound()
    assert "input ended" in user.alarm("dismiss", input="1\n2\nx\n", expect=1).stderr
    audio.ears.hear(1)

    terminal = Terminal(user, "dismiss")
    terminal.win_math()
    terminal.expect("Streak: 1 win")
    assert terminal.exit_code() == 0
    audio.ears.wait_for_silence()
    user.wait_for_outcomes(["won"])


def test_a_chain_keeps_its_finished_games_through_a_restart(user, audio):
    user.add("+1s", "--game", "flappy,wordle")
    user.wait_until("ringing")
    terminal = Terminal(user, "dismiss")
    terminal.expect("Flappy Clock needs a window")
    terminal.win_math()
    terminal.expect("Game 2 of 2")
    terminal.process.kill()
    user.kill_daemon()

    terminal, solver = Terminal(user, "dismiss"), wordle.Solver()
    terminal.expect("Game 2 of 2")
    while "Smart Alarm" in (line := terminal.expect("^Smart Alarm: |^Good")):
        solver.learn(line)
        terminal.send(solver.guess())
    assert user.outcomes() == ["won"]


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_window_comes_back_with_the_same_game(user, screen, number):
    user.add("+1s", "--game", "wordle")
    for _ in range(3):
        screen.wait_for_title("Wordle 1 of 8")
        pid = user.only_process(WINDOW)
        os.kill(pid, number)
        wait_for(lambda: user.processes(WINDOW) not in ([], [pid]), "another window")  # noqa: B023
    screen.wait_for_title("Wordle 1 of 8")


def test_the_window_cannot_be_put_aside(user, screen):
    def takes_the_answer(number):
        if f"Math {number}" in (title := screen.focused_title()):
            screen.key(*["BackSpace"] * 6)
            screen.type(f"{math.solve(title)}\n")
        return f"Math {number + 1}" in screen.focused_title()

    def put_aside(number, way_out):
        screen.wait_for_title(f"Math {number} of 5")
        first = wait_for(screen.focused_window, "the window")
        user.run(*way_out.split())
        if "-c" not in way_out.split():
            # The window manager acts in its own time, and until then the old window would take the answer.
            wait_for(lambda: screen.focused_window() not in (first, None), f"a new window after {way_out}")
        wait_for(lambda: takes_the_answer(number), f"the keyboard after {way_out}")
        window = wait_for(screen.focused_window, "the window")
        assert "Normal" in user.run("xprop", "-id", window, "WM_STATE").stdout, way_out

    user.add("+1s", "--difficulty", "5")
    put_aside(1, "wmctrl -c Smart")
    put_aside(2, "xdotool getactivewindow windowminimize")
    put_aside(3, "wmctrl -s 2")
    put_aside(4, "wmctrl -k on")


def test_a_slow_desktop_and_a_slow_window_lose_no_keys(user, screen):
    user.add("+1s")
    screen.wait_for_title("Math 1 of 3")
    first, pid = screen.focused_window(), user.only_process(WINDOW)
    user.run("xdotool", "windowminimize", first)
    second = wait_for(lambda: (window := screen.focused_window()) != first and window, "a new window")
    with frozen(screen.manager.pid):
        with frozen(pid):
            screen.type(f"{math.solve(screen.focused_title())}\n")
        screen.wait_for_title("Math 2 of 3")
    screen.enter(str(math.solve(screen.focused_title())))
    assert "Math 3 of 3" in screen.focused_title()
    assert screen.focused_window() == second


@contextlib.contextmanager
def frozen(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


def test_a_plain_ring_is_stopped_by_enter_the_button_the_notification_or_dismiss(user, screen):
    # The notification goes first, while no earlier ring can have left one behind.
    ways = [screen.press_notice_button, lambda: screen.key("Return"), lambda: screen.click(plain.STOP.center)]
    for stop in [*ways, lambda: user.alarm("dismiss")]:
        user.add("+1s", "--game", "none", "--snoozes", "0", "--name", "Pills")
        screen.wait_for_title("Pills. Press Enter")
        stop()
        user.wait_until("idle")
        screen.wait_until_empty()
    user.wait_for_outcomes(["won"] * 4)


def test_an_alarm_that_joins_a_timer_brings_its_game(user, screen):
    user.ask("timer", span="1s")
    screen.wait_for_title("Timer. Press Enter")
    user.add("+1s")
    screen.win_math()
    user.wait_until("idle")


def test_esc_ends_a_test(user, screen):
    test = Terminal(user, "test")
    screen.wait_for_title("Math")
    screen.key("Escape")
    test.expect("The test is over")
    screen.wait_until_empty()
    assert user.outcomes() == []


@pytest.mark.long
def test_it_does_not_ring_for_ever(user, screen, audio):
    user.add("+1s", "--ring", PHASE, "--rest", PHASE, "--retries", "1")
    audio.ears.wait_for_sound()
    user.wait_until("resting")
    audio.ears.wait_for_silence()
    audio.ears.wait_for_sound()
    screen.wait_for_notice("1 missed alarm")
    audio.ears.wait_for_silence()
    screen.wait_until_empty()
    assert [(e["outcome"], e["reason"]) for e in user.json("history")] == [
        ("missed", "nobody won in 2 rounds of ringing")
    ]


def test_it_fades_in_from_an_audible_level(user, audio):
    user.add("+2s", "--sound", write_sine(user.home / "tone.wav"), "--fade", "8s", "--volume", "100")
    wait_for(lambda: any(block.peak > 10000 for block in audio.ears.since_first_sound()), "the full level")
    assert 1000 < max(block.peak for block in audio.ears.since_first_sound()[:8]) < 9000


def test_the_users_own_file_is_what_plays(user, audio):
    """tests/daemon/workers/test_sources.py tries each format."""
    record(user.home / "tone.mp3").rename(user.home / "my song.sound")
    user.add("+1s", "--sound", "my song.sound")
    audio.ears.wait_for_pitch(1500)


def test_a_test_rings_until_ctrl_c_and_leaves_no_trace(user, screen, audio):
    test = Terminal(user, "test", "--game", "flappy")
    audio.ears.wait_for_sound()
    screen.wait_for_title("Flappy")
    test.process.send_signal(signal.SIGINT)
    assert test.exit_code() == 0
    audio.ears.wait_for_silence()
    screen.wait_until_empty()
    assert user.outcomes() == user.json("list") == []


def test_a_real_alarm_displaces_a_test(user, screen):
    test = Terminal(user, "test", "--game", "flappy")
    screen.wait_for_title("Flappy")
    user.add("+1s")
    test.expect("real alarm")
    screen.win_math()
    user.wait_for_outcomes(["won"])


@pytest.mark.long
def test_every_game_opens_for_a_ring_and_takes_keys(user, screen):
    random = Random(0)

    def has_made_an_attempt():
        # Which keys are a real attempt depends on the board, so many are tried.
        steps = [key for _ in range(4) for key in (random.choice(["Left", "Right", "Up", "Down"]), "Return")]
        screen.key("space", *"aeiost1", *steps)
        return user.ask("ring")["switch_at"]

    user.alarm("deck", "add", user.write("words.csv", "agua,water\nsol,sun\nmar,sea\n"))
    games = registry.installed()
    for start in range(0, len(games), LONGEST_CHAIN):
        chain = games[start : start + LONGEST_CHAIN]
        test = Terminal(user, "test", "--game", ",".join(info.name for info in chain))
        for info in chain:
            if info is not chain[0]:
                user.ask("won", ticket=user.ask("ring")["ticket"])
            screen.wait_for_title(f"^Smart Alarm: {info.title}")
            assert not user.ask("ring")["switch_at"], "a move in the game before was counted"
            wait_for(has_made_an_attempt, f"a move in {info.name}")
            screen.key("F4")
            screen.wait_for_title("Type this")
        test.process.terminate()
        screen.wait_until_empty()
