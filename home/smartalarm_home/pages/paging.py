"""Showing a long list one screenful at a time."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from smartalarm_games.window.kit import widgets

T = TypeVar("T")


class Pager(Generic[T]):
    """After the last screenful comes the first again. `items` gives the list, which may change."""

    def __init__(self, items: Callable[[], Sequence[T]], size: int) -> None:
        self._items, self._size, self._first = items, size, 0

    def shown(self) -> Sequence[T]:
        items = self._items()
        if self._first >= len(items):
            self._first = 0
        return items[self._first : self._first + self._size]

    def hints(self) -> list[widgets.Hint]:
        return [("PgDn", "More", "pagedown")] if len(self._items()) > self._size else []

    def turn(self, key: str) -> bool:
        """Return whether this is a key that turns the list."""
        if key in ("pagedown", "wheeldown"):
            following = self._first + self._size
            self._first = following if following < len(self._items()) else 0
        elif key in ("pageup", "wheelup"):
            self._first = max(0, self._first - self._size)
        else:
            return False
        return True
