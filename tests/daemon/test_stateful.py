"""Random lives, checked against a plain account of what each alarm owes."""

import contextlib
import itertools
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from smartalarmd.api.options import Options
from smartalarmd.api.protocol import Refused
from smartalarmd.core import ring as events
from smartalarmd.core.ring import TRANSITIONS, Ended, Member, Phase, Ring
from smartalarmd.core.schedule import DAY, HOUR

ZONES = (
    *("Europe/Paris", "Europe/London", "America/New_York", "America/Los_Angeles", "Asia/Kolkata"),
    *("Asia/Tokyo", "Australia/Lord_Howe", "Pacific/Kiritimati", "Pacific/Pago_Pago"),
)
SPANS = (7, 200, 900, 3000, 2 * HOUR, 7 * HOUR, 20 * HOUR)
CLOCKS = ("00:00", "02:30", "07:00", "07:04", "12:00", "18:45", "23:30")


class Life:
    def __init__(self, world, rng):
        self.world, self.rng = world, rng
        self.clocks = {}  # of the daily alarms, by id
        self.off, self.skipped = set(), set()
        self.heard = {}  # by alarm and key: when it was due, when it began, the zone
        self.counted = 0

    @property
    def now(self):
        return self.world.clock.time

    def occurrences(self, start, end):
        zone = self.world.clock.place
        first = datetime.fromtimestamp(start, zone).date()
        for (alarm, clock), number in itertools.product(self.clocks.items(), range(-1, 4)):
            key = f"{first + timedelta(number)}T{clock}:00"
            if alarm not in self.off and start < (due := self.world.clock.instant(key)) <= end:
                yield (alarm, key), due

    def may_be_silent(self, which, due):
        has_just_rung_elsewhere = any(
            alarm == which[0] and zone is not self.world.clock.place and abs(due - began) < 12 * HOUR
            for (alarm, _), (_, began, zone) in self.heard.items()
        )
        return which in self.skipped or has_just_rung_elsewhere

    def count_rings(self):
        for alarm, key, began in self.world.rang[self.counted :]:
            assert (alarm, key) not in self.heard, "it rang twice"
            assert (alarm, key) not in self.skipped and alarm not in self.off
            due = self.world.clock.instant(key)
            assert 0 <= began - due <= HOUR
            self.heard[alarm, key] = due, began, self.world.clock.place
        self.counted = len(self.world.rang)

    def check(self, passed, is_present=False):
        new = [(which, due) for which, due in passed if which not in self.heard]
        self.count_rings()
        recorded = {(entry.alarm, entry.key): entry.outcome for entry in self.world.engine.history()}
        for which, due in new:
            if which in self.heard:
                assert self.heard[which][1] == (due if is_present else self.now)
            elif recorded.get(which) == "skipped":
                assert self.may_be_silent(which, due)
            else:
                assert not is_present and self.now - due > HOUR, f"{which} was lost"
                assert recorded.get(which) == "missed"
        ring = self.world.engine.ring
        live = {(member.alarm, member.key) for member in ring.members} if ring else set()
        assert self.heard.keys() <= live | recorded.keys(), "a ring left no trace"

    def wait(self):
        start = self.now
        self.world.wait(f"{self.rng.choice(SPANS)}s")
        self.check(self.occurrences(start, self.now), is_present=True)

    def wait_for_a_ring(self):
        start = self.now
        due = min((due for _, due in self.occurrences(start, start + DAY)), default=start + 1)
        self.world.wait(f"{int(due - start)}s")
        self.check(self.occurrences(start, self.now), is_present=True)

    def be_away(self):
        start, seconds, world = self.now, self.rng.choice(SPANS), self.world
        how = self.rng.choice([world.sleep, world.restart, world.freeze, world.step_clock])
        how(seconds if how == world.step_clock else f"{seconds}s")
        self.check(self.occurrences(start, self.now))

    def set_back(self):
        seconds, is_down = self.rng.choice(SPANS), self.rng.random() < 0.3
        if is_down:
            self.world.restart(clock_set_by=-seconds)
        else:
            self.world.step_clock(-seconds)
        for which, (due, _, _) in list(self.heard.items()):
            if due > self.now and max(due - self.now, 0 if is_down else seconds) >= 1.5 * HOUR:
                del self.heard[which]  # it rang by a clock that was plainly wrong
        self.check([])

    def fly(self):
        wall = datetime.fromtimestamp(self.now, self.world.clock.place).replace(tzinfo=None)
        zone = self.rng.choice(ZONES)
        self.world.fly_to(zone)
        self.check(self.occurrences(wall.replace(tzinfo=ZoneInfo(zone)).timestamp(), self.now))

    def command(self):
        world, rng = self.world, self.rng
        alarm = rng.choice([*self.clocks, 0])
        with contextlib.suppress(Refused):
            match rng.choice(["add", "add", "toggle", "skip", "delete", "rename"]):
                case "add":
                    clock = rng.choice(CLOCKS)
                    self.clocks[world.add(clock, repeat="daily", check=rng.choice(["off", "5m"]))["id"]] = (
                        clock
                    )
                case "toggle":
                    world.ask("toggle", alarm=alarm)
                    self.off ^= {alarm}
                case "skip":
                    world.ask("skip", alarm=alarm)
                    self.skipped |= {(alarm, key) for key in world.engine.agenda.alarms[alarm].skips}
                case "delete":
                    world.ask("delete", alarm=alarm)
                    del self.clocks[alarm]
                case "rename":
                    world.edit(alarm, name="Work")
        self.check([])

    def answer(self):
        if ring := self.world.engine.ring:
            command = self.rng.choice(["won", "snooze", "hush", "confirm", "stop", "crash"])
            with contextlib.suppress(Refused):
                if command == "crash":  # which the daemon sees for itself
                    self.world.engine.apply(events.Crash())
                else:
                    self.world.ask(command, ticket=ring.ticket, phrase=ring.phrase)
        self.check([])


