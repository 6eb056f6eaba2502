"""An alarm that is being filled in or changed."""

import os
from collections.abc import Mapping
from datetime import date
from typing import Any, Self

from smartalarm_home.models import option_values
from smartalarm_home.models.repeat import RepeatDraft
from smartalarm_home.models.typed import TypedTime
from smartalarmd.core.settings import Config
from smartalarmd.options.kinds import LONGEST_CHAIN
from smartalarmd.options.record import as_typed, read_options, refuse_senseless_off
from smartalarmd.options.table import ROWS, Row
from smartalarmd.protocol import requests
from smartalarmd.protocol.replies import Alarm


class AlarmDraft:
    """Nothing is stored until its `request` is sent. `options` holds every option, as it would be typed."""

    def __init__(
        self, options: Mapping[str, Any], repeat: RepeatDraft, clock: str = "07:00", name: str = ""
    ) -> None:
        self.alarm_id: int | None = None
        self.time, self.repeat, self.name = TypedTime(clock), repeat, name
        self.options = {name: options[name] for name in ROWS}
        self._token = os.urandom(16).hex()  # With this, a double click sets only one alarm.
        self._before = (self._when(), self._days(), name, dict(self.options))

    @classmethod
    def new(cls, config: Config) -> Self:
        return cls(as_typed(config.defaults), RepeatDraft(config.repeat))

    @classmethod
    def of(cls, alarm: Alarm) -> Self:
        day = alarm["starting"] or alarm["date"]
        if alarm["days"] == "once" and not alarm["next"] and (day or "") <= str(date.today()):
            day = None  # A day that has gone would make every new time a time in the past.
        repeat = RepeatDraft(alarm["days"], date.fromisoformat(day) if day else None)
        draft = cls(alarm, repeat, alarm["time"], alarm["name"])
        draft.alarm_id = alarm["id"]
        return draft

    @property
    def changed_options(self) -> dict[str, Any]:
        return {name: value for name, value in self.options.items() if value != self._before[-1][name]}

    def set_name(self, name: str) -> None:
        self.name = name.strip()

    def set(self, row: Row, typed: object) -> None:
        """Set an option, or raise BadInput. Turning one off may change another, as with snoozes."""
        refuse_senseless_off({row.name: typed})
        for name, value in read_options({row.name: typed}).items():
            self.options[name] = ROWS[name].kind.write(value)

    def step(self, row: Row, by: int) -> None:
        self.options[row.name] = option_values.stepped(row, self.options[row.name], by)

    def choose_game(self, row: Row, game: str, is_added: bool) -> None:
        """Choose a game, alone or at the end of the chain. "No game" cannot be part of a chain."""
        chain = self.options[row.name].split(",") if is_added and game != "none" else []
        self.options[row.name] = ",".join([*(one for one in chain if one != "none"), game][:LONGEST_CHAIN])

    def request(self) -> requests.Add | requests.Edit | requests.Name | None:
        """An edit names only what has changed, so that skips and moves stay. None means that nothing has."""
        when, (repeat, starting) = self._when(), self._days()
        old_when, old_days, old_name, _ = self._before
        options = self.changed_options
        if self.alarm_id is None:
            return requests.Add(
                when=when,
                name=self.name,
                repeat=repeat,
                starting=starting,
                options=options,
                token=self._token,
            )
        has_new_days = (repeat, starting) != old_days
        if not (options or has_new_days or when != old_when):
            return requests.Name(alarm=self.alarm_id, name=self.name) if self.name != old_name else None
        edit = requests.Edit(alarm=self.alarm_id, name=self.name, options=options)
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
