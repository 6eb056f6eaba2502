"""What has happened to recent rings."""

from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple

from smartalarm_home.models import alarm_words
from smartalarm_home.models.home import HomeModel
from smartalarmd.messages import words
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.protocol import queries
from smartalarmd.protocol.replies import Entry, Stats, TimedEntry

DAYS_CHARTED = 14
DAYS_COUNTED = 30
_MOST_ENTRIES = 1000


class Morning(NamedTuple):
    """A day of the chart, and the first ring that was due on it."""

    day: date
    ring: TimedEntry | None


class HistoryModel:
    """`stats` is None until the daemon has answered."""

    def __init__(self, home: HomeModel) -> None:
        self.entries: list[Entry] = []
        self.stats: Stats | None = None
        home.ask(queries.History(count=_MOST_ENTRIES), partial(setattr, self, "entries"))
        home.ask(queries.Stats(days=DAYS_COUNTED), partial(setattr, self, "stats"))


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
    span = words.span(abs(took))
    return alarm_words.joined(
        tr("Up {span} early", span=span) if took < 0 else tr("Up in {span}", span=span),
        words.games(entry["game"]) if entry["game"] and entry["game"] != "none" else "",
        tr_count("{count} snooze", "{count} snoozes", entry["snoozes"]) * bool(entry["snoozes"]),
    )
