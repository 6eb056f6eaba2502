"""Moves between the arcade and its games, and on to the home window."""

import contextlib
import functools
import os

from smartalarm_games import registry
from smartalarm_games.arcade import ArcadeScreen
from smartalarm_games.game import Setup
from smartalarm_games.models.saved import SavedGames
from smartalarm_games.plug_ins import GameFailed
from smartalarm_games.window.free_play import FreePlay
from smartalarm_games.window.screen import Arcade, Destination, Home, Play
from smartalarm_games.window.shell import Shell
from smartalarmd.platform.commands import HOME_COMMAND
from smartalarmd.protocol import Refused


def run(shell: Shell, destination: Destination) -> None:
    """Play until the window is closed. On the way home, this process becomes the home window."""
    if isinstance(destination, Arcade | Play):
        with contextlib.closing(SavedGames()) as saved:
            destination = _play(shell, destination, saved)
    if destination == Home():
        shell.close()
        os.execv(HOME_COMMAND[0], HOME_COMMAND)


def _play(shell: Shell, destination: Destination, saved: SavedGames) -> Destination:
    has_arcade = isinstance(destination, Arcade)
    while True:
        match destination:
            case Arcade(last, problem):
                games = [*registry.installed(), registry.gallery()]
                destination = shell.run(ArcadeScreen(games, saved.of, last, problem))
            case Play(info, difficulty, options) as played:
                setup = Setup(difficulty, alarm=False, saved=saved.of(info.name), options=options)
                try:
                    destination = shell.run(FreePlay(info, setup, functools.partial(saved.keep, info.name)))
                except (GameFailed, Refused) as error:  # The quiz refuses to begin with no deck.
                    if not has_arcade:
                        raise
                    destination = Arcade(
                        played,
                        problem=error.message.for_window() if isinstance(error, Refused) else str(error),
                    )
                if has_arcade and destination == Home():
                    destination = Arcade(played)
            case _:
                return destination
