"""Games on stdin and stdout. They go line by line and are untimed, so that a screen reader can keep up."""

import contextlib
import os
import select
import sys
from collections.abc import Mapping
from random import Random

from smartalarm_games import lines
from smartalarm_games.game import GameInfo, Setup
from smartalarm_games.models.saved import SavedGames
from smartalarmd.messages.language import tr

STDIN = 0


class Keyboard:
    """Standard input with a buffer of our own, since select() cannot see into Python's."""

    def __init__(self) -> None:
        self._unread = b""

    @property
    def has_line(self) -> bool:
        return b"\n" in self._unread

    def fill(self) -> None:
        """Read what has been typed. This raises EOFError when there will be no more."""
        try:
            chunk = os.read(STDIN, 1 << 16)
        except OSError:
            chunk = b""
        if not chunk and not self._unread:
            raise EOFError
        self._unread += chunk or b"\n"

    def line(self) -> str:
        while not self.has_line:
            self.fill()
        line, _, self._unread = self._unread.partition(b"\n")
        return line.decode(sys.getfilesystemencoding(), "replace").strip()

    def line_unless(self, other: int) -> str | None:
        """Wait for a line, but return None as soon as the other descriptor can be read."""
        if sys.stdin is None:  # It was closed from the start, so its number now belongs to something else.
            raise EOFError
        while not self.has_line:
            if other in select.select([other, STDIN], [], [])[0]:
                return None
            self.fill()
        return self.line()


def show(*text: str) -> None:
    print(*text, sep="\n", flush=True)


def play_freely(info: GameInfo, difficulty: int, options: Mapping[str, str]) -> None:
    keyboard = Keyboard()
    with contextlib.closing(SavedGames()) as saved_games, contextlib.suppress(EOFError):
        game = info.make(Random(), Setup(difficulty, False, saved_games.of(info.name), options))
        show(tr("{instructions} Ctrl-D leaves.", instructions=game.instructions))
        while True:
            show(*lines.prompt(game))
            lines.enter(game, keyboard.line())
            saved_games.keep(info.name, game.saved)
