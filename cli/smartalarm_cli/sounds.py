"""Listing and previewing sounds."""

import contextlib
import time

import click

from smartalarm_cli import render
from smartalarm_cli.option_flags import chosen, output_flags
from smartalarm_cli.parameters import complete_sounds, json_option
from smartalarmd import client
from smartalarmd.messages.language import _, tr
from smartalarmd.protocol import queries, replies, requests


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def sounds(ctx: click.Context, as_json: bool) -> None:
    """List the built-in sounds and the outputs, or preview a sound."""
    if ctx.invoked_subcommand:
        return
    found = client.ask(queries.Sounds())
    outputs = output_table(found["outputs"]) if found["outputs"] else ""
    lines = [
        tr("Built-in sounds: {sounds}.", sounds=", ".join(found["sounds"])),
        tr("A sound can also be a file, a folder, an M3U playlist or a radio's http(s) address."),
        tr("Hear one with `alarm sounds play SOUND`."),
        "",
        outputs or tr("No outputs can be listed. `alarm doctor` says whether an alarm would be heard."),
    ]
    render.result(as_json, found, "\n".join(lines))


def output_table(outputs: list[replies.Output], is_numbered: bool = False) -> str:
    rows = [
        (
            str(number) * is_numbered,
            one["name"],
            one["description"],
            tr("yes") * one["default"],
            tr("yes") * one["headphones"],
        )
        for number, one in enumerate(outputs, 1)
    ]
    return render.table(("#", tr("OUTPUT"), tr("DESCRIPTION"), tr("DEFAULT"), tr("HEADPHONES")), rows)


@sounds.command()
@click.argument("sound", shell_complete=complete_sounds)
@output_flags
@click.option("--seconds", type=click.IntRange(1, 600), default=10, metavar="N", help=_("For how long. [10]"))
def play(seconds: int, **flags: str | None) -> None:
    """Play a sound as loud as an alarm would, once it has faded in.

    \b
      alarm sounds play chimes
      alarm sounds play ~/Music/Mornings --volume 50
    """
    with client.connect() as connection, contextlib.suppress(KeyboardInterrupt):
        connection.ask(requests.Preview(options=chosen(flags), seconds=seconds))
        render.message(tr("Playing for {seconds} s. Ctrl-C stops it.", seconds=seconds))
        time.sleep(seconds)
