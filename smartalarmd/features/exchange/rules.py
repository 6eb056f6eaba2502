"""Merging the alarms of a file into those that are here."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from smartalarmd.core.alarms import followed, rescheduling, schedule, strict
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.change import LAST_ID, Change
from smartalarmd.core.alarms.records import Alarm, At, Listed, Once, Schedule
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.features.ical.left_out import LeftOut
from smartalarmd.messages import NOTHING, Message
from smartalarmd.protocol import Refused, replies
from smartalarmd.sound import address, tones

_UNIQUE_LENGTH = 36  # A UID this long, with its "ics:", was made at random.
_OUR_EVENT = re.compile(r"ics:(.*)\.\d+@smartalarm")


def calendar_uid(uid: str, number: int) -> str:
    """The UID of an event in our own export, by which an import knows the alarm again."""
    return f"{uid}.{number}@smartalarm"


@dataclass(frozen=True)
class Contents:
    """What the calendar worker has found in a file. Its alarms have no ids here yet."""

    is_calendar: bool
    alarms: list[Alarm]
    left: list[LeftOut]
    file: str = ""  # This is its name, with no folder.
    caution: Message = NOTHING


class Plan:
    """What an import would change. An alarm that was imported before, known by its uid, is updated."""

    def __init__(self, state: Snapshot, contents: Contents, options: dict[str, Any], start: float) -> None:
        self._state, self._start = state, start
        self._known = {alarm.uid: alarm for alarm in state.agenda.alarms.values()}
        self.change = Change(values={LAST_ID: state.last_id})
        self.added: set[int] = set()
        self.left: list[replies.Left] = []
        self.removed: list[replies.Removed] = []
        self._without_radio: list[int] = []

        self._contents = contents
        named = {alarm.uid for alarm in contents.alarms} | {item.uid for item in contents.left}
        self._others: dict[str | None, list[Alarm]] = {}  # These are the events that the file does not name.
        for old in state.listed():
            if old.uid.startswith("ics:") and old.uid not in named:
                self._others.setdefault(old.imported.get("name", repr(old.name)), []).append(old)
        for alarm in contents.alarms:
            self._take(
                self._identified(alarm) if contents.is_calendar else alarm, options, contents.is_calendar
            )
        listed = {alarm.id for alarm in state.listed()}
        for item in contents.left:
            over = self._known.get(self._uid_of(item.uid, item.name)) if item.is_over else None
            if over and over.id in listed:
                self.change.alarms[over.id] = None
                self.removed.append({"id": over.id, "name": over.name, "reason": item.reason})
            else:
                self.left.append({"name": item.name, "reason": item.reason})
        self.taken = [alarm for alarm in self.change.alarms.values() if alarm]
        if len(listed) + len(self.added) - len(self.removed) > (most := state.config.max_alarms):
            raise Refused("exchange.too_many", most=most)

    def checked(self) -> Change:
        """The change, unless it touches an alarm that is ringing or locked."""
        for alarm_id in self.change.alarms.keys() - self.added:
            self._state.changeable(self._state.agenda.alarms[alarm_id])
        return self.change

    def notes(self) -> list[Message]:
        """What to say of the alarms besides when they ring. Those that are alike share lines."""
        alike: dict[tuple[Message, ...], list[int]] = {}
        for alarm in self.taken:
            old = self._state.agenda.alarms.get(alarm.id)
            if lines := strict.notes(alarm.options, was_strict=bool(old and old.options.strict)):
                alike.setdefault(tuple(lines), []).append(alarm.id)
        notes = [self._contents.caution] if self._contents.caution else []
        for shared, ids in alike.items():
            if len(ids) < len(self.taken):
                notes.append(Message("exchange.for_alarms", ids=ids, count=len(ids)))
            notes += shared
        for alarm in self.taken:
            notes += filter(None, [followed.note_on_copy(alarm, self._state.now, self._state.agenda.place)])
            if alarm.id in self._without_radio:
                who = alarm.label
                notes.append(Message("exchange.radio_lacks_password", who=who))
        return notes

    def occurrences(self) -> Iterator[tuple[Alarm, schedule.Occurrence]]:
        """When the file's alarms would ring: for over a year, and up to the last fixed date."""
        coming = Agenda(self.taken, self._state.agenda.place).coming(self._start)
        horizon = max([self._start + 400 * schedule.DAY, *map(_last_fixed, self.taken)])
        soon = itertools.takewhile(lambda pair: pair[1].due <= horizon, coming)
        return (pair for pair in soon if not pair[1].skipped)

    def _uid_of(self, uid: str, title: str, rule: Schedule | None = None) -> str:
        """Simple programs number their events, so another file's event may have the same UID as this one."""
        old, own = self._known.get(uid), f"{uid} in {self._contents.file}"
        if own in self._known or old is None or len(uid) >= _UNIQUE_LENGTH or not title:
            return own if own in self._known else uid
        old_title = old.imported.get("name", repr(old.name))[1:-1]
        is_alike = (old_title or "\0") in repr(title) or (rule and _starts(rule) & _starts(old.schedule))
        return uid if is_alike or old.imported.get("file") == repr(self._contents.file) else own

    def _identified(self, new: Alarm) -> Alarm:
        """Some programs make new UIDs each time, so an event is also known by its title and its times."""
        uid = self._uid_of(new.uid, new.name, new.schedule)
        alike = [] if uid in self._known else self._others.get(repr(new.name), [])
        if twin := next((old for old in alike if _starts(old.schedule) & _starts(new.schedule)), None):
            alike.remove(twin)
            self._known[uid] = replace(twin, uid=uid)
        return replace(new, uid=uid)

    def _take(self, new: Alarm, options: dict[str, Any], is_event: bool) -> None:
        state, place = self._state, self._state.agenda.place
        if (ours := _OUR_EVENT.fullmatch(new.uid)) and (twin := self._known.get(ours[1])):
            left: replies.Left = {"name": new.name, "reason": Message("exchange.here_already", id=twin.id)}
            if left not in self.left:  # A shift cycle comes as several events.
                self.left.append(left)
            return
        old = self._known.get(new.uid)
        if old and old.followed:
            self.left.append({"name": new.name, "reason": Message("exchange.followed_here", id=old.id)})
            return
        if is_event:  # A calendar knows nothing of games, skips or being turned off.
            base = old or replace(new, options=state.config.defaults)
            given = {key: repr(value) for key, value in {**options, "name": new.name}.items()}
            given["file"] = repr(self._contents.file)
            # What is the same as last time is not applied again, so the user's own changes stay.
            changed = {key for key in given if given[key] != base.imported.get(key)}
            options = {key: value for key, value in options.items() if key in changed}
            name = new.name if "name" in changed else base.name
            new = replace(base, schedule=new.schedule, name=name, imported=base.imported | given)
        chosen = strict.with_options(new.options, options, is_new=is_event and not old)
        new = replace(new, options=chosen, settled=(), changed_at=state.now)
        new = schedule.armed(new, self._start - 0.001, place)
        if isinstance(new.schedule, Once | At) and not any(schedule.occurrences(new, self._start, place)):
            if isinstance(new.schedule, At) or new.schedule.dated:
                self.left.append({"name": new.name, "reason": Message("alarms.time_passed")})
                return
            clock = new.schedule.local.time()
            renewed = rescheduling.next_time_of_day(clock, self._start, place.zone_of(new))
            new = replace(new, schedule=renewed, skips={}, moves={})
        if old and old.schedule == new.schedule and not schedule.is_spent(old):
            new = replace(new, settled=old.settled)
        alarm_id = old.id if old else self._fresh_id(new.id)
        if address.lacks_secret(sound := new.options.sound):
            if old and address.shown(old.options.sound) == sound:
                sound = old.options.sound
            else:
                sound = tones.DEFAULT
                self._without_radio.append(alarm_id)
        self.change.alarms[alarm_id] = replace(new, id=alarm_id, options=replace(new.options, sound=sound))

    def _fresh_id(self, wanted: int) -> int:
        """The id that it had, if no alarm here has ever had it."""
        alarm_id: int = max(wanted, self.change.values[LAST_ID] + 1)
        self.change.values[LAST_ID] = alarm_id
        self.added.add(alarm_id)
        return alarm_id


def _starts(rule: Schedule) -> set[float]:
    return {instant + (rule.before or 0) for instant in rule.instants} if isinstance(rule, Listed) else set()


def _last_fixed(alarm: Alarm) -> float:
    match alarm.schedule:
        case Once(local):
            return local.timestamp() + 2 * schedule.DAY
        case At(instant) | Listed([*_, instant]):
            return instant
    return 0
