"""What Scrabble and Words share: spelling words from a row of tiles, and swapping the tiles at a cost."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Hashable
from random import Random

from smartalarm_games.catalog import dictionary
from smartalarm_games.catalog.common.rules import TerminalGame, retype
from smartalarm_games.game import Input, Pick, Progress, Setup, pressed
from smartalarmd.messages.language import tr, translate

MOST_ADDED_BY_SWAPS = 2
FREE_SWAPS = 1
SECONDS_PER_SWAP = 10
# People press Space out of habit, so one press only offers a swap. A second press accepts the offer
# if it comes between these many seconds later: too late for a double tap, and while the offer is in mind.
SOONEST_ACCEPTANCE, LATEST_ACCEPTANCE = 0.4, 5.0


def can_spell(word: str, tiles: str) -> bool:
    return all(word.count(letter) <= tiles.count(letter) for letter in word)


class SpellingGame(TerminalGame):
    """A game in which the player spells words from a row of tiles.

    A subclass deals the tiles and judges the words. It calls `_start` once it is able to deal.
    """

    swap_command: str  # It has two words, because any single word might be an answer.
    # These four are marked for translation.
    progress_label: str
    swap_offer: str
    no_such_letter: str
    no_other_letter: str
    free_misses: int  # Each further miss on the same tiles starts a wait.
    seconds_per_miss: int

    def __init__(self, random: Random, setup: Setup, goal: int) -> None:
        super().__init__(random, setup)
        self._usual_goal = goal
        self.tiles = ""
        # These are positions in `tiles`, in the order that they were typed.
        self.chosen: list[int] = []
        # This counts the seconds since a swap was offered. It is None while there is no offer.
        self._offer_age: float | None = None
        self._is_after_word = False
        self._last_word = ""
        self._misses = self._swaps = 0

    @abstractmethod
    def _deal(self) -> None:
        """Set new tiles."""

    @abstractmethod
    def _judge(self, word: str) -> bool:
        """Score or refuse a word, and say whether it counted as play."""

    @abstractmethod
    def _give_up(self) -> str:
        """Forfeit the tiles, and return a sentence on what was missed."""

    @property
    def typed(self) -> str:
        return "".join(self.tiles[position] for position in self.chosen)

    @property
    def progress(self) -> Progress:
        return Progress(
            translate(self.progress_label).format(done=self.done, goal=self.goal), self.done, self.goal
        )

    @property
    def swap_adds_to_goal(self) -> bool:
        """Only the first few swaps raise the goal, so that a stuck player can still finish."""
        return self.goal < self._usual_goal + MOST_ADDED_BY_SWAPS

    def tick(self, dt: float) -> None:
        super().tick(dt)
        if self._offer_age is not None:
            self._offer_age += dt
            if self._offer_age > LATEST_ACCEPTANCE:
                self._withdraw_offer()

    def _work(self) -> Hashable:
        return "".join(sorted(self.tiles)), self.typed, "" if self.typed else self._last_word

    def _is_idle(self, input: Input) -> bool:
        return pressed(input) in ("tab", "swap", "space", "backspace")

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            return self._play_again(name, self._start)
        if name == "space":
            return self._press_space()
        # The space bar also sends its release and a blank character, which are part of the same press.
        if name.strip() or isinstance(input, Pick):
            self._withdraw_offer()
        if isinstance(input, Pick) and isinstance(input.target, tuple):
            return len(input.target) == 1 and self._toggle(input.target[0])
        if name == "enter":
            return self._submit()
        if name == "swap":
            return self._swap()
        if name == "backspace" and self.chosen:
            return self._toggle(self.chosen[-1])
        letters = dictionary.letters().of_key(name)
        return bool(letters) and all(map(self._type, letters))

    def _read_move(self, line: str) -> list[Input]:
        if line.lower().split() == self.swap_command.split():
            return [Pick("swap")]
        if not (word := dictionary.letters().fold(line)):
            self.message = tr("Type one word, in the letters A to Z.")
        elif lacking := Counter(word) - Counter(self.tiles):
            self.message = self._lack(next(iter(lacking)))
        else:
            return retype(self.typed, word)
        return []

    def _start(self) -> None:
        self.goal, self.done, self.message = self._usual_goal, 0, ""
        self._deal()

    def _type(self, letter: str) -> bool:
        free = [at for at, tile in enumerate(self.tiles) if tile == letter and at not in self.chosen]
        return self._toggle(free[0]) if free else self._refuse(self._lack(letter))

    def _lack(self, letter: str) -> str:
        return translate(self.no_other_letter if letter in self.tiles else self.no_such_letter).format(
            letter=letter
        )

    def _toggle(self, position: int) -> bool:
        if position not in range(len(self.tiles)):
            return False
        if position in self.chosen:
            self.chosen.remove(position)
        else:
            self.chosen.append(position)
        self.message = ""
        return True

    def _submit(self) -> bool:
        if self.wait:
            return self._refuse(str(self.wait))
        word, self.chosen = self.typed, []
        self._is_after_word = bool(word)
        if not word:
            return self._refuse(tr("Type a word first."))
        done, tiles = self.done, self.tiles
        counted = self._judge(word)
        if self.done > done:
            self.advances += 1
            if self.tiles != tiles:
                self._misses = 0
        elif word != self._last_word:  # Space and then Enter try the same word, which is one miss.
            self._misses += 1
            self._charge(self._misses, self.free_misses, self.seconds_per_miss)
        self._last_word = word
        return counted

    def _press_space(self) -> bool:
        if self.chosen:
            return self._try_and_keep()
        if self._is_after_word:
            self._is_after_word = False
            return False
        if self._offer_age is not None and self._offer_age >= SOONEST_ACCEPTANCE:
            return self._swap()
        self._offer_age = 0
        self.message = translate(self.swap_offer)
        return False

    def _try_and_keep(self) -> bool:
        """Try the word as Enter does, but keep its letters if it does not score. It may be unfinished."""
        chosen, done = self.chosen, self.done
        counted = self._submit()
        if self.done == done:
            self.chosen = chosen
        return counted and self.done > done

    def _withdraw_offer(self) -> None:
        if self._offer_age is not None:
            self._offer_age, self.message = None, ""

    def _swap(self) -> bool:
        if self.wait:
            return self._refuse(str(self.wait))
        self.chosen, self._offer_age = [], None
        self.message = self._give_up()
        if self.swap_adds_to_goal:
            self.goal += 1
            self.message += " " + tr("The goal is now {goal}.", goal=self.goal)
        self._deal()
        self._swaps += 1
        self._charge(self._swaps, FREE_SWAPS, SECONDS_PER_SWAP)
        return True
