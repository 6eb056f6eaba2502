"""Scrabble: from each rack, make a word that reaches the target."""

from random import Random

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.scrabble.racks import Level, deal, scramble
from smartalarm_games.catalog.scrabble.scoring import score
from smartalarm_games.catalog.spelling import SpellingGame
from smartalarm_games.game import Input, Setup, pressed
from smartalarmd.messages.language import _, tr, tr_count

LEVELS = (
    Level(racks=2, tiles=7, lowest_target=5, answers=12),
    Level(racks=3, tiles=7, lowest_target=8, answers=5),
    Level(racks=3, tiles=7, lowest_target=10, answers=3),
    Level(racks=4, tiles=8, lowest_target=12, answers=2),
    Level(racks=5, tiles=8, lowest_target=14, answers=1),
)


class Scrabble(SpellingGame):
    """The player solves each rack with one word that scores at least its target."""

    swap_command = "new rack"
    progress_label = _("{done} of {goal} racks")
    swap_offer = _("To give up this rack, wait a moment and press Space again.")
    no_such_letter = _("The rack has no {letter}.")
    no_other_letter = _("The rack has no other {letter}.")
    free_misses, seconds_per_miss = 5, 4

    def __init__(self, random: Random, setup: Setup) -> None:
        self._level = setup.by_difficulty(*LEVELS)
        super().__init__(random, setup, self._level.racks)
        self.instructions = dictionary.with_notice(
            tr("Make a word from the tiles that is worth at least the target, and press Enter.")
        )
        self._start()

    @property
    def points(self) -> int:
        return score(self.typed) if self.typed else 0

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Scrabble won: all {goal} racks solved", goal=self.goal)
        return tr(
            "Scrabble {number} of {goal}: make {points} from {letters}",
            number=self.done + 1,
            goal=self.goal,
            points=self.target,
            letters=", ".join(self.tiles),
        )

    def _playing_notes(self) -> list[str]:
        values = ", ".join(
            tr("{letter} is {points}", letter=letter, points=score(letter))
            for letter in dict.fromkeys(self.tiles)
        )
        stuck = tr("If you are stuck, type {command}.", command=self.swap_command)
        if self.swap_adds_to_goal:
            stuck += " " + tr("It adds a rack to the goal.")
        return [stuck, tr("Points: {values}.", values=values)]

    def _apply(self, input: Input) -> bool:
        if pressed(input) == "tab" and self.outcome == "playing":
            return self._shuffle()
        return super()._apply(input)

    def _start(self) -> None:
        self.scores: list[int] = []
        super()._start()

    def _deal(self) -> None:
        self.tiles, self.target, self._answer = deal(self._random, self._level)

    def _shuffle(self) -> bool:
        """Reorder the tiles, and keep the word that is being typed."""
        self._withdraw_offer()
        tiles = scramble(self._random, self.tiles)
        if tiles:
            word, self.tiles, self.chosen = self.typed, tiles, []
            for letter in word:
                self._type(letter)
        return tiles is not None

    def _judge(self, word: str) -> bool:
        if not dictionary.is_word(word):
            return self._refuse(tr("That is not in the dictionary."))
        points = score(word)
        # The list of accepted words holds slurs, so the message repeats only a common word.
        name = word if word in dictionary.all_common() else tr("Your word")
        if points < self.target:
            self._refuse(
                tr(
                    "{word} is worth {points}, and you need {target}.",
                    word=name,
                    points=points,
                    target=self.target,
                )
            )
            return True
        self.done += 1
        self.scores.append(points)
        self._record_best(points)
        if self.outcome == "won":
            self.message = tr("{word} scores {points}. That was the last rack.", word=name, points=points)
        else:
            self.message = tr_count(
                "{word} scores {points}. {count} to go.",
                "{word} scores {points}. {count} to go.",
                self.goal - self.done,
                word=name,
                points=points,
            )
            self._deal()
        return True

    def _give_up(self) -> str:
        return tr("{word} would have scored {points}.", word=self._answer, points=score(self._answer))
