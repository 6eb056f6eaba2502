"""The days on which an alarm rings, as the editor holds them."""

import contextlib
import re
from datetime import date

from smartalarmd.messages import words
from smartalarmd.messages.language import _, tr, tr_count, translate
from smartalarmd.protocol import BadInput
from smartalarmd.text.repeat import as_stored, day_name, describe_week, parse_repeat

KINDS = {
    "once": tr("Once"),
    "weekly": tr("Weekly"),
    "days": tr("Every few days"),
    "shifts": tr("Shifts"),
    "monthly": tr("Monthly"),
    "yearly": tr("Yearly"),
}
# For each number of a repeat, this gives the kind that uses it, its label, and its lowest and highest value.
NUMBERS = {
    "weeks": ("weekly", tr("Every how many weeks"), 1, 52),
    "every": ("days", tr("Every how many days"), 2, 366),
    "on": ("shifts", tr("Days on"), 1, 183),
    "off": ("shifts", tr("Days off"), 1, 183),
}
_NAMES = {
    "once": _("Once"),
    "daily": _("Daily"),
    "weekdays": _("Weekdays"),
    "weekends": _("Weekends"),
    "weekly": _("Weekly"),
    "monthly": _("Monthly"),
    "yearly": _("Yearly"),
    "calendar": _("From a calendar"),
}
_PLACES = {
    "first": _("First {weekday}"),
    "second": _("Second {weekday}"),
    "third": _("Third {weekday}"),
    "fourth": _("Fourth {weekday}"),
    "last": _("Last {weekday}"),
}
_SHORT_DAYS = [day[:3] for day in words.DAYS]


class RepeatDraft:
    """`kind` is one of KINDS, or else a pattern that the controls cannot show, which is kept as it is.

    `day` is the date of a one-off, or the first day of a repeat. None means the next that is possible.
    """

    def __init__(self, text: str, day: date | None = None) -> None:
        self.day = day
        self.weekdays: set[int] = set()
        self.numbers = {"weeks": 1, "every": 2, "on": 4, "off": 4}
        self.read(text)

    def read(self, text: str) -> None:
        with contextlib.suppress(BadInput):
            text = as_stored(text)
        self.kind = text
        if match := re.fullmatch(r"every (\d+) days", text):
            self.kind, self.numbers["every"] = "days", int(match[1])
        elif match := re.fullmatch(r"(\d+)on(\d+)off", text):
            self.kind, self.numbers["on"], self.numbers["off"] = "shifts", int(match[1]), int(match[2])
        elif text not in ("monthly", "yearly"):
            with contextlib.suppress(BadInput):
                if (pattern := parse_repeat(text)) is None:
                    self.kind = "once"
                elif pattern.from_monday:
                    self.kind, self.numbers["weeks"] = "weekly", len(pattern.days) // 7
                    self.weekdays = {number for number in range(7) if pattern.days[number]}

    def choose(self, kind: str) -> None:
        if (kind == "once") != (self.kind == "once") and self.day and self.day <= date.today():
            self.day = None  # A repeat's first day that has come is no date for a one-off.
        self.kind = kind
        if kind == "weekly" and not self.weekdays:
            self.weekdays = set(range(5))

    def rings_on(self, weekday: int) -> bool:
        return self.kind == "weekly" and weekday in self.weekdays

    def toggle(self, weekday: int) -> None:
        self.weekdays = (self.weekdays if self.kind == "weekly" else set()) ^ {weekday}
        self.choose("weekly" if self.weekdays else "once")

    def step(self, number: str, by: int) -> None:
        low, high = NUMBERS[number][2:]
        self.numbers[number] = max(low, min(high, self.numbers[number] + by))

    def set_day(self, day: date | None) -> None:
        self.day = day

    @property
    def text(self) -> str:
        """The repeat in the words that the daemon reads."""
        weeks = self.numbers["weeks"]
        return {
            "weekly": describe_week(self.weekdays) + (f"/{weeks}" if weeks > 1 else ""),
            "days": "every {every} days".format(**self.numbers),
            "shifts": "{on}on{off}off".format(**self.numbers),
        }.get(self.kind, self.kind)

    @property
    def first_day(self) -> date | None:
        """The day that is sent. A repeat that counts from a day counts from today, unless one is chosen."""
        return self.day or (None if self.kind in ("once", "weekly", "calendar") else date.today())

    @property
    def summary(self) -> str:
        if not (day := self.first_day):
            return describe(self.text)
        days, first = describe(self.text), words.day(day, date.today())
        if self.kind == "once":
            return tr("Once, on {day}", day=first)
        return tr("{days}, from {day}", days=days, day=first)


def describe(repeat: str) -> str:
    """Say a repeat such as `mon,wed/2` or `4on4off` in plain words."""
    if runs := re.findall(r"(\d+)(on|off)", repeat):
        return translate(", ").join(
            tr_count("{count} on", "{count} on", int(days))
            if state == "on"
            else tr_count("{count} off", "{count} off", int(days))
            for days, state in runs
        )
    if interval := re.fullmatch(r"every (\d+) (day|week|month|year)s", repeat):
        return _describe_interval(int(interval[1]), interval[2])
    if (nth := re.fullmatch(r"(\w+) (\w+)", repeat)) and nth[1] in _PLACES and nth[2] in words.DAYS:
        return translate(_PLACES[nth[1]]).format(weekday=day_name(words.DAYS.index(nth[2])))
    cycle = re.fullmatch(r"(.*)/ ?(\d+)", repeat)
    days = translate(", ").join(map(_describe_days, (cycle[1] if cycle else repeat).split(",")))
    if not cycle:
        return days
    return tr_count("{days}, every {count} week", "{days}, every {count} weeks", int(cycle[2]), days=days)


def _describe_interval(count: int, unit: str) -> str:
    return {
        "day": tr_count("Every {count} day", "Every {count} days", count),
        "week": tr_count("Every {count} week", "Every {count} weeks", count),
        "month": tr_count("Every {count} month", "Every {count} months", count),
        "year": tr_count("Every {count} year", "Every {count} years", count),
    }[unit]


def _describe_days(name: str) -> str:
    """Words that the daemon does not write itself are the user's own, and are shown as they were typed."""
    if name in _SHORT_DAYS:
        return words.weekday(_SHORT_DAYS.index(name))
    return translate(_NAMES[name]) if name in _NAMES else name.capitalize()
