"""What a handler works with."""

import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from smartalarmd import platform
from smartalarmd.checks.audio import file_problem
from smartalarmd.core.alarms import undoing
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.ring.state import Event
from smartalarmd.desktop import Desktop
from smartalarmd.messages import NOTHING, Message, words
from smartalarmd.options.kinds import ERRAND, NO_GAME
from smartalarmd.options.record import read_options, refuse_senseless_off
from smartalarmd.platform.interface.audio import CURRENT
from smartalarmd.protocol import BadInput, Json
from smartalarmd.runtime.engine import Engine
from smartalarmd.runtime.feature import Feature
from smartalarmd.runtime.health import Health
from smartalarmd.server import receipts
from smartalarmd.sound import address, tones
from smartalarmd.storage import codec
from smartalarmd.text import values

T = TypeVar("T")


@dataclass
class Peer:
    """One client's connection."""

    push: Callable[[Mapping[str, object]], None]
    on_close: list[Callable[[], None]] = field(default_factory=list)
    is_watching: bool = False
    takes_data: bool = False  # It wants each message as its code and values, and not in English.


@dataclass(frozen=True)
class Context:
    """The daemon's parts, and the client that is asking. `receipt_key` is set if it sent a token."""

    engine: Engine
    desktop: Desktop
    health: Health
    features: Sequence[Feature]
    refresh_settings: Callable[[], Awaitable[None]]
    peer: Peer
    receipt_key: str | None = None

    def service(self, kind: type[T]) -> T:
        return next(feature.service for feature in self.features if isinstance(feature.service, kind))

    async def catch_up(self) -> None:
        """Wait for whatever bears on when alarms ring, such as a file of days off that has just changed."""
        for feature in self.features:
            if feature.catch_up:
                await feature.catch_up()

    def flags(self) -> dict[str, bool]:
        return {name: is_set for feature in self.features for name, is_set in feature.flags().items()}

    def commit(self, change: Change, reply: T, deed: str = "") -> T:
        """Make the request's change. The reply is stored with it, to be given again to a retry.

        With a `deed`, the change can be undone. That is the code of what `undo` then says.
        """
        if change:
            self.engine.commit(change | self.undo_step(change, deed) | self.receipt(reply))
        return reply

    def undo_step(self, change: Change, deed: str) -> Change:
        engine = self.engine
        return undoing.remember(engine.snapshot(), engine.recall, change, deed) if deed else Change()

    def undo_step_for(self, subject: str, before: object, what: Message) -> Change:
        """What to store with a change to anything but alarms. `ON_UNDO` must know the subject."""
        step = undoing.Step(what, subject=subject, before=json.dumps(codec.encode(before)))
        return undoing.with_step(self.engine.recall, step)

    def apply(self, event: Event) -> None:
        """Take the live ring through the request's transition, and store that this has been done."""
        self.engine.apply(event, self.receipt(None))

    def receipt(self, reply: object) -> Change:
        return receipts.issue(self.engine, self.receipt_key, reply) if self.receipt_key else Change()

    async def read_options(self, typed: Json | None, is_edit: bool = False) -> dict[str, Any]:
        """The options, checked against this machine. This may wait, so take a snapshot only afterwards."""
        if not is_edit:  # In an edit, "off" clears any option.
            refuse_senseless_off(typed or {})
        options = read_options(typed or {})
        self.check_games(options.get("game", "random"))
        for check in filter(None, (feature.check_option for feature in self.features)):
            for name, value in options.items():
                check(name, value)
        if options.get("sound", tones.DEFAULT) not in tones.NAMES:
            options["sound"] = path = self._with_its_secret(options["sound"])
            if problem := await file_problem(path):
                raise BadInput("requests.cannot_ring_with", path=address.shown(path), problem=problem)
        if wanted := options.get("output"):
            _, outputs = await platform.audio().find_mixer(self.desktop.session.for_sound())
            # Outputs that are known by no name of their own cannot show that this one is missing.
            known = [output for output in outputs if output.description != CURRENT and not output.is_dummy]
            if known and not any(output.is_called(wanted) for output in known):
                names = [
                    one.description
                    if one.name in (CURRENT, one.description)
                    else f"{one.name} ({one.description})"
                    for one in known
                ]
                raise BadInput("requests.no_such_output", wanted=words.quoted(wanted), names=names)
        await self.catch_up()
        self.engine.reconcile()
        return options

    def _with_its_secret(self, sound: str) -> str:
        """A client that sends back a radio's address as it was shown means the address that is stored."""
        if not address.lacks_secret(sound):
            return sound
        known = [self.engine.config().defaults, *(one.options for one in self.engine.agenda.alarms.values())]
        if found := next((one.sound for one in known if address.shown(one.sound) == sound), None):
            return found
        raise BadInput("requests.lacks_password", sound=sound, advice=Message("requests.give_whole_address"))

    def check_games(self, chain: str, advice: Message = NOTHING) -> None:
        for name in chain.split(","):
            for feature in self.features:
                if feature.check_game:
                    feature.check_game(name)
            if name not in ("random", NO_GAME, ERRAND) and not self.engine.has_game(name):
                games = [*self.engine.games, ERRAND]
                suggestion = values.nearest(name, games) or Message("requests.the_games_are", games=games)
                raise BadInput(
                    "requests.no_such_game", name=words.quoted(name), suggestion=suggestion, advice=advice
                )


# A retry gets the stored reply. For the verbs here, a function first brings that reply up to date.
ON_RETRY: dict[str, Callable[[Context, Any], Awaitable[Any]]] = {}

# For each subject of an undo step, a function gets its earlier JSON and must hand a change to `commit`.
Commit = Callable[[Change], None]
ON_UNDO: dict[str, Callable[[Context, Any, Commit], Awaitable[None]]] = {}
