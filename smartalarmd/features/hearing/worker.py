"""Plays the signal and records it. The recording never leaves this process's memory."""

import contextlib
import io
import subprocess
import tempfile
import threading
import wave
from array import array
from random import SystemRandom

from smartalarmd import platform
from smartalarmd.features.hearing import rules
from smartalarmd.protocol import Refused

_LEAD_BYTES = 2 * rules.RATE // 4
# A speaker on the air plays up to this much later than the sound server says.
_TAIL_SECONDS = 0.8
_PATIENCE_SECONDS = 5


def listen(microphone: str, environment: dict[str, str]) -> rules.Verdict:
    """`environment` leads the player to the output."""
    order = rules.new_order(SystemRandom())
    command = platform.audio().recorder(microphone, rules.RATE)
    try:
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as recorder:
            assert recorder.stdout
            threading.Timer(2 * _PATIENCE_SECONDS, recorder.kill).start()
            try:
                heard = recorder.stdout.read(_LEAD_BYTES)
                heard += _record_while_playing(recorder, _wav(rules.signal(order)), environment)
            finally:
                recorder.kill()
    except (OSError, subprocess.SubprocessError) as error:
        raise Refused("hearing.failed", cause=error) from None
    samples = array("h", heard[: len(heard) // 2 * 2])
    if len(samples) < len(rules.signal(order)):
        raise Refused("hearing.cut_short")
    return rules.judge(samples, order)


def _record_while_playing(
    recorder: "subprocess.Popen[bytes]", wav: bytes, environment: dict[str, str]
) -> bytes:
    stream, heard = recorder.stdout, io.BytesIO()
    assert stream
    # A pipe holds only two seconds of it.
    reading = threading.Thread(target=lambda: heard.write(stream.read()))
    reading.start()
    player = platform.audio().signal_player
    with tempfile.NamedTemporaryFile(buffering=0) if player.needs_file else contextlib.nullcontext() as file:
        command = [*player.command, file.name] if file and file.write(wav) else player.command
        subprocess.run(
            command, input=wav, env=environment, timeout=_PATIENCE_SECONDS, check=True, capture_output=True
        )
    reading.join(_TAIL_SECONDS)
    recorder.terminate()
    reading.join()
    return heard.getvalue()


def _wav(samples: "array[int]") -> bytes:
    with wave.open(buffer := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, rules.RATE, len(samples), "NONE", ""))
        file.writeframes(samples.tobytes())
    return buffer.getvalue()
