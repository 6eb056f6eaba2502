"""The one place that moves between screens."""

import contextlib
import functools

from smartalarm_games import registry
from smartalarm_games.game import Setup
from smartalarm_games.home.arcade import Arcade
from smartalarm_games.link import Savings
from smartalarm_games.window.free_play import FreePlay
from smartalarm_games.window.screen import Home, Play, Quit, Screen
from smartalarm_games.window.shell import Shell

Destination = Home | Play | Quit


def run(shell: Shell, destination: Destination) -> None:
    if isinstance(destination, Quit):
        return
    with contextlib.closing(Savings()) as savings:
        while not isinstance(destination, Quit):
            destination = shell.run(_screen_for(destination, savings))


def _screen_for(destination: Home | Play, savings: Savings) -> Screen[Destination]:
    if isinstance(destination, Home):
        return Arcade(registry.installed(), savings.of)
    name = destination.info.name
    setup = Setup(destination.difficulty, alarm=False, saved=savings.of(name), options=destination.options)
    return FreePlay(destination.info, setup, functools.partial(savings.keep, name), destination.game)
