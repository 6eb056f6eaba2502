"""Getting the sleeper up, and trapping nobody."""

import os
import signal

import pytest

from smartalarm_games import registry
from smartalarm_games.ring import banner, check
from tests.games.bots import math
from tests.harness import FAR_AHEAD, PHASE, wait_for
from tests.harness.audio import write_sine
from tests.harness.terminal import Terminal

LOUD = 11640  # Music is levelled to -12 dBFS RMS, and a sine of that level has this peak.


@pytest.fixture
def steady(user):
    """Options for a sound whose level is easy to read."""
    return "--sound", write_sine(user.home / "tone.wav", 1000), "--fade", "0s", "--volume", "100"


@pytest.mark.long
def test_snoozes_come_three_ways_and_run_out_despite_a_restart(user, screen, audio):
    user.add("+1s", "--snoozes", "3", "--snooze", PHASE)
    for snooze in (screen.press_notice_button, lambda: screen.key("F1"), lambda: user.alarm("snooze")):
        audio.ears.wait_for_sound()
        screen.wait_for_title("Math")
        snooze()
        user.wait_until("snoozed")
        screen.wait_until_empty()
        audio.ears.wait_for_silence()
    user.kill_daemon()
    user.alarm("list")
    audio.ears.wait_for_sound()
    assert "No snoozes are left" in user.alarm("snooze", expect=1).stderr
    screen.win_math()
    wait_for(lambda: [entry["snoozes"] for entry in user.ask("history")] == [3])


def test_the_snooze_button_keeps_the_game_and_a_kill_buys_nothing(user, screen):
    def snooze():
        screen.click(banner.SNOOZE.center)
        user.wait_until("snoozed")
        screen.wait_until_empty()

    # The snooze passes in real time, because a skip of the clock would make the window seem hung.
    user.add("+1s", "--snoozes", "2", "--snooze", PHASE)
    screen.enter(str(math.solve(screen.wait_for_title("Math 1 of 3"))))
    question = screen.wait_for_title("Math 2 of 3")
    snooze()
    assert screen.wait_for_title("Math") == question

    snooze()
    os.kill(user.only_process("smartalarm_games.ring"), signal.SIGKILL)
    screen.wait_for_title("Math 1 of 3")


def test_dismiss_brings_the_game_back_during_a_snooze(user, screen, audio):
    user.add("+1s")
    user.wait_until("ringing")
    user.alarm("snooze")
    screen.wait_until_empty()
    audio.ears.wait_for_silence()
    user.alarm("dismiss")
    screen.wait_for_title("Math")
    assert audio.ears.is_silent()
    screen.win_math()
    user.wait_until("idle")


def test_one_hush_gives_silence_with_the_game_still_owed(user, screen, audio):
    user.add("+1s")
    audio.ears.wait_for_sound()
    screen.wait_for_title("Math")
    screen.key("F2")
    wait_for(lambda: user.status()["silent"], "the hush")
    audio.ears.wait_for_silence()
    assert user.status()["state"] == "ringing"
    assert "has had its minute" in user.alarm("hush", expect=1).stderr
    screen.win_math()
    user.wait_until("idle")


@pytest.mark.long
def test_it_is_quieter_only_while_really_playing(user, screen, audio, steady):
    user.add("+1s", *steady, "--difficulty", "5")
    screen.wait_for_title("Math")
    audio.ears.wait_for_level(LOUD)
    screen.key("x", "Up", "BackSpace", "Return", "shift", "Tab", "Tab")
    assert max(block.peak for block in audio.ears.hear(1.5)[-30:]) > 0.9 * LOUD

    screen.type(str(math.solve(screen.focused_title())))
    user.run("xdotool", "keydown", "Return")
    audio.ears.wait_for_level(LOUD / 3)
    audio.ears.wait_for_level(LOUD)  # though the key is still held
    user.run("xdotool", "keyup", "Return")


