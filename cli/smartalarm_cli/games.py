"""Playing with no alarm."""

import re
from functools import partial

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import WordedOption, complete_games, json_option, terminal_option
from smartalarm_games import registry
from smartalarm_games.game import BadOption, GameInfo, Option
from smartalarm_games.plug_ins import GameFailed
from smartalarm_games.window.screen import Arcade, Destination, Play
from smartalarmd import client
from smartalarmd.messages import Message, verbatim
from smartalarmd.messages.language import _, in_english, tr, translate
from smartalarmd.options.kinds import ERRAND
from smartalarmd.protocol import BadInput, Refused


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the games."""
    found = in_english(_all_games) if as_json else _all_games()
    rows = [(info.name, tr("yes") if info.terminal else tr("no"), info.summary) for info in found]
    data = [{"name": info.name, "summary": info.summary, "terminal": info.terminal} for info in found]
    render.result(as_json, data, render.table((tr("GAME"), tr("TERMINAL"), tr("GOAL")), rows))


def _all_games() -> list[GameInfo]:
    """A game words its summary when it is imported, so none is imported before this."""
    from smartalarm_games.models import errand

    return [*registry.installed(), errand.INFO]


class PlayCommand(click.Command):
    """A command that also takes the flags that the games themselves declare."""

    _has_game_options = False

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        if not self._has_game_options:
            self._has_game_options = True
            owners: dict[str, list[tuple[GameInfo, Option]]] = {}
            taken = {"help", *(parameter.name for parameter in self.params)}
            for info in registry.installed():
                for option in info.options:
                    # A plug-in's flag with any other name would break this command for every game.
                    if option.name not in taken and re.fullmatch("[a-z][a-z0-9-]*", option.name):
                        owners.setdefault(option.name, []).append((info, option))
            for name, found in owners.items():
                word = partial(_option_help, found)
                self.params.append(WordedOption([f"--{name}"], word, metavar=found[0][1].metavar))
        return super().get_params(ctx)


def _option_help(owners: list[tuple[GameInfo, Option]]) -> str:
    return f"{', '.join(owner[0].name for owner in owners)}: {translate(owners[0][1].help)}"


@click.command(cls=PlayCommand)
@click.argument("game", required=False, shell_complete=complete_games)
@click.option("--difficulty", type=click.IntRange(1, 5), default=2, metavar="LEVEL", help=_("1 to 5. [2]"))
@terminal_option
def play(game: str | None, difficulty: int, terminal: bool, **given: str | None) -> None:
    """Play a game with no alarm, or choose one in the arcade."""
    options = {name.replace("_", "-"): value for name, value in given.items() if value is not None}
    has_window = not terminal and client.has_display()
    if game is None:
        if options:
            raise click.UsageError(tr("--{flag} needs a game.", flag=next(iter(options))))
        if not has_window:
            raise Refused("commands.arcade_needs_window")
        open_window(Arcade())
        return
    try:
        _play(_load(game.lower()), difficulty, options, has_window)
    except GameFailed as error:
        raise Refused(verbatim(error)) from None


def _play(info: GameInfo, difficulty: int, options: dict[str, str], has_window: bool) -> None:
    _check_options(info, options)
    if has_window:
        open_window(Play(info, difficulty, options))
    elif info.terminal:
        from smartalarm_games.terminal import play_freely

        play_freely(info, difficulty, options)
    else:
        raise Refused("commands.game_needs_window", title=info.title)


def _check_options(info: GameInfo, options: dict[str, str]) -> None:
    declared = {option.name: option for option in info.options}
    for name, value in options.items():
        if name not in declared:
            raise BadInput("commands.no_such_game_option", title=info.title, name=name)
        try:
            for warning in declared[name].check(value):
                render.message(tr("Warning: {message}", message=warning))
        except BadOption as error:
            raise BadInput("commands.bad_game_option", name=name, error=error) from None


def _load(name: str) -> GameInfo:
    if name == ERRAND:
        raise Refused(
            "commands.errand_needs_ring",
            advice=Message("commands.make_card_and_test"),
        )
    try:
        return registry.gallery() if name == registry.GALLERY else registry.load(name)
    except registry.UnknownGame as error:
        raise BadInput(verbatim(f"{str(error)[0].upper()}{str(error)[1:]}.")) from None


def open_window(destination: Destination) -> None:
    from smartalarm_games import playing
    from smartalarm_games.window.shell import NoDisplay, Shell

    try:
        with Shell() as shell:
            playing.run(shell, destination)
    except NoDisplay as error:
        raise Refused("commands.no_window", error=error) from None
