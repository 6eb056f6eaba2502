"""The engine, which is the one owner of the daemon's state.

Every step goes the same way. The engine reads the clock, has the pure core work out what follows,
stores the change, and tells its observers what is now desired. Observers, such as the desktop and
the clients that watch, never change the state themselves. They call one of the engine's methods.

There is one `reconcile`. Start-up, a timer, a request, a resume, a step of the clock and a new time
zone all call it, and it asks only what should be happening now. So recovery is the ordinary path.

A change comes from the user or from time. The user's is on disk before it counts, or else it is
refused. One that time makes counts at once, and is written when the disk allows, so that a full disk
cannot stop a ring.

Children need a moment to start. So just before anything is due, the engine runs the same pure step
at that coming instant, and asks for the sound and the window of the ring that it foresees.

Only the clock and the pure step are needed for a ring. Everything else that the engine calls is
contained, so that its failure is logged and the step goes on. `last_resort.py` covers those two.
"""

import contextlib
import itertools
import logging
import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from smartalarmd.core.advance import RingInputs, StepResult, advance, early_ring
from smartalarmd.core.alarms import corrections, schedule, undoing
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.change import LAST_ID, Change
from smartalarmd.core.alarms.guards import is_ringing
from smartalarmd.core.alarms.records import Alarm, Entry
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.core.ring import state as rings
from smartalarmd.core.ring import transitions
from smartalarmd.core.ring.desired import WARM_UP, Activity, Desired, desired, ends_at
from smartalarmd.core.ring.phrase import REMEMBERED_SECONDS
from smartalarmd.core.ring.state import RING, Ended, Event, Phase, Ring
from smartalarmd.core.settings import Config
from smartalarmd.core.slot import Slot, T
from smartalarmd.faults import contained
from smartalarmd.messages import Message, language
from smartalarmd.options.kinds import WORD_GAMES
from smartalarmd.protocol import Refused
from smartalarmd.runtime.clock import Clock
from smartalarmd.storage.buffer import WriteBuffer
from smartalarmd.storage.store import Store
from smartalarmd.storage.tables import StoreError

log = logging.getLogger(__name__)

# A finished one-off is kept this long, unseen, in case the clock that finished it was wrong.
KEEP_FINISHED = 7 * schedule.DAY
MOST_FINISHED = 50
_MOST_IN_A_WEEK = 100  # A ring must not wait for more of the history than this.


@dataclass(frozen=True)
class Repair:
    """What was last done about a damaged store, in words for the user."""

    at: float
    text: Message
    has_gaps: bool = True  # The alarms may not be those that the user expects.


REPAIR: Slot[Repair | None] = Slot("repair", Repair | None, None)


def saved_slot(game: str) -> Slot[dict[str, int]]:
    """This slot holds what a game keeps between plays, such as coins and best scores."""
    return Slot(f"game:{game}", dict[str, int], {})


@dataclass(frozen=True)
class Update:
    """What the engine tells its observers after every step. `next_due` is when an alarm next rings."""

    now: float
    desired: Desired
    result: StepResult
    next_due: float | None


