"""From bedtime to the win: the reminder, the dawn, the microphone and the voice."""

import time
from random import Random

import pytest

from tests.harness import need, wait_for
from tests.harness.audio import AUDIBLE, write_sine
from tests.harness.room import Room, noise

HOUR = 3600


@pytest.fixture
def room(user, audio):
    room = Room(user, audio)
    audio.pactl("set-default-source", room.microphone)
    return room


@pytest.fixture
def backlight(user):
    """A screen at 40 of 100, with a logind that sets it, and a lid that is shut."""
    level = user.write("backlight/panel/brightness", "40")
    user.write("backlight/panel/max_brightness", "100")
    user.run_at_pythons_start(
        "\nimport sys\nif 'smartalarmd' in sys.orig_argv:"
        "\n    import smartalarmd.platform.linux.power as power"
        f"\n    power.BACKLIGHTS = {str(level.parent.parent)!r}\n"
    )
    setting = f'*SetBrightness*) echo "$9" > {level}.new; mv {level}.new {level};;'
    user.mock("busctl", f'case "$*" in {setting} *LidClosed) echo b true;; *) exit 1;; esac')
    return lambda: int(level.read_text())


def hearing(user, expect=0):
    return next(one for one in user.json("doctor", "--listen", expect=expect) if one["check"] == "hearing")


@pytest.mark.long
def test_a_whole_night(user, clock, screen, audio, room, backlight):
    other = audio.plug_in("other")
    room.connect("other")
    room.fill_with(noise(user, "snoring", Random(0)), -20)
    user.configure(
        'sleep_goal = "8h"\nlisten = true\n'
        'on_bedtime = "echo $ALARM_EVENT $ALARM_NAME >> hooks"\non_dawn = "echo $ALARM_EVENT >> hooks"\n'
    )
    hooks = user.write("hooks", "")
    user.alarm("timer", "20h")
    due = user.add("+9h", "--name", "Flight", "--dawn", "20m")

    clock.skip_to(due - 8 * HOUR)
    notice = screen.wait_for_notice("time for bed")
    assert "Alarm 2 (Flight) rings" in notice and "Open the lid" in notice

    clock.skip_to(due - 20 * 60)
    screen.wait_for_title("Dawn")
    wait_for(lambda: backlight() == 1, "a dim screen")
    clock.skip_to(due - 60)
    wait_for(lambda: backlight() > 80, "a bright screen")
    assert audio.ears.first_sound() is None

    clock.skip_to(due - 4)
    audio.ears.wait_for_sound()
    assert other.first_sound() is None
    other.wait_for_sound()
    assert not user.ask("ring")["is_harsh"]
    audio.ears.wait_for_sound()
    screen.win_math()
    user.wait_for_outcomes(["won"])
    assert "the microphone did not hear it" in user.ask("history")[0]["reason"]
    wait_for(lambda: backlight() == 40, "the backlight to be put back")
    assert hooks.read_text() == "bedtime Flight\ndawn\n"
    assert not user.processes("parec\0--device=room") and not user.processes("smartalarm_games.dawn")


@pytest.mark.long
def test_doctor_tells_heard_from_not_heard_and_from_unknown(user, audio, room):
    def listen():
        return user.ask("listen")

    assert "only silence" in listen()["detail"]
    room.fill_with(noise(user, "speech", Random(0)), -20)
    assert hearing(user, expect=1)["code"] == "not_heard"
    room.connect("speakers")
    wait_for(lambda: audio.level() == (False, [100, 100]), "the level to be put back")
    audio.pactl("set-sink-mute", "speakers", "1")
    assert listen()["code"] == "heard"
    wait_for(lambda: audio.level()[0], "the mute to be put back")
    audio.pactl("set-source-mute", room.microphone, "1")
    assert (found := listen())["code"] == "unknown" and "muted" in found["detail"]
    audio.plug_in("cans", "device.form_factor=headphone")
    user.add("+5h", "--output", "cans")
    assert (found := listen())["code"] == "unknown" and "headphones" in found["detail"]


def test_a_bluetooth_microphone_is_never_opened(user, audio):
    audio.pactl("unload-module", "module-null-source")
    audio.pactl("load-module", "module-null-source", "source_name=bluez_input.headset")
    recorded = user.mock("parec")
    assert "no microphone" in user.ask("listen")["detail"]
    assert recorded.read_text() == ""


@pytest.mark.long
def test_the_dawn_offers_darkness_and_the_game_and_survives_a_crash(user, clock, screen, backlight):
    def choose(key):
        screen.key("a")
        screen.wait_for_title("Enter: I am up")
        clock.skip(1)  # Keys that follow at once choose nothing.
        screen.key(key)

    user.add("+30m", "--dawn", "30m")
    screen.wait_for_title("Dawn")
    clock.skip(20 * 60)
    wait_for(lambda: backlight() > 41, "a brighter screen")
    user.kill_daemon()
    screen.wait_until_empty()
    user.alarm("list")
    screen.wait_for_title("Dawn")
    choose("space")
    screen.wait_for_title("Dark until it rings")
    wait_for(lambda: backlight() == 1, "darkness")
    choose("Return")
    screen.win_math()
    user.wait_for_outcomes(["won"])
    wait_for(lambda: backlight() == 40, "the backlight to be put back")


def test_whoever_is_up_early_is_offered_the_game(user, clock, screen):
    user.add("+90m")
    screen.key("shift")
    clock.skip(60)
    assert "urgency: NORMAL" in screen.wait_for_notice("up already?")
    screen.press_notice_button()
    screen.win_math()
    user.wait_for_outcomes(["won"])


@pytest.mark.long
def test_it_speaks_on_the_alarms_own_output(user, audio):
    need(**{"espeak-ng": "espeak-ng"})
    other, said = audio.plug_in("other"), user.root / "said"
    user.mock("espeak-ng", f'tee -a {said} | /usr/bin/espeak-ng "$@"')
    options = "--sound", write_sine(user.home / "tone.wav"), "--fade", "1h", "--output", "other"
    user.add("+1s", "--speak", "--name", "Flight [[x]]", *options)
    tone = other.level()
    wait_for(lambda: other.peak(0.2) > 3 * tone, "the voice")
    assert said.read_text().startswith(f"It is {time.strftime('%H')}") and "Flight   x" in said.read_text()
    assert max(block.peak for block in audio.ears.blocks) <= AUDIBLE


def test_the_awake_check_chimes(user, audio):
    user.add("+1s", "--check", "3s")
    user.wait_until("ringing")
    user.stop_ring()
    audio.ears.wait_for_silence()
    audio.ears.wait_for_sound()
    assert user.ask("ring")["phase"] == "asking"