@pytest.mark.parametrize("seed", [*range(12), 29])
def test_nothing_due_is_lost_and_nothing_rings_twice(world, seed):
    rng = Random(seed)
    world.set_clock(rng.choice(["2027-03-10T12:00", "2027-03-24T12:00", "2027-10-26T12:00"]))
    life = Life(world, rng)
    life.clocks[world.add("07:00", repeat="daily")["id"]] = "07:00"
    life.wait_for_a_ring()
    moves = [
        life.wait,
        life.wait_for_a_ring,
        life.be_away,
        life.set_back,
        life.fly,
        life.command,
        life.answer,
    ]
    for move in rng.choices(moves, k=100):
        move()
    assert world.rang


def test_each_transition_reaches_just_what_it_says():
    base = Ring(
        "id", (Member(1, "", "key", 0),), Options(), "window", ("wordle",), 2, "a b", Phase.RINGING, 0, 9
    )
    happenings = [
        *(events.Due(base), events.Due(replace(base, difficulty=5)), events.Won(), events.Switch("math")),
        *(events.Stop("a b"), events.Stop("no"), events.Interrupted("", True), events.Interrupted("", False)),
        *(events.Timeout(), events.Snooze(), events.Hush(), events.Confirm(), events.Crash()),
    ]
    reached = defaultdict(set)
    for phase, event, chain, check, used in itertools.product(
        Phase, happenings, [("wordle",), ("wordle", "math")], [None, 60], [0, 2]
    ):
        ring = replace(base, phase=phase, chain=chain, options=Options(check=check))
        ring = replace(ring, retries=used, snoozes=used, crashes=used, hushed=bool(used))
        with contextlib.suppress(Refused):
            result = events.step(ring, event, 5)
            reached[phase, type(event)].add(result.outcome if isinstance(result, Ended) else result.phase)
    assert {pair: ends - {pair[0]} for pair, ends in reached.items()} == {
        pair: set(transition.leads_to) - {pair[0]} for pair, transition in TRANSITIONS.items()
    }
