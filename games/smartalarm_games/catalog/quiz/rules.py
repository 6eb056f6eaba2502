"""Quiz: a few of the player's own cards. One that is missed is shown, and comes back."""

import string
from collections import Counter, deque
from collections.abc import Hashable
from random import Random

from smartalarm_games.catalog.common.rules import TerminalGame
from smartalarm_games.catalog.quiz import answers
from smartalarm_games.game import Input, Key, Pick, Progress, Setup, Text, pressed
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.protocol import Refused
from smartalarmd.storage import decks
from smartalarmd.storage.decks import Card

QUESTIONS = (3, 5, 7, 10, 15)
CHOICES = 4
# Whoever misses a card this often may be unable to type it, so it is then chosen from four.
MISSES_BEFORE_CHOICES = 2
# A wrong choice costs more than a wrong word, because one guess in four is right.
SECONDS_PER_STRIKE, STRIKES_FOR_A_CHOICE = 5, 2
# A missed card comes back until it is right at the first try in this many later games.
GAMES_TO_LEARN = 2
MOST_REMEMBERED = 90
MOST_KEYS = 39
_MISSED, _OTHERS, _LONGEST_INPUT = "missed ", 40, 200


class Quiz(TerminalGame):
    """`shown` is the last card whose answer the player should look at."""

    takes_any_script = True

    def __init__(self, random: Random, setup: Setup) -> None:
        super().__init__(random, setup)
        self._decks = decks.listed(setup.options.get("deck"))
        if not self._decks:
            raise Refused("decks.none", advice=Message("decks.add_one"))
        self.goal, self.streak = setup.by_difficulty(*QUESTIONS), 0
        self._start()

    def _start(self) -> None:
        keys = [int(name.removeprefix(_MISSED)) for name in self.saved if name.startswith(_MISSED)]
        missed = [card for deck in self._decks for card in deck.with_keys(keys)]
        self._others = self._draw(self.goal + _OTHERS)
        # Some cards are new each morning, however many have been missed.
        again = self._random.sample(missed, min(len(missed), (self.goal + 1) // 2))
        cards = list(dict.fromkeys((*again, *self._others)))[: self.goal]
        self._random.shuffle(cards)
        self._queue = deque((cards * self.goal)[: self.goal])
        self._misses: Counter[Card] = Counter()
        self._strikes = self.done = 0
        self.message = ""
        self.shown: Card | None = None
        self._ask()

    def _draw(self, count: int) -> list[Card]:
        total, first, cards = sum(deck.size for deck in self._decks), 0, []
        numbers = self._random.sample(range(total), min(count, total))
        for deck in self._decks:
            cards += deck.cards(number - first + 1 for number in numbers if 0 <= number - first < deck.size)
            first += deck.size
        self._random.shuffle(cards)
        return cards

    def _ask(self) -> None:
        self.card, self.typed = self._queue[0], ""
        answer = self.card.answer
        self.choices: list[str] = []
        if not answers.is_short(answer) or self._misses[self.card] >= MISSES_BEFORE_CHOICES:
            others = {card.answer for card in self._others if answers.judge(card.answer, answer) == "wrong"}
            # Those of about the same length give least away.
            near = sorted(others, key=lambda other: (abs(len(other) - len(answer)), other))[: 2 * CHOICES]
            self.choices = [answer, *self._random.sample(near, min(len(near), CHOICES - 1))]
            self._random.shuffle(self.choices)
        self.keys = self._keys()

    def _keys(self) -> list[str]:
        """The keys on the screen spell the answer in its own script, among those that other answers need."""
        needed = answers.shortest(self.card.answer).lower()
        others = "".join(card.answer for card in self._others).lower()
        usual = string.ascii_lowercase * any(map(str.isalpha, filter(str.isascii, needed)))
        usual += string.digits * any(map(str.isdecimal, needed))
        return sorted(
            [*dict.fromkeys("".join((needed + usual + others).split()).replace(";", ""))][:MOST_KEYS]
        )

    @property
    def instructions(self) -> str:
        if self.choices:
            return tr("Choose the right answer, by its number or with a click.")
        return tr("Type the answer and press Enter.")

    @property
    def progress(self) -> Progress:
        return Progress(tr("{done} of {goal} right", done=self.done, goal=self.goal), self.done, self.goal)

    @property
    def status(self) -> str:
        if self.outcome == "won":
            return tr("Quiz won: all {goal} right", goal=self.goal)
        return tr(
            "Quiz {number} of {goal}: {question}",
            number=self.done + 1,
            goal=self.goal,
            question=self.card.question,
        )

    def _work(self) -> Hashable:
        return self.done, self.typed

    def _is_idle(self, input: Input) -> bool:
        """Giving up a card shows nothing of the player's mind."""
        return pressed(input) in ("backspace", "tab", "pass", " ")

    def _apply(self, input: Input) -> bool:
        name = pressed(input)
        if self.outcome == "won":
            return self._play_again(name, self._start)
        match input:
            case Pick((int(index),)) if 0 <= index < len(self.choices):
                return self._answer(self.choices[index])
            case Text(text) if self.choices:
                numbers = [str(number) for number in range(1, len(self.choices) + 1)]
                return text in numbers and self._answer(self.choices[numbers.index(text)])
            case Text(text):
                return self._type(text)
            case Pick(str(key)) if len(key) == 1 and not self.choices:
                return self._type(key)
        if name == "backspace" and self.typed:
            self.typed = self.typed[:-1]
            return True
        if name == "enter" and self.typed.strip():
            return self._answer(self.typed)
        return name in ("tab", "pass") and self._answer("")

    def _type(self, text: str) -> bool:
        before, self.typed = (
            self.typed,
            (self.typed + "".join(filter(str.isprintable, text)))[:_LONGEST_INPUT].lstrip(),
        )
        return self.typed != before

    def _playing_notes(self) -> list[str]:
        numbered = [f"{number}. {choice}" for number, choice in enumerate(self.choices, 1)]
        return numbered or [tr("If you do not know it, type ?")]

    def _read_move(self, line: str) -> list[Input]:
        if line == "?" and answers.judge(line, self.card.answer) == "wrong":
            return [Pick("pass")]
        if not self.choices:
            return [*[Key("backspace")] * len(self.typed), Text(line), Key("enter")]
        if line.isdecimal() and len(line) == 1 and 1 <= int(line) <= len(self.choices):
            return [Pick((int(line) - 1,))]
        self.message = tr("Type the number of the right answer.")
        return []

    def _answer(self, given: str) -> bool:
        if self.wait:
            return self._refuse(self.message)
        card = self._queue.popleft()
        verdict = answers.judge(given, card.answer) if given else "wrong"
        self.shown = None if verdict == "right" else card
        if verdict == "wrong":
            self._miss(card)
        else:
            self._score(card)
        if self._queue:
            self._ask()
        return True

    def _score(self, card: Card) -> None:
        self.done, self.advances, self.streak = self.done + 1, self.advances + 1, self.streak + 1
        self._record_best(self.streak)
        self.message = tr("Right. It is written {answer}", answer=card.answer) if self.shown else tr("Right.")
        if (name := f"{_MISSED}{card.key}") in self.saved and not self._misses[card]:
            self.saved[name] -= 1
            if not self.saved[name]:
                del self.saved[name]

    def _miss(self, card: Card) -> None:
        self._queue.append(card)
        self._misses[card] += 1
        self.streak, self.refusals = 0, self.refusals + 1
        self.saved[f"{_MISSED}{card.key}"] = GAMES_TO_LEARN
        for name in [name for name in self.saved if name.startswith(_MISSED)][:-MOST_REMEMBERED]:
            del self.saved[name]
        self.message = tr("The answer is: {answer}.", answer=card.answer.rstrip("."))
        self._strikes += STRIKES_FOR_A_CHOICE if self.choices else 1
        self._charge(self._strikes, 0, SECONDS_PER_STRIKE)
