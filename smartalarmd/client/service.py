"""Installing and removing the service, for the commands and the window alike."""

import contextlib
import os
import shutil
from pathlib import Path

from smartalarmd import platform
from smartalarmd.client import connect, launch
from smartalarmd.client.connection import Connection, has_display
from smartalarmd.messages import Message, sentences
from smartalarmd.platform import commands
from smartalarmd.platform.interface.service import Service
from smartalarmd.protocol import Json, Refused, replies, requests
from smartalarmd.storage import paths


def install(service: Service) -> Message:
    """Install it and hand over to it. Return a sentence that says when it starts."""
    service.install()
    Path(paths.no_service_file()).unlink(missing_ok=True)
    hand_over_to(service)
    service.add_menu_entry()
    try:
        # A machine with no display may never see a login. Any other may restart in the night, but a ring that
        # cannot be heard before the login had better wait for it.
        if (not has_display() or platform.audio().is_heard_without_login()) and service.enable_lingering():
            return Message("service.starts_at_boot")
    except Refused as refusal:
        return sentences([Message("service.starts_at_login"), refusal.message])
    return Message("service.starts_at_login")


def install_unasked(checked: Json) -> None:
    """An alarm has been set with no service. Its reply then tells of the new one, and not of the lack."""
    service = platform.service()
    if os.path.exists(paths.no_service_file()) or service.is_known():
        return
    try:
        starts = install(service)
    except (Refused, OSError) as failure:  # The alarm is set all the same.
        checked["warnings"].append(Message("service.not_installed_because", failure=failure))
    else:
        checked["installed"] = Message("service.installed_unasked", name=service.name, starts=starts)
        checked["findings"] = [one for one in checked["findings"] if one["check"] != "service"]
        checked["warnings"] = [
            sentences([one["detail"], one["fix"]]) for one in checked["findings"] if not one["ok"]
        ]


def start(service: Service) -> None:
    if not service.is_installed():
        advice = Message("service.install") if service.has_manager() else service.advice_without_manager()
        raise Refused("service.not_installed", advice=advice)
    if not service.is_active():
        hand_over_to(service)


def uninstall(service: Service) -> replies.Phone | None:
    """Return what became of the phone's messages, or None if no daemon could run to cancel them."""
    backup = None
    with contextlib.ExitStack() as until_stopped:
        try:
            connection = until_stopped.enter_context(connect())
        except Refused:
            pass
        else:
            backup = connection.ask(requests.WithdrawPhone())
        stop_everything(service)
    service.uninstall()
    service.remove_menu_entry()
    return backup


def leave_no_trace(service: Service) -> replies.Phone | None:
    """Do as `uninstall` does, and also remove all else that could start or sound by itself."""
    backup = uninstall(service)
    service.set_tray(False)
    shutil.rmtree(os.path.dirname(paths.last_resort_script()), ignore_errors=True)
    return backup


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
