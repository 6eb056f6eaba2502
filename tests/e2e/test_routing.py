"""The alarm is heard on the right speaker, and other sound does not drown it."""

import cmath
import math
import sqlite3
import sys

import pytest

from smartalarmd.core.ring.desired import WARM_UP
from tests.harness import laptop, wait_for
from tests.harness.audio import AUDIBLE, RATE, Audio, PipeWire, write_sine
from tests.harness.screen import has_owner, start_bus

MUSIC, CALL = 1700, 2300  # These are far from the alarm's pitch, and from each other.
_MEDIA_PLAYER = """
import asyncio, subprocess, sys
from dbus_fast import Message
from dbus_fast.aio import MessageBus

async def main():
    playing = subprocess.Popen(["paplay", *sys.argv[2:]])
    def answer(message):
        if (message.interface, message.member) == ("org.mpris.MediaPlayer2.Player", "Pause"):
            playing.kill()
            return Message.new_method_return(message)
    bus = await MessageBus().connect()
    bus.add_message_handler(answer)
    await bus.request_name(sys.argv[1])
    await bus.wait_for_disconnect()

asyncio.run(main())
"""


@pytest.fixture(params=[Audio, PipeWire])
def server(request, linux, user):
    user.configure('interface = "terminal"')
    return request.param(user)


