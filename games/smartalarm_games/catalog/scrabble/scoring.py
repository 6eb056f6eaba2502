"""What a word is worth."""

from collections.abc import Sequence

from smartalarm_games.catalog import dictionary


def score(word: str, values: Sequence[int] | None = None) -> int:
    """The sum of the word's letters. The values follow the alphabet, and default to the language's."""
    letters = dictionary.letters()
    if values is None:
        values = letters.values
    if len(values) != len(letters.alphabet):
        raise ValueError(f"a table needs {len(letters.alphabet)} values, not {len(values)}")
    if not word or not set(word).issubset(letters.alphabet):
        raise ValueError(f"a word must be one or more capital letters, not {word!r}")
    return sum(values[letters.alphabet.index(letter)] for letter in word)
