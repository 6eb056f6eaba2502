"""Smart Alarm beside its peers, on one desktop: how late each sounds, and what each costs while it waits."""

import contextlib
import math
import os
import signal
import statistics
import subprocess
import sys
import time

from bench import probes
from bench.clocks import CLOCKS, PACKAGES, SmartAlarm
from tests.harness import wait_for
from tests.harness.audio import RATE, Audio, write_sine
from tests.harness.screen import Screen
from tests.harness.user import User

START_UP_SECONDS = 12
IDLE_SECONDS = 110  # two of our ticks


@contextlib.contextmanager
def desktop():
    with contextlib.closing(User()) as user:
        Screen(user)
        yield user, Audio(user)


def whole_minute(after):
    return 60 * math.ceil((time.time() + after) / 60)


def onset(block):
    """Of anything but digital silence, since the peers' tone opens with 270 ms of faint hiss."""
    first = next(index for index, sample in enumerate(block.samples) if sample)
    return block.heard_at - (len(block.samples) - first) / RATE  # a block arrives when it is full


def lateness_ms(ears, due):
    time.sleep(max(0, due + 1.5 - time.time()))  # asking meanwhile would compete for the processor

    def heard():
        return next((onset(block) for block in ears.blocks if block.heard_at > due - 1 and block.peak), None)

    late = wait_for(heard, "the alarm") - due
    if late < -0.9:
        sys.exit("Something was sounding already, so the alarm could not be timed.")
    return 1000 * late


def ring_once(kind, user, audio):
    due = whole_minute(START_UP_SECONDS)
    pid = kind(user).start_with([due])
    late = lateness_ms(audio.ears, due)
    stop(kind, user, pid)
    audio.ears.wait_for_silence()
    return late


def stop(kind, user, pid):
    os.kill(pid, signal.SIGTERM if kind is SmartAlarm else signal.SIGKILL)
    wait_for(lambda: pid not in user.processes(), "it to end")
    for file in user.data.glob("*.db") if kind is SmartAlarm else ():
        file.unlink()


def bare_paplay(user, audio):
    tone = write_sine(user.home / "tone.wav")
    began = time.time()
    user.start("paplay", tone)
    return lateness_ms(audio.ears, began)


def window_lateness_ms(user):
    """Until the X server says that a new window has the keyboard."""
    due = user.add("+4s", "--ring", "2s", "--retries", "0")
    time.sleep(due - 0.5 - time.time())
    spy = user.start("xprop", "-root", "-spy", "_NET_ACTIVE_WINDOW", stdout=subprocess.PIPE, text=True)
    spy.stdout.readline()
    while "0x0" in spy.stdout.readline().split():
        pass
    late = 1000 * (time.time() - due)
    spy.kill()
    time.sleep(2.5)
    user.wait_until("idle")
    return late


def idle(kinds, user):
    clocks = [kind(user) for kind in kinds]
    far = whole_minute(15 * 3600)
    pids = [clock.start_with([far]) for clock in clocks]
    time.sleep(20)
    before = list(map(probes.wake_ups, pids))
    time.sleep(IDLE_SECONDS)
    wakes = [
        (probes.wake_ups(pid) - first) * 60 / IDLE_SECONDS for pid, first in zip(pids, before, strict=True)
    ]
    memory = list(map(probes.resident_mib, pids))

    with_cli = [clock for clock in clocks if clock.has_cli]
    actions = [lambda run, clock=clock: clock.add(far + 60 * (run + 1)) for clock in with_cli]
    actions += [lambda _: user.alarm("list"), lambda _: user.run(sys.executable, "-c", "import click")]
    *adds, listing, baseline = probes.median_ms(actions)
    add = [f"{adds[with_cli.index(clock)]:.0f} ms" if clock.has_cli else "no CLI" for clock in clocks]
    ratios = f"`alarm add` takes {adds[0] / baseline:.2f} and `alarm list` {listing / baseline:.2f} times"
    print(f'{ratios} the {baseline:.0f} ms of `python -c "import click"`.')

    windows = [window_lateness_ms(user) for _ in range(5)]
    time.sleep(5)
    after = probes.resident_mib(pids[0])
    print(f"Due time to a focused window: {spread(windows)}. Memory after five rings: {after:.1f} MiB.")
    for kind, pid in zip(kinds, pids, strict=True):
        stop(kind, user, pid)
    return {
        "Idle memory (RSS)": [f"{mib:.1f} MiB" for mib in memory],
        "Idle wake-ups a minute": [f"{count:.1f}" for count in wakes],
        "Add from the command line": add,
    }


def spread(samples):
    return f"{statistics.median(samples):.0f} ms ({min(samples):.0f} to {max(samples):.0f})"


def main(rounds=3):
    kinds = [kind for kind in CLOCKS if kind.is_installed()]
    if len(kinds) < len(CLOCKS):
        print(f"For all the peers: sudo apt install --no-install-recommends {PACKAGES}", file=sys.stderr)
    with desktop() as (user, audio):
        costs = idle(kinds, user)
        print(f"A bare `paplay` is heard after {bare_paplay(user, audio):.0f} ms.")
        late = zip(*([ring_once(kind, user, audio) for kind in kinds] for _ in range(rounds)), strict=True)
        rows = {"Due time to first sound": list(map(spread, late)), **costs}
    print(f"\n| | {' | '.join(kind.name for kind in kinds)} |\n|{'---|' * (len(kinds) + 1)}")
    for title, cells in rows.items():
        print(f"| {title} | {' | '.join(cells)} |")
