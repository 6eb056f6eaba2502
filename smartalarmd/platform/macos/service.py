"""The launchd agent, and the application bundle that opens the home window."""

import os
import re
import shlex
import shutil
import time
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from smartalarmd.platform.commands import run, succeeds
from smartalarmd.platform.interface import service
from smartalarmd.protocol import Refused
from smartalarmd.storage import paths

LABEL = "org.smartalarm.daemon"  # The plist of this name beside this module is a link into `launchd/`.
# launchd gives a job 20 seconds to end, and then kills it.
_UNLOAD_SECONDS = 25
# macOS lets each program into these folders separately, so an agent may be kept out where Terminal is not.
_PRIVATE_FOLDERS = ("Desktop", "Documents", "Downloads", "Library/Mobile Documents")


class Service(service.Service):
    """An agent in the user's login session. launchd restarts it if it dies, but has no watchdog."""

    name = "launchd"
    giving_up = f"launchctl bootout gui/$(id -u)/{LABEL}"
    switch_advice = "See that it is allowed in System Settings, under General > Login Items."

    def __init__(self) -> None:
        self.file = os.path.expanduser(f"~/Library/LaunchAgents/{LABEL}.plist")
        self._domain = f"gui/{os.getuid()}"
        self._target = f"{self._domain}/{LABEL}"
        self._bundle = Path.home() / "Applications/Smart Alarm.app"

    def has_manager(self) -> bool:
        return succeeds("launchctl", "print", self._domain)

    def write_file(self) -> None:
        import plistlib  # The daemon loads this module too, and has no use for an XML parser.

        agent = plistlib.loads((files(__package__) / f"{LABEL}.plist").read_bytes()) | {
            "ProgramArguments": self.launcher() + service.DAEMON_COMMAND,
            "EnvironmentVariables": service.daemon_environment(),
            "StandardErrorPath": paths.log_file(),
        }
        paths.make_private(paths.data_dir())
        self.write(plistlib.dumps(agent))

    def install(self) -> None:
        self.write_file()
        run("launchctl", "enable", self._target)

    def uninstall(self) -> None:
        self.stop()
        self.remove()

    def start(self) -> None:
        if self.is_loaded():
            run("launchctl", "kickstart", self._target)
            return
        try:
            run("launchctl", "bootstrap", self._domain, self.file)
        except Refused as refusal:
            # For an agent that is switched off, launchctl says only "Input/output error".
            raise Refused(refusal.cause, advice=self.switch_advice) from None

    def stop(self) -> None:
        # The agent is unloaded, because launchd would restart it if it were only killed.
        if not self.is_loaded():
            return
        try:
            run("launchctl", "bootout", self._target)
        except Refused as refusal:
            if self.is_loaded() and "in progress" not in refusal.cause:
                raise
        # `bootout` returns before the job is gone, and until then the agent cannot be loaded again.
        deadline = time.monotonic() + _UNLOAD_SECONDS
        while self.is_loaded():
            if time.monotonic() > deadline:
                raise Refused(f"launchd has not unloaded {LABEL} after {_UNLOAD_SECONDS} s.")
            time.sleep(0.05)

    def is_loaded(self) -> bool:
        return succeeds("launchctl", "print", self._target)

    def is_active(self) -> bool:
        try:
            return "state = running" in run("launchctl", "print", self._target)
        except Refused:
            return False

    def is_enabled(self) -> bool:
        try:
            switches = run("launchctl", "print-disabled", self._domain)
        except Refused:
            return False
        # Older versions of macOS print "true" for "disabled".
        return self.is_installed() and not re.search(rf'"{re.escape(LABEL)}" => (disabled|true)', switches)

    def setup(self) -> service.Setup | None:
        import plistlib

        if not self.is_installed():
            return None
        agent = plistlib.loads(Path(self.file).read_bytes())
        return service.Setup.of(
            service.program_of(agent["ProgramArguments"]), agent.get("EnvironmentVariables", {})
        )

    def private_folder(self, path: str) -> str | None:
        # A Mac's disk does not tell capitals from small letters.
        real, home = os.path.realpath(path).casefold(), Path.home().resolve()
        return next(
            (name for name in _PRIVATE_FOLDERS if real.startswith(f"{home / name}/".casefold())), None
        )

    def supervises(self, environment: Mapping[str, str]) -> bool:
        return environment.get("XPC_SERVICE_NAME") == LABEL

    def menu_files(self) -> dict[Path, bytes]:
        import plistlib

        info = {
            "CFBundleName": "Smart Alarm",
            "CFBundleIdentifier": "org.smartalarm.home",
            "CFBundleExecutable": "home",
            # A script has no architecture, so without this Apple silicon asks for Rosetta to run it.
            "LSArchitecturePriority": ["arm64", "x86_64"],
        }
        script = f"#!/bin/sh\nexec {shlex.join(service.HOME_COMMAND)}\n"
        return {
            self._bundle / "Contents/Info.plist": plistlib.dumps(info),
            self._bundle / "Contents/MacOS/home": os.fsencode(script),
        }

    def remove_menu_entry(self) -> None:
        if self._bundle.exists():
            shutil.rmtree(self._bundle)
