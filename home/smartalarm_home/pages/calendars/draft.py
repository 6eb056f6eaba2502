"""A calendar that is being filled in."""

import os

from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.protocol import requests
from smartalarmd.text import calendars
from smartalarmd.text.spans import parse_span

# These are the minutes that minus and plus step through. Below the first come the events' own reminders.
_STOPS = (0, 5, 10, 15, 20, 30, 45, *range(60, 181, 15), *range(240, 721, 60))


class CalendarDraft:
    """`before` is in seconds, and None means the reminders."""

    def __init__(self, options: OptionsDraft) -> None:
        self.options = options
        self.source = self.name = self.match = self.between = ""
        self.before: float | None = 3600
        self.first_of_day = False

    def set_before(self, text: str) -> None:
        """A bare number means minutes."""
        self.before = parse_span(text + " min" * text.isdecimal()) if text else None

    def step_before(self, by: int) -> None:
        now, stops = -1 if self.before is None else self.before, [60 * stop for stop in _STOPS]
        if by > 0:
            self.before = next((stop for stop in stops if stop > now), now)
        else:
            self.before = next((stop for stop in reversed(stops) if stop < now), None)

    def set_between(self, text: str) -> None:
        self.between = "-".join(f"{end:%H:%M}" for end in (calendars.read_hours(text) if text else ()))

    @property
    def typed_before(self) -> str:
        return "" if self.before is None else words.span(self.before)

    @property
    def shown_before(self) -> str:
        if self.before is None:
            return tr("At its own reminders")
        return tr("{span} before", span=self.typed_before) if self.before else tr("As it starts")

    def request(self) -> requests.AddCalendar:
        """It raises BadInput, which never quotes the source, since a clipboard may hold anything."""
        return requests.AddCalendar(
            source=calendars.read_source(os.path.expanduser(self.source.strip())),
            name=self.name.strip(),
            before=self.typed_before or None,
            match=self.match or None,
            first_of_day=self.first_of_day,
            between=self.between or None,
            options=self.options.changed,
        )
