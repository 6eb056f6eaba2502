"""Whether the programs that a ring needs can start, and whether the service starts the right ones."""

import os
import sys

from smartalarmd import platform
from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.platform import process

# The limit of the whole check comes first, so a slow machine is not called a broken installation.
_START_SECONDS = 60


async def installation(facts: Facts) -> Finding:
    """The daemon runs from memory, so only a new process shows what an upgrade has left on the disk."""
    parts = {
        "sound player": process.worker("player", "--check", os.devnull),
        "next daemon": _importing("smartalarmd.daemon"),
    }
    if facts.config.interface != "terminal":
        parts["game's window"] = _importing("smartalarm_games.ring.window")
    broken = []
    for name, command in parts.items():
        try:
            await process.output(command, seconds=_START_SECONDS)
        except process.Failed as failure:
            broken.append(f"The {name} cannot start ({str(failure).removeprefix(f'{command[0]}: ')}).")
    if broken:
        fix = "Install Smart Alarm again, and then run `alarm service install`."
        return bad("installation", " ".join(("The installation is broken.", *broken)), fix)
    return good("installation", "The programs that a ring needs can start.")


async def service_setup(facts: Facts) -> Finding | None:
    await process.exists(platform.service().file)  # If its drive hangs, a child finds that out.
    setup = await process.off_loop(platform.service().setup)
    if setup and (differences := await process.off_loop(setup.differences, "The service")):
        fix = "Run `alarm service install` with the installation and the folders that you mean to use."
        return bad("service setup", " ".join(differences), fix)
    return None


async def folders(facts: Facts) -> Finding | None:
    """A daemon that a command started reads with the terminal's rights, which the service will not have."""
    for path in () if facts.is_supervised else facts.files:
        if folder := await process.off_loop(platform.service().private_folder, path):
            detail = f"The service may not be allowed to read {path} in {folder}."
            return bad("folders", detail, "Move it elsewhere, such as into your home folder.")
    return None


def _importing(module: str) -> list[str]:
    return [sys.executable, "-P", "-c", f"import {module}"]
