"""Deals racks whose target a common word reaches, and that can spell nothing on the offensive list."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.scrabble.scoring import score
from smartalarm_games.catalog.spelling import can_spell

SHUFFLES = 50


class Level(NamedTuple):
    """How many racks there are at one difficulty, and how hard each is."""

    racks: int
    tiles: int
    lowest_target: int
    # At least this many common words must reach the target.
    answers: int


class Rack(NamedTuple):
    """The tiles, the score to reach, and the best common word that they spell."""

    tiles: str
    target: int
    answer: str


def deal(random: Random, level: Level) -> Rack:
    while True:
        word = random.choice(dictionary.common(5))
        letters = word + "".join(random.sample(dictionary.letters().spare_tiles, level.tiles - len(word)))
        if _spelled_by(letters, dictionary.offensive()):
            continue
        words = sorted(_spelled_by(letters, dictionary.all_common()), key=lambda word: (-score(word), word))
        if len(words) < level.answers or (target := score(words[level.answers - 1])) < level.lowest_target:
            continue
        if tiles := scramble(random, letters):
            return Rack(tiles, target, words[0])


def scramble(random: Random, letters: str) -> str | None:
    """Shuffle the letters until no word can be read in them, or return None if that fails.

    A word that appeared by chance might be the answer, or a slur that is not on the offensive list.
    """
    # Most words that appear by chance are short, so the short runs are looked up first.
    count = len(letters)
    runs = [
        (slice(start, start + length), dictionary.accepted(length))
        for length in range(3, count + 1)
        for start in range(count - length + 1)
    ]
    for _ in range(SHUFFLES):
        tiles = "".join(random.sample(letters, len(letters)))
        if tiles != letters and not any(tiles[run] in words for run, words in runs):
            return tiles
    return None


def _spelled_by(letters: str, words: Iterable[str]) -> list[str]:
    return [word for word in filter(set(letters).issuperset, words) if can_spell(word, letters)]
