"""What a word is worth."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

ENGLISH = (1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10)


def score(word: str, values: Sequence[int] = ENGLISH) -> int:
    """The sum of the word's letters, given the values of A to Z."""
    if len(values) != len(ascii_uppercase):
        raise ValueError(f"a table needs 26 values, not {len(values)}")
    if not re.fullmatch("[A-Z]+", word):
        raise ValueError(f"a word must be one or more capital letters, not {word!r}")
    return sum(values[ascii_uppercase.index(letter)] for letter in word)
