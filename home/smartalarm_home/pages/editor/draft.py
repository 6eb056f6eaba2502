"""An alarm that is being filled in or changed."""

import contextlib
import os
import time
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from typing import Any, Self

from smartalarm_home.models import option_values
from smartalarm_home.models.repeat import RepeatDraft
from smartalarm_home.models.settings import SettingsModel
from smartalarmd.core.alarms import guards
from smartalarmd.messages import words
from smartalarmd.options.record import Options, as_typed, read_options, refuse_senseless_off
from smartalarmd.options.table import ROWS, Row
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import BadInput, requests
from smartalarmd.protocol.replies import Alarm
from smartalarmd.text.when import When, parse_when


class TypedTime:
    """A time, which can be typed or moved in steps."""

    def __init__(self, clock: str = "07:00") -> None:
        self.text = words.clock(datetime.fromisoformat(f"2000-01-01T{clock}"))

    def read(self) -> When | None:
        with contextlib.suppress(BadInput):
            return parse_when(self.text, time.time(), local_zone())
        return None

    def step(self, minutes: int) -> None:
        """Move it by some minutes. If it is not a time, start again at 07:00."""
        if when := self.read():
            moved = when.local.replace(second=0) + timedelta(minutes=minutes)
            self.text = f"{moved.date()} {words.clock(moved)}" if when.dated else words.clock(moved)
        else:
            self.text = TypedTime().text


class OptionsDraft:
    """Options as they would be typed. `chosen` has the user's own, and `usual` gives the rest."""

    is_locked = False

    def __init__(self, usual: Callable[[], Mapping[str, Any]]) -> None:
        self._usual = usual
        self.chosen: dict[str, Any] = {}

    @classmethod
    def of_alarm(cls, alarm: Alarm) -> Self:
        draft = cls(lambda: alarm)
        draft.is_locked = alarm["locked"]
        return draft

    @property
    def usual(self) -> dict[str, Any]:
        known = self._usual() or as_typed(Options())  # The settings may not have been read yet.
        return {name: known[name] for name in ROWS}

    @property
    def options(self) -> dict[str, Any]:
        return self.usual | self.chosen

    @property
    def changed(self) -> dict[str, Any]:
        usual = self.usual
        return {name: value for name, value in self.chosen.items() if value != usual[name]}

    def set(self, row: Row, typed: object) -> None:
        """Set an option, or raise BadInput. Turning one off may change another, as with snoozes."""
        refuse_senseless_off({row.name: typed})
        values = {
            name: ROWS[name].kind.write(value) for name, value in read_options({row.name: typed}).items()
        }
        if self.is_locked:
            before, after = (Options(**read_options(one)) for one in (self.usual, self.options | values))
            if not guards.is_no_easier(before, after):
                raise BadInput("home.only_stricter")
        self.keep(values)

    def keep(self, values: Mapping[str, Any]) -> None:
        self.chosen |= values

    def step(self, row: Row, by: int) -> None:
        self.set(row, option_values.stepped(row.kind, self.options[row.name], by, row.off is None))


class AlarmDraft:
    """Nothing is stored until its `request` is sent."""

    def __init__(
        self, options: OptionsDraft, repeat: RepeatDraft, clock: str = "07:00", name: str = ""
    ) -> None:
        self.alarm_id: int | None = None
        self.options, self.time, self.repeat, self.name = options, TypedTime(clock), repeat, name
        self._token = os.urandom(16).hex()  # With this, a double click sets only one alarm.
        self._before = (self._when(), self._days(), name)

    @classmethod
    def new(cls, settings: SettingsModel) -> Self:
        def take_repeat() -> None:
            if (
                draft._days() == draft._before[1]
            ):  # The file may have changed, and the user has not chosen yet.
                draft.repeat.read(settings.values["repeat"])

        draft = cls(OptionsDraft(lambda: settings.values), RepeatDraft(settings.values.get("repeat", "once")))
        settings.load(take_repeat)
        return draft

    @classmethod
    def of(cls, alarm: Alarm) -> Self:
        day = alarm["starting"] or alarm["date"]
        if alarm["days"] == "once" and not alarm["next"] and (day or "") <= str(date.today()):
            day = None  # A day that has gone would make every new time a time in the past.
        repeat = RepeatDraft(alarm["days"], date.fromisoformat(day) if day else None)
        draft = cls(OptionsDraft.of_alarm(alarm), repeat, alarm["time"], alarm["name"])
        draft.alarm_id = alarm["id"]
        return draft

    def request(self) -> requests.Add | requests.Edit | requests.Name | None:
        """An edit names only what has changed, so that skips and moves stay. None means that nothing has."""
        when, (repeat, starting) = self._when(), self._days()
        old_when, old_days, old_name = self._before
        name, options = self.name.strip(), self.options.changed
        if self.alarm_id is None:
            return requests.Add(
                when=when, name=name, repeat=repeat, starting=starting, options=options, token=self._token
            )
        has_new_days = (repeat, starting) != old_days
        if not (options or has_new_days or when != old_when):
            return requests.Name(alarm=self.alarm_id, name=name) if name != old_name else None
        edit = requests.Edit(alarm=self.alarm_id, name=name, options=options)
        if when != old_when:
            edit.when = when
        if has_new_days or (edit.when is not None and repeat == "once"):
            edit.repeat, edit.starting = repeat, starting
        return edit

    def _when(self) -> str:
        """A day that is typed wins over the picked one. A time that has passed today means tomorrow."""
        when, day = self.time.read(), self.repeat.day
        if self.repeat.kind == "once" and day and when and not when.dated and day >= when.local.date():
            return f"{day} {when.local:%H:%M:%S}"
        return self.time.text

    def _days(self) -> tuple[str, str | None]:
        first = None if self.repeat.kind == "once" else self.repeat.first_day
        return self.repeat.text, str(first) if first else None
