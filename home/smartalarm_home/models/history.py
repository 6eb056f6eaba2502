"""What has happened to recent rings, for the history screen."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from smartalarm_games.models.daemon import Background
from smartalarmd.messages import words
from smartalarmd.protocol import Refused, queries
from smartalarmd.protocol.replies import Entry, Stats, TimedEntry

DAYS_CHARTED = 14
DAYS_COUNTED = 30
_MOST_ENTRIES = 1000


class Morning(NamedTuple):
    """A day of the chart, and the first ring that was due on it."""

    day: date
    ring: TimedEntry | None


class HistoryModel:
    """`stats` is None until the daemon has answered. `problem` says why it would not."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self.entries: list[Entry] = []
        self.stats: Stats | None = None
        self.mornings: list[Morning] = []
        self.problem = ""
        self.background = Background()
        self.background.wake = wake
        self.background.send(queries.History(count=_MOST_ENTRIES), self.take_entries, self._take_refusal)
        self.background.send(queries.Stats(days=DAYS_COUNTED), self.take_stats, self._take_refusal)

    def close(self) -> None:
        self.background.close()

    def take_entries(self, entries: list[Entry]) -> None:
        self.entries = entries

    def take_stats(self, stats: Stats) -> None:
        self.stats, self.mornings = stats, mornings(stats["rings"], date.today())

    def _take_refusal(self, refusal: Refused) -> None:
        self.problem = f"The history could not be read. {refusal.message.for_window()}"


def mornings(rings: list[TimedEntry], today: date) -> list[Morning]:
    latest_first = sorted(rings, key=lambda ring: ring["due"], reverse=True)
    firsts = {datetime.fromisoformat(ring["due"]).date(): ring for ring in latest_first}
    days = (today - timedelta(days=back) for back in reversed(range(DAYS_CHARTED)))
    return [Morning(day, firsts.get(day)) for day in days]


def story(entry: Entry) -> str:
    """What became of a ring, in a few words."""
    if entry["outcome"] != "won":
        return entry["reason"].for_window()
    took = (datetime.fromisoformat(entry["ended"]) - datetime.fromisoformat(entry["due"])).total_seconds()
    parts = [f"Up {words.span(-took)} early" if took < 0 else f"Up in {words.span(took)}"]
    if entry["game"] and entry["game"] != "none":
        parts.append(words.games(entry["game"]))
    if entry["snoozes"]:
        parts.append(words.count(entry["snoozes"], "snooze"))
    return " · ".join(parts)
