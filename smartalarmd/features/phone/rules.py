"""Which messages the phone should have waiting.

The server holds a message for just after each coming ring, and delivers it unless it is cancelled. So the
phone goes off whatever becomes of this machine. This module says which messages are wanted, and
`outbox.py` works out the requests that make the server hold them.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby, islice, takewhile

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.agenda import Agenda, Stream
from smartalarmd.core.alarms.records import Alarm, Entry
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.core.ring.state import AFTER_WIN, Phase, Ring
from smartalarmd.core.settings import Config
from smartalarmd.core.slot import Slot
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.protocol import Refused

# The server takes a message at most three days ahead. The margin allows for a difference between the clocks.
HORIZON = 3 * schedule.DAY - 120
# The public server's daily limit would not cover more than this, with their cancellations.
MOST_AHEAD = 120
# Play moves a message in steps of this many seconds, so that a game does not cost a request for each move.
PLAY_STEP = 30


@dataclass(frozen=True)
class PhoneMessage:
    """What the phone gets at `at`, about the occurrences of `alarms` that are due at `ring`."""

    ring: float
    at: int
    text: str
    alarms: tuple[int, ...] = ()
    is_check: bool = False

    @property
    def subject(self) -> tuple[float, bool]:
        """A message that is moved or reworded keeps this."""
        return self.ring, self.is_check


@dataclass(frozen=True)
class Reprieve:
    """The phone waits `wait` seconds for this ring, which count from `until` once the sleeper has answered.

    The wait is copied when the ring begins, so that a sleepy change of the settings does not put it off.
    """

    ring: str
    wait: float
    until: float = 0


REPRIEVE: Slot[Reprieve | None] = Slot("phone_reprieve", Reprieve | None, None)
# This is the setting `phone_after` as it is in force, or None while no phone is set up.
WAIT: Slot[float | None] = Slot("phone_wait", float | None, None)


def wait_in_force(before: float | None, state: Snapshot) -> float:
    """A longer wait in the settings file counts only once no alarm is ringing or locked."""
    if before is not None and state.config.phone_after > before:
        try:
            check_may_turn_off(state)
        except Refused:
            return before
    return state.config.phone_after


def reprieve(
    before: Reprieve | None, ring: Ring | None, last_move: float, config: Config, now: float
) -> Reprieve | None:
    """A snooze, a hush, play and the wait for an awake check extend it. A rest between rounds does not."""
    if not (ring and ring.is_real):
        return None
    if not (before and before.ring == ring.id):
        before = Reprieve(ring.id, config.phone_after)
    ends = [min(before.until, now)]
    if ring.phase in (Phase.SNOOZED, Phase.CHECKING):
        ends.append(ring.deadline)
    if ring.check_at is not None:
        ends.append(ring.check_at)
    if ring.quiet_until and (ring.hushed or ring.walked):
        ends.append(ring.quiet_until)
    if last_move > -math.inf:
        ends.append(math.ceil(last_move / PLAY_STEP) * PLAY_STEP)
    return replace(before, until=max(ends))


def for_live_ring(state: Snapshot, earned: Reprieve | None) -> list[PhoneMessage]:
    """Each alarm of the ring keeps its own message, until a reprieve brings them to the same moment."""
    ring = state.ring
    if not (ring and ring.is_real):
        return []
    is_check = ring.phase in AFTER_WIN or ring.check_at is not None or ring.failed_checks > 0
    until, config = -math.inf, state.config
    if earned and earned.ring == ring.id:
        until, config = earned.until, replace(config, phone_after=earned.wait)
    if ring.unheard_at and until <= ring.unheard_at and not is_check:  # Nobody has answered since.
        until, config = ring.unheard_at, replace(config, phone_after=0)
    members = sorted(
        (member.due, member.alarm, member.name)
        for member in ring.members
        if member.alarm is not None and not member.timer and _has_phone(state, member.alarm)
    )
    return [
        _message(list(group), start, config, is_check)
        for start, group in groupby(members, key=lambda member: max(member[0], until))
    ]


def streams(agenda: Agenda) -> Iterator[Stream]:
    """The coming occurrences of each alarm that is backed up. Later changes leave them alone."""
    chosen = agenda.frozen()
    chosen.alarms = {number: alarm for number, alarm in chosen.alarms.items() if is_backed_up(alarm)}
    return chosen.streams(None, with_skipped=False)


def for_coming_rings(coming: Stream, now: float, config: Config) -> Iterator[PhoneMessage]:
    """`coming` is the merged `streams`. Alarms that share an instant share a message."""
    near = takewhile(lambda pair: pair[1].due + config.phone_after <= now + HORIZON, coming)
    members = ((one.due, alarm.id, schedule.name_of(alarm, one)) for alarm, one in near)
    for due, group in islice(groupby(members, key=lambda member: member[0]), MOST_AHEAD):
        yield _message(list(group), due, config)


def unanswered(
    messages: list[PhoneMessage], history: Iterable[Entry], failed: Collection[int]
) -> list[PhoneMessage]:
    """The messages that stay although their rings are gone: the ring was missed, or its alarm failed."""
    missed = {(entry.alarm, entry.due) for entry in history if entry.outcome == "missed"}
    return [
        message
        for message in messages
        if any(alarm in failed or (alarm, message.ring) in missed for alarm in message.alarms)
    ]


def check_may_turn_off(state: Snapshot) -> None:
    state.check_may_weaken(filter(is_backed_up, state.listed()), Message("phone.would_weaken"))


def is_backed_up(alarm: Alarm) -> bool:
    return alarm.options.phone and not alarm.timer


def _has_phone(state: Snapshot, alarm_id: int) -> bool:
    alarm = state.agenda.alarms.get(alarm_id)
    return alarm is None or alarm.options.phone


def _message(
    members: list[tuple[float, int, str]], start: float, config: Config, is_check: bool = False
) -> PhoneMessage:
    """Each member is a due time, an alarm's id and its name."""
    if is_check:
        text = tr("Time to wake up. The awake check has not been answered.")
    else:
        text = tr("Time to wake up. Your alarm has not been answered.")
    if config.phone_names and (names := _listed(name for _, _, name in members)):
        text = f"{names}: {text}"
    alarms = tuple(sorted(alarm for _, alarm, _ in members))
    return PhoneMessage(members[0][0], math.ceil(start + config.phone_after), text, alarms, is_check)


def _listed(names: Iterable[str]) -> str:
    """A few are enough, and the server would turn a long text into an attachment."""
    return ", ".join(sorted(set(filter(None, names)))[:3])
