"""How often the microphone is wrong, in rooms that are made of null sinks."""

import contextlib
import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

from smartalarmd.platform import jobs
from tests.harness.audio import Audio
from tests.harness.room import NOISES, Room, noise
from tests.harness.user import User

ROOMS = 8
# The signal peaks at -11 dBFS, and every noise near 0 dBFS. These gains are in decibels.
DIRECT_GAIN, NOISE_GAIN = (-20, -10), (-30, -15)


def trials(user, audio, files, number, count):
    """In one room, with its own delay and two echoes. It listens to live and to dead speakers in turn."""
    rng, room, verdicts = Random(number), Room(user, audio, f"room{number}"), []
    for state in ("live", "dead"):
        audio.pactl(
            "load-module", "module-null-sink", f"sink_name={state}{number}", "rate=16000", "norewinds=1"
        )
    delay, gain = rng.uniform(0.03, 0.35), rng.uniform(*DIRECT_GAIN)
    room.connect(f"live{number}", [(delay, gain), (delay + 0.07, gain - 4), (delay + 0.2, gain - 9)])
    for trial in range(count):
        kind = NOISES[(trial + number) % len(NOISES)]
        room.fill_with(files[kind], rng.uniform(*NOISE_GAIN))
        for state in ("live", "dead"):
            environment = user.env | {"PULSE_SINK": f"{state}{number}"}
            asked = json.dumps({"microphone": room.microphone, "environment": environment})
            reply = user.run(*jobs.command("smartalarmd.features.hearing.worker:listen", 12), input=asked)
            verdicts.append((kind, state, json.loads(reply.stdout).get("result", "unknown")))
    return verdicts


def main(count=25):
    with contextlib.closing(User()) as user, ThreadPoolExecutor(ROOMS) as pool:
        audio, files = Audio(user), {kind: noise(user, kind, Random(0)) for kind in NOISES}
        rooms = pool.map(lambda number: trials(user, audio, files, number, count), range(ROOMS))
        found = Counter(verdict for room in rooms for verdict in room)
    print("| Noise | Live speakers called dead | Dead speakers called live | Unknown |\n|---|---|---|---|")
    for kind in NOISES:
        each = sum(number for (one, state, _), number in found.items() if (one, state) == (kind, "live"))
        wrong = found[kind, "live", "not_heard"], found[kind, "dead", "heard"]
        unknown = sum(
            number for (one, _, verdict), number in found.items() if one == kind and "heard" not in verdict
        )
        print(f"| {kind} | {wrong[0]} of {each} | {wrong[1]} of {each} | {unknown} |")
