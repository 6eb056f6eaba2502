"""Whether the programs that a ring needs can start, and whether the service starts the right ones."""

import os
import sys

from smartalarmd import platform
from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.messages import Message, sentences
from smartalarmd.platform import process

# The limit of the whole check comes first, so a slow machine is not called a broken installation.
_START_SECONDS = 60


async def installation(facts: Facts) -> Finding:
    """The daemon runs from memory, so only a new process shows what an upgrade has left on the disk."""
    parts = {
        Message("checks.the_player"): process.worker("player", "--check", os.devnull),
        Message("checks.the_next_daemon"): _importing("smartalarmd.daemon"),
    }
    if facts.config.interface != "terminal":
        parts[Message("checks.the_window")] = _importing("smartalarm_games.ring.window")
    broken = []
    for name, command in parts.items():
        try:
            await process.output(command, seconds=_START_SECONDS)
        except process.Failed as failure:
            cause = str(failure).removeprefix(f"{command[0]}: ")
            broken.append(Message("checks.part_fails", part=name, cause=cause))
    if broken:
        fix = Message("checks.install_again")
        return bad("installation", sentences([Message("checks.broken"), *broken]), fix)
    return good("installation", Message("checks.parts_start"))


async def service_setup(facts: Facts) -> Finding | None:
    await process.exists(platform.service().file)  # If its drive hangs, a child finds that out.
    setup = await process.off_loop(platform.service().setup)
    if setup and (differences := await process.off_loop(setup.differences, Message("service.the_service"))):
        fix = Message("checks.install_this_one")
        return bad("service setup", sentences(differences), fix)
    return None


async def folders(facts: Facts) -> Finding | None:
    """A daemon that a command started reads with the terminal's rights, which the service will not have."""
    for path in () if facts.is_supervised else facts.files:
        if folder := await process.off_loop(platform.service().private_folder, path):
            detail = Message("checks.file_is_private", path=path, folder=folder)
            return bad("folders", detail, Message("checks.move_file"))
    return None


def _importing(module: str) -> list[str]:
    return [sys.executable, "-P", "-c", f"import {module}"]
