"""The paper cards that an errand asks about."""

import sys
from functools import partial
from pathlib import Path

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import json_option
from smartalarmd.client import ask
from smartalarmd.messages.language import _, tr
from smartalarmd.protocol import Refused, queries, requests

name_argument = click.argument("name", nargs=-1, required=True, metavar="NAME")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def card(ctx: click.Context, as_json: bool) -> None:
    """Make the paper cards that an errand sends you to.

    \b
      alarm card new Kitchen --output card.pdf
      alarm card new Bathroom --small    (to copy by hand)
      alarm add 6:30 --game errand
    """
    ctx.meta["as_json"] = as_json
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_, as_json=as_json)


@card.command()
@name_argument
@click.option(
    "--output", "-o", type=click.Path(), metavar="FILE", help=_("Save it as a new PDF file, to print.")
)
@click.option("--small", is_flag=True, help=_("Make 20 codes to copy by hand, in place of 100."))
@click.option("--replace", is_flag=True, help=_("Give new codes to the card that has this name."))
@json_option
def new(name: tuple[str, ...], output: str | None, small: bool, replace: bool, as_json: bool) -> None:
    """Make a card, named after the room where it will hang. Its codes are given only once."""
    from smartalarm_home.paper import making

    size = "small" if small else "full"
    made = making.draft(" ".join(name), size, replace)
    keep = partial(making.keep, made, size, replace)
    if output is None:
        if sys.stdout is None:
            raise Refused("commands.nowhere_to_show_codes")
        grid = ("    ".join(f"{place:3} {code}" for place, code in row) for row in making.rows(made["codes"]))
        render.result(
            as_json, made, "\n".join((tr("Smart Alarm card: {name}", name=made["name"]), "", *grid, ""))
        )
        keep()
        advice = tr(
            "Copy or print these codes now, because they are not shown again. Then clear the terminal."
        )
    else:
        from smartalarm_home.paper import sheet

        making.save(Path(output).expanduser(), sheet.pdf(made["name"], made["codes"]), keep)
        render.result(
            as_json,
            made,
            tr("Saved the card {name} as {file}.", name=made["name"], file=click.format_filename(output)),
        )
        advice = tr("Print it, and then delete the file.")
    if not as_json:
        render.message(advice)
        render.message(tr("Hang the card far from your bed, and set an alarm with `--game errand`."))


@card.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the cards, without their codes."""
    cards = ask(queries.Cards())
    rows = [
        (one["name"], str(one["places"]), render.day(one["made"]), ", ".join(map(str, one["alarms"])))
        for one in cards
    ]
    nothing = tr("There are no cards. Make one with `alarm card new Kitchen --output card.pdf`.")
    render.result(
        as_json,
        cards,
        render.table((tr("NAME"), tr("CODES"), tr("MADE"), tr("ALARMS")), rows) if rows else nothing,
    )


@card.command()
@name_argument
@json_option
def remove(name: tuple[str, ...], as_json: bool) -> None:
    """Remove a card, and say what will ring instead."""
    removed = ask(requests.RemoveCard(name=" ".join(name)))
    render.result(
        as_json,
        removed,
        "\n".join((tr("Removed the card {name}.", name=removed["name"]), *map(str, removed["notes"]))),
    )
