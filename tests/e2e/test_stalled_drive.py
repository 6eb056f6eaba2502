"""The event loop touches no path that the user chose, so a drive that hangs holds nothing up."""

import contextlib
import ctypes
import os

import pytest

from tests.harness import unavailable, wait_for
from tests.harness.audio import write_sine


@contextlib.contextmanager
def stalled(folder):
    """Cover the folder with a FUSE drive that never answers."""
    if os.getuid() or not os.path.exists("/dev/fuse"):
        unavailable("a drive that hangs needs root and /dev/fuse")
    libc, path = ctypes.CDLL(None), os.fsencode(folder)
    with open("/dev/fuse", "r+b", buffering=0) as device:
        options = f"fd={device.fileno()},rootmode=40000,user_id=0,group_id=0".encode()
        if libc.mount(b"stalled", path, b"fuse", 0, options):
            unavailable("a drive that hangs cannot be mounted here")
        try:
            yield
        finally:
            device.close()  # Whoever waits now gets an error.
            libc.umount2(path, 2)


@pytest.mark.long
def test_with_every_chosen_path_stalled_it_rings_and_is_won(user, audio, screen):
    drive = user.write("drive/leave.ics", "BEGIN:VCALENDAR\nEND:VCALENDAR\n").parent
    user.write("drive/hook", "#!/bin/sh\n").chmod(0o755)
    write_sine(drive / "music.wav")
    settings = (
        'clock = "12h"\n'
        + f'holidays = "{drive}/leave.ics"\non_ring = ["{drive}/hook"]\non_wake = ["hook"]\n'
    )
    user.configure("").unlink()
    (user.home / ".config/smartalarm/config.toml").symlink_to(user.write("drive/config.toml", settings))
    user.alarm("list", env={"PATH": f"{user.env['PATH']}:{drive}"})
    user.add("in 13h", "--sound", drive / "music.wav", "--fade", "0s")

    with stalled(drive):
        user.alarm("list", saying="in 13 h")
        user.ask("edit", alarm=1, when="+1s")
        audio.ears.wait_for_sound()
        user.kill_daemon()  # A daemon must also start while the drive hangs.
        warnings = user.alarm("add", "in 14h").stderr
        assert "config.toml does not answer" in warnings and user._reply("ping")["clock"] == "12h"
        screen.win_math()
        audio.ears.wait_for_silence()
        assert user.ask("history")[0]["reason"] == "the game was won"


def test_a_hook_on_a_stalled_drive_does_not_keep_the_sound_going(user, audio):
    hook = user.write("drive/hook", "#!/bin/sh\n")
    user.configure(f'on_wake = ["{hook}"]')
    user.add("+1s", "--fade", "0s")
    with stalled(hook.parent):
        audio.ears.wait_for_sound()
        user.stop_ring()
        wait_for(lambda: user.processes(str(hook)), "the hook to hang")
        audio.ears.wait_for_silence()
        assert user.status()["state"] == "idle"
