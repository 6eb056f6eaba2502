"""Words in capitals, in the user's own language if it has a `words` folder, and otherwise in English.

The English lists are here. `scripts/build-words` makes them, and `scripts/make-words` makes the others.
"""

from functools import cache
from pathlib import Path

from smartalarm_games.catalog.dictionary.alphabet import Letters
from smartalarmd.messages import language
from smartalarmd.messages.language import tr

ACCEPTED_LENGTHS = range(2, 9)
COMMON_LENGTHS = range(3, 7)
_ENGLISH_FOLDER = str(Path(__file__).parent)


def letters() -> Letters:
    return _letters(_folder())


def accepted(length: int) -> frozenset[str]:
    """Every word that a player may enter. It holds slurs, so never show one."""
    return _set(_folder(), f"accepted-{length}")


def common(length: int) -> tuple[str, ...]:
    """Well-known, inoffensive words to set as puzzles, in alphabetical order."""
    return _read(_folder(), f"common-{length}")


def all_common() -> frozenset[str]:
    return _set(_folder(), *(f"common-{length}" for length in COMMON_LENGTHS))


def long_words() -> tuple[str, ...]:
    """Words that each hide at least six common words, and nothing offensive."""
    return _read(_folder(), "long")


def hidden() -> frozenset[str]:
    """Every word of three letters or more inside a long word, however rare. All are fit to show."""
    return _set(_folder(), "hidden")


def offensive() -> tuple[str, ...]:
    """Words and stems that no puzzle may hold."""
    return _read(_folder(), "offensive")


def is_word(word: str) -> bool:
    return len(word) in ACCEPTED_LENGTHS and word in accepted(len(word))


def with_notice(instructions: str) -> str:
    """A game's instructions, which warn the user if their own language has no word lists."""
    if language.spoken() == language.ENGLISH or language.file("words"):
        return instructions
    return instructions + " " + tr("The words are English.")


def _folder() -> str:
    return language.file("words") or _ENGLISH_FOLDER


@cache
def _letters(folder: str) -> Letters:
    return Letters(Path(folder))


@cache
def _set(folder: str, *names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in _read(folder, name))


@cache
def _read(folder: str, name: str) -> tuple[str, ...]:
    return tuple(Path(folder, f"{name}.txt").read_text(encoding="utf-8").upper().split())
