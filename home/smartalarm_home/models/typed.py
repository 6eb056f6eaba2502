"""What is in a text field."""

import contextlib
import time
from datetime import datetime, timedelta

from smartalarmd.messages import words
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import BadInput
from smartalarmd.text.when import When, parse_when


class Typed:
    """A line of text. While it `is_suggested`, the first thing that is typed replaces it."""

    def __init__(
        self, text: str, longest: int = 2000, is_suggested: bool = False, is_secret: bool = False
    ) -> None:
        self.text, self.is_suggested, self._longest = text, is_suggested, longest
        self.is_secret = is_secret

    @property
    def shown(self) -> str:
        return "•" * len(self.text) if self.is_secret else self.text

    def type(self, text: str) -> None:
        self.text = (("" if self.is_suggested else self.text) + text).lstrip()[: self._longest]
        self.is_suggested = False

    def erase(self) -> None:
        self.text, self.is_suggested = self.text[:-1], False

    def suggest(self, text: str) -> None:
        self.text, self.is_suggested = text, True


class TypedTime(Typed):
    """A time, which can be typed or moved in steps."""

    def __init__(self, clock: str = "07:00") -> None:
        super().__init__(words.clock(datetime.fromisoformat(f"2000-01-01T{clock}")), 40, is_suggested=True)

    def read(self) -> When | None:
        with contextlib.suppress(BadInput):
            return parse_when(self.text, time.time(), local_zone())
        return None

    def step(self, minutes: int) -> None:
        """Move it by some minutes. If it is not a time, start again at 07:00."""
        if not (when := self.read()):
            return self.suggest(TypedTime().text)
        moved = when.local.replace(second=0) + timedelta(minutes=minutes)
        return self.suggest(f"{moved.date()} {words.clock(moved)}" if when.dated else words.clock(moved))
