"""Plays the cue that it was last sent, and says that it is alive. Exits when its input ends.

player LIBRARY OUTPUT    play
player --check SOURCE    print what is wrong with a sound, or null
player --probe OUTPUT    exit 0 if the output opens
"""

import json
import os
import select
import sys
import time
from typing import NoReturn

from smartalarmd.sound.loudness import Cue
from smartalarmd.workers.player.backend import Backend, Unavailable
from smartalarmd.workers.sources import Stream, check

_STEP = 0.02
_HEARTBEAT = 0.25
_LOAD_SECONDS = 3
# A sound that is already due waits this long for its source. After that, the built-in tone stands in.
_OVERDUE_SECONDS = 0.5
# The wait for a source ends this long before the start, which leaves time to fill the output's buffer.
_FILL_SECONDS = 0.3
_LONGEST_WAIT = 2
# A busy daemon begins the ring a little after the start that it foretold. The fade must not go back for that.
_SLIP_SECONDS = 2


def say(**message: object) -> None:
    os.write(sys.stdout.fileno(), json.dumps(message).encode() + b"\n")


class CueReader:
    """Reads the daemon's cues from standard input, and keeps the latest, with the output that it names."""

    def __init__(self) -> None:
        self._unread = b""
        self.latest: Cue | None = None
        self.sink = ""

    def read(self) -> None:
        if select.select([sys.stdin], [], [], 0)[0]:
            if not (chunk := os.read(sys.stdin.fileno(), 1 << 16)):
                os._exit(0)  # A normal exit closes the device, and that can hang.
            *lines, self._unread = (self._unread + chunk).split(b"\n")
            if lines:
                told = json.loads(lines[-1])
                self.latest = Cue(*(told[name] for name in Cue._fields))
                self.sink = told.get("sink") or ""


def play(backend: Backend) -> NoReturn:
    cues, spoke_at = CueReader(), 0.0
    previous: Cue | None = None
    stream: Stream | None = None
    while True:
        cues.read()
        if (cue := cues.latest) is None:
            backend.wait(_STEP)
            continue
        if previous and previous.start < cue.start <= min(time.time(), previous.start + _SLIP_SECONDS):
            cue = cue._replace(start=previous.start)
        backend.route(cues.sink)
        if previous is None or _begins_anew(previous, cue):
            if previous and cue.start > time.time():
                backend.obey(cue)  # A hush must not wait for the source to open again.
            finished, stream = stream, _load(backend, cue)
            backend.load(stream.read)
            if finished:
                finished.close()
        previous = cue
        backend.obey(cue)
        if time.monotonic() - spoke_at >= _HEARTBEAT:
            spoke_at = time.monotonic()
            say(is_lesser=backend.is_lesser)
        ahead = cue.start - time.time()
        backend.wait(ahead if 0 < ahead < _STEP else _STEP)


def _begins_anew(previous: Cue, cue: Cue) -> bool:
    is_hushed = previous.start <= time.time() < cue.start
    return is_hushed or (previous.source, previous.track) != (cue.source, cue.track)


def _load(backend: Backend, cue: Cue) -> Stream:
    say(patience=_LOAD_SECONDS)
    stream = Stream(cue.source, cue.track, lambda problem: say(problem=problem, patience=_LOAD_SECONDS))
    ahead = cue.start - time.time()
    seconds = max(ahead - _FILL_SECONDS, ahead / 2) if ahead > 0 else _OVERDUE_SECONDS
    end = time.monotonic() + min(seconds, _LONGEST_WAIT)
    while not stream.wait_until_ready(0) and time.monotonic() < end:
        backend.wait(_STEP)
    return stream


def _open(library: str, output: str) -> Backend:
    if library == "libpulse":
        from smartalarmd.workers.player.pulse_backend import PulseBackend

        return PulseBackend(output)
    if library == "simpleaudio":
        from smartalarmd.workers.player.simpleaudio_backend import SimpleaudioBackend

        return SimpleaudioBackend()
    from smartalarmd.workers.player.pygame_backend import PygameBackend

    return PygameBackend(output)


def main(library: str, argument: str) -> NoReturn:
    if library == "--check":
        print(json.dumps(check(argument), default=str), flush=True)
        os._exit(0)
    if library == "--probe":
        _open("pygame", argument)  # pygame reaches every kind of output that the other players do.
        os._exit(0)
    try:
        play(_open(library, argument))
    except (BrokenPipeError, Unavailable):
        pass
    except Exception as error:
        say(problem=f"{library}: {error}")
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
