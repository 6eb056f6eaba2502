"""Installing and running the service."""

import os
import time
from datetime import datetime

import click

from smartalarm_cli import phone, render
from smartalarm_cli.parameters import json_option
from smartalarmd import __version__, client, platform
from smartalarmd.client import service as control
from smartalarmd.messages.language import _, tr, tr_count
from smartalarmd.platform.interface.power import EARLY
from smartalarmd.platform.interface.service import Service, log_tail
from smartalarmd.protocol import Json, Refused, queries, replies
from smartalarmd.text.spans import parse_span

_MOST_WAKES = 200


@click.group()
def service() -> None:
    """Run the daemon under systemd or launchd, with no root."""


@service.command()
@json_option
def install(as_json: bool) -> None:
    """Have the daemon start at login, and start it now."""
    chosen = platform.service()
    text = install_and_start(chosen)
    render.result(as_json, _state(chosen), text)


def install_and_start(chosen: Service) -> str:
    """Return a sentence that says when the service will start."""
    return (
        tr("The {manager} service is installed and running.", manager=chosen.name)
        + f" {control.install(chosen)}"
    )


def is_in_order(chosen: Service) -> bool:
    """Whether the service runs this very installation, now and at every login."""
    if not (chosen.is_installed() and chosen.is_enabled() and chosen.is_active()):
        return False
    daemon = client.ask_if_running(queries.Ping())
    try:
        setup = chosen.setup()
    except (Refused, ValueError):  # Its file is damaged.
        return False
    return bool(daemon and daemon["version"] == __version__ and setup and not setup.differences())


@service.command()
@json_option
def uninstall(as_json: bool) -> None:
    """Stop the daemon and remove the service. The alarms are kept.

    The phone's messages are cancelled, and setting an alarm no longer installs the service.
    """
    chosen = platform.service()
    client.ask_if_running(queries.MayStop())
    control.never_install_unasked()
    if not chosen.is_installed():
        render.result(as_json, _state(chosen), tr("The service was not installed."))
        return
    backup = control.uninstall(chosen)
    text = tr("The service is removed. No alarm rings until an `alarm` command starts the daemon again.")
    render.result(as_json, _state(chosen), text)
    tell_of_phone(backup)


def tell_of_phone(backup: replies.Phone | None) -> None:
    """Say what became of its messages when the service was removed."""
    if not backup:
        render.message(tr("The daemon cannot run. If your phone is a backup, mute its topic in the app."))
    elif backup["uncancelled"]:
        phone.warn(
            backup, then=tr("Mute the topic in the app, or run `alarm phone off` when you are online.")
        )
    elif backup["enabled"]:
        render.message(tr("The phone's messages are cancelled."))


@service.command()
@json_option
def start(as_json: bool) -> None:
    """Start the installed service."""
    chosen = platform.service()
    control.start(chosen)
    render.result(as_json, _state(chosen), tr("The service is running."))


@service.command()
@json_option
def stop(as_json: bool) -> None:
    """Stop the daemon, whether the service or a command started it. It also ends the last resort's tone."""
    chosen = platform.service()
    client.ask_if_running(queries.MayStop())
    backup = client.ask_if_running(queries.Phone())
    control.stop_everything(chosen)
    text = tr("The daemon is stopped. No alarm rings here until it is started again.")
    if backup and backup["scheduled"]:
        first = render.moment(backup["scheduled"][0]["at"])
        text += " " + tr("Your phone still goes off {when}, unless you run `alarm phone off`.", when=first)
    render.result(as_json, _state(chosen), text)


@service.command()
@json_option
def status(as_json: bool) -> None:
    """Say whether the service is installed and running."""
    state = _state(platform.service())
    if not state["installed"]:
        first = tr("The service is not installed, so the daemon does not start at login.")
    elif state["enabled"]:
        first = tr(
            "The {manager} service ({file}) starts at login.", manager=state["manager"], file=state["file"]
        )
    else:
        first = tr(
            "The {manager} service ({file}) does not start at login.",
            manager=state["manager"],
            file=state["file"],
        )
    if not state["pid"]:
        second = tr("The daemon is not running.")
    elif state["active"]:
        second = tr("The daemon is running as the service (pid {pid}).", pid=state["pid"])
    else:
        second = tr("The daemon is running on its own (pid {pid}).", pid=state["pid"])
    render.result(as_json, state, f"{first}\n{second}")


@service.command()
@click.option("--lines", "-n", type=click.IntRange(min=1), default=50, metavar="N", help=_("How many. [50]"))
@json_option
def logs(lines: int, as_json: bool) -> None:
    """Show the end of the daemon's log."""
    chosen = platform.service()
    text = chosen.logs(lines) if chosen.is_installed() else log_tail(lines)
    render.result(as_json, text.splitlines(), text.rstrip() or tr("Nothing has been logged."))


@service.command()
@click.option(
    "--weeks", type=click.IntRange(0, 12), default=4, metavar="N", help=_("How far ahead; 0 cancels. [4]")
)
@json_option
def wake(weeks: int, as_json: bool) -> None:
    """On a Mac, schedule wakes from sleep for the coming rings. It needs sudo."""
    wanted = platform.power(os.environ.copy).schedule_wakes(lambda: _wakes_within(weeks))
    client.ask(queries.Doctor())  # This makes the daemon read the schedule again.
    text = tr_count(
        "{count} wake scheduled. Run this again when you change an alarm.",
        "{count} wakes scheduled. Run this again when you change an alarm.",
        len(wanted),
    )
    render.result(as_json, [datetime.fromtimestamp(t).astimezone().isoformat() for t in sorted(wanted)], text)


def _wakes_within(weeks: int) -> set[float]:
    now = time.time()
    coming = client.ask(queries.Next(count=_MOST_WAKES))
    dawns = {alarm["id"]: parse_span(alarm["dawn"]) for alarm in client.ask(queries.List()) if alarm["dawn"]}
    dues = (
        datetime.fromisoformat(one["at"]).timestamp() - lead
        for one in coming
        for lead in (0, dawns.get(one["alarm"], 0))
    )
    return {due - EARLY for due in dues if now + EARLY < due < now + weeks * 7 * 86400}


def _state(chosen: Service) -> Json:
    is_installed = chosen.is_installed()
    return {
        "manager": chosen.name,
        "file": chosen.file,
        "installed": is_installed,
        "enabled": is_installed and chosen.is_enabled(),
        "active": is_installed and chosen.is_active(),
        "pid": _daemon_pid(),
    }


def _daemon_pid() -> int | None:
    reply = client.ask_if_running(queries.Status())
    return reply["pid"] if reply else None
