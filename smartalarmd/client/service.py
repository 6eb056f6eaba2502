"""Installing and removing the service, for the commands and the window alike."""

import os
from pathlib import Path

from smartalarmd import platform
from smartalarmd.client import launch
from smartalarmd.client.connection import Connection, has_display
from smartalarmd.platform import commands
from smartalarmd.platform.interface.service import Service
from smartalarmd.protocol import Json, Refused
from smartalarmd.storage import paths


def install(service: Service) -> str:
    """Install it and hand over to it. Return a sentence that says when it starts."""
    service.install()
    Path(paths.no_service_file()).unlink(missing_ok=True)
    hand_over_to(service)
    service.add_menu_entry()
    try:
        # A machine with no display may never see a login. Any other may restart in the night, but a ring that
        # cannot be heard before the login had better wait for it.
        if (not has_display() or platform.audio().is_heard_without_login()) and service.enable_lingering():
            return "It starts at boot, with no login."
    except Refused as refusal:
        return f"It starts whenever you log in. {refusal}"
    return "It starts whenever you log in."


def install_unasked(checked: Json) -> None:
    """An alarm has been set with no service. Its reply then tells of the new one, and not of the lack."""
    service = platform.service()
    if os.path.exists(paths.no_service_file()) or service.is_known():
        return
    try:
        starts = install(service)
    except (Refused, OSError) as failure:  # The alarm is set all the same.
        checked["warnings"].append(f"The service could not be installed. {failure}")
    else:
        checked["installed"] = (
            f"Installed the {service.name} service, so that alarms outlast a restart. {starts} "
            "To undo that, run `alarm service uninstall`."
        )
        checked["findings"] = [one for one in checked["findings"] if one["check"] != "service"]
        checked["warnings"] = [
            f"{one['detail']} {one['fix']}" for one in checked["findings"] if not one["ok"]
        ]


def never_install_unasked() -> None:
    paths.make_private(paths.data_dir())
    Path(paths.no_service_file()).touch()


def hand_over_to(service: Service) -> None:
    """Replace whichever daemon is running. A ring is stored, so the new one rings on."""
    if service.is_loaded():
        service.stop()
    if detached := launch.running_daemon():
        launch.stop_daemon(detached.pid)
    try:
        launch.start_service(service)
    except Refused:
        if detached:
            launch.start_detached()
        raise
    Connection().close()  # Every request tells the daemon where the display is.


def stop_everything(service: Service) -> None:
    """Stop the daemon, or the last resort that stands in for it, whoever has started them."""
    if os.path.exists(script := paths.last_resort_script()):
        commands.succeeds("/bin/sh", script, "stop")
    if service.is_installed() and service.is_loaded():
        service.stop()
    launch.end_stand_in()
    if detached := launch.running_daemon():
        launch.stop_daemon(detached.pid)
