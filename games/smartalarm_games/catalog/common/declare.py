"""Describes a built-in game to the registry."""

from collections.abc import Callable
from dataclasses import replace
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING

from smartalarm_games.game import Game, GameInfo, Option, Setup
from smartalarmd.messages.language import translate

if TYPE_CHECKING:
    from smartalarm_games.window.view import View


def declare(
    rules: Callable[[Random, Setup], Game], title: str, summary: str, *options: Option, terminal: bool = False
) -> GameInfo:
    """Describe the game whose rules are that class.

    The game has the name of its folder. The view of `snake.rules.Snake` is `snake.view.SnakeView`.
    The title, the summary and the options' help are translated here.
    """
    package = rules.__module__.removesuffix(".rules")
    view = lazy_view(f"{package}.view:{rules.__name__}View")
    options = tuple(replace(option, help=translate(option.help)) for option in options)
    name = package.rpartition(".")[2]
    return GameInfo(name, translate(title), translate(summary), terminal, rules, view, options)


def lazy_view(path: str) -> Callable[[], "View"]:
    """Import the view at `module:Class` only when a window needs it, because it loads pygame."""
    return lambda: resolve_name(path)()
