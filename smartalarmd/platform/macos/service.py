"""The launchd agent, and the application bundle that opens the home window."""

import os
import re
import shlex
import shutil
import sys
import time
from collections.abc import Mapping
from importlib.resources import files
from pathlib import Path

from smartalarmd.messages import Message
from smartalarmd.platform.commands import HOME_COMMAND, run, succeeds
from smartalarmd.platform.interface import service
from smartalarmd.protocol import Refused
from smartalarmd.storage import paths

LABEL = "org.smartalarm.daemon"  # The plist of this name beside this module is a link into `launchd/`.
_BUNDLE_ID = "org.smartalarm.home"
# launchd gives a job 20 seconds to end, and then kills it.
_UNLOAD_SECONDS = 25
# macOS lets each program into these folders separately, so an agent may be kept out where Terminal is not.
_PRIVATE_FOLDERS = ("Desktop", "Documents", "Downloads", "Library/Mobile Documents")


class Service(service.Service):
    """An agent in the user's login session. launchd restarts it if it dies, but has no watchdog."""

    name = "launchd"
    no_route_advice = Message("service.allow_local_network")
    mark_of_file = b"AssociatedBundleIdentifiers"
    giving_up = f"launchctl bootout gui/$(id -u)/{LABEL}"
    switch_advice = Message("service.allow_login_item")

    def __init__(self) -> None:
        self.file = os.path.expanduser(f"~/Library/LaunchAgents/{LABEL}.plist")
        self._domain = f"gui/{os.getuid()}"
        self._target = f"{self._domain}/{LABEL}"
        self._bundle = Path.home() / "Applications/Smart Alarm.app"
        # Login Items names an agent after its program, and "sh" would invite switching it off.
        self._program = Path.home() / "Library/Application Support/smartalarm/Smart Alarm"

    def has_manager(self) -> bool:
        return succeeds("launchctl", "print", self._domain)

    def write_file(self) -> None:
        import plistlib  # The daemon loads this module too, and has no use for an XML parser.

        for path in (sys.executable, __file__):
            if folder := self.private_folder(path):
                cause = Message("service.private_installation", folder=folder)
                raise Refused(cause, advice=Message("service.move_installation"))
        script = f'#!/bin/sh\nexec {shlex.join(self.launcher())} "$@"\n'
        self.write(str(self._program), os.fsencode(script), 0o755)
        agent = plistlib.loads((files(__package__) / f"{LABEL}.plist").read_bytes()) | {
            "ProgramArguments": [str(self._program), *service.DAEMON_COMMAND],
            "AssociatedBundleIdentifiers": [_BUNDLE_ID],
            "EnvironmentVariables": service.daemon_environment(),
            "StandardErrorPath": paths.log_file(),
        }
        paths.make_private(paths.data_dir())
        self.write(self.file, plistlib.dumps(agent))

    def install(self) -> None:
        self.write_file()
        run("launchctl", "enable", self._target)

    def uninstall(self) -> None:
        self.stop()
        self.remove()
        self._program.unlink(missing_ok=True)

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
            if self.is_loaded() and "in progress" not in refusal.cause.values.get("printed", ""):
                raise
        # `bootout` returns before the job is gone, and until then the agent cannot be loaded again.
        deadline = time.monotonic() + _UNLOAD_SECONDS
        while self.is_loaded():
            if time.monotonic() > deadline:
                raise Refused("service.not_unloaded", label=LABEL, unload_seconds=_UNLOAD_SECONDS)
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
        command = [word for word in agent["ProgramArguments"] if word != str(self._program)]
        return service.Setup.of(service.program_of(command), agent.get("EnvironmentVariables", {}))

    def private_folder(self, path: str) -> str | None:
        # A Mac's disk does not tell capitals from small letters.
        folder, name = os.path.split(path)  # A virtual environment's Python is a link out of its folder.
        reals = [
            one.casefold() for one in (os.path.realpath(path), os.path.join(os.path.realpath(folder), name))
        ]
        home = Path.home().resolve()
        return next(
            (
                one
                for one in _PRIVATE_FOLDERS
                for real in reals
                if real.startswith(f"{home / one}/".casefold())
            ),
            None,
        )

    def supervises(self, environment: Mapping[str, str]) -> bool:
        return environment.get("XPC_SERVICE_NAME") == LABEL

    def menu_files(self) -> dict[Path, bytes]:
        import plistlib

        info = {
            "CFBundleName": "Smart Alarm",
            "CFBundleIdentifier": _BUNDLE_ID,
            # Without this, macOS refuses servers on the home network, and does not ask.
            "NSLocalNetworkUsageDescription": "Your calendar, radio or ntfy server may be on this network.",
            "CFBundleExecutable": "home",
            # A script has no architecture, so without this Apple silicon asks for Rosetta to run it.
            "LSArchitecturePriority": ["arm64", "x86_64"],
        }
        script = f"#!/bin/sh\nexec {shlex.join(HOME_COMMAND)}\n"
        return {
            self._bundle / "Contents/Info.plist": plistlib.dumps(info),
            self._bundle / "Contents/MacOS/home": os.fsencode(script),
        }

    def tray_file(self) -> tuple[Path, bytes]:
        import plistlib

        agent = {
            "Label": "org.smartalarm.tray",
            "ProgramArguments": service.TRAY_AT_LOGIN,
            "EnvironmentVariables": service.daemon_environment(),
            "LimitLoadToSessionType": "Aqua",
            "RunAtLoad": True,
        }
        return Path(self.file).with_name("org.smartalarm.tray.plist"), plistlib.dumps(agent)

    def remove_menu_entry(self) -> None:
        if self._bundle.exists():
            shutil.rmtree(self._bundle)
