"""Whatever has happened to the sound, the alarm is heard."""

import importlib.util
import os
import signal

import pytest

from smartalarmd.core.ring.desired import WARM_UP
from tests.harness import need, unavailable, wait_for
from tests.harness.audio import Audio, PipeWire, write_sine
from tests.harness.terminal import Terminal

# This leaves the daemon all of its usual time to prepare the outputs.
PREPARED = f"+{WARM_UP + 1}s"


def win(user):
    Terminal(user, "dismiss", "--terminal").win_math()
    user.wait_until("idle")


def turn_down(audio):
    audio.pactl("set-sink-volume", "speakers", "5%", "7%")
    audio.pactl("set-sink-mute", "speakers", "1")


def break_libpulse(user):
    """Only for Python, because `paplay` needs it too. It takes the environment of `break_packages`."""
    user.write("broken/sitecustomize.py", "import os, sys\nif 'libpulse' in sys.orig_argv: os._exit(1)")


def wait_for_restoration(audio):
    wait_for(lambda: audio.level() == (True, [5, 7]), "the level to be put back")


@pytest.mark.parametrize("server", [Audio, PipeWire])
def test_a_muted_output_is_raised_held_and_put_back(linux, user, server):
    audio = server(user)
    turn_down(audio)
    user.add("+1s", "--volume", "70")
    audio.ears.wait_for_sound()
    wait_for(lambda: audio.level() == (False, [70, 70]), "the level to be raised")
    audio.pactl("set-sink-mute", "speakers", "1")
    audio.pactl("set-sink-volume", "speakers", "0")
    wait_for(lambda: audio.level() == (False, [70, 70]), "the mute to be undone")
    audio.ears.wait_for_sound()
    win(user)
    wait_for_restoration(audio)


def test_pipewire_without_its_pulseaudio_tools(linux, user):
    audio = PipeWire(user)
    audio.pactl("set-sink-volume", "speakers", "5%")
    audio.pactl("set-sink-mute", "speakers", "1")
    user.start_daemon(env=user.limit_path("wpctl", "pw-play") | {"PULSE_SERVER": "unix:/nowhere"})
    user.add("+1s")
    wait_for(lambda: audio.level() == (False, [80, 80]), "the level to be raised")
    audio.ears.wait_for_sound()
    win(user)
    wait_for(lambda: audio.level() == (True, [5, 5]), "the level to be put back")


def test_muting_the_alarm_alone_is_undone(user, audio):
    user.add("+1s")
    audio.ears.wait_for_sound()

    def silence():
        index = audio.only_stream()["index"]
        changes = (("set-sink-input-mute", index, "1"), ("set-sink-input-volume", index, "0"))
        return all(user.succeeds("pactl", *change) for change in changes)

    wait_for(silence, "the stream to be muted")
    wait_for(lambda: not audio.only_stream()["mute"], "the mute to be undone")
    audio.ears.hear(1)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_the_level_is_put_back_after_the_daemon_has_died(user, audio, number):
    turn_down(audio)
    user.add("+1s")
    audio.ears.wait_for_sound()
    user.kill_daemon(number)
    audio.ears.wait_for_silence()
    user.alarm("list")
    audio.ears.wait_for_sound()
    win(user)
    wait_for_restoration(audio)


@pytest.mark.parametrize("fate", ["missing", "silent"])
def test_a_bad_file_gives_way_to_a_tone(user, audio, fate):
    """tests/daemon/workers/test_sources.py tries the other ways in which a file can be bad."""
    file = write_sine(user.home / "tone.wav")
    user.add("+1h", "--sound", file)
    file.unlink()
    if fate == "silent":
        write_sine(file, amplitude=0)
    assert [finding["ok"] for finding in user.json("doctor") if finding["check"] == "sound file"] == [False]
    user.alarm("edit", "1", "--time", "+1s")
    audio.ears.wait_for_sound()


def test_a_sound_server_that_restarts(user, audio):
    user.add("+1s")
    audio.ears.wait_for_sound()
    audio.stop()
    audio.start()
    audio.ears.wait_for_sound()


def test_a_sound_server_that_arrives_late(linux, user):
    assert "no sound device" in user.alarm("add", "+1s", "--sound", write_sine(user.home / "tone.wav")).stderr
    user.wait_until("ringing")
    Audio(user).ears.wait_for_pitch(1000)


