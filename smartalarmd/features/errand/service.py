"""Gives a ring the codes that its errand asks for."""

from dataclasses import dataclass

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.ring.state import Ring
from smartalarmd.faults import contained
from smartalarmd.features.errand import cards, rules
from smartalarmd.messages import Message
from smartalarmd.options.kinds import ERRAND
from smartalarmd.protocol import Refused
from smartalarmd.runtime.engine import Engine


@dataclass(frozen=True)
class Errand:
    engine: Engine

    def check_game(self, name: str) -> None:
        if name == ERRAND and not self.engine.recall(cards.CARDS):
            raise Refused(
                "errand.needs_card",
                advice=Message("errand.make_card"),
            )

    def supply(self, ring: Ring, change: Change) -> Ring:
        """The places that are drawn are marked as asked in `change`."""
        if ring.game != ERRAND:
            return ring
        with contained("Drawing the errand's codes"):
            stored = self.engine.recall(cards.CARDS)
            supplied = rules.supplied(ring, stored, self.engine.config().choices(self.engine.choices()))
            if supplied.asks and supplied is not ring:
                change.values[cards.CARDS] = cards.mark_asked(stored, supplied.asks)
            return supplied
        return rules.supplied(ring, (), self.engine.games)
