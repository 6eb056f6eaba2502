"""The errand in a ring: which codes it asks for, and what rings when there is no card."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from smartalarmd.core.ring.state import FALLBACK_GAME, Ask, Ring
from smartalarmd.core.ring.transitions import GAMES_FOR_AN_ERRAND, without_errand
from smartalarmd.features.errand.cards import Cards, draw, find
from smartalarmd.messages import Message
from smartalarmd.options.kinds import ERRAND

# These take thought, and can be played in a terminal too.
_STAND_INS = ("math", "wordle", "words", "scrabble", "magic")


def stand_ins(ring: Ring, installed: Sequence[str]) -> tuple[str, ...]:
    """The games that take the errand's place."""
    games = [name for name in _STAND_INS if name in installed]
    Random(ring.ticket).shuffle(games)
    return (*games, *[FALLBACK_GAME] * GAMES_FOR_AN_ERRAND)[:GAMES_FOR_AN_ERRAND]


def supplied(ring: Ring, cards: Cards, installed: Sequence[str]) -> Ring:
    """The ring with codes to ask for, if its errand is owed and has none yet.

    They are drawn only now, so the round after a failed awake check asks for new ones.
    The ticket is the seed, so that a ring that was foreseen asks for the same places.
    """
    if ring.game != ERRAND or not ring.owes_game:
        return ring
    if ring.asks and find(cards, ring.asks[0].card):
        return ring
    if not cards:
        return without_errand(ring, stand_ins(ring, installed), Message("errand.there_was_no_card"))
    drawn = draw(cards, ring.difficulty, Random(ring.ticket))
    return replace(ring, asks=tuple(Ask(*pair) for pair in drawn))
