"""How long the sound and the window take to come back."""

import contextlib
import os
import signal
import time

from bench.peers import spread
from tests.harness import wait_for
from tests.harness.audio import Audio
from tests.harness.screen import Screen
from tests.harness.user import User

RUNS = 5


def sound_server_restarts(user, screen, audio):
    audio.stop()
    time.sleep(8)  # long enough for the daemon to be trying at its slowest
    began = time.time()
    audio.start()
    return wait_for(audio.ears.first_sound, "sound") - began


def sound_server_hangs_and_is_replaced(user, screen, audio):
    audio.server.send_signal(signal.SIGSTOP)
    time.sleep(3)
    audio.stop()
    began = time.time()
    audio.start()
    return wait_for(audio.ears.first_sound, "sound") - began


def window_is_killed(user, screen, audio):
    [pid] = user.processes("smartalarm_games.ring")
    began = time.time()
    os.kill(pid, signal.SIGKILL)
    wait_for(lambda: pid not in user.processes("smartalarm_games.ring") and not screen.titles(), "it to go")
    screen.wait_for_title("Math")
    return time.time() - began


def main():
    print("| Fault | Back after |\n|---|---|")
    with contextlib.closing(User()) as user:
        screen, audio = Screen(user), Audio(user)
        user.add("+1s", "--ring", "1h", "--escalate", "off")
        for fault in (sound_server_restarts, sound_server_hangs_and_is_replaced, window_is_killed):
            times = []
            for _ in range(RUNS):
                audio.ears.wait_for_sound()
                screen.wait_for_title("Math")
                time.sleep(1.5)
                times.append(1000 * fault(user, screen, audio))
            print(f"| {fault.__name__.replace('_', ' ').capitalize()} | {spread(times)} |", flush=True)
