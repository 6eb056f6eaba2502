"""English words in capitals, one file per length. `scripts/build-words` makes the files from SCOWL."""

from functools import cache
from pathlib import Path


@cache
def accepted(length: int) -> frozenset[str]:
    """Every word that a player may enter. It holds slurs, so never show one."""
    return frozenset(_read(f"accepted-{length}.txt"))


@cache
def common(length: int) -> tuple[str, ...]:
    """Well-known, inoffensive words to set as puzzles, in alphabetical order."""
    return tuple(_read(f"common-{length}.txt"))


def _read(name: str) -> list[str]:
    return Path(__file__).with_name(name).read_text(encoding="ascii").upper().split()
