"""The sections of the settings screen, and the words and the choices of each setting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from smartalarm_games.window.screen import Destination, Guide, Phone
from smartalarmd.messages import words
from smartalarmd.options.table import ROWS, Row
from smartalarmd.protocol import BadInput
from smartalarmd.sound import tones
from smartalarmd.text.spans import parse_span

# These settings hold several values, which are typed with semicolons between them.
LISTS = ("holidays", "uncapped_outputs")
_SWITCH = ("off", "on")
_SPANS = (
    *("0s", "5s", "10s", "20s", "30s", "1m", "2m", "3m", "5m", "9m", "10m", "15m", "20m", "30m", "45m"),
    *("1h", "2h", "3h", "6h", "8h", "12h", "24h"),
)
_COUNTS = ("0", "1", "2", "3", "4", "5", "10", "20", "50", "100")


@dataclass(frozen=True)
class Setting:
    """The arrows step through `choices`, and other values are typed. `names` has words for some values."""

    key: str
    label: str
    help: str
    choices: Sequence[str] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    unit: str = ""  # This is "span", "percent" or "count" for a setting that is an amount.
    can_type: bool = True

    def amount(self, value: str) -> float | None:
        """Where a value lies among the choices, if they are amounts."""
        try:
            return (
                None
                if not self.unit
                else -1
                if value == "off"
                else parse_span(value)
                if self.unit == "span"
                else int(value)
            )
        except (BadInput, ValueError):
            return None

    def shown(self, value: str) -> str:
        if value in self.names:
            return self.names[value]
        if self.key == "game":
            return words.games(value)
        if self.unit == "span" and (seconds := self.amount(value)) is not None and seconds >= 0:
            return words.span(seconds)
        if self.unit == "percent":
            return f"{value.removesuffix('%')}%"
        return value.capitalize() if value in ("off", *self.choices) and value.islower() else value


@dataclass(frozen=True)
class Section:
    """A page of settings. One that `opens` a destination has a screen of its own instead."""

    title: str
    about: str
    settings: Sequence[Setting] = ()
    opens: Destination | None = None


def _spans(low: float, high: float) -> list[str]:
    return [span for span in _SPANS if low <= parse_span(span) <= high]


def _default(row: Row) -> Setting:
    """The default of an option. A new row of the table appears here with no more work."""
    low, high = row.kind.limits or (0, 0)
    help = _HELP.get(row.name, row.help)
    choices: Sequence[str]
    match row.kind.metavar:
        case "":
            return Setting(row.name, row.label, help, _SWITCH, can_type=False)
        case "SPAN":
            choices, unit = ["off"] * (row.off is None) + _spans(low, high), "span"
        case "PERCENT":
            choices, unit = [str(percent) for percent in range(10, 101, 10)], "percent"
        case "N":
            choices, unit = [count for count in _COUNTS if low <= int(count) <= high], "count"
        case other:
            choices, unit = {"LEVEL": (*"12345", "auto"), "SOUND": tuple(tones.NAMES)}.get(other, ()), ""
    return Setting(row.name, row.label, help, choices, {"off": _OFF.get(row.name, "Off")}, unit)


_OFF = {"zone": "The computer's", "output": "The usual one"}
_HELP = {
    "game": "For several games in a row, type math,wordle.",
    "difficulty": "From 1 to 5. Auto follows how fast you win.",
    "zone": "A place whose time it keeps, such as Europe/Paris.",
    "sound": "A tone, or type the path of your music or a radio's address.",
    "escalate": "When it turns harsh and plays on every speaker.",
    "snoozes": "How often you may snooze.",
    "skip_holidays": "Stay silent on the days off that are set under General.",
    "strict": "No snooze, and it rings until it is won.",
    "phone": "Your phone goes off too, once one is set up.",
}
SERVICE = "service"  # This one is not in the settings file. It installs or removes the service.
_GENERAL = (
    Setting(
        "clock",
        "Clock",
        "How times are written.",
        ("locale", "12h", "24h"),
        {"locale": "Automatic", "12h": "12 hours", "24h": "24 hours"},
        can_type=False,
    ),
    Setting(
        "holidays",
        "Days off",
        "A country or a calendar file. For several, type US; DE-BY.",
        names={"off": "None"},
    ),
    Setting(
        "interface",
        "Where games are played",
        "With a terminal, no window opens when it rings.",
        ("window", "terminal"),
        {"window": "In a window", "terminal": "In a terminal"},
        can_type=False,
    ),
    Setting(
        "max_alarms",
        "Most alarms",
        "How many alarms can be set.",
        ("10", "100", "1000", "10000", "100000"),
        unit="count",
    ),
    Setting(
        SERVICE, "Start at login", "Without it, nothing rings after a restart.", ("on", "off"), can_type=False
    ),
)
_BEING_HEARD = (
    Setting("wake", "Wake the computer", "Wake it from sleep for an alarm.", _SWITCH, can_type=False),
    Setting(
        "keep_awake",
        "Keep it awake",
        "If it cannot be woken, keep it awake for the last 12 hours.",
        _SWITCH,
        can_type=False,
    ),
    Setting(
        "late_limit",
        "Ring late",
        "How late an alarm still rings, after a sleep or a shutdown.",
        _spans(0, 86400),
        unit="span",
    ),
    Setting(
        "uncapped_outputs",
        "Speakers in a headphone jack",
        "They get the full volume. So do real headphones in that jack.",
        names={"off": "None"},
    ),
)
_REPEAT = Setting(
    "repeat", "Repeat", "The days on which it rings.", ("once", "daily", "weekdays", "weekends")
)
_AUTOMATION = (
    Setting(
        "on_ring",
        "When it rings",
        "A program to run, such as one that turns on a lamp.",
        names={"off": "Nothing"},
    ),
    Setting("on_wake", "When you are up", "A program to run after you have won.", names={"off": "Nothing"}),
    Setting(
        "on_missed", "When it is missed", "A program to run if nobody answered.", names={"off": "Nothing"}
    ),
    Setting("hook_timeout", "Time limit", "How long such a program may run.", _spans(1, 21600), unit="span"),
)

# These two are on the phone's page.
PHONE_AFTER = Setting(
    "phone_after",
    "It goes off after",
    "How long the alarm rings unanswered before the phone goes off.",
    _spans(10, 3600),
    unit="span",
)
PHONE_NAMES = Setting(
    "phone_names",
    "Send alarms' names",
    "The message then says which alarm it is for, and the server can read that.",
    _SWITCH,
    can_type=False,
)

# A section with a screen of its own also needs a destination in window/screen.py and a case in app.py.
SECTIONS = (
    Section("General", "A change is saved at once.", _GENERAL),
    Section(
        "New alarms",
        "New alarms start like this. Alarms that are set stay as they are.",
        (_REPEAT, *map(_default, ROWS.values())),
    ),
    Section("Being heard", "A change is saved at once.", _BEING_HEARD),
    Section("Automation", "Run your own programs around a ring.", _AUTOMATION),
    Section("Phone backup", "Have your phone go off if an alarm is not answered.", opens=Phone()),
    Section("Guide", "Go through the first steps again: the service, the sound and the rest.", opens=Guide()),
)
BY_KEY = {
    one.key: one
    for one in (*(one for section in SECTIONS for one in section.settings), PHONE_AFTER, PHONE_NAMES)
}