class Engine:
    """Anyone may read its public attributes, and only its own methods assign them.

    `coming` is the ring as it will be within WARM_UP, if it then needs children.
    `revision` rises with each change by the user, and whenever the alarms, the days off, the zone,
    the settings or the history change.
    """

    def __init__(
        self, store: Store, clock: Clock, config: Callable[[], Config], games: Callable[[], Sequence[str]]
    ) -> None:
        self.store, self.clock, self._read_config, self._find_games = store, clock, config, games
        self._buffer = buffer = WriteBuffer(store)
        self.recall, self.history = buffer.recall, buffer.history
        self.entries, self.streak = buffer.entries, buffer.streak
        self._config, self.revision = Config(), 0
        self.games: Sequence[str] = [rings.FALLBACK_GAME]
        self._look_for_games()
        self.agenda = Agenda(store.alarms(), schedule.Place(clock.zone()))
        self.ring = self.recall(RING)
        self.coming: Ring | None = None
        self.last_ended: Ended | None = None
        self.activity = Activity()
        self._observers: list[Callable[[Update], None]] = []
        self._completions: list[Callable[[Ring, Change], Ring]] = []
        self._fitness: list[Callable[[str], bool]] = []
        self._seed = os.urandom(16).hex()
        self._why_late = Message("ring.was_off")
        self._looked_at = math.inf
        self._before_reset: dict[int, Alarm] = {}
        self._preview: Ring | None = None
        self._recorded_repair: Message | None = None
        self._remarks: dict[tuple[int, str], Message] = {}

    @property
    def write_failure(self) -> str | None:
        return self._buffer.failure

    def config(self) -> Config:
        with contained("Reading the settings"):
            before, self._config = self._config, self._read_config()
            self.revision += self._config is not before
        return self._config

    def recent(self, alarm: int | None) -> Iterator[Entry]:
        """The entries of the history that a new ring of this alarm is made from."""
        with contained("Reading the history"):
            yield from self._buffer.recent(alarm)

    def snapshot(self) -> Snapshot:
        return Snapshot(self.agenda, self.ring, self.clock.now(), self.config(), self.recall(LAST_ID))

    def ring_inputs(self) -> RingInputs:
        return RingInputs(
            self.config(), self.choices, self.recent, self._seed, self._why_late, self._phrase_uses
        )

    def choose_only(self, is_fit: Callable[[str], bool]) -> None:
        """A game that is not fit is never chosen for the user."""
        self._fitness.append(is_fit)

    def choices(self) -> list[str]:
        """The games that may be chosen for the user. A word game in a foreign language is a trap."""
        with contained("Choosing among the games"):
            has_words = language.spoken() == language.ENGLISH or language.file("words")
            fit = (name for name in self.games if all(is_fit(name) for is_fit in self._fitness))
            return [name for name in fit if has_words or name not in WORD_GAMES] or [rings.FALLBACK_GAME]
        return [rings.FALLBACK_GAME]

    def _phrase_uses(self) -> int:
        with contained("Reading the history"):
            week = itertools.islice(self.entries(self.clock.now() - REMEMBERED_SECONDS), _MOST_IN_A_WEEK)
            return len({entry.ended for entry in week if entry.outcome == "stopped"})
        return 0

    def live_ring(self) -> Ring:
        if self.ring is None:
            raise Refused("ring.none_is_ringing")
        return self.ring

    def check_ticket(self, ticket: str) -> None:
        if ticket != (live := self.live_ring()).ticket or not live.owes_game:
            raise Refused("ring.old_ticket")

    def complete_rings_with(self, *completions: Callable[[Ring, Change], Ring]) -> None:
        """Each is shown every ring before it counts, and may add to it."""
        self._completions += completions

    def subscribe(self, *observers: Callable[[Update], None]) -> None:
        self._observers += observers

    def unsubscribe(self, *observers: Callable[[Update], None]) -> None:
        """With none named, all observers go, as they do when the daemon stops."""
        self._observers = [one for one in self._observers if observers and one not in observers]

    def reconcile(self) -> None:
        """Work out what should be happening. Recovery from anything is this same call."""
        now = self._look_at_clock()
        self._finish(advance(self.agenda, self.ring, self.activity, now, self.ring_inputs()), now)
        self._why_late = Message("ring.was_frozen")

    def apply(self, event: Event, receipt: Change | None = None) -> None:
        """Take the live ring through one transition. A request's receipt goes into the same write."""
        ring, now = self.live_ring(), self.clock.now()
        result = StepResult(ring, receipt or Change())
        result.take(transitions.step(ring, event, now), now)
        if result.ended and ring.phase is Phase.EARLY:
            for member in ring.members:
                if alarm := self.agenda.alarms.get(member.alarm or 0):
                    skips = alarm.skips | {member.key: schedule.WON_EARLY}
                    result.change.alarms[alarm.id] = replace(alarm, skips=skips)
            result.change |= undoing.remember(self.snapshot(), self.recall, result.change, "undo.early_win")
        self._finish(result, now)

    def replace_unguarded_ring(self, ring: Ring | None) -> None:
        """Begin or drop a test or an early game."""
        if not (self.ring and self.ring.is_real):
            self._finish(StepResult(ring), self.clock.now())

    def early_ring(self, chosen: Alarm | None) -> Ring:
        # With the engine's own seed, the early game would give away the ring's game and its phrase.
        inputs = replace(self.ring_inputs(), seed=os.urandom(8).hex())
        return early_ring(self.agenda, chosen, self.clock.now(), inputs)

    def play_early(self, alarm_id: int) -> None:
        """Open the game of that alarm's next ring. It lasts until it is won or its window is closed."""
        if not self.ring and (alarm := self.agenda.alarms.get(alarm_id)):
            with contextlib.suppress(Refused):  # It may have been turned off since the offer was made.
                self.replace_unguarded_ring(self.early_ring(alarm))
                self.summon_window()

    def end_test(self, receipt: Change) -> None:
        ring, now = self.live_ring(), self.clock.now()
        if not ring.is_test:
            raise Refused("ring.not_a_test", advice=Message("ring.end_it"))
        result = StepResult(ring, receipt)
        result.take(Ended(ring, "stopped", Message("ring.test_ended")), now)
        self._finish(result, now)

    def begin_preview(self, ring: Ring) -> None:
        """Play the sound of this ring, and do nothing else for it. It gives way to any live ring."""
        self._preview = ring
        self.reconcile()

    def end_preview(self, ring: Ring) -> None:
        if self._preview is ring:
            self._preview = None
            self.reconcile()

    def commit(self, change: Change) -> None:
        """Make a user's change. It is on disk when this returns, or it has not happened."""
        self._buffer.commit(change)
        self.revision += not (change.alarms or change.history)  # `_adopt` counts those.
        self._adopt(change)
        self.reconcile()

    def keep(self, change: Change) -> None:
        """Make a change that comes from outside, and not from the user. It counts even on a full disk."""
        self._keep(change)
        self.reconcile()

    def remember(self, slot: Slot[T], value: T) -> None:
        """Keep a value, on disk if the disk allows."""
        if self.recall(slot) != value:
            self._keep(Change(values={slot: value}))

    def use_days_off(self, days_off: Mapping[date, str]) -> None:
        if days_off != self.agenda.place.days_off:
            self.agenda.move_to(replace(self.agenda.place, days_off=days_off))
            self.revision += 1

    def has_game(self, name: str) -> bool:
        if name not in self.games:
            self._look_for_games()  # It may have been installed a moment ago.
        return name in self.games

    def remark_on(self, alarm_id: int, key: str, remark: Message) -> None:
        """Have the history add this to its reason when it records the occurrence."""
        self._remarks[alarm_id, key] = remark

    def note_presence(self, front: str, is_move: bool, is_progress: bool = False) -> None:
        """Someone has made a move or unlocked the screen, so the sound is low for a while."""
        now = self.clock.now()
        first_move = self.activity.first_move or (now if is_move else None)
        if front == "terminal":
            self.activity = replace(self.activity, terminal_used=now)
        self._set_activity(replace(self.activity.after_move(front, now, is_progress), first_move=first_move))

    def note_absence(self, has_closed_window: bool) -> None:
        summoned = self.activity.summoned and not has_closed_window
        if has_closed_window and self.live_ring().phase is Phase.EARLY:
            self.replace_unguarded_ring(None)
        self._set_activity(replace(self.activity, summoned=summoned, low_until=-math.inf))

    def summon_window(self) -> None:
        self._set_activity(replace(self.activity, summoned=True, summons=self.activity.summons + 1))

    def open_terminal(self, terminal: object) -> None:
        """While a terminal plays the live ring, no window opens by itself."""
        terminals, now = self.activity.terminals | {terminal}, self.clock.now()
        self._set_activity(replace(self.activity, terminals=terminals, terminal_used=now, summoned=False))

    def close_terminal(self, terminal: object) -> None:
        """Any other terminal may be a forgotten one, so it holds nothing until its next move."""
        if terminal in self.activity.terminals:
            others = self.activity.terminals - {terminal}
            self._set_activity(
                replace(self.activity, terminals=others, terminal_used=None, low_until=-math.inf)
            )

    def _set_activity(self, activity: Activity) -> None:
        self.activity = activity
        self.reconcile()

    def _look_for_games(self) -> None:
        with contained("Looking for games"):
            self.games = self._find_games()

    def _look_at_clock(self) -> float:
        drift, now, zone = self.clock.drift(), self.clock.now(), self.clock.zone()
        has_moved = zone is not self.agenda.place.zone
        if has_moved:
            self._why_late = Message("ring.zone_changed")
            self.agenda.move_to(replace(self.agenda.place, zone=zone))
            self.revision += 1
        if drift.slept:
            self._why_late = Message("ring.was_asleep")
        elif drift.stepped:
            self._why_late = Message("ring.clock_jumped")
        # A ring from the future means that the clock was set back while the daemon was down.
        if self.ring and (step := drift.stepped or min(0, now - self.ring.since)):
            self.activity = self.activity.shifted(step)
            self._set_ring(rings.shifted(self.ring, step), change := Change())
            self._keep(change)
        # At start-up nothing is known about the clock, so it is taken to have gone back.
        went_back = now < self._looked_at or drift.stepped < 0
        with contained("Following a change of the clock"):
            if went_back:
                self._rewind(now, max(0, -drift.stepped))
            elif drift.stepped > corrections.CLOCK_RESET:
                self._keep(corrections.catch_up(self.agenda, self._before_reset.values(), now))
                self._before_reset.clear()
            if has_moved or went_back:
                self._keep(corrections.relocate(self.agenda, now))
        self._looked_at = now
        return now

    def _rewind(self, now: float, set_back: float) -> None:
        self._before_reset = corrections.far_ahead(self.agenda, now) | self._before_reset
        if change := corrections.rewind(self.agenda, now, set_back):
            with contextlib.suppress(StoreError):
                never_rang = (e for e in self.history(since=now) if e.due > now and e.game is None)
                change.history |= {(entry.alarm, entry.key): None for entry in never_rang}
        self._keep(change)

    def _finish(self, result: StepResult, now: float) -> None:
        if result.ring:
            result.ring = self._completed(result.ring, result.change)
        self._set_ring(result.ring, result.change)
        if result.ended:
            self.last_ended = result.ended[-1]
        for alarm_id, error in result.faults.items():
            self.agenda.set_aside(alarm_id, error)
        for identity, entry in result.change.history.items():
            if entry and (remark := self._remarks.pop(identity, None)):
                result.change.record(
                    replace(entry, reason=Message("ring.with_remark", reason=entry.reason, remark=remark))
                )
        if result.change.alarms:
            with contained("Deleting finished alarms"):
                self._purge(result.change, now)
        self._keep(result.change)
        update = Update(now, self._desired(now), result, self.agenda.next_due())
        for observer in list(self._observers):
            with contained(getattr(observer, "__qualname__", "An observer")):
                observer(update)

    def _completed(self, ring: Ring, change: Change) -> Ring:
        for complete in self._completions:
            with contained("Completing a ring"):
                ring = complete(ring, change)
        return ring

    def _set_ring(self, ring: Ring | None, change: Change) -> None:
        before, self.ring = self.ring, ring
        if ring == before:
            return
        if any(either and either.is_real for either in (before, ring)):
            change.values[RING] = ring if ring and ring.is_real else None
        self.activity = self.activity.carried_over(before, ring, self.clock.now())

    def _purge(self, change: Change, now: float) -> None:
        """Delete the finished one-offs that have been kept long enough."""
        finished = filter(schedule.is_gone, self.agenda.healthy())
        for age, alarm in enumerate(sorted(finished, key=lambda alarm: -alarm.settled[-1].at)):
            last = alarm.settled[-1]
            is_old = (last.heard and age >= MOST_FINISHED) or now - last.at > KEEP_FINISHED
            if is_old and not is_ringing(alarm, self.ring):
                change.alarms.setdefault(alarm.id, None)

    def _keep(self, change: Change) -> None:
        if (text := self.store.repair) and text != self._recorded_repair:
            self._recorded_repair = text
            log.error("%s", text)
            change |= Change(values={REPAIR: Repair(self.clock.now(), text, self.store.has_gaps)})
        self._adopt(change)
        with contained("Storing a change"):
            self._buffer.keep(change)

    def _adopt(self, change: Change) -> None:
        self.revision += bool(change.alarms or change.history)
        for alarm_id, alarm in change.alarms.items():
            if alarm:
                self.agenda.put(alarm)
            else:
                self.agenda.remove(alarm_id)

    def _desired(self, now: float) -> Desired:
        wanted = desired(self.ring, self.activity, now)
        if self._preview and (self.ring or now >= self._preview.deadline):
            self._preview = None
        if self._preview:
            wanted = Desired(desired(self._preview, Activity(), now).sound, look_again=self._preview.deadline)
        next_owed = self.agenda.next_owed() or math.inf
        soon = min(next_owed, ends_at(self.ring, self.activity) if self.ring else math.inf)
        look_again = min(wanted.look_again, soon if soon - now <= WARM_UP else soon - WARM_UP)
        self.coming = None
        is_sounding = wanted.sound and self.ring and self.ring.is_real and self.ring.phase is Phase.RINGING
        if soon - now <= WARM_UP and not is_sounding:
            ahead = advance(self.agenda, self.ring, self.activity, max(soon, now), self.ring_inputs()).ring
            if ahead and ahead != self.ring and ahead.phase in (Phase.RINGING, Phase.ASKING):
                self.coming = ahead = self._completed(ahead, Change())
                kept = self.activity.carried_over(self.ring, ahead, max(soon, now))
                activity = Activity(terminals=kept.terminals, terminal_used=kept.terminal_used)
                foreseen = desired(ahead, activity, now)
                wanted = replace(foreseen, window=foreseen.window or wanted.window)
        return replace(wanted, look_again=look_again)
