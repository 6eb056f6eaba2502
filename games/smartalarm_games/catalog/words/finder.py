"""Finds the words inside a word."""

from collections.abc import Iterable


def hidden_words(word: str, dictionary: Iterable[str]) -> list[str]:
    """The entries that are contiguous runs of `word`, itself aside: in capitals, once each, and sorted."""
    word = word.upper()
    return sorted({entry for entry in map(str.upper, dictionary) if entry in word} - {word, ""})
