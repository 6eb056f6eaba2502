"""The quiz's decks. Each is a SQLite file of its own, so a ring reads five cards and the daemon none."""

import contextlib
import os
import sqlite3
import time
import zlib
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

from smartalarmd.storage import paths
from smartalarmd.text.typed import normalise

_TABLES = """
CREATE TABLE deck (name TEXT NOT NULL, size INTEGER NOT NULL, added REAL NOT NULL);
CREATE TABLE cards (question TEXT NOT NULL, answer TEXT NOT NULL, key INTEGER NOT NULL);
CREATE INDEX by_key ON cards (key);
PRAGMA user_version = 1;
"""


class Card(NamedTuple):
    question: str
    answer: str

    @property
    def key(self) -> int:
        """It names the card among those that were missed, also after its deck has been added again."""
        return zlib.crc32(self.question.encode())


class Deck(NamedTuple):
    name: str
    size: int
    added: float
    path: str

    def cards(self, numbers: Iterable[int] | None = None) -> list[Card]:
        """Those with these numbers, which count from 1, or else all."""
        if numbers is None:
            return [Card(*row) for row in _select(self.path, "SELECT question, answer FROM cards")]
        return self._where("rowid", list(numbers))

    def with_keys(self, keys: Sequence[int]) -> list[Card]:
        return self._where("key", keys)

    def _where(self, column: str, values: Sequence[int]) -> list[Card]:
        query = f"SELECT question, answer FROM cards WHERE {column} IN ({','.join('?' * len(values))})"
        return [Card(*row) for row in _select(self.path, query, values)]


def listed(name: str | None = None) -> list[Deck]:
    """The deck of that name, or all of them. One that cannot be read is as good as gone."""
    found = []
    for file in os.listdir(_folder()) if os.path.isdir(_folder()) else ():
        if file.endswith(".db"):
            with contextlib.suppress(sqlite3.Error, ValueError):
                [(title, size, added)] = _select(path := os.path.join(_folder(), file), "SELECT * FROM deck")
                found.append(Deck(title, size, added, path))
    return sorted(one for one in found if not name or normalise(one.name) == normalise(name))


def write(name: str, cards: Sequence[Card]) -> None:
    """A deck of the same name is replaced in one step."""
    paths.make_private(_folder())
    path = next((one.path for one in listed(name)), os.path.join(_folder(), f"{os.urandom(8).hex()}.db"))
    draft = f"{path}.{os.getpid()}"
    try:
        with contextlib.closing(sqlite3.connect(draft)) as file, file:
            file.executescript(_TABLES)
            file.execute("INSERT INTO deck VALUES (?, ?, ?)", (name, len(cards), time.time()))
            file.executemany("INSERT INTO cards VALUES (?, ?, ?)", ((*card, card.key) for card in cards))
        os.replace(draft, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(draft)


def _folder() -> str:
    return os.path.join(paths.data_dir(), "decks")


def _select(path: str, query: str, values: Sequence[int] = ()) -> list[Any]:
    with contextlib.closing(
        sqlite3.connect(f"file:{quote(os.fsencode(path))}?immutable=1&mode=ro", uri=True)
    ) as file:
        return file.execute(query, values).fetchall()
