"""Removing all that Smart Alarm has set up for this user."""

import os
import shutil
from pathlib import Path

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import confirm, json_option
from smartalarm_cli.service import tell_of_phone
from smartalarm_home import only_one
from smartalarmd import client, platform
from smartalarmd.client import service
from smartalarmd.messages.language import _, tr
from smartalarmd.protocol import queries
from smartalarmd.storage import paths


@click.command()
@click.option(
    "--purge", is_flag=True, help=_("Also delete the alarms, the history, the decks and the settings.")
)
@click.option("--yes", "-y", is_flag=True, help=_("Do not ask first."))
@json_option
def uninstall(purge: bool, yes: bool, as_json: bool) -> None:
    """Remove the service, the tray, the menu entry and the phone's messages."""
    if purge:
        question = tr(
            "No alarm will ring any more, and your alarms and settings are deleted for good. Go on?"
        )
    else:
        question = tr("No alarm will ring any more. Your alarms are kept. Go on?")
    if not (yes or confirm(question)):
        raise click.Abort
    client.ask_if_running(queries.MayStop())
    only_one.tell("tray", "quit")
    backup = service.leave_no_trace(platform.service())
    if purge:
        _delete_own_files()
    kept = None if purge else paths.data_dir()
    lines = (
        tr("Your alarms are kept in {folder}.", folder=kept)
        if kept
        else tr("Your alarms and settings are deleted."),
        tr("Nothing starts by itself any more. Now remove the program, in the way that you installed it."),
    )
    render.result(as_json, {"kept": kept}, "\n".join(lines))
    tell_of_phone(backup)


def _delete_own_files() -> None:
    """A folder that is a link is left, with what else it holds, since the user has made it."""
    Path(paths.config_file()).unlink(missing_ok=True)
    if os.path.islink(paths.data_dir()):
        for file in (*Path(paths.data_dir()).glob("alarms.*"), *Path(paths.data_dir()).glob("decks/*.db")):
            file.unlink()
    else:
        shutil.rmtree(paths.data_dir())
    if (folder := Path(paths.config_file()).parent).is_dir() and not (
        folder.is_symlink() or os.listdir(folder)
    ):
        folder.rmdir()
