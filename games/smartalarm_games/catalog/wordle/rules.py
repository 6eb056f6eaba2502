"""Wordle, with coins for a win and hints to spend them on."""

from collections import Counter
from collections.abc import Hashable
from enum import IntEnum
from random import Random
from typing import NamedTuple

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.common.rules import TerminalGame, retype
from smartalarm_games.game import Input, Outcome, Progress, Setup, Text, pressed
from smartalarmd.messages.language import _, tr, tr_count, translate

LENGTH = 5
TRIES = (10, 8, 7, 6, 5)
HINT_PRICE = 10
HINT_KEY = "?"


class Mark(IntEnum):
    """What a guess shows about one letter. A higher mark tells the player more."""

    ABSENT = 0
    PRESENT = 1
    CORRECT = 2


MARK_LABELS = {
    Mark.ABSENT: _("{letter} absent"),
    Mark.PRESENT: _("{letter} present"),
    Mark.CORRECT: _("{letter} correct"),
}


def mark(guess: str, answer: str) -> tuple[Mark, ...]:
    """Mark the letters in the right place, and then others from the left while the answer has copies."""
    pairs = list(zip(guess, answer, strict=True))
    unmatched = Counter(wanted for letter, wanted in pairs if letter != wanted)
    marks = []
    for letter, wanted in pairs:
        if letter == wanted:
            marks.append(Mark.CORRECT)
        elif unmatched[letter]:
            unmatched[letter] -= 1
            marks.append(Mark.PRESENT)
        else:
            marks.append(Mark.ABSENT)
    return tuple(marks)


def reward(tries_used: int) -> int:
    return max(0, 40 - 5 * tries_used)


class Guess(NamedTuple):
    """A word that was tried, with a mark for each letter."""

    word: str
    marks: tuple[Mark, ...]

    @property
    def letters(self) -> list[tuple[str, Mark]]:
        return list(zip(self.word, self.marks, strict=True))

    def __str__(self) -> str:
        return ", ".join(translate(MARK_LABELS[mark]).format(letter=letter) for letter, mark in self.letters)


class Wordle(TerminalGame):
    """The player guesses a word in a few tries. After a loss there is a new word."""

    play_again_note = _("Type new for another word.")

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self.tries = setup.by_difficulty(*TRIES)
        self.instructions = dictionary.with_notice(
            tr("Guess the five-letter word in {tries} tries. Type a word and press Enter.", tries=self.tries)
        )
        self.saved = {"coins": 0, "streak": 0, "best": 0, **setup.saved}
        self._answer = ""
        self._start()

    def _start(self) -> None:
        others = [word for word in dictionary.common(LENGTH) if word != self._answer]
        self._answer = self._random.choice(others)
        self.guesses: list[Guess] = []
        self.hints: dict[int, str] = {}
        self.typed = ""
        self.message = ""

    @property
    def outcome(self) -> Outcome:
        if self.guesses and self.guesses[-1].word == self._answer:
            return "won"
        return "lost" if len(self.guesses) == self.tries else "playing"

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Wordle won on try {number}", number=len(self.guesses))
        if self.outcome == "lost":
            return tr("Wordle lost: the word was {word}", word=self._answer)
        title = tr("Wordle {number} of {tries}", number=len(self.guesses) + 1, tries=self.tries)
        return f"{title}: {self.guesses[-1]}" if self.guesses else title

    @property
    def progress(self) -> Progress:
        current = len(self.guesses) + (self.outcome == "playing")
        label = tr("Try {number} of {tries}", number=current, tries=self.tries)
        return Progress(label, len(self.guesses), self.tries)

    @property
    def key_marks(self) -> dict[str, Mark]:
        """The best mark so far of each letter that has been tried."""
        # Sorting puts each letter's best mark last, and a dictionary keeps the last value of a key.
        return dict(sorted(pair for guess in self.guesses for pair in guess.letters))

    def _work(self) -> Hashable:
        return self._answer, frozenset(self.guesses), self.typed

    def _is_idle(self, input: Input) -> bool:
        return pressed(input) in ("space", "backspace")

    def _found(self) -> set[Hashable]:
        """The letters that are known to be in the word, and the places that are known."""
        marked = [(at, *pair) for guess in self.guesses for at, pair in enumerate(guess.letters)]
        letters = {letter for _at, letter, mark in marked if mark != Mark.ABSENT}
        return {*letters, *(at for at, _letter, mark in marked if mark == Mark.CORRECT)}

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome != "playing":
            return self._play_again(name, self._start)
        if name == "enter":
            return self._submit()
        if name == HINT_KEY:
            return self._hint()
        if name == "backspace" and self.typed:
            self.typed = self.typed[:-1]
        elif (letters := dictionary.letters().of_key(name)) and len(self.typed + letters) <= LENGTH:
            self.typed += letters
        else:
            return False
        self.message = ""
        return True

    def _playing_notes(self) -> list[str]:
        if not self.alarm and self.saved["coins"] >= HINT_PRICE:
            return [
                tr(
                    "Type hint to spend {price} of your {coins} coins on a letter.",
                    price=HINT_PRICE,
                    coins=self.saved["coins"],
                )
            ]
        return []

    def _read_move(self, line: str) -> list[Input]:
        if line.lower() in ("hint", HINT_KEY):
            return [Text(HINT_KEY)]
        if len(word := dictionary.letters().fold(line)) == LENGTH:
            return retype(self.typed, word)
        self.message = tr("Type one word of five letters, A to Z.")
        return []

    def _submit(self) -> bool:
        if len(self.typed) < LENGTH:
            return self._refuse(tr("A guess needs five letters."))
        word, self.typed = self.typed, ""
        if word not in dictionary.accepted(LENGTH):
            return self._refuse(tr("{word} is not in the dictionary. That cost no try.", word=word))
        found = self._found()
        self.guesses.append(Guess(word, mark(word, self._answer)))
        if self._found() != found:
            self.advances += 1
        self.message = ""
        if self.outcome == "won":
            coins = reward(len(self.guesses))
            self.saved["coins"] += coins
            self.saved["streak"] += 1
            self._record_best(self.saved["streak"])
            earned = tr_count(
                "You found it, and earned {count} coin.", "You found it, and earned {count} coins.", coins
            )
            self.message = earned if coins else tr("You found it.")
        elif self.outcome == "lost":
            self.saved["streak"] = 0
            self.message = tr("Out of tries. The word was {word}.", word=self._answer)
        return True

    def _hint(self) -> bool:
        if self.alarm:
            return self._refuse(tr("Hints are for free play only."))
        correct = {at for guess in self.guesses for at in range(LENGTH) if guess.marks[at] == Mark.CORRECT}
        unknown = set(range(LENGTH)) - correct - set(self.hints)
        if not unknown:
            return self._refuse(tr("No letter is left to reveal. You keep your coins."))
        if self.saved["coins"] < HINT_PRICE:
            return self._refuse(
                tr(
                    "A hint costs {price} coins, and you have {coins}.",
                    price=HINT_PRICE,
                    coins=self.saved["coins"],
                )
            )
        position = min(unknown)
        self.saved["coins"] -= HINT_PRICE
        self.hints[position] = self._answer[position]
        self.message = tr("Letter {number} is {letter}.", number=position + 1, letter=self.hints[position])
        return True
