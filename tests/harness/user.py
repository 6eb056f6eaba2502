"""A user with a home of their own, who runs the installed commands."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

from smartalarmd.storage import paths
from tests.harness import PATIENCE, wait_for

BIN = Path(sys.executable).parent
# A worker with nobody to talk to loads its libraries only to fail. Each is listed with the sockets it needs.
_END_EARLY = """
import os, sys

sockets = {
    "smartalarmd.workers.player": ["pulse/native", "pipewire-0"],
    "smartalarmd.workers.notifier": ["bus"],
    "smartalarmd.workers.media": [],
    "smartalarmd.platform.linux.desktop_inhibitor": [],
}.get("".join(sys.orig_argv[3:4]))
folder = os.environ.get("TEST_SOCKETS")
if folder and sockets is not None and "--check" not in sys.orig_argv:
    if not any(os.path.exists(f"{folder}/{name}") for name in sockets):
        os._exit(1)
"""


class User:
    def __init__(self):
        # Not pytest's own directory: a socket's path must be short.
        self.root = Path(tempfile.mkdtemp(prefix="alarm-", dir="/tmp"))
        self.home, self.runtime, self.mocks = (self.root / name for name in ("home", "run", "bin"))
        for directory in (self.home, self.runtime, self.mocks):
            directory.mkdir(mode=0o700)
        self.data = self.home / ".local/share/smartalarm"
        self.env = {
            "HOME": str(self.home),
            "PATH": f"{self.mocks}:{BIN}:/usr/local/bin:/usr/bin:/bin",
            "LANG": "C.UTF-8",
            "XDG_RUNTIME_DIR": str(self.runtime),
            "PYTHONPATH": str(self.root / "python"),
            # Nothing reaches the real machine's logind, bus or sound card.
            "DBUS_SYSTEM_BUS_ADDRESS": f"unix:path={self.root}/no-system-bus",
            "DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.runtime}/bus",
        }
        self.write(".asoundrc", "pcm.!default { type pulse }\nctl.!default { type pulse }\n")
        self.write(".config/pulse/client.conf", "autospawn = no\n")
        self.mock("launchctl", "exit 1")  # launchd knows the user by uid, and not by any variable.
        self.expects_traceback = False
        self._started = []
        (self.root / "python").mkdir()

    def run_at_pythons_start(self, code):
        with open(self.root / "python/sitecustomize.py", "a") as file:
            file.write(code)

    def spare_idle_workers(self):
        """End at once any worker that has no sound server or bus to talk to. This only saves time."""
        if sys.platform == "linux":
            self.run_at_pythons_start(_END_EARLY)
            self.env["TEST_SOCKETS"] = str(self.runtime)

    def importing_from(self, folder):
        """The environment in which Python looks in this folder of the home first."""
        return {"PYTHONPATH": f"{self.home / folder}:{self.env['PYTHONPATH']}"}

    def write(self, path, content):
        file = self.home / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def configure(self, text):
        return self.write(".config/smartalarm/config.toml", text)

    def mock(self, name, script=""):
        """Put a program first on the PATH. It notes its arguments in the file that is returned."""
        calls = self.root / f"{name}.calls"
        calls.touch()
        (self.mocks / name).write_text(f'#!/bin/sh\necho "$*" >> {calls}\n{script}\n')
        (self.mocks / name).chmod(0o755)
        return calls

    def limit_path(self, *programs):
        """Let the daemon find no programs but these. It must not be running yet."""
        directory = self.root / "few"
        directory.mkdir()
        for program in programs:
            (directory / program).symlink_to(shutil.which(program))
        return {"PATH": f"{BIN}:{directory}"}

    def break_packages(self, *names):
        """Make these fail to import, as in the middle of an upgrade. Returns the environment for it."""
        for name in names:
            self.write(f"broken/{name}/__init__.py", "raise ImportError('half installed')")
        return self.importing_from("broken")

    def run(self, *command, input="", expect=0, env=None, timeout=2 * PATIENCE):
        done = subprocess.run(
            list(map(str, command)),
            env=self.env | (env or {}),
            cwd=self.home,
            input=input,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        assert expect in (None, done.returncode), f"{command}: {done.returncode}\n{done.stdout}{done.stderr}"
        return done

    def succeeds(self, *command):
        return self.run(*command, expect=None).returncode == 0

    def start(self, *command, env=None, **options):
        with open(self.root / f"{Path(command[0]).name}.log", "ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log}
            environment = self.env | (env or {})
            process = subprocess.Popen(
                list(map(str, command)), env=environment, cwd=self.home, **streams | options
            )
        self._started.append(process)
        return process

    def alarm(self, *arguments, saying="", **options):
        done = self.run("alarm", *arguments, **options)
        assert saying in done.stdout + done.stderr
        # A crash exits with 1 as a refusal does, and its traceback may quote the expected message.
        assert "Traceback" not in done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self.alarm(*arguments, "--json", **options).stdout)

    def add(self, *arguments):
        """Set an alarm, and return the instant at which it is due."""
        return datetime.fromisoformat(self.json("add", *arguments)["next"]).timestamp()

    def connect(self):
        connection = socket.socket(socket.AF_UNIX)
        connection.settimeout(PATIENCE)
        connection.connect(str(self.data / "daemon.sock"))
        return connection

    def ask(self, command, **arguments):
        """A request on the socket, as a script would make it. The daemon is started if need be."""
        if not (reply := self._reply(command, **arguments)):
            self.alarm("list")
            reply = self._reply(command, **arguments)
        assert reply and reply["ok"], f"{command}: {reply}"
        return reply["result"]

    def _reply(self, command, **arguments):
        """None if no daemon answers."""
        with patch.dict(os.environ, {"XDG_DATA_HOME": ""} | self.env):
            addresses = paths.socket_paths()
        request = json.dumps({"version": 1, "command": command, **arguments}).encode() + b"\n"
        for address in addresses:
            gone = contextlib.suppress(FileNotFoundError, ConnectionError)
            with gone, socket.socket(socket.AF_UNIX) as connection, connection.makefile() as replies:
                connection.settimeout(PATIENCE)
                connection.connect(address)
                connection.sendall(request)
                if (line := replies.readline()).endswith("\n"):
                    return json.loads(line)
        return None

    def status(self):
        """Tests poll this, so it uses the socket: starting the command each time would fill a core."""
        reply = self._reply("status")
        return reply["result"] if reply else {"state": "down", "pid": None}

    def wait_until(self, state):
        wait_for(lambda: self.status()["state"] == state, f"the state {state}")

    def stop_ring(self):
        self.ask("stop", phrase=self.ask("ring")["phrase"])

    def outcomes(self):
        return [entry["outcome"] for entry in self.ask("history")]

    def wait_for_outcomes(self, outcomes):
        wait_for(lambda: self.outcomes() == outcomes, f"the outcomes {outcomes}")

    def start_daemon(self, **options):
        daemon = self.start("smartalarmd", **options)
        wait_for(lambda: self.status()["pid"] == daemon.pid, "the daemon")
        return daemon

    def kill_daemon(self, number=signal.SIGKILL):
        pid = self.status()["pid"]
        os.kill(pid, number)
        wait_for(lambda: self.status()["pid"] != pid, "the daemon to die")

    def processes(self, part_of_command=""):
        """The pids of what this user has started, at first or second hand."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                is_ours = f"HOME={self.home}\0".encode() in (entry / "environ").read_bytes()
                if is_ours and part_of_command.encode() in (entry / "cmdline").read_bytes():
                    found.append(int(entry.name))
        return found

    def only_process(self, part_of_command):
        """While a child is being replaced, there are two or none."""
        return wait_for(
            lambda: len(found := self.processes(part_of_command)) == 1 and found[0], f"one {part_of_command}"
        )

    def logs(self):
        files = [*self.root.glob("smartalarmd.log"), *self.root.glob("unshare.log"), *self.data.glob("*.log")]
        return "".join(file.read_text(errors="replace") for file in files)

    def close(self):
        detached = [] if sys.platform == "linux" else filter(None, [self.status()["pid"]])
        for pid in (*detached, *(p.pid for p in self._started if p.poll() is None), *self.processes()):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        for process in self._started:
            with contextlib.suppress(BrokenPipeError), process:
                pass
        shutil.rmtree(self.root, ignore_errors=True)
