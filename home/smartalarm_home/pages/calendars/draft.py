"""A calendar that is being added or changed, and the rings that it would give."""

import os
import time
from collections import Counter
from dataclasses import replace
from datetime import date, datetime
from typing import Any

from smartalarm_home.models.home import HomeModel
from smartalarmd import client
from smartalarmd.core.alarms.records import Filters, Shift, ShiftRule
from smartalarmd.features.calendars.rules import judged
from smartalarmd.features.rota import rules
from smartalarmd.messages import NOTHING, Message
from smartalarmd.platform.zone import local_zone
from smartalarmd.protocol import Json, Refused, requests
from smartalarmd.protocol.replies import Calendar
from smartalarmd.storage import codec
from smartalarmd.text import calendars, values

PREVIEW_DAYS = 14
_MOST_TITLES = 40


class RotaDraft:
    """`entries` is None until the source has been read. `question` is what a spreadsheet leaves in doubt.

    The entries are read once, and the daemon's own rules are then tried on them here.
    """

    def __init__(self, home: HomeModel, calendar: Calendar | None) -> None:
        self._home, self._calendar = home, calendar
        self.source, self.name = "", calendar["name"] if calendar else ""
        self.hints: dict[str, str] = {}
        self.entries: list[Shift] | None = None
        self.question, self._reads = NOTHING, 0
        self.filters = Filters(rules.USUAL_LEAD, reads_hours=True)
        if calendar:
            self.filters = Filters(
                before=None if calendar["before"] is None else rules.read_lead(calendar["before"]),
                match="\n".join(calendar["matches"]),
                first_of_day=calendar["first_of_day"],
                rules=rules.read_rules(f"{words}={rule}" for words, rule in calendar["shifts"].items()),
                reads_hours=True,
            )
            self.set_between((calendar["between"] or "").replace(" or ", ","))
            self.read()

    def set_source(self, source: str) -> None:
        self.source, self.entries, self.question = source.strip(), None, NOTHING
        self._reads += 1

    def read(self, **hints: str) -> None:
        """It raises BadInput, which never quotes the source, since a clipboard may hold anything."""

        def ask() -> list[Json] | Refused:
            try:
                return client.ask(request)
            except Refused as refusal:
                return refusal

        def take(found: list[Json] | Refused) -> None:
            if reads == self._reads:  # Otherwise the user has chosen something else meanwhile.
                if isinstance(found, Refused):
                    self.entries, self.question = None, found.advice
                    self._home.say_refusal(found)
                else:
                    self.entries, self.question = codec.decode(list[Shift], found), NOTHING

        self.hints |= hints
        reads = self._reads = self._reads + 1
        request = requests.ReadRota(**self._place(), **self.hints)
        self._home.work(ask, take)

    def choose(self, **changes: Any) -> None:
        self.filters = replace(self.filters, **changes)

    def set_between(self, text: str) -> None:
        self.choose(
            between=tuple(
                end for part in text.split(",") if part.strip() for end in calendars.read_hours(part)
            )
        )

    def set_rule(self, words: str, rule: ShiftRule | None) -> None:
        others = rules.read_rules([f"{words}="], self.filters.rules)
        self.choose(rules=(*others, rule) if rule else others)

    @property
    def hours(self) -> list[str]:
        ends = self.filters.between
        return [f"{first:%H:%M}-{last:%H:%M}" for first, last in zip(ends[::2], ends[1::2], strict=True)]

    @property
    def titles(self) -> dict[str, int]:
        """The commonest titles with their counts, and the words of any rule that fits none of them."""
        found = dict(Counter(one.title for one in self.entries or [] if one.title).most_common(_MOST_TITLES))
        used = {rules.rule_for(title, self.filters.rules) for title in found}
        return found | {rule.words: 0 for rule in self.filters.rules if rule not in used}

    def outcome(self) -> tuple[list[tuple[datetime, str]], dict[str, Message]]:
        """Each coming ring with its title, and why each other title gives none."""
        now, zone = time.time(), local_zone()
        shifts, silent = judged(self.entries or [], self.filters, zone, now)
        rings = [
            (datetime.fromtimestamp(at, zone), one.title) for one in shifts for at in one.rings if at > now
        ]
        return sorted(rings), silent

    def request(self, options: Json) -> requests.AddCalendar | requests.EditCalendar:
        filters, old = self.filters, self._calendar["shifts"] if self._calendar else {}
        return (requests.EditCalendar if self._calendar else requests.AddCalendar)(
            **self._place(),
            **self.hints,
            name=self.name.strip(),
            before="off" if filters.before is None else values.write_span(filters.before),
            shifts=[
                *(f"{words}=" for words in old),
                *(f"{one.words}={rules.write_rule(one)}" for one in filters.rules),
            ],
            match=filters.match.splitlines(),
            first_of_day=filters.first_of_day,
            between=self.hours,
            options=options,
        )

    def _place(self) -> dict[str, Any]:
        place: dict[str, Any] = {"calendar": self._calendar["id"]} if self._calendar else {}
        if self.source or not self._calendar:
            place["source"] = calendars.read_source(os.path.expanduser(self.source))
        return place


def is_soon(ring: datetime) -> bool:
    return (ring.date() - date.today()).days < PREVIEW_DAYS
