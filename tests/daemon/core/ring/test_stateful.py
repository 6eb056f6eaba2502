"""Every due ring of an alarm that is on is either sounded or recorded as missed, exactly once.

Hypothesis lives through days of waits, absences, clock changes, flights and commands. After each
step, what the engine did is compared with what a plain calendar says was due.
"""

import contextlib
import itertools
import tempfile
from collections import defaultdict
from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from smartalarmd.core.ring import state as events
from smartalarmd.core.ring.state import Ended, Member, Phase, Ring
from smartalarmd.core.ring.transitions import TRANSITIONS, step
from smartalarmd.options.record import Options
from smartalarmd.protocol import Refused
from tests.daemon.world import World

HOUR, DAY = 3600, 86400
LATE_LIMIT = HOUR
REPEATS = {"daily": range(7), "weekdays": range(5), "tue,sat": (1, 5)}

zones = st.sampled_from(
    [
        *("Europe/Paris", "Europe/London", "America/New_York", "America/Los_Angeles", "Asia/Kolkata"),
        *("Asia/Tokyo", "Australia/Lord_Howe", "Pacific/Kiritimati", "Pacific/Pago_Pago"),
    ]
)
spans = st.sampled_from([7, 200, 900, 3000, 2 * HOUR, 7 * HOUR, 20 * HOUR])
absences = st.sampled_from(["sleep", "restart", "freeze", "step_clock"])
# Each is shortly before a change to or from summer time.
starts = st.sampled_from(["2027-03-12T12:00", "2027-03-26T12:00", "2027-10-29T12:00"])
picks = st.integers(0, 5)


