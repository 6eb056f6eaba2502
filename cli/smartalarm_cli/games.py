"""Playing with no alarm."""

import os

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import complete_games, json_option
from smartalarm_games import registry
from smartalarm_games.game import GameInfo
from smartalarm_games.window.screen import Home, Play
from smartalarmd.api import client
from smartalarmd.api.protocol import BadInput, Refused


@click.command()
@json_option
def games(as_json: bool) -> None:
    """List the games."""
    found = registry.installed()
    rows = [(info.name, "yes" if info.terminal else "no", info.summary) for info in found]
    data = [{"name": info.name, "summary": info.summary, "terminal": info.terminal} for info in found]
    render.result(as_json, data, render.table(("GAME", "TERMINAL", "GOAL"), rows))


@click.command()
@click.argument("game", required=False, shell_complete=complete_games)
@click.option("--difficulty", type=click.IntRange(1, 5), default=2, metavar="LEVEL", help="1 to 5. [2]")
@click.option("--terminal", is_flag=True, help="Play on stdin and stdout, with no window.")
def play(game: str | None, difficulty: int, terminal: bool) -> None:
    """Play a game with no alarm, or choose one in the arcade."""
    if game is None:
        if terminal or not client.has_display():
            raise Refused("The arcade needs a window. Name a game instead, such as `alarm play math`.")
        _open_window(Home())
        return
    info = _load(game.lower())
    if not terminal and client.has_display():
        _open_window(Play(info, difficulty))
    elif info.terminal:
        from smartalarm_games.terminal import play_freely

        play_freely(info, difficulty, {})
    else:
        raise Refused(f"{info.title} needs a window. `alarm games` shows those that play in a terminal.")


def _load(name: str) -> GameInfo:
    try:
        return registry.load(name)
    except registry.UnknownGame as error:
        raise BadInput(f"{str(error)[0].upper()}{str(error)[1:]}.") from None


def _open_window(destination: Home | Play) -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    from smartalarm_games import app
    from smartalarm_games.window.shell import NoDisplay, Shell

    try:
        with Shell() as shell:
            app.run(shell, destination)
    except NoDisplay as error:
        raise Refused(f"There is no window to play in: {error}.") from None