def strength(ears, hertz):
    """The amplitude of one pitch. It is the median of short blocks, so a gap or a click does not count."""
    found = []
    for block in ears.record(0.4):
        size = len(block.samples)
        waves = (
            sample * math.sin(math.pi * n / size) ** 2 * cmath.exp(1j * math.tau * hertz * n / RATE)
            for n, sample in enumerate(block.samples)
        )
        found.append(4 * abs(sum(waves)) / size)
    return sorted(found)[len(found) // 2]


def sine(user, hertz):
    file = user.home / f"{hertz}.raw"
    file.write_bytes(write_sine(user.home / "second.wav", hertz).read_bytes()[44:] * 90)
    return "--raw", "--rate=48000", "--channels=1", "--latency-msec=200", file


def stream_of(server, name):
    def find():
        return next((one for one in server.streams() if one["properties"]["application.name"] == name), None)

    return wait_for(find, f"the stream of {name}")


def play(user, server, name, hertz, *options):
    player = user.start("paplay", f"--client-name={name}", *options, *sine(user, hertz))
    stream_of(server, name)
    return player


def level_of(server, name):
    stream = stream_of(server, name)
    return stream["mute"], int(stream["volume"]["mono"]["value_percent"][:-1])


def finding(user, check):
    return next(one for one in user.json("doctor", expect=None) if one["check"] == check)


def crash_and_end_the_ring(user):
    user.kill_daemon()
    user.alarm("list")
    user.alarm("snooze")


def test_it_plays_where_it_should_wherever_it_was_moved(user, server):
    television = server.plug_in("television")
    server.pactl("set-default-sink", "speakers")
    earlier = play(user, server, "Smart Alarm", MUSIC)
    server.move(stream_of(server, "Smart Alarm"), "television")
    television.wait_for_sound()
    earlier.kill()
    television.wait_for_silence()
    television.blocks.clear()
    user.add(f"+{WARM_UP + 1}s", "--escalate", "off", "--fade", "off")
    server.ears.wait_for_sound()
    assert television.first_sound() is None
    wait_for(
        lambda: user.succeeds(
            "pactl", "move-sink-input", stream_of(server, "Smart Alarm")["index"], "television"
        ),
        "the move",
    )
    television.wait_for_silence()
    server.ears.wait_for_sound()


def test_an_alarm_that_joins_is_heard_on_its_own_output_too(user, server):
    kitchen = server.plug_in("kitchen", "device.description=Küche")
    server.pactl("set-default-sink", "speakers")
    user.add("+1s", "--escalate", "off")
    server.ears.wait_for_sound()
    assert kitchen.first_sound() is None
    user.add("+1s", "--escalate", "off", "--output", "küche")
    kitchen.wait_for_sound()
    user.kill_daemon()
    kitchen.wait_for_silence()
    user.alarm("list")
    kitchen.wait_for_sound()
    server.ears.wait_for_sound()


@pytest.mark.parametrize("choices", [laptop.PORTS, laptop.PROFILES], ids=["ports", "profiles"])
def test_escalation_reaches_a_laptops_speakers_and_goes_back_after_a_crash(user, audio, choices):
    headphones, speakers = choices
    if choices is laptop.PROFILES:
        audio.plug_in("cans")
        audio.pactl("set-default-sink", "cans")
    audio.pactl("set-sink-volume", "speakers", "15%")
    card = laptop.install(user, headphones)
    wait_for(lambda: "on the speakers only later" in finding(user, "volume")["detail"], "doctor's answer")
    user.add("+1s", "--escalate", "1s", "--volume", "90")
    wait_for(lambda: audio.level() == (False, [90, 90]), "the speakers to be raised")
    assert card.read_text() == speakers
    audio.ears.wait_for_pitch(520)
    crash_and_end_the_ring(user)
    wait_for(lambda: card.read_text() == headphones, "the headphones to be back")
    wait_for(lambda: audio.level() == (False, [15, 15]), "the level to be put back")


def test_the_cap_can_be_lifted(user, audio):
    jack = audio.plug_in("jack", "device.form_factor=headphone")
    audio.pactl("set-default-sink", "jack")
    user.configure(finding(user, "volume")["fix"].split("`")[1])
    assert "uncapped_outputs lifts" in finding(user, "volume")["detail"]
    user.add("+1s", "--volume", "90")
    wait_for(lambda: audio.level("jack") == (False, [90, 90]), "the full volume")
    jack.wait_for_sound()


@pytest.mark.parametrize(
    ("since", "is_released", "expected"), [("33%", False, 33), ("33%", True, 33), ("80%", True, 10)]
)
def test_a_level_from_before_a_crash_gives_way_to_a_newer_one(user, audio, since, is_released, expected):
    audio.pactl("set-sink-volume", "speakers", "10%")
    user.add("+1s")
    wait_for(lambda: audio.level() == (False, [80, 80]), "the level to be raised")
    user.wait_until("ringing")  # The level is raised a moment before.
    user.kill_daemon()
    wait_for(lambda: not user.processes("pactl"), "the daemon's children to end")
    if is_released:
        with sqlite3.connect(user.data / "alarms.db") as store:
            assert store.execute("DELETE FROM state WHERE name = 'levels_held_at'").rowcount == 1
        store.close()
    audio.pactl("set-sink-volume", "speakers", since)
    user.alarm("list")
    wait_for(lambda: audio.level() == (False, [80, 80]), "the ring to go on")
    user.alarm("snooze")
    wait_for(lambda: audio.level() == (False, [expected] * 2), "the user's level")


def test_music_gets_no_louder_and_is_put_back_after_a_crash(user, server):
    server.pactl("set-sink-volume", "speakers", "20%")
    play(user, server, "music", MUSIC)
    before = wait_for(lambda: (heard := strength(server.ears, MUSIC)) > AUDIBLE and heard)
    user.add("+1s", "--fade", "off", "--sound", write_sine(user.home / "alarm.wav", 500))
    wait_for(lambda: strength(server.ears, 500) > 5 * before, "the alarm to stand out")
    # The tone may stand in for the file at first, and its overtones would count as music.
    wait_for(lambda: strength(server.ears, MUSIC) == pytest.approx(before, rel=0.2), "the music as it was")
    late = play(user, server, "late", CALL)
    wait_for(lambda: level_of(server, "late") == (False, 25), "the new stream to be lowered")
    late.kill()
    crash_and_end_the_ring(user)
    wait_for(lambda: level_of(server, "music") == (False, 100), "the music to be put back")
    assert server.level() == (False, [20, 20])
    with sqlite3.connect(user.data / "alarms.db") as store:
        question = "SELECT value FROM state WHERE name = 'lowered_streams'"
        wait_for(lambda: store.execute(question).fetchall() == [("{}",)], "the rest to be put back")
    store.close()
    play(user, server, "late", CALL)
    assert level_of(server, "late") == (False, 100)
    wait_for(lambda: strength(server.ears, CALL) == pytest.approx(before, rel=0.2), "its own level")


def test_players_are_paused_and_muted_sound_stays_silent_but_a_call_goes_on(user, server):
    if not (user.runtime / "bus").exists():
        start_bus(user)
    server.pactl("set-sink-volume", "speakers", "40%")
    server.pactl("set-sink-mute", "speakers", "1")
    play(user, server, "game", MUSIC)
    for name, role in (("podcast", "music"), ("call", "phone")):
        on_the_bus = f"org.mpris.MediaPlayer2.{name}"
        options = f"--client-name={name}", f"--property=media.role={role}", *sine(user, CALL)
        user.start(sys.executable, "-c", _MEDIA_PLAYER, on_the_bus, *options)
        wait_for(lambda on_the_bus=on_the_bus: has_owner(user, on_the_bus), "the player")
        stream_of(server, name)
    user.add("+1s", "--sound", write_sine(user.home / "alarm.wav", 500))
    wait_for(lambda: not user.processes("paplay\0--client-name=podcast"), "the podcast to be paused")
    wait_for(lambda: strength(server.ears, CALL) > AUDIBLE, "the call")
    wait_for(lambda: strength(server.ears, MUSIC) < AUDIBLE / 10, "a recording with no trace of the game")
    wait_for(lambda: level_of(server, "call") == (False, 50), "the call to be lowered")
    user.alarm("snooze")
    wait_for(lambda: level_of(server, "game") == level_of(server, "call") == (False, 100), "their own levels")