class Calendar:
    """The oracle: when each alarm is due, by the standard library alone."""

    def __init__(self):
        self.alarms = {}  # The time of day and the weekdays, by id.
        self.off = set()
        self.zone = ZoneInfo("Europe/Paris")

    def due(self, key):
        return datetime.fromisoformat(key).replace(tzinfo=self.zone).timestamp()

    def between(self, start, end):
        """The instant of each ring after `start` and up to `end`, by its alarm and local time."""
        first = datetime.fromtimestamp(start, self.zone).date()
        days = [first + timedelta(number) for number in range(-1, int(end - start) // DAY + 2)]
        return {
            (alarm, key): due
            for day, (alarm, (clock, weekdays)) in itertools.product(days, self.alarms.items())
            if alarm not in self.off and day.weekday() in weekdays
            if start < (due := self.due(key := f"{day}T{clock}:00")) <= end
        }


class Life(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.directory = tempfile.TemporaryDirectory()
        self.world = World(f"{self.directory.name}/alarms.db")
        self.calendar = Calendar()
        self.skipped = set()
        self.heard = {}  # When each ring was due, when it began, and the zone.
        self.missed = {}  # When each ring was due that was missed with no sound.
        self.passed = {}  # The calendar says that these came due in the last step.
        self.was_present = False

    def teardown(self):
        self.world.engine.store.close()
        self.directory.cleanup()

    @property
    def now(self):
        return self.world.clock.time

    def pick(self, number):
        return sorted(self.calendar.alarms)[number % len(self.calendar.alarms)]

    def may_be_silent(self, which, due):
        has_just_rung_elsewhere = any(
            alarm == which[0] and zone is not self.calendar.zone and abs(due - began) < 12 * HOUR
            for (alarm, _), (_, began, zone) in self.heard.items()
        )
        return which in self.skipped or has_just_rung_elsewhere

    def time_to_next_ring(self):
        return int(
            min(self.calendar.between(self.now, self.now + DAY).values(), default=self.now + 1) - self.now
        )

    @initialize(start=starts)
    def begin(self, start):
        self.world.set_clock(start)
        self.add("07:00", "daily", "off")
        self.wait_for_a_ring()

    @rule(seconds=spans)
    def wait(self, seconds):
        self.passed, self.was_present = self.calendar.between(self.now, self.now + seconds), True
        self.world.wait(f"{seconds}s")

    @rule()
    def wait_for_a_ring(self):
        self.wait(self.time_to_next_ring())

    @rule(how=absences, seconds=spans)
    def be_away(self, how, seconds):
        self.passed = self.calendar.between(self.now, self.now + seconds)
        getattr(self.world, how)(seconds if how == "step_clock" else f"{seconds}s")

    @rule(how=absences, late=st.sampled_from([0, 30, LATE_LIMIT, LATE_LIMIT + 1, 3 * DAY]))
    def be_away_over_a_ring(self, how, late):
        self.be_away(how, self.time_to_next_ring() + late)

    @rule(seconds=spans, is_down=st.booleans())
    def set_back(self, seconds, is_down):
        if is_down:
            self.world.restart(clock_set_by=-seconds)
        else:
            self.world.step_clock(-seconds)
        for which, (due, _, _) in list(self.heard.items()):
            if due > self.now and max(due - self.now, 0 if is_down else seconds) >= 1.5 * HOUR:
                del self.heard[which]  # It rang by a clock that was plainly wrong.
        self.owe_again()

    @rule(zone=zones)
    def fly(self, zone):
        wall = datetime.fromtimestamp(self.now, self.calendar.zone).replace(tzinfo=None)
        self.calendar.zone = ZoneInfo(zone)
        self.passed = self.calendar.between(self.calendar.due(wall.isoformat()), self.now)
        self.world.fly_to(zone)
        self.owe_again()

    def owe_again(self):
        """A miss is taken back when its time is ahead again, here or in the zone where it was missed."""
        self.missed = {
            which: due
            for which, due in self.missed.items()
            if max(due, self.calendar.due(which[1])) <= self.now
        }

    @rule(
        clock=st.sampled_from(["00:00", "02:30", "07:00", "07:04", "12:00", "18:45", "23:30"]),
        repeat=st.sampled_from(list(REPEATS)),
        check=st.sampled_from(["off", "5m"]),
    )
    def add(self, clock, repeat, check):
        with contextlib.suppress(Refused):
            alarm = self.world.add(clock, repeat=repeat, check=check)["id"]
            self.calendar.alarms[alarm] = clock, REPEATS[repeat]

    @precondition(lambda self: self.calendar.alarms)
    @rule(number=picks, command=st.sampled_from(["toggle", "skip", "delete", "rename"]))
    def change(self, number, command):
        alarm = self.pick(number)
        with contextlib.suppress(Refused):
            match command:
                case "toggle":
                    self.world.ask("toggle", alarm=alarm)
                    self.calendar.off ^= {alarm}
                case "skip":
                    self.skip(alarm)
                case "delete":
                    self.world.ask("delete", alarm=alarm)
                    del self.calendar.alarms[alarm]
                case "rename":
                    self.world.edit(alarm, name="Work")

    def skip(self, alarm):
        self.world.ask("skip", alarm=alarm)
        # After a flight the calendar allows more than one choice, so the engine's is checked against it.
        chosen = {(alarm, key) for key in self.world.engine.agenda.alarms[alarm].skips} - self.skipped
        for which, due in self.calendar.between(self.now, self.now + 60 * DAY).items():
            if which in chosen:
                break
            assert which[0] != alarm or which in self.heard or self.may_be_silent(which, due), "wrong skip"
        self.skipped |= chosen

    @precondition(lambda self: self.world.engine.ring)
    @rule(command=st.sampled_from(["won", "snooze", "hush", "confirm", "stop", "crash"]))
    def answer(self, command):
        ring = self.world.engine.ring
        with contextlib.suppress(Refused):
            if command == "crash":  # The daemon sees this for itself.
                self.world.engine.apply(events.Crash())
            else:
                self.world.ask(command, ticket=ring.ticket, phrase=ring.phrase)

    @invariant()
    def each_due_ring_is_sounded_or_missed_exactly_once(self):
        world = self.world
        history = world.engine.history()
        recorded = {(entry.alarm, entry.key): entry.outcome for entry in history}
        assert len(recorded) == len(history), "a ring was recorded twice"
        owed = {which: due for which, due in self.passed.items() if which not in self.heard}

        for alarm, key, began in world.rang:
            which = alarm, key
            assert which not in self.heard, f"{which} rang twice"
            assert which not in self.missed, f"{which} rang after it was missed"
            assert which in owed and which not in self.skipped, f"{which} rang though it was not due"
            due = owed.pop(which)
            assert began == (due if self.was_present else self.now)
            assert 0 <= began - due <= LATE_LIMIT
            self.heard[which] = due, began, self.calendar.zone

        misses = 0
        for which, due in owed.items():
            if recorded.get(which) == "skipped":
                assert self.may_be_silent(which, due), f"{which} was skipped for no reason"
            else:
                assert not self.was_present and self.now - due > LATE_LIMIT, f"{which} did not ring"
                assert recorded.get(which) == "missed", f"{which} was lost"
                assert which not in self.missed, f"{which} was missed twice"
                self.missed[which] = due
                misses += 1
        assert sum(world.missed_together) == misses, "each miss is announced once"

        ring = world.engine.ring
        live = {(member.alarm, member.key) for member in ring.members} if ring else set()
        assert self.heard.keys() <= live | recorded.keys(), "a ring left no trace"
        assert self.missed.keys() <= recorded.keys(), "a miss left no trace"

        world.rang.clear()
        world.missed_together.clear()
        self.passed, self.was_present = {}, False


TestLife = pytest.mark.long(Life.TestCase)
TestLife.settings = settings(max_examples=60, stateful_step_count=60)


def test_each_transition_reaches_just_what_it_says():
    base = Ring(
        "id", (Member(1, "", "key", 0),), Options(), "window", ("wordle",), 2, "a b", Phase.RINGING, 0, 9
    )
    happenings = [
        *(events.Due(base), events.Due(replace(base, difficulty=5)), events.Won(), events.SwitchGame("math")),
        *(events.Stop("a b"), events.Stop("no"), events.Interrupted("", True), events.Interrupted("", False)),
        *(events.Timeout(), events.Snooze(), events.Hush(), events.Confirm(), events.Crash()),
        *(events.Walk(), events.Code(True), events.Code(False), events.NoCard(("math",)), events.Unheard()),
    ]
    reached = defaultdict(set)
    for phase, event, chain, check, used, strict in itertools.product(
        Phase, happenings, [("wordle",), ("wordle", "math"), ("errand",)], [None, 60], [0, 2], [False, True]
    ):
        ring = replace(base, phase=phase, chain=chain, options=Options(check=check, strict=strict))
        ring = replace(ring, retries=used, snoozes=used, crashes=used, hushed=bool(used), by_phrase=strict)
        with contextlib.suppress(Refused):
            result = step(ring, event, 5)
            reached[phase, type(event)].add(result.outcome if isinstance(result, Ended) else result.phase)
    assert {pair: ends - {pair[0]} for pair, ends in reached.items()} == {
        pair: set(transition.leads_to) - {pair[0]} for pair, transition in TRANSITIONS.items()
    }
