"""English words in capitals. `scripts/build-words` makes the lists from SCOWL, all but `offensive.txt`."""

from functools import cache
from importlib.resources import files

from smartalarmd.messages.language import ENGLISH, file, spoken, tr

ACCEPTED_LENGTHS = range(2, 9)
COMMON_LENGTHS = range(3, 7)


@cache
def accepted(length: int) -> frozenset[str]:
    """Every word that a player may enter. It holds slurs, so never show one."""
    return frozenset(_read(f"accepted-{length}.txt"))


def common(length: int) -> tuple[str, ...]:
    """Well-known, inoffensive words to set as puzzles, in alphabetical order."""
    return _read(f"common-{length}.txt")


@cache
def all_common() -> frozenset[str]:
    return frozenset(word for length in COMMON_LENGTHS for word in common(length))


def long_words() -> tuple[str, ...]:
    """Words that each hide at least six common words, and nothing offensive."""
    return _read("long.txt")


@cache
def hidden() -> frozenset[str]:
    """Every word of three letters or more inside a long word, however rare. All are fit to show."""
    return frozenset(_read("hidden.txt"))


def offensive() -> tuple[str, ...]:
    """Words and stems that no puzzle may hold."""
    return _read("offensive.txt")


def is_word(word: str) -> bool:
    return len(word) in ACCEPTED_LENGTHS and word in accepted(len(word))


def with_notice(instructions: str) -> str:
    """A game's instructions, which warn the user if their own language has no word lists."""
    if spoken() == ENGLISH or file("words"):
        return instructions
    return instructions + " " + tr("The words are English.")


@cache
def _read(name: str) -> tuple[str, ...]:
    return tuple(files(__name__).joinpath(name).read_text(encoding="ascii").upper().split())
