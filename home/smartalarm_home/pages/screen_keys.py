"""Keys on the screen, for someone who has only a mouse or a finger."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from smartalarm_games.window.geometry import Box
from smartalarm_home.models.typed import Typed

_LETTERS = ("1234567890-=", "qwertyuiop/?", "asdfghjkl:'&", "zxcvbnm,._~%")
_SIGNS = (_LETTERS[0], "!@#$^*()[]{}", '+;"`|<>\\')


class ScreenKey(NamedTuple):
    name: str
    box: Box
    label: str
    press: Callable[[], object]
    is_lit: bool = False
    size: float = 26


class ScreenKeys:
    """They write into `typed`. Capital and the key for more signs each last for one character."""

    def __init__(self, typed: Typed, paste: Callable[[], object], starts_capital: bool = False) -> None:
        self._typed, self._paste = typed, paste
        self._held = "shift" if starts_capital else ""

    def within(self, area: Box) -> Iterator[ScreenKey]:
        cell = partial(area.cell, rows=5, columns=12, gap=12)
        for row, keys in enumerate(_SIGNS if self._held == "signs" else _LETTERS):
            for column, key in enumerate(keys):
                label = key.upper() if self._held == "shift" else key
                yield ScreenKey(f"key {key}", cell(row, column), label, partial(self._type, label), size=30)
        for name, label, column, span, press in (
            ("shift", "Capital", 0, 2, partial(self._hold, "shift")),
            ("signs", "#+;", 2, 1, partial(self._hold, "signs")),
            ("key space", "Space", 3, 3, partial(self._type, " ")),
            ("paste", "Paste", 6, 2, self._paste),
            ("erase", "Erase", 8, 2, self._typed.erase),
            ("clear", "Clear", 10, 2, partial(self._typed.suggest, "")),
        ):
            yield ScreenKey(name, cell(4, column, span=span), label, press, name == self._held)

    def _hold(self, name: str) -> None:
        self._held = "" if self._held == name else name

    def _type(self, text: str) -> None:
        self._typed.type(text)
        self._held = ""