def test_with_no_input_it_turns_harsh_and_a_move_calms_it(user, screen, audio, steady):
    user.add("+1s", *steady, "--escalate", "3s")
    audio.ears.wait_for_pitch(520)
    screen.enter(str(math.solve(screen.wait_for_title("Math"))))
    wait_for(lambda: audio.ears.share_at(1000) > 0.6, "the user's own sound")


def test_unlocking_the_screen_counts_as_input(user, screen, audio, steady):
    user.add("+1s", *steady, "--escalate", "0s")
    audio.ears.wait_for_pitch(520)
    screen.wait_for_notice("time to wake up")
    unlocked = ("/org/gnome/ScreenSaver", "org.gnome.ScreenSaver.ActiveChanged", "boolean:false")

    def is_calmed():
        user.run("dbus-send", "--type=signal", *unlocked)  # The notice may show before its sender listens.
        return audio.ears.level() == pytest.approx(LOUD / 3, rel=0.1)

    wait_for(is_calmed, "a lower level")


def test_the_terminal_keeps_the_window_away_and_the_sound_low(user, screen, audio, steady):
    user.add("+1s", *steady)
    screen.wait_for_title("Math")
    terminal = Terminal(user, "dismiss", "--terminal")
    terminal.send(math.solve(terminal.expect("Math 1 of 3")))
    screen.wait_until_empty()
    audio.ears.wait_for_level(LOUD / 3)
    terminal.process.kill()
    screen.wait_for_title("Math")
    audio.ears.wait_for_level(LOUD)


def test_with_the_terminal_interface_no_window_opens(user, screen, audio):
    user.configure('interface = "terminal"')
    user.add("+1s")
    audio.ears.wait_for_sound()
    assert "in a terminal" in screen.wait_for_notice("time to wake up")
    assert not user.processes("smartalarm_games")
    terminal = Terminal(user, "dismiss")
    terminal.win_math()
    assert terminal.exit_code() == 0


def test_the_awake_check_is_answered_in_its_window(user, screen, audio):
    user.add("+1s", "--check", "4s")
    screen.win_math()
    user.wait_until("checking")
    user.alarm("delete", "1", expect=1, saying="alarm dismiss")
    audio.ears.wait_for_silence()
    number = screen.number_to_type()
    screen.wait_for_notice("still up")
    assert user.status()["state"] == "checking"
    audio.ears.wait_for_sound()  # It chimes.
    wait_for(
        lambda: len(screen.titles()) == len(user.processes("smartalarm_games.ring")) == 2,
        "the check and the good morning",
    )
    screen.key(*["Return"] * 10)
    screen.enter(str(int(number) + 1))
    screen.wait_for_title("Not quite")
    assert user.ask("ring")["phase"] == "asking"
    for key in (*number, "enter"):
        screen.click(check.KEYS[key].center)
    user.wait_until("idle")
    assert user.outcomes() == ["won"]


def test_an_unanswered_check_rings_again(user, audio, clock):
    def win_and_be_asked():
        audio.ears.wait_for_sound()
        Terminal(user, "dismiss").win_math()
        audio.ears.wait_for_silence()
        wait_for(lambda: user.ask("ring")["phase"] == "asking", "the check to be asked")

    user.add("+1s", "--check", "1s")
    win_and_be_asked()
    clock.skip_to(user.ask("ring")["until"] - 1)
    win_and_be_asked()
    user.alarm("dismiss", saying="You are up")
    assert [(entry["outcome"], entry["failed_checks"]) for entry in user.json("history")] == [("won", 1)]


def test_another_game_is_on_offer_after_long_play(user, screen, clock):
    user.add("+1s", "--game", "wordle")
    screen.wait_for_title("Wordle")
    screen.enter("crane")
    clock.skip_to(wait_for(lambda: user.ask("ring")["switch_at"], "the move"))

    def is_switched():
        screen.key("F3")
        return user.ask("ring")["game"] != "wordle"

    wait_for(is_switched, "another game")
    screen.wait_for_title(f"^Smart Alarm: {registry.load(user.ask('ring')['game']).title}")
    assert user.status()["state"] == "ringing"


