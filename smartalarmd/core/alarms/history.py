"""What is drawn from the history. Entries come newest first."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from smartalarmd.core.alarms.records import Entry
from smartalarmd.core.settings import Config
from smartalarmd.options.kinds import NO_GAME, REFLEX_GAMES
from smartalarmd.protocol.replies import GameRecord

# A ring that is won longer than this before it is due has been cancelled. Nobody got up for it.
EARLIEST_MORNING = 2 * 3600


def is_morning(entry: Entry) -> bool:
    """Whether it counts in the streak and the trends."""
    return entry.outcome != "skipped" and entry.due - entry.ended <= EARLIEST_MORNING


def streak(entries: Iterable[Entry]) -> int:
    """Wins in a row. A ring that was no morning neither counts nor breaks it."""
    rung = filter(is_morning, entries)
    return len({entry.ended for entry in itertools.takewhile(lambda entry: entry.outcome == "won", rung)})


def took(entry: Entry) -> int | None:
    """Seconds from the due time to the win: negative for an early one."""
    return round(entry.ended - entry.due) if entry.outcome == "won" else None


class Tally:
    """The sums for `stats`. It takes one entry at a time, so that a long history can be read in turns."""

    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.best_streak = self.snoozes = 0
        # Alarms that rang together ended together, and their win and their snoozes count once.
        self._snoozes_by_end: dict[float, int] = {}
        self._streak: set[float] = set()
        self._times: dict[str, list[int]] = {}

    def add(self, entry: Entry) -> None:
        """Count an entry that is a morning."""
        self.outcomes[entry.outcome] += 1
        if entry.snoozes:
            self.snoozes += entry.snoozes - self._snoozes_by_end.get(entry.ended, 0)
            self._snoozes_by_end[entry.ended] = entry.snoozes
        if (seconds := took(entry)) is None:
            self._streak.clear()
            return
        self._streak.add(entry.ended)
        self.best_streak = max(self.best_streak, len(self._streak))
        if entry.game and entry.game != NO_GAME and seconds >= 0:
            self._times.setdefault(entry.game, []).append(seconds)

    def fastest_games(self) -> list[GameRecord]:
        from statistics import median  # It brings in `decimal`, which the idle daemon does not need.

        records = (
            GameRecord(game=game, wins=len(times), median_took=float(median(times)))
            for game, times in self._times.items()
        )
        return sorted(records, key=lambda record: record["median_took"])


def choose_games(
    game: str, installed: Sequence[str], entries: Iterable[Entry], rng: Random
) -> tuple[str, ...]:
    """The chain to play. Each `random` is neither the last ring's game nor elsewhere in the chain."""
    chain, installed = game.split(","), [name for name in installed if name != NO_GAME]
    last = next((entry.game.split(",") for entry in entries if entry.game), []) if "random" in chain else []
    for position, name in enumerate(chain):
        if name == "random":
            unused = [other for other in installed if other not in chain]
            fresh = [other for other in unused if other not in last]
            chain[position] = rng.choice(fresh or unused or installed)
    return tuple(chain)


def swaps_for(game: str, installed: Sequence[str], config: Config) -> list[str]:
    """The games that may take this one's place. Whoever has an untimed game may be unable to play another."""
    others = config.choices([name for name in installed if name != game])
    return [name for name in others if name not in REFLEX_GAMES or game in REFLEX_GAMES] or others


def auto_difficulty(entries: Iterable[Entry], alarm: int | None) -> int:
    """One step from the alarm's last win, toward one to two minutes of play."""
    mornings = filter(is_morning, entries)
    last = next((e for e in mornings if e.alarm == alarm and e.difficulty and e.outcome == "won"), None)
    if last is None or last.difficulty is None:
        return 2
    if last.failed_checks or (last.played is not None and last.played < 60):
        return min(5, last.difficulty + 1)
    return max(1, last.difficulty - 1) if (last.played or 0) > 120 else last.difficulty
