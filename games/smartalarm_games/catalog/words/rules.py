"""Words: find the words hidden in a long word."""

from random import Random
from typing import NamedTuple

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.spelling import SpellingGame
from smartalarm_games.catalog.words.finder import hidden_words
from smartalarm_games.game import Setup
from smartalarmd.messages.language import _, tr, tr_count

SHORTEST = 3


class Level(NamedTuple):
    """How many long words there are at one difficulty, and how many words to find in each."""

    long_words: int
    finds_in_each: int


LEVELS = (Level(1, 3), Level(1, 5), Level(2, 5), Level(2, 6), Level(3, 6))


def hard_to_guess() -> list[str]:
    """The long words in which under half of the shortest runs are words, so that trying each run is slow."""
    hidden = dictionary.hidden()

    def share(word: str) -> float:
        runs = [word[at : at + SHORTEST] for at in range(len(word) - SHORTEST + 1)]
        return sum(run in hidden for run in runs) / len(runs)

    return [word for word in dictionary.long_words() if share(word) < 0.5]


class Words(SpellingGame):
    """The player finds words whose letters stand side by side in a long word."""

    swap_command = "new word"
    progress_label = _("{done} of {goal} found")
    swap_offer = _("To give up this word, wait a moment and press Space again.")
    no_such_letter = _("The word has no {letter}.")
    no_other_letter = _("The word has no other {letter}.")
    # So many runs of letters are words that guessing is quick, unless a miss costs a lot.
    free_misses, seconds_per_miss = 1, 12

    def __init__(self, random: Random, setup: Setup) -> None:
        self._level = setup.by_difficulty(*LEVELS)
        super().__init__(random, setup, self._level.long_words * self._level.finds_in_each)
        self.instructions = dictionary.with_notice(
            tr("Find words of 3 or more letters that sit side by side in the long word.")
        )
        self.streak = 0
        self._start()

    @property
    def wanted(self) -> int:
        """How many finds finish this long word."""
        return min(self._level.finds_in_each, self.goal - self.done + len(self.found))

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Words won: all {goal} found", goal=self.goal)
        return tr(
            "Words {number} of {goal}: find a word in {word}",
            number=self.done + 1,
            goal=self.goal,
            word=self.tiles,
        )

    def _playing_notes(self) -> list[str]:
        stuck = tr("If you are stuck, type {command}.", command=self.swap_command)
        if self.swap_adds_to_goal:
            cost = tr("It loses your finds in this word, and adds one to the goal.")
        else:
            cost = tr("It loses your finds in this word.")
        if self.found:
            state = tr("Found: {words}.", words=", ".join(self.found))
        else:
            state = tr("It is spelled {letters}.", letters=", ".join(self.tiles))
        return [f"{stuck} {cost}", state]

    def _deal(self) -> None:
        long_words = hard_to_guess() if self.alarm else dictionary.long_words()
        self.tiles = self._random.choice([word for word in long_words if word != self.tiles])
        self._answers = hidden_words(self.tiles, dictionary.hidden())
        self.found: list[str] = []

    def _type(self, letter: str) -> bool:
        # If the long word has this letter twice, choose the copy that keeps the typed letters side by side.
        typed = self.typed + letter
        if (start := self.tiles.find(typed)) < 0:
            return super()._type(letter)
        self.chosen, self.message = list(range(start, start + len(typed))), ""
        return True

    def _judge(self, word: str) -> bool:
        if word not in self._answers:
            return self._refuse(self._why_not(word))
        if word in self.found:
            return self._refuse(tr("You have {word} already.", word=word))
        self.found.append(word)
        self.done += 1
        self.streak += 1
        self._record_best(self.streak)
        if self.outcome == "won":
            self.message = tr("You found {word}. That was the last one.", word=word)
        elif len(self.found) == self.wanted:
            self.message = tr("You found {word}. Here is the next long word.", word=word)
            self._deal()
        else:
            self.message = tr_count(
                "You found {word}. {count} to go.",
                "You found {word}. {count} to go.",
                self.goal - self.done,
                word=word,
            )
        return True

    def _why_not(self, word: str) -> str:
        """Say why a word does not count. The word is not repeated, because it could be offensive."""
        if len(word) < SHORTEST:
            return tr("A word needs at least {shortest} letters.", shortest=SHORTEST)
        if word == self.tiles:
            return tr("The long word itself does not count.")
        if word not in self.tiles:
            return tr("The letters must be side by side, in the same order.")
        return tr("That is not in the dictionary.")

    def _give_up(self) -> str:
        self.done -= len(self.found)
        self.streak = 0
        common = dictionary.all_common()
        missed = [word for word in self._answers if word in common and word not in self.found]
        return tr("You missed {words}.", words=", ".join(missed[:3]))
