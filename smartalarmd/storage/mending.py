"""Reading a store record by record, and finding what takes the place of each one that is bad."""

import contextlib
import json
import sqlite3
import time
from dataclasses import dataclass, field
from random import Random
from typing import Any

from smartalarmd import messages
from smartalarmd.core.alarms.change import LAST_ID
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.alarms.schedule import DAY
from smartalarmd.core.ring.phrase import new_phrase
from smartalarmd.core.ring.state import FALLBACK_GAME, RING, Member, Phase, Ring
from smartalarmd.messages import Message, verbatim
from smartalarmd.options.record import Options
from smartalarmd.storage import codec, tables, validation
from smartalarmd.storage.codec import Malformed
from smartalarmd.storage.tables import Rows
from smartalarmd.storage.validation import REVISION

_RESTORED = Message("store.was_restored")


@dataclass
class Salvage:
    """What a store holds once it is mended.

    `mends` are the rows to write, `lost` has the text of each alarm that nothing could replace,
    and `notes` tell the user about both. It `has_gaps` if an alarm or a value may not be as it last was.
    """

    alarms: dict[int, Alarm] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict)
    mends: Rows = field(default_factory=Rows)
    lost: dict[int, object] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)
    has_gaps: bool = False


def read(main: sqlite3.Connection, copy: sqlite3.Connection | None = None) -> Salvage:
    """Neither file is changed."""
    salvage, rows, spare = Salvage(), tables.rows(main), tables.rows(copy) if copy else Rows()
    is_level = copy is not None and rows.values.get(REVISION) == spare.values.get(REVISION)
    _read_alarms(salvage, rows, spare, is_level)
    _read_values(salvage, rows, spare, is_level)
    # A copy that is behind may hold an older form of a record.
    salvage.has_gaps |= bool(salvage.lost or (salvage.mends and not is_level))
    _check_last_id(salvage, main, spare)
    if bad := tables.bad_history(main):
        for rowid, identity in bad.items():
            salvage.mends.history[rowid] = tables.history_row(copy, rowid, *identity) if copy else None
        restored = sum(map(bool, salvage.mends.history.values()))
        salvage.notes.append(Message("store.history_damaged", count=len(bad), restored=restored))
    return salvage


def _read_alarms(salvage: Salvage, rows: Rows, spare: Rows, is_level: bool) -> None:
    causes = {}
    for alarm_id, text in rows.alarms.items():
        try:
            salvage.alarms[alarm_id] = validation.alarm(alarm_id, text)
        except Malformed as error:
            causes[alarm_id] = verbatim(error)
    if causes and is_level:  # A row whose id is damaged is still in the copy under its true one.
        causes |= dict.fromkeys(spare.alarms.keys() - rows.alarms.keys(), Message("store.was_missing"))
    for alarm_id, cause in causes.items():
        try:
            alarm = salvage.alarms[alarm_id] = validation.alarm(alarm_id, spare.alarms.get(alarm_id))
        except Malformed:
            salvage.mends.alarms[alarm_id] = None
            text = salvage.lost[alarm_id] = rows.alarms.get(alarm_id, spare.alarms.get(alarm_id))
            name, outcome = _name_in(text), Message("store.set_aside")
        else:
            salvage.mends.alarms[alarm_id] = spare.alarms[alarm_id]
            name, outcome = alarm.name, _RESTORED
        salvage.notes.append(
            Message("store.record_damaged", what=messages.label(alarm_id, name), cause=cause, outcome=outcome)
        )


def _name_in(text: object) -> str:
    with contextlib.suppress(ValueError, TypeError, LookupError, RecursionError):
        if isinstance(name := json.loads(str(text))["name"], str) and name.isprintable():
            return name[:40]
    return ""


def _read_values(salvage: Salvage, rows: Rows, spare: Rows, is_level: bool) -> None:
    for name, text in ({REVISION: None} | rows.values).items():
        try:
            salvage.values[name] = validation.value(name, text)
        except Malformed as error:
            outcome = _replace_value(salvage, name, text, spare, is_level)
            what = (
                Message("store.live_ring")
                if name == RING.name
                else Message("store.stored_value", name=ascii(name)[:40])
            )
            salvage.notes.append(Message("store.record_damaged", what=what, cause=error, outcome=outcome))


def _replace_value(salvage: Salvage, name: str, text: object, spare: Rows, is_level: bool) -> Message:
    with contextlib.suppress(Malformed):
        data = validation.value(name, spare.values.get(name, "null" if name == RING.name else None))
        # A copy that is behind cannot show that no ring was live.
        if name != RING.name or data or is_level:
            _set(salvage, name, data)
            return _RESTORED
    if name == RING.name:
        _set(salvage, name, codec.encode(_ring_again(text, salvage.alarms)))
        return Message("store.rings_again")
    if name == REVISION:
        _set(salvage, name, 0)
    else:
        salvage.mends.values[name], salvage.has_gaps = None, True
    return Message("store.was_reset")


def _set(salvage: Salvage, name: str, data: object) -> None:
    salvage.values[name], salvage.mends.values[name] = data, json.dumps(data)


def _check_last_id(salvage: Salvage, main: sqlite3.Connection, spare: Rows) -> None:
    """With too low a number, the next alarm that is added would overwrite another."""
    ids = [*salvage.alarms, *(lost for lost in salvage.lost if lost < validation.LARGEST_COUNT - 1)]
    was_reset = LAST_ID.name in salvage.mends.values and LAST_ID.name not in salvage.values
    if was_reset or salvage.values.get(LAST_ID.name, 0) < max(salvage.alarms, default=0):
        with contextlib.suppress(Malformed):
            ids.append(validation.value(LAST_ID.name, spare.values.get(LAST_ID.name)))
        _set(salvage, LAST_ID.name, max([*ids, tables.highest_id_in_history(main)]))
        salvage.notes.append(Message("store.ids_recounted"))


def _ring_again(text: object, alarms: dict[int, Alarm]) -> Ring:
    """A new ring for the alarms that the bad one names, or else for the alarm that was heard last."""
    try:
        members = validation.members(text)
    except Malformed:
        heard = [
            Member(a.id, a.name, s.key, s.due, a.timer) for a in alarms.values() for s in a.settled if s.heard
        ]
        now = int(time.time())
        members = (max(heard, key=lambda member: member.due, default=Member(0, "", f"@{now}", now)),)
    alarm = alarms.get(members[0].alarm or 0)
    options, rng = alarm.options if alarm else Options(), Random()
    since = validation.LAST_INSTANT - DAY  # The engine moves a ring from the future to the present.
    return Ring(
        id=f"{rng.getrandbits(64):016x}",
        members=members,
        options=options,
        interface="window",
        chain=tuple(FALLBACK_GAME if game == "random" else game for game in options.game.split(",")),
        difficulty=options.difficulty if isinstance(options.difficulty, int) else 2,
        phrase=new_phrase(rng),
        phase=Phase.RINGING,
        since=since,
        deadline=since + options.ring,
    )
