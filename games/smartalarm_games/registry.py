"""Finds games by name."""

from contextlib import suppress
from importlib import import_module
from typing import cast

from smartalarm_games import plug_ins
from smartalarm_games.game import GameInfo
from smartalarmd.messages.language import tr
from smartalarmd.storage.entry_points import declared_games

# These are entry points too. They are also named here, because a scan is too slow when an alarm rings.
BUILT_IN = (
    *("math", "wordle", "flappy", "tetris", "snake", "runner", "sokoban"),
    *("connect4", "othello", "dots", "scrabble", "words", "magic", "spot", "quiz"),
)
# The gallery is played like a game. It cannot be won, so an alarm cannot use it.
GALLERY = "gallery"


class UnknownGame(LookupError):
    """No game of that name is installed, or it cannot be loaded."""


def load(name: str) -> GameInfo:
    if name in BUILT_IN:
        try:
            return cast("GameInfo", import_module(f"smartalarm_games.catalog.{name}").GAME)
        except Exception as error:  # One damaged game must not hide the others.
            raise UnknownGame(
                tr("the game {name} cannot be loaded: {reason}", name=repr(name), reason=error)
            ) from error
    if not (entry := declared_games().get(name)):
        raise UnknownGame(
            tr("there is no game {name}; choose from {games}", name=repr(name), games=", ".join(names()))
        )
    try:
        return plug_ins.load(entry)
    except plug_ins.GameFailed as error:
        raise UnknownGame(
            tr("the game {name} cannot be loaded: {reason}", name=repr(name), reason=error.reason)
        ) from error


def names() -> list[str]:
    return [*BUILT_IN, *sorted(declared_games().keys() - BUILT_IN)]


def installed() -> list[GameInfo]:
    """Every game that loads, built-in ones first. A broken plug-in hides no other."""
    games = []
    for name in names():
        with suppress(UnknownGame):
            games.append(load(name))
    return games


def gallery() -> GameInfo:
    from smartalarm_games.catalog.spot.gallery import GALLERY as FIGURES

    return FIGURES
