"""The paper cards that an errand asks about.

A card is a grid of codes. Each code has a place, such as B7. Only salted hashes are stored, so the
codes cannot be read from the bed. The hash is a quick one, because the daemon must not wait for it.
"""

import hashlib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random

from smartalarmd.core.slot import Slot
from smartalarmd.text.typed import normalise

# No two of these look alike. With no vowels, a code spells no word that would stick in the mind.
ALPHABET = "CDFHJKMNPRTWXY3479"
CODE_LENGTH = 5
# A place is the letter of a column and the number of a row.
SIZES = {"full": ("ABCDE", 20), "small": ("ABCD", 5)}
_CODES_BY_DIFFICULTY = {4: 2, 5: 3}


@dataclass(frozen=True)
class Card:
    """`hashes` is keyed by place. `asked` has the places that must wait until all the others have been."""

    name: str
    salt: str
    hashes: dict[str, str]
    made: float
    asked: tuple[str, ...] = ()


Cards = tuple[Card, ...]
CARDS: Slot[Cards] = Slot("cards", Cards, ())


def places(size: str) -> list[str]:
    columns, rows = SIZES[size]
    return [f"{column}{row}" for column in columns for row in range(1, rows + 1)]


def new_codes(size: str, rng: Random) -> dict[str, str]:
    """A code for each place. They all differ, so that another place's code never wins."""
    codes: dict[str, str] = {}
    for place in places(size):
        while (code := "".join(rng.sample(ALPHABET, CODE_LENGTH))) in codes.values():
            pass
        codes[place] = code
    return codes


def are_sound(codes: Mapping[str, object], size: str) -> bool:
    """Whether `new_codes` could have made these."""
    return (
        codes.keys() == set(places(size))
        and all(
            isinstance(code, str) and len(code) == len(set(code) & set(ALPHABET)) == CODE_LENGTH
            for code in codes.values()
        )
        and len(set(codes.values())) == len(codes)
    )


def new_card(name: str, codes: Mapping[str, str], now: float, rng: Random) -> Card:
    salt = rng.randbytes(16).hex()
    return Card(name, salt, {place: _hashed(salt, place, code) for place, code in codes.items()}, now)


def find(cards: Cards, name: str) -> Card | None:
    return next((card for card in cards if normalise(card.name) == normalise(name)), None)


def draw(cards: Cards, difficulty: int, rng: Random) -> tuple[tuple[str, str], ...]:
    """The card and the place of each code that a ring asks for. Several codes go to several cards."""
    cards = tuple(card for card in cards if card.hashes)
    order = rng.sample(range(len(cards)), len(cards))
    drawn: list[tuple[str, str]] = []
    for turn in range(_CODES_BY_DIFFICULTY.get(difficulty, 1) if cards else 0):
        card = cards[order[turn % len(order)]]
        free = [place for place in card.hashes if (card.name, place) not in drawn]
        fresh = [place for place in free if place not in card.asked]
        drawn.append((card.name, rng.choice(fresh or free)))
    return tuple(drawn)


def mark_asked(cards: Cards, asked: Iterable[tuple[str, str]]) -> Cards:
    """The cards with these places used up. A card whose places are all used starts afresh."""
    by_name = {card.name: card for card in cards}
    for name, place in asked:
        if (card := by_name.get(name)) and place in card.hashes and place not in card.asked:
            used = (*card.asked, place)
            by_name[name] = replace(card, asked=used if len(used) < len(card.hashes) else ())
    return tuple(by_name.values())


def is_right(cards: Cards, name: str, place: str, typed: str) -> bool:
    """Case, spaces and the full-width letters of an input method make no difference."""
    code = "".join(unicodedata.normalize("NFKC", typed).upper().split())
    card = find(cards, name)
    return card is not None and card.hashes.get(place) == _hashed(card.salt, place, code)


def _hashed(salt: str, place: str, code: str) -> str:
    return hashlib.sha256(f"{salt} {place} {code}".encode(errors="replace")).hexdigest()[:32]
