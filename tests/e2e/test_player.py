"""The player fills the sound server's buffer far ahead, and still obeys at once."""

import re
import subprocess
import sys
import time

import pytest

from smartalarmd.protocol import wire
from smartalarmd.sound.loudness import Cue
from tests.harness import wait_for
from tests.harness.audio import Audio, PipeWire, write_sine


class Player:
    def __init__(self, user, library="libpulse", sink=""):
        command = (sys.executable, "-m", "smartalarmd.workers.player", library, sink)
        self.process = user.start(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        source = str(write_sine(user.home / "tone.wav", seconds=4))
        self._told = Cue(0, source, 0, 1, False)._asdict() | {"sink": sink}
        self.tell()

    def tell(self, **changes):
        self._told |= changes
        self.process.stdin.write(wire.encode(self._told))


@pytest.fixture(params=[Audio, PipeWire])
def server(request, linux, user):
    return request.param(user)


def test_the_server_holds_enough_sound_to_outlast_a_wait_for_the_processor(user, audio):
    def buffered():
        found = re.search(r"Buffer Latency: (\d+) usec", audio.pactl("list", "sink-inputs"))
        return found and int(found[1]) > 500_000

    Player(user)
    audio.ears.wait_for_pitch(1000)  # On a busy machine, the built-in tone comes first.
    wait_for(buffered, "half a second of sound in the server")


def test_it_ducks_and_hushes_and_comes_back_no_sooner_than_it_is_told(user, server):
    ears, player = server.ears, Player(user)
    ears.wait_for_pitch(1000)
    full = ears.level()
    player.tell(low=True)
    ears.wait_for_level(full / 3)
    player.tell(start=time.time() + 3600)
    ears.wait_for_silence()
    ears.blocks.clear()
    player.tell(start=(again := time.time() + 1))
    assert wait_for(ears.first_sound, "the sound to come back") >= again


def test_pygame_plays_a_file_and_ducks_and_hushes(user, audio):
    player = Player(user, "pygame")
    audio.ears.wait_for_pitch(1000)
    full = audio.ears.level()
    player.tell(low=True)
    audio.ears.wait_for_level(full / 3, within=0.15)
    player.tell(start=time.time() + 60)
    audio.ears.wait_for_silence()


def test_it_keeps_its_stream_when_the_output_that_it_is_on_is_named(user, server):
    player = Player(user)
    server.ears.wait_for_pitch(1000)
    [before] = server.streams()
    assert before["properties"]["application.name"] == "Smart Alarm"
    assert before["properties"]["application.process.id"] == str(player.process.pid)
    full = server.ears.level()
    player.tell(sink="speakers", low=True)
    wait_for(lambda: server.ears.level(0.05) < full / 2, "the cue to be followed")
    assert [stream["index"] for stream in server.streams()] == [before["index"]]


@pytest.mark.parametrize("sink", ["", "speakers"])
def test_it_plays_where_it_is_told_although_its_last_stream_was_moved(user, server, sink):
    television = server.plug_in("television")
    server.pactl("set-default-sink", "speakers")
    first = Player(user, sink=sink)
    server.ears.wait_for_sound()
    server.move(server.only_stream(), "television")
    television.wait_for_sound()
    first.process.kill()
    wait_for(lambda: not server.streams() and server.ears.peak(0.1) == 0, "the stream to go")
    wait_for(lambda: television.peak(0.1) == 0, "its last sound to be recorded")
    second = Player(user, sink=sink)
    server.ears.wait_for_sound()
    assert television.peak(0.1) == 0
    second.tell(sink="television")
    television.wait_for_sound()