def test_the_phrase_stops_it_in_the_window(user, screen, audio):
    user.add("+1s", "--game", "flappy")
    screen.wait_for_title("Flappy")
    screen.key("F4")
    phrase = screen.wait_for_title("Type this to stop the alarm: ").rpartition(": ")[2]
    screen.type(phrase[:-1])
    screen.key("Return")
    audio.ears.hear(1)
    assert user.status()["state"] == "ringing"
    screen.enter(phrase[-1])
    audio.ears.wait_for_silence()
    user.wait_for_outcomes(["stopped"])


def test_the_phrase_stops_it_from_the_command_line(user, audio):
    user.add("+1s")
    audio.ears.wait_for_sound()
    user.alarm("stop", input="please\n", expect=1, saying="Those are not the words")
    user.alarm("stop", input="", expect=1, saying="Nothing was typed")
    terminal = Terminal(user, "stop")
    phrase = terminal.expect(r"^Type this to stop the alarm: (\w+ ){7}\w+$").partition(": ")[2]
    terminal.send(phrase)
    assert terminal.exit_code() == 0
    audio.ears.wait_for_silence()
    user.wait_for_outcomes(["stopped"])


def test_lazy_ways_out_are_closed(user, audio):
    user.add("+1s", "--repeat", "daily", "--difficulty", "5", "--snoozes", "0")
    audio.ears.wait_for_sound()
    for attempt in ("off 1", "toggle 1", "rm 1", "edit 1 --volume 1", "skip 1", "pause --until mon", "test"):
        assert "alarm dismiss" in user.alarm(*attempt.split(), expect=1).stderr
    user.alarm("service", "stop", expect=1, saying="alarm dismiss")
    user.configure('[defaults]\nsnoozes = 9\nring = "1s"\nretries = 0\ndifficulty = 1')
    user.add("+1s")
    wait_for(lambda: all(alarm["ringing"] for alarm in user.ask("list")), "the easy alarm to join")
    user.alarm("snooze", expect=1, saying="This alarm has no snoozes")
    free = Terminal(user, "play", "math")
    free.win_math()
    free.expect("Math won")
    audio.ears.hear(1)
    assert "Math 1 of 5" in user.alarm("dismiss", expect=1).stdout


def test_an_alarm_due_in_a_snooze_sounds_and_one_win_ends_both(user, screen, audio):
    user.add("+1s")
    user.wait_until("ringing")
    user.alarm("snooze")
    audio.ears.wait_for_silence()
    user.add("+1s", "--game", "wordle", "--difficulty", "3")
    audio.ears.wait_for_sound()
    audio.only_stream()
    screen.wait_for_title("Wordle 1 of 7")
    screen.win_wordle()
    user.wait_for_outcomes(["won", "won"])


@pytest.mark.parametrize("front", ["window", "terminal"])
def test_an_early_win_is_silent_and_uses_up_the_ring(user, screen, audio, front):
    user.add("+1h", "--repeat", "daily", "--lock", "2h")
    first, second = user.json("next", "--count", "2")
    command = Terminal(user, "dismiss", "--early", *["--terminal"] * (front == "terminal"))
    command.expect("^This uses up the ring of Alarm 1 .*, in (59 min|1 h)")
    (command if front == "terminal" else screen).win_math()
    assert command.exit_code() == 0
    assert audio.ears.first_sound() is None
    assert user.json("next", "--count", "1") == [second]
    assert [(entry["outcome"], entry["due"]) for entry in user.json("history")] == [("won", first["at"])]


def test_a_skipped_ring_is_silent(user, audio, clock):
    due = user.add(FAR_AHEAD, "--repeat", "daily")
    user.alarm("skip", "1")
    clock.skip_to(due - 2)
    user.wait_for_outcomes(["skipped"])
    assert audio.ears.is_silent()
    assert audio.ears.first_sound() is None
