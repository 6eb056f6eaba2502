"""All the alarms, with what each does next kept to hand so that a thousand cost no more than one."""

import copy
import functools
import heapq
import itertools
import math
import operator
from collections.abc import Iterable, Iterator
from datetime import datetime, tzinfo

from smartalarmd.core.alarms import schedule
from smartalarmd.core.alarms.records import Alarm, At, Cycle, Listed, Once
from smartalarmd.core.alarms.schedule import Occurrence, Place
from smartalarmd.messages import Message

_CLASH_HORIZON = 370 * schedule.DAY
_QUARTER_HOUR = 900
_FORTNIGHT = 14 * schedule.DAY

Stream = Iterator[tuple[Alarm, Occurrence]]


class Agenda:
    """Only the engine changes it. The next occurrence of an alarm is its first that is not skipped.

    An alarm whose occurrences cannot be worked out is listed in `faults` with the error, and owes nothing.
    """

    def __init__(self, alarms: Iterable[Alarm], place: Place) -> None:
        self.alarms = {alarm.id: alarm for alarm in alarms}
        self.faults: dict[int, str] = {}
        self.move_to(place)

    def move_to(self, place: Place) -> None:
        self.place = place
        self._next_owed: dict[int, float] = {}
        self._next: dict[int, Occurrence] = {}
        for alarm in self.alarms.values():
            self.put(alarm)

    def put(self, alarm: Alarm) -> None:
        self.alarms[alarm.id] = alarm
        self._forget(alarm.id)
        try:
            self._find_next(alarm)
        except Exception as error:  # One alarm must not stop the others.
            self.set_aside(alarm.id, repr(error))

    def set_aside(self, alarm_id: int, error: str) -> None:
        self._forget(alarm_id)
        self.faults[alarm_id] = error

    def describe_fault(self, alarm_id: int) -> Message:
        who = self.alarms[alarm_id].label
        return Message("alarms.has_failed", who=who, faults=self.faults[alarm_id])

    def healthy(self) -> list[Alarm]:
        return [alarm for alarm in self.alarms.values() if alarm.id not in self.faults]

    def _find_next(self, alarm: Alarm) -> None:
        if (first := next(schedule.owed(alarm, self.place), None)) is None:
            return
        self._next_owed[alarm.id] = first.due
        if following := next(schedule.unskipped(alarm, self.place), None) if first.skipped else first:
            self._next[alarm.id] = following

    def frozen(self) -> "Agenda":
        """A copy that later changes leave alone, for work that is done in turns."""
        frozen = copy.copy(self)
        frozen.alarms = dict(self.alarms)
        frozen._next_owed, frozen._next = dict(self._next_owed), dict(self._next)
        frozen.faults = dict(self.faults)
        return frozen

    def including(self, alarms: Iterable[Alarm]) -> "Agenda":
        """A copy as it would be with these alarms."""
        other = self.frozen()
        for alarm in alarms:
            other.put(alarm)
        return other

    def remove(self, alarm_id: int) -> None:
        del self.alarms[alarm_id]
        self._forget(alarm_id)

    def _forget(self, alarm_id: int) -> None:
        self.faults.pop(alarm_id, None)
        self._next_owed.pop(alarm_id, None)
        self._next.pop(alarm_id, None)

    def next_owed(self) -> float | None:
        return min(self._next_owed.values(), default=None)

    def owing(self, now: float) -> list[Alarm]:
        return [self.alarms[alarm_id] for alarm_id, due in self._next_owed.items() if due <= now]

    def next_occurrence(self, alarm: Alarm) -> Occurrence | None:
        return self._next.get(alarm.id)

    def next_due(self) -> float | None:
        return min(map(operator.attrgetter("due"), self._next.values()), default=None)

    def soonest(self, count: int) -> list[tuple[int, Occurrence]]:
        """The ids of the alarms that ring first, each with its next occurrence."""
        return heapq.nsmallest(count, self._next.items(), key=lambda pair: pair[1].due)

    def first_due(self) -> list[tuple[Alarm, Occurrence]]:
        """The alarms that ring first: several if they share the instant."""
        first = self.next_due()
        return [(self.alarms[n], o) for n, o in sorted(self._next.items()) if o.due == first]

    def first_alarms_due(self) -> list[tuple[Alarm, Occurrence]]:
        """As `first_due`, but with no timers."""
        due = [(self.alarms[n], o) for n, o in sorted(self._next.items()) if not self.alarms[n].timer]
        first = min((occurrence.due for _, occurrence in due), default=None)
        return [pair for pair in due if pair[1].due == first]

    def next_rings(self) -> Iterator[tuple[Alarm, Occurrence]]:
        """Each alarm that will ring, with its next occurrence, in no order."""
        return ((self.alarms[number], occurrence) for number, occurrence in self._next.items())

    def coming(self, start: float | None = None) -> Stream:
        """The occurrences that will ring, in one order, from `start` or else from the first that is owed."""
        return merged(self.streams(start, with_skipped=False))

    def streams(self, start: float | None, with_skipped: bool) -> Iterator[Stream]:
        """Each alarm's occurrences. The first of each is worked out here, so that `merged` starts quickly."""
        for alarm in self.alarms.values():
            if alarm.id not in self._next_owed:
                continue
            if start is None:
                found = schedule.owed(alarm, self.place, with_skipped=with_skipped)
            else:
                found = schedule.occurrences(alarm, start - 0.001, self.place, with_skipped)
            yield zip(itertools.repeat(alarm), itertools.chain(list(itertools.islice(found, 1)), found))

    def clash(self, alarm: Alarm) -> tuple[Alarm, float] | None:
        """Another alarm that rings at one of this one's instants, and that instant."""
        first = next(schedule.unskipped(alarm, self.place), None)
        if alarm.timer or isinstance(alarm.schedule, Listed) or first is None:
            return None
        moved = schedule.moved_instants(alarm, self.place)
        for other_id, following in self._next.items():
            other, start = self.alarms[other_id], max(first.due, following.due)
            if other_id == alarm.id or other.timer or isinstance(other.schedule, Listed):
                continue
            if self._rules_may_meet(alarm, other, start):
                walked = other if isinstance(alarm.schedule, Cycle) else alarm  # A one-off is shorter.
                instants: Iterable[float] = (
                    one.due for one in schedule.occurrences(walked, start - 1, self.place, with_skipped=False)
                )
            else:
                instants = sorted(moved + schedule.moved_instants(other, self.place))
            for instant in instants:
                if instant > start + _CLASH_HORIZON:
                    break
                if instant >= start and self._rings_at(other, instant) and self._rings_at(alarm, instant):
                    return other, instant
        return None

    def _rules_may_meet(self, alarm: Alarm, other: Alarm, start: float) -> bool:
        """This rules out nearly every pair by arithmetic, because walking through a year is slow."""
        apart = self._second_of_day(alarm) - self._second_of_day(other)
        if apart % _QUARTER_HOUR:  # Zones differ by whole quarters of an hour.
            return False
        gaps = {apart}
        if alarm.options.zone != other.options.zone:
            mine, theirs = (_offsets(self.place.zone_of(one), start // _FORTNIGHT) for one in (alarm, other))
            gaps = {apart - my_offset + their_offset for my_offset in mine for their_offset in theirs}
        return any(_share_a_day(alarm, other, gap // schedule.DAY) for gap in gaps if gap % schedule.DAY == 0)

    def _second_of_day(self, alarm: Alarm) -> int:
        match alarm.schedule:
            case Cycle(clock):
                pass
            case Once(local):
                clock = local.time()
            case At(instant) | Listed([instant, *_]):
                clock = datetime.fromtimestamp(instant, self.place.zone_of(alarm)).time()
        return clock.hour * 3600 + clock.minute * 60 + clock.second

    def _rings_at(self, alarm: Alarm, instant: float) -> bool:
        found = next(schedule.occurrences(alarm, instant - 0.001, self.place), None)
        return found is not None and found.due == instant and not found.skipped


def merged(streams: Iterable[Stream]) -> Stream:
    return heapq.merge(*streams, key=lambda pair: pair[1].due)


@functools.lru_cache(maxsize=64)
def _offsets(zone: tzinfo, fortnight: float) -> set[int]:
    """The zone's offsets from UTC, from just before that fortnight to the horizon for clashes."""
    steps = range(-1, _CLASH_HORIZON // _FORTNIGHT + 3)
    return {int(schedule.offset((fortnight + step) * _FORTNIGHT, zone)) for step in steps}


def _share_a_day(alarm: Alarm, other: Alarm, days_later: int) -> bool:
    """Whether the other alarm can ever be on, that many days after a day on which this one is."""
    mine, theirs = alarm.schedule, other.schedule
    if not (isinstance(mine, Cycle) and isinstance(theirs, Cycle)):
        return True
    period = math.gcd(len(mine.days), len(theirs.days))

    def days_on(cycle: Cycle, shift: int) -> set[int]:
        days = itertools.compress(itertools.count(cycle.anchor.toordinal() + shift), cycle.days)
        return {day % period for day in days}

    return not days_on(mine, days_later).isdisjoint(days_on(theirs, 0))
