"""A calendar that is being filled in."""

import os
from urllib.parse import urlsplit

from smartalarm_home.models.draft import AlarmDraft
from smartalarmd.messages import words
from smartalarmd.protocol import requests
from smartalarmd.text import calendars
from smartalarmd.text.spans import parse_span

# These are the minutes that minus and plus step through. Below the first come the events' own reminders.
_STOPS = (0, 5, 10, 15, 20, 30, 45, *range(60, 181, 15), *range(240, 721, 60))


class CalendarDraft:
    """`alarm` holds the name and the options. `before` is in seconds, and None means the reminders."""

    def __init__(self, alarm: AlarmDraft) -> None:
        self.alarm = alarm
        self.source = self.match = self.between = ""
        self.before: float | None = 3600
        self.first_of_day = False

    @property
    def shown_source(self) -> str:
        """An address is a secret, so only its host is shown."""
        if self.source and not calendars.is_path(self.source):
            return f"An address at {urlsplit(self.source).hostname}"
        return os.path.basename(self.source) or self.source

    @property
    def shown_name(self) -> str:
        return self.alarm.name or (calendars.default_name(self.source) if self.source else "None")

    def set_source(self, text: str) -> None:
        """It raises BadInput, which never quotes the text, since a clipboard may hold anything."""
        self.source = calendars.read_source(os.path.expanduser(text.strip()))

    def set_before(self, text: str) -> None:
        """A bare number means minutes."""
        text = text.strip()
        self.before = parse_span(text + " min" * text.isdecimal()) if text else None

    def step_before(self, by: int) -> None:
        now, stops = -1 if self.before is None else self.before, [60 * stop for stop in _STOPS]
        if by > 0:
            self.before = next((stop for stop in stops if stop > now), now)
        else:
            self.before = next((stop for stop in reversed(stops) if stop < now), None)

    def set_match(self, text: str) -> None:
        self.match = text.strip()

    def set_between(self, text: str) -> None:
        ends = calendars.read_hours(text) if text.strip() else ()
        self.between = "-".join(f"{end:%H:%M}" for end in ends)

    def toggle_first_of_day(self) -> None:
        self.first_of_day = not self.first_of_day

    @property
    def typed_before(self) -> str:
        return "" if self.before is None else words.span(self.before)

    @property
    def shown_before(self) -> str:
        if self.before is None:
            return "At its own reminders"
        return f"{self.typed_before} before" if self.before else "As it starts"

    def request(self) -> requests.AddCalendar:
        return requests.AddCalendar(
            source=self.source,
            name=self.alarm.name,
            before=self.typed_before or None,
            match=self.match or None,
            first_of_day=self.first_of_day,
            between=self.between or None,
            options=self.alarm.changed_options,
        )
