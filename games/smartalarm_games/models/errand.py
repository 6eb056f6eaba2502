"""The errand, as its player meets it. It looks like a game, but only the daemon can judge a code."""

import math
import time

from smartalarm_games.catalog.common.declare import lazy_view
from smartalarm_games.catalog.common.rules import retype
from smartalarm_games.game import GameInfo, Input, Outcome, Progress, pressed
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.options.kinds import ERRAND
from smartalarmd.protocol.replies import Ring

_LONGEST_CODE = 10


class Errand:
    """Holds what is typed. The session passes each entered code to the daemon, and brings back the verdict.

    No input counts as play, since typing in bed must not keep the sound low.
    """

    instructions = tr("Go to the card and read this code. Come back, type it, and press Enter.")
    advances = 0

    def __init__(self) -> None:
        self.card = self.place = self.typed = ""
        self.can_walk = False
        self.awaits_win = (
            False  # This is true from when a code is entered until it proves not to be the last.
        )
        self.outcome: Outcome = "playing"
        self.saved: dict[str, int] = {}
        self.notes: list[str] = []
        self.is_holding_code = False  # Enter has been pressed, and the code is sent once any wait is over.
        self._verdict = ""
        self._guess_at = 0.0

    @property
    def status(self) -> str:
        return (
            tr("Errand done")
            if self.outcome == "won"
            else tr("Errand: {card}, code {place}", card=self.card, place=self.place)
        )

    @property
    def wait(self) -> int:
        """The seconds until the daemon takes another code."""
        return max(0, math.ceil(self._guess_at - time.time()))

    @property
    def message(self) -> str:
        if self.is_holding_code and self.wait:
            return tr("This code is taken in {span}.", span=words.span(self.wait))
        wait = tr("You can try again in {span}.", span=words.span(self.wait)) if self.wait else ""
        return f"{self._verdict} {wait}".strip()

    @property
    def progress(self) -> Progress:
        return Progress("", int(self.outcome == "won"), 1)

    def update(self, ring: Ring) -> None:
        """Take in what the daemon asks for now."""
        self.can_walk, self._guess_at = ring["can_walk"], ring["guess_at"]
        if asked := ring["errand"]:
            self.awaits_win &= (self.card, self.place) == (asked["card"], asked["place"])
            self.card, self.place = asked["card"], asked["place"]

    def handle(self, input: Input) -> bool:
        name = pressed(input)
        if name == "enter":
            self.is_holding_code = bool(self.typed)
        elif name == "backspace":
            self.typed, self.is_holding_code = self.typed[:-1], False
        elif len(name) == 1 and name.isalnum():
            self.typed, self._verdict = (self.typed + name.upper())[:_LONGEST_CODE], ""
            self.is_holding_code = False
        return False

    def read(self, line: str) -> list[Input]:
        return retype(self.typed, line)

    def tick(self, dt: float) -> None:
        """Nothing moves."""

    def take_entered(self) -> str:
        """The code that has just been entered, or else an empty text. Each code is given once."""
        if not self.is_holding_code or self.wait:
            return ""
        code, self.typed, self._verdict = self.typed, "", ""
        self.is_holding_code, self.awaits_win = False, True
        return code

    def note_verdict(self, is_right: bool) -> None:
        if is_right:
            self._verdict = tr("That is the code.")
        else:
            self.note_refusal(tr("That is not the code."))

    def note_refusal(self, cause: str) -> None:
        self._verdict, self.awaits_win = cause, False


INFO = GameInfo(
    ERRAND,
    tr("Errand"),
    tr("Fetch a code from a card in another room (see `alarm card`)"),
    terminal=True,
    make=lambda random, setup: Errand(),
    view=lazy_view("smartalarm_games.ring.errand_view:ErrandView"),
)
