"""The requests that only read.

They are apart from the other `requests`, so that a command which only looks need not load those.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from smartalarmd.protocol.wire import Reply, Request

if TYPE_CHECKING:
    from smartalarmd.protocol import Json, replies  # noqa: F401


class Query(Request[Reply]):
    """A request that changes nothing. It is safe to send twice, so it needs no token."""


class Ping(Query["replies.Version"], verb="ping"):
    """Ask whether a daemon answers, and which installation it is."""


class Status(Query["replies.Status"], verb="status"):
    """Ask what is happening."""


class List(Query["list[replies.Alarm]"], verb="list"):
    """List the alarms."""


class Show(Query["replies.Alarm"], verb="show"):
    """Ask for one alarm."""

    alarm: int | str  # This is an id or a name.


class Next(Query["list[replies.Occurrence]"], verb="next"):
    """List the coming occurrences of all alarms, in order."""

    count: int = 5
    from_: str | None = None
    skipped: bool = False


class History(Query["list[replies.Entry]"], verb="history"):
    count: int | None = None


class Stats(Query["replies.Stats"], verb="stats"):
    days: int | str = 30


class Doctor(Query["list[replies.Finding]"], verb="doctor"):
    """Check that the next alarm will be heard."""


class MayStop(Query[None], verb="may_stop"):
    """This is refused while stopping the daemon would be a way out of an alarm."""


class MaySet(Query[None], verb="may_set"):
    """This is refused while that value of a setting would be a way out of an alarm. None is the default."""

    key: str
    value: str | None = None


class Ring(Query["replies.Ring"], verb="ring"):
    """Ask for the live ring."""


class Export(Query["Json | str"], verb="export"):
    format: str | None = None


class Calendars(Query["list[replies.Calendar]"], verb="calendars"):
    """List the followed calendars."""


class Holidays(Query["replies.Holidays"], verb="holidays"):
    """List the days that the sources of days off name, for this many days ahead."""

    days: int = 366


class Places(Query["dict[str, str]"], verb="places"):
    """List the countries and regions that have holidays: the words for each, by its value as a setting."""


class Phone(Query["replies.Phone"], verb="phone"):
    """Ask whether the phone backs up the next ring. The topic's address is left out unless it is wanted."""

    with_address: bool = False


class Cards(Query["list[replies.Card]"], verb="cards"):
    """List the cards."""


class Decks(Query["list[replies.Deck]"], verb="decks"):
    """List the quiz's decks."""


class Sounds(Query["replies.Sounds"], verb="sounds"):
    """List the built-in sounds, and the outputs that are there now."""


class Saved(Query["dict[str, dict[str, int]]"], verb="saved"):
    """Ask what each game keeps between plays, such as coins and best scores."""
