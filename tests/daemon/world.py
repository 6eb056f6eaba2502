"""The real engine, handlers and store, under a clock that the test turns."""

import asyncio
import atexit
import json
from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from smartalarmd.core.settings import Config
from smartalarmd.features import all as all_features
from smartalarmd.protocol import wire
from smartalarmd.runtime.clock import Drift
from smartalarmd.runtime.engine import Engine
from smartalarmd.runtime.feature import Host
from smartalarmd.server import dispatch
from smartalarmd.server.context import Context, Peer
from smartalarmd.storage.store import Store
from smartalarmd.text.spans import parse_span

GAMES = ("flappy", "math", "wordle")
FIELDS = ("name", "repeat", "starting")
# All worlds share one loop, because making one for each request would be slow.
LOOP = asyncio.new_event_loop()
atexit.register(LOOP.close)


class Clock:
    def __init__(self, local, zone):
        self.place = ZoneInfo(zone)
        self.time = self.instant(local)
        self.pending = Drift()

    def instant(self, local):
        moment = datetime.fromisoformat(local)
        return (moment if moment.tzinfo else moment.replace(tzinfo=self.place)).timestamp()

    def now(self):
        return self.time

    def zone(self):
        return self.place

    def drift(self):
        drift, self.pending = self.pending, Drift()
        return drift


class NoHealth:
    async def when_set(self, alarm):
        return []


class World:
    def __init__(self, path, local="2027-01-04T22:00", zone="Europe/Paris"):
        self.path, self.clock, self.config = str(path), Clock(local, zone), Config()
        self.rang = []  # (alarm, key, when it began)
        self.missed_together = []  # how many each notification would list
        self.announced = []
        self.peer = Peer(push=lambda message: None)
        self.start()

    def start(self):
        self.engine = Engine(Store(self.path), self.clock, lambda: self.config, lambda: GAMES)
        # The features answer requests, but a test that wants one to observe the engine must subscribe it.
        desktop = SimpleNamespace(session=SimpleNamespace(for_sound=dict), announce=self.announced.append)
        self.features = all_features.start(Host(self.engine, desktop, None, None))
        self.engine.complete_rings_with(*(one.complete_ring for one in self.features if one.complete_ring))
        self.engine.subscribe(self._observe)
        self.engine.reconcile()

    def service(self, kind):
        return next(one.service for one in self.features if isinstance(one.service, kind))

    def _observe(self, update):
        self.desired = update.desired
        if update.result.missed:
            self.missed_together.append(len(update.result.missed))
        self.rang += [
            (ring.members[0].alarm, ring.members[0].key, update.now) for ring in update.result.begun
        ]

    def restart(self, down_for="0s", clock_set_by=0):
        self.engine.store.close()
        self.clock.time += parse_span(down_for) + clock_set_by
        self.start()

    def ask(self, command, **arguments):
        return LOOP.run_until_complete(self.answer(command, **arguments))

    async def reply(self, command, **arguments):
        parts = (self.engine, None, NoHealth(), self.features)
        context = Context(*parts, lambda: asyncio.sleep(0), self.peer)
        return await dispatch.answer(context, {"command": command, **arguments})

    async def answer(self, command, **arguments):
        """The reply as a script would read it."""
        return json.loads(wire.encoder(as_data=False)(await self.reply(command, **arguments)))

    def add(self, when, **options):
        fields = {name: options.pop(name) for name in FIELDS if name in options}
        return self.ask("add", when=when, options=options, **fields)

    def edit(self, alarm, when=None, **options):
        fields = {name: options.pop(name) for name in FIELDS if name in options}
        return self.ask("edit", alarm=alarm, when=when, options=options, **fields)

    def wait(self, span):
        self._run_to(self.clock.time + parse_span(span))

    def wait_until(self, local):
        self._run_to(self.clock.instant(local))

    def _run_to(self, end):
        """Wake only when the engine has asked to be woken, as the scheduler does."""
        while self.desired.look_again <= end:
            assert self.desired.look_again > self.clock.time
            self.clock.time = self.desired.look_again
            self.engine.reconcile()
        self.clock.time = end

    def sleep(self, span):
        self._jump(parse_span(span), "slept")

    def freeze(self, span):
        self.clock.time += parse_span(span)
        self.engine.reconcile()

    def set_clock(self, local):
        self.step_clock(self.clock.instant(local) - self.clock.time)

    def step_clock(self, seconds):
        self._jump(seconds, "stepped")

    def _jump(self, seconds, kind):
        self.clock.time += seconds
        self.clock.pending = Drift(**{kind: seconds})
        self.engine.reconcile()

    def fly_to(self, zone):
        self.clock.place = ZoneInfo(zone)
        self.engine.reconcile()

    def move(self, front="window"):
        self.ask("played", ticket=self.engine.ring.ticket, front=front, is_progress=True)

    def win(self):
        self.ask("won", ticket=self.engine.ring.ticket)

    @property
    def state(self):
        return self.ask("status")["state"]

    @property
    def outcomes(self):
        return [entry["outcome"] for entry in self.ask("history")]

    def coming(self, count=5, **arguments):
        return [ring["at"][:16] for ring in self.ask("next", count=count, **arguments)]
