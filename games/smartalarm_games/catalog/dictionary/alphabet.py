"""A language's letters, as the `letters.toml` beside its word lists gives them."""

import tomllib
import unicodedata
from pathlib import Path


class Letters:
    """The alphabet in capitals, the keyboard's three rows, and Scrabble's values and spare tiles."""

    def __init__(self, folder: Path) -> None:
        data = tomllib.loads((folder / "letters.toml").read_text(encoding="utf-8"))
        self.alphabet: str = data["alphabet"]
        self.keyboard: list[str] = data["keyboard"]
        self.spare_tiles: str = data["spare_tiles"]
        worth = {letter: int(value) for value, group in data["values"].items() for letter in group}
        self.values = tuple(worth[letter] for letter in self.alphabet)
        capitals = {letter: letter for letter in self.alphabet}
        capitals |= {variant: plain for plain, variants in data["folds"].items() for variant in variants}
        self._folds = capitals | {capital.lower(): plain for capital, plain in capitals.items()}

    def fold(self, text: str) -> str:
        """The text as the lists spell it, such as ETE for été. It is empty unless it is all letters."""
        letters = [self._folds.get(character, "") for character in unicodedata.normalize("NFC", text)]
        return "".join(letters) if all(letters) else ""

    def of_key(self, name: str) -> str:
        """What the key of that name types: one letter, two for the likes of ß, or none."""
        return self.fold(name) if len(name) == 1 else ""
