"""The decks of cards that the quiz asks from."""

import os

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import json_option
from smartalarmd.client import ask
from smartalarmd.messages.language import _, tr, tr_count
from smartalarmd.protocol import queries, requests


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def deck(ctx: click.Context, as_json: bool) -> None:
    """Keep your own flash cards, for the quiz.

    \b
      alarm deck add words.csv --name Spanish
      alarm add 7:00 --game quiz --deck Spanish
    """
    ctx.meta["as_json"] = as_json
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_, as_json=as_json)


@deck.command()
@click.argument("file", type=click.Path())
@click.option("--name", metavar="TEXT", help=_("What to call it."))
@click.option(
    "--separator", metavar="TEXT", help=_("What parts a question from its answer, if that is in doubt.")
)
@click.option("--replace", is_flag=True, help=_("Put it in the place of the deck that has this name."))
@json_option
def add(file: str, name: str | None, separator: str | None, replace: bool, as_json: bool) -> None:
    """Add a deck from CSV, a spreadsheet, Anki or Quizlet."""
    path = os.path.abspath(os.path.expanduser(file))
    added = ask(requests.AddDeck(path=path, name=name, separator=separator, replace=replace))
    summary = tr_count(
        "Added the deck {name}, with {count} card:",
        "Added the deck {name}, with {count} cards, such as:",
        added["cards"],
        name=added["name"],
    )
    examples = (f"  {one['question']}  →  {one['answer']}" for one in added["examples"])
    render.result(as_json, added, "\n".join((summary, *examples, *map(str, added["notes"]))))


@deck.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the decks."""
    decks = ask(queries.Decks())
    rows = [
        (one["name"], str(one["cards"]), render.day(one["added"]), ", ".join(map(str, one["alarms"])))
        for one in decks
    ]
    nothing = tr("There are no decks. Add one with `alarm deck add words.csv`.")
    headings = tr("NAME"), tr("CARDS"), tr("ADDED"), tr("ALARMS")
    render.result(as_json, decks, render.table(headings, rows) if rows else nothing)


@deck.command()
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@json_option
def remove(name: tuple[str, ...], as_json: bool) -> None:
    """Remove a deck, and say what will ring instead."""
    removed = ask(requests.RemoveDeck(name=" ".join(name)))
    done = tr("Removed the deck {name}.", name=removed["name"])
    render.result(as_json, removed, "\n".join((done, *map(str, removed["notes"]))))
