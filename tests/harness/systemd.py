"""A real systemd user manager, started as at boot: with no display."""

import contextlib
import os
from pathlib import Path

from tests.harness import unavailable, wait_for

MANAGER = "/lib/systemd/systemd"
# In mounts of its own, where the machine looks booted by systemd, and in a cgroup that it may divide.
_LAUNCH = """
set -e
mount -t tmpfs tmpfs /run/systemd
mkdir /run/systemd/system
mount --bind "$1" /sys/fs/cgroup
echo $$ > "/sys/fs/cgroup/$2/cgroup.procs"
exec "$3" --user --log-target=console
"""


@contextlib.contextmanager
def user_manager(user):
    if not (os.path.exists(MANAGER) and os.path.exists("/usr/lib/systemd/user/dbus.socket")):
        unavailable("needs: sudo apt install systemd dbus-user-session")
    if os.getuid():
        unavailable("a user manager of the test's own needs root")
    hierarchy = next(
        path for path in map(Path, ("/sys/fs/cgroup/unified", "/sys/fs/cgroup")) if path.is_dir()
    )
    ours = Path("/proc/self/cgroup").read_text().rpartition("0::/")[2].strip()
    cgroup = hierarchy / ours / user.root.name
    cgroup.mkdir()
    Path("/run/systemd").mkdir(exist_ok=True)
    user.write(".config/systemd/user.conf", "[Manager]\nDefaultStandardOutput=inherit\n")
    for name in ("pulseaudio", "pipewire", "pipewire-pulse", "wireplumber"):
        for kind in ("service", "socket"):
            user.write(f".config/systemd/user/{name}.{kind}", "")  # masked: a test starts its own
    manager = user.start(
        "unshare", "--mount", "sh", "-c", _LAUNCH, "sh", hierarchy, cgroup.relative_to(hierarchy), MANAGER
    )
    try:
        wait_for(
            lambda: user.succeeds("systemctl", "--user", "start", "default.target", "dbus.service"), "systemd"
        )
        yield
    finally:
        manager.terminate()
        manager.wait(60)
        for directory, _, _ in os.walk(cgroup, topdown=False):
            with contextlib.suppress(OSError):
                os.rmdir(directory)