@pytest.mark.parametrize("then", ["thaws", "is replaced"])
def test_a_sound_server_that_hangs_over_the_due_time(user, audio, then):
    user.add("+3s")
    audio.server.send_signal(signal.SIGSTOP)
    user.wait_until("ringing")
    if then == "thaws":
        audio.server.send_signal(signal.SIGCONT)
    else:
        audio.stop()
        audio.start()
    audio.ears.wait_for_sound()


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP])
def test_a_player_that_dies_or_hangs_is_replaced(user, audio, number):
    user.add("+1s")
    audio.ears.wait_for_sound()
    player = user.only_process("workers.player")
    os.kill(player, number)
    wait_for(lambda: player not in user.processes("workers.player"), "the player to be buried")
    audio.ears.record(0.3)
    audio.ears.wait_for_sound()


def test_headphones_are_spared_and_do_not_swallow_it(user, audio):
    headphones = audio.plug_in("cans", "device.form_factor=headphone")
    audio.pactl("set-default-sink", "cans")
    turn_down(audio)
    due = user.add(PREPARED, "--escalate", "4s", "--volume", "90")
    headphones.wait_for_sound()
    assert audio.level("cans") == (False, [40, 40])
    audio.ears.wait_for_pitch(520)
    assert audio.ears.first_sound() >= due + 4
    headphones.wait_for_pitch(520)
    wait_for(lambda: audio.level() == (False, [90, 90]), "the speakers to be raised")
    assert audio.level("cans") == (False, [40, 40])
    win(user)
    wait_for_restoration(audio)


def test_switching_the_output_does_not_silence_it(user, audio):
    television = audio.plug_in("television")
    user.add("+1s", "--escalate", "off")
    audio.ears.wait_for_sound()
    audio.pactl("set-default-sink", "television")
    television.wait_for_sound()
    wait_for(lambda: len({stream["sink"] for stream in audio.streams()}) == 2, "a stream on each")
    audio.ears.wait_for_sound()


def test_it_plays_on_the_chosen_output_and_on_the_default_once_that_is_unplugged(user, audio):
    bedroom = audio.plug_in("bedroom")
    assert "bedroom" in user.alarm("add", "+3s", "--output", "attic", expect=2).stderr
    user.add(PREPARED, "--output", "Bedroom")
    bedroom.wait_for_sound()
    assert audio.ears.first_sound() is None
    audio.pactl("unload-module", audio.pactl("list", "short", "modules").splitlines()[-1].split()[0])
    audio.ears.wait_for_sound()


@pytest.mark.parametrize("player", ["libpulse", "pygame", "simpleaudio", "pw-play", "paplay", "aplay"])
def test_each_player_in_the_chain_is_heard(linux, user, player):
    audio = PipeWire(user) if player == "pw-play" else Audio(user)
    if player != "libpulse":
        break_libpulse(user)
    if player in ("libpulse", "pygame"):
        environment = user.limit_path() | user.break_packages(*{"pygame", "simpleaudio"} - {player})
    elif player == "simpleaudio":
        if not importlib.util.find_spec("simpleaudio"):
            unavailable("needs: pip install '.[simpleaudio]'")
        environment = user.limit_path() | user.break_packages("pygame")
    else:
        need(**{player: "alsa-utils"})
        environment = user.limit_path(player) | user.break_packages("pygame", "simpleaudio")
    user.configure('interface = "terminal"')
    user.start_daemon(env=environment)
    user.add("+1s", "--escalate", "4s")
    audio.ears.wait_for_sound()
    audio.ears.wait_for_pitch(520)
    win(user)
    audio.ears.wait_for_silence()


@pytest.mark.parametrize("others", [(), ("simpleaudio",)], ids=["simpleaudio", "a command"])
def test_the_users_own_file_plays_although_the_best_player_failed_once(linux, user, audio, others):
    user.configure('interface = "terminal"')
    user.add("+1h", "--sound", write_sine(user.home / "tone.wav"))
    user.alarm("service", "stop")
    environment = user.break_packages("pygame", *others)
    break_libpulse(user)
    mend = (
        "import shutil, sys\nif 'pygame' in sys.argv: shutil.rmtree(__path__[0])\nraise ImportError('once')"
    )
    user.write("broken/pygame/__init__.py", mend)
    user.start_daemon(env=environment)
    user.alarm("edit", "1", "--time", "+2s")
    audio.ears.wait_for_pitch(1000)
    wait_for(lambda: user.processes("workers.player\0pygame"), "the better player")
    assert "pygame: once" in user.logs()
