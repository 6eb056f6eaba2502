"""Prints the findings as JSON, for `alarm doctor` when there is no daemon to ask."""

import asyncio
import os

from smartalarmd.checks import run_all
from smartalarmd.checks.finding import Facts
from smartalarmd.core.slot import Slot, T
from smartalarmd.desktop.session import Session
from smartalarmd.messages import words
from smartalarmd.protocol import wire
from smartalarmd.storage import settings


class _Forgetful:
    def recall(self, slot: Slot[T]) -> T:
        return slot.default

    def remember(self, slot: Slot[T], value: T) -> None:
        """With no daemon there is no store to keep it in."""


config = settings.load()
words.use_clock(config.clock)
findings = asyncio.Runner().run(run_all(Facts(Session(_Forgetful()), config, config.defaults)))
print(wire.encoder(as_data=True)(findings), flush=True)
os._exit(0)  # A normal exit would wait for the thread of a check that has hung.
