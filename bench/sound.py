"""Lateness and gaps beside `paplay`, idle and under load, and the player's memory."""

import contextlib
import itertools
import os
import sys
import time
from pathlib import Path

from bench.peers import spread
from tests.harness import need, wait_for
from tests.harness.audio import BLOCK, RATE, Audio, PipeWire, gap_seconds, write_sine
from tests.harness.user import User

SECONDS = 2.5  # of each ring
BUSY_PER_CORE = 4
MOST_LATE = 20, 50  # in milliseconds, idle and under load
SERVERS = {"PulseAudio": Audio, "PipeWire": PipeWire}


@contextlib.contextmanager
def load(user, per_core):
    busy = [user.start("sh", "-c", "while :; do :; done") for _ in range(per_core * os.cpu_count())]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


@contextlib.contextmanager
def desktop(server):
    """With two outputs, so that both players are heard at the same time, and meet the same load."""
    with contextlib.closing(User()) as user:
        audio = server(user)
        user.configure('interface = "terminal"')
        other = audio.plug_in("other")
        audio.pactl("set-default-sink", "speakers")
        yield user, audio.ears, other


def set_alarm(user, file):
    """It is far enough ahead for the player to start as it would in the morning."""
    return user.add("+3s", "--sound", file, "--fade", "0", "--ring", "4s", "--retries", "0")


def listen(ears, due):
    """The lateness, and the length of the gaps, in milliseconds."""
    blocks = int(100 * SECONDS)
    wait_for(lambda: len(ears.since_first_sound()) > blocks, "the sound")
    return 1000 * (ears.onset() - due), 1000 * gap_seconds(ears.since_first_sound()[1 : blocks + 1])


def stall(ears):
    """Whether the server itself stood still, on an output that we do not play on.

    It gives the milliseconds that the recording has lost against the clock, and its longest pause.
    """
    behind = [block.heard_at - count * BLOCK / RATE for count, block in enumerate(ears.blocks)]
    pause = max(later.heard_at - block.heard_at for block, later in itertools.pairwise(ears.blocks))
    return 1000 * (min(behind[-50:]) - min(behind[:50])), 1000 * pause


def ring_beside_paplay(user, ears, other, file, per_core):
    ears.blocks.clear()
    other.blocks.clear()
    due = set_alarm(user, file)
    with load(user, per_core):
        time.sleep(max(0, due - time.time()))
        paplay = user.start("paplay", "--device=other", file)
        results = (late, gaps), (their_late, their_gaps) = listen(ears, due), listen(other, due)
        if late > MOST_LATE[bool(per_core)] or gaps > their_gaps:
            lost, pause = stall(other)
            print(
                f"Out of bounds: {late:.0f} ms late with {gaps:.0f} ms of gaps, beside {their_late:.0f} and "
                f"{their_gaps:.0f} for paplay. Its output lost {lost:.0f} ms, and paused for {pause:.0f} ms.",
                file=sys.stderr,
            )
    paplay.kill()
    user.wait_until("idle")
    for each in (ears, other):
        wait_for(lambda each=each: each.peak(0.1) == 0, "silence")
    return results


def punctuality(rounds):
    print("| Server | Load | Lateness | `paplay` | Gaps | `paplay` |\n|---|---|---|---|---|---|")
    for name, server in SERVERS.items():
        with desktop(server) as (user, ears, other):
            file = write_sine(user.home / "tone.wav", seconds=8)
            for per_core in (0, BUSY_PER_CORE):
                rings = [ring_beside_paplay(user, ears, other, file, per_core) for _ in range(rounds)]
                players = list(zip(*rings, strict=True))
                lateness = [spread([late for late, _ in results]) for results in players]
                gaps = [f"{sum(gap for _, gap in results):.0f} ms" for results in players]
                label = f"{per_core} busy a core" if per_core else "idle"
                print("|", " | ".join([name, label, *lateness, *gaps]), "|", flush=True)
    print(f"\nGaps are the sum over {rounds * SECONDS:g} s of sound.")


def peak_mib(pid):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("VmHWM:")) / 1024


def memory():
    need(ffmpeg="ffmpeg")
    print("\n| MP3 file | Lateness | The player's peak memory |\n|---|---|---|")
    with desktop(Audio) as (user, ears, _):
        # With no header and no tag, copies of an MP3 file can be joined, which is quicker than encoding.
        bare = ("-b:a", "32k", "-write_xing", "0", "-id3v2_version", "0")
        user.run("ffmpeg", "-f", "lavfi", "-i", "sine=1000:duration=60", *bare, "minute.mp3")
        minute = (user.home / "minute.mp3").read_bytes()
        for label, minutes in (("One minute", 1), ("Ten hours", 600)):
            with open(file := user.home / f"{minutes}.mp3", "wb") as joined:
                joined.writelines([minute] * minutes)
            ears.blocks.clear()
            late, _ = listen(ears, set_alarm(user, file))
            [player] = user.processes("workers.player")
            print(f"| {label} | {late:.0f} ms | {peak_mib(player):.0f} MiB |", flush=True)
            user.wait_until("idle")
            wait_for(lambda: ears.peak(0.1) == 0, "silence")


def main(rounds=30):
    punctuality(rounds)
    memory()
