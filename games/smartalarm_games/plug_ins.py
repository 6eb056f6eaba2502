"""Stands between Smart Alarm and another package's game, so that its faults cost only that game.

Every call into the game goes through `contained`, and what it returns is checked. So whatever
the game does wrong, and wherever it does it, the rest of the program sees only `GameFailed`.
"""

from __future__ import annotations

import contextlib
import functools
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast, get_args

from smartalarm_games.game import BadOption, GameInfo, Input, Option, Outcome, Pick, Progress, Setup
from smartalarmd.messages.language import tr

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint
    from random import Random

    from smartalarm_games.window.canvas import Canvas
    from smartalarm_games.window.geometry import Point

T = TypeVar("T")


class GameFailed(Exception):
    """A plug-in has raised an error, tried to end the program, or broken the contract."""

    def __init__(self, name: str, error: BaseException) -> None:
        import traceback

        self.name = name
        self.reason = traceback.format_exception_only(error)[-1].strip()
        super().__init__(tr("The game {name} has failed: {reason}", name=repr(name), reason=self.reason))


class _CtrlC(KeyboardInterrupt):
    """The user has pressed Ctrl-C. A plain KeyboardInterrupt in a plug-in is one that it raised itself."""


def _raise_ctrl_c(*_: object) -> NoReturn:
    raise _CtrlC


@contextlib.contextmanager
def contained(name: str, allowed: tuple[type[Exception], ...] = ()) -> Iterator[None]:
    """Turn every way out of the block into GameFailed, except for Ctrl-C and the `allowed` errors."""
    real_exit, pid = os._exit, os.getpid()

    def exit_by_raising(status: int) -> NoReturn:
        if os.getpid() != pid:  # A child that the game has forked must really end.
            real_exit(status)
        raise SystemExit(status)

    is_main = threading.current_thread() is threading.main_thread()
    if hears_ctrl_c := is_main and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, _raise_ctrl_c)
    os._exit = exit_by_raising  # The real one raises nothing that could be caught.
    try:
        yield
    except BaseException as error:
        if isinstance(error, (_CtrlC, *allowed)):
            raise
        raise GameFailed(name, error) from error
    finally:
        os._exit = real_exit
        if hears_ctrl_c:
            signal.signal(signal.SIGINT, signal.default_int_handler)


def load(entry: EntryPoint) -> GameInfo:
    """Import a plug-in, and describe it with functions that raise only GameFailed."""
    name = entry.name
    # Anything that it printed on import would spoil JSON output and the shell's completions.
    with contained(name), contextlib.redirect_stdout(sys.stderr):
        info = entry.load()
        if not isinstance(info, GameInfo):
            raise TypeError("its entry point is not a GameInfo")
        return GameInfo(
            name,
            _text(info.title),
            _text(info.summary),
            bool(info.terminal),
            functools.partial(_Game, name, info.make),
            functools.partial(_View, name, info.view),
            tuple(_option(name, option) for option in info.options),
        )


def _checked(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"it gave {type(value).__name__} in place of {kind.__name__}")
    return value


def _text(value: object) -> str:
    """SDL cannot show a null character, or half of a surrogate pair."""
    return _checked(value, str).replace("\0", "").encode(errors="replace").decode()


def _option(name: str, option: Option) -> Option:
    def check(value: str) -> Sequence[str]:
        with contained(name, allowed=(BadOption,)):
            return [_text(warning) for warning in option.check(value)]

    return Option(_text(option.name), _text(option.metavar), _text(option.help), check)


def _contain(method: Callable[..., T]) -> Callable[..., T]:
    @functools.wraps(method)
    def call(self: _Game | _View, *arguments: object) -> T:
        with contained(self.name):
            return method(self, *arguments)

    return call


class _Game:
    """A plug-in's rules. `notes` and `read` are used only if it says that it plays in a terminal."""

    def __init__(self, name: str, make: Callable[[Random, Setup], Any], random: Random, setup: Setup) -> None:
        self.name = name
        with contained(name):
            self.real = make(random, setup)
        self._most_done = 0

    @property
    def advances(self) -> int:
        """Only a new high counts, so that losing progress and winning it back gets nowhere."""
        self._most_done = max(self._most_done, self.progress.done)
        return self._most_done

    @property
    @_contain
    def status(self) -> str:
        return _text(self.real.status)

    @property
    @_contain
    def instructions(self) -> str:
        return _text(self.real.instructions)

    @property
    @_contain
    def message(self) -> str:
        return _text(self.real.message or "")

    @property
    @_contain
    def progress(self) -> Progress:
        progress = _checked(self.real.progress, Progress)
        return replace(
            progress, label=_text(progress.label), done=int(progress.done), goal=int(progress.goal)
        )

    @property
    @_contain
    def outcome(self) -> Outcome:
        if (outcome := self.real.outcome) not in get_args(Outcome):
            raise ValueError(f"{outcome!r} is not an outcome")
        return cast("Outcome", outcome)

    @property
    @_contain
    def saved(self) -> dict[str, int]:
        return {_text(key): int(number) for key, number in self.real.saved.items()}

    @property
    @_contain
    def notes(self) -> list[str]:
        return [_text(note) for note in self.real.notes]

    @_contain
    def read(self, line: str) -> list[Input]:
        return list(self.real.read(line))

    @_contain
    def handle(self, input: Input) -> bool:
        return bool(self.real.handle(input))

    @_contain
    def tick(self, dt: float) -> None:
        self.real.tick(dt)


class _View:
    """A plug-in's view, which is handed the plug-in's own game."""

    def __init__(self, name: str, make: Callable[[], Any]) -> None:
        self.name = name
        with contained(name):
            self._real = make()

    @_contain
    def draw(self, game: _Game, canvas: Canvas) -> None:
        self._real.draw(game.real, canvas)

    @_contain
    def pick(self, position: Point) -> Pick | None:
        pick = self._real.pick(position)
        return _checked(pick, Pick) if pick else None

    @_contain
    def tick(self, game: _Game, dt: float) -> None:
        self._real.tick(game.real, dt)

    @_contain
    def animating(self, game: _Game) -> bool:
        return bool(self._real.animating(game.real))
