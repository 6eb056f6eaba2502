"""Times, lengths of time and names, as they are said to the user."""

from datetime import date, datetime, time, tzinfo
from functools import cache

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
# These titles are not just the game's name with a capital. Asking the games would mean importing them.
_TITLES = {
    "connect4": "Connect Four",
    "dots": "Dots and Boxes",
    "flappy": "Flappy Clock",
    "magic": "Magic Square",
}
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_clock_style: str | None = None
system_clock: str | None = None  # This is the style of a system that does not keep it in the locale.


def span(seconds: float) -> str:
    """The two largest units, such as `8 h 12 min`."""
    whole = max(0, round(seconds))
    if whole < 60:
        return f"{whole} s"
    if whole < 600:
        parts = [(whole // 60, "min"), (whole % 60, "s")]
    elif (minutes := round(whole / 60)) < 24 * 60:
        parts = [(minutes // 60, "h"), (minutes % 60, "min")]
    else:
        hours = round(minutes / 60)
        parts = [(hours // 24, "d"), (hours % 24, "h")]
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount)


def use_clock(style: str | None) -> None:
    """From now on, this process writes times in the style "12h" or "24h". None means the locale's."""
    global _clock_style
    _clock_style = style


def clock_style() -> str:
    return _clock_style or system_clock or _style_of_locale()


@cache
def _style_of_locale() -> str:
    import locale

    before = locale.setlocale(locale.LC_TIME)
    try:
        locale.setlocale(locale.LC_TIME, "")
        pattern = locale.nl_langinfo(locale.T_FMT)
    except locale.Error:  # The locale is not installed, as often happens through ssh.
        return "24h"
    finally:
        locale.setlocale(locale.LC_TIME, before)  # The names of days and months stay English.
    return "12h" if any(code in pattern for code in ("%r", "%I", "%l", "%OI", "%-I")) else "24h"


def clock(moment: datetime | time) -> str:
    """A time of day, such as `19:30` or `7:30 pm`. Seconds are shown only if there are some."""
    rest = f"{moment.minute:02}:{moment.second:02}" if moment.second else f"{moment.minute:02}"
    if clock_style() == "24h":
        return f"{moment.hour:02}:{rest}"
    return f"{moment.hour % 12 or 12}:{rest} {'am' if moment.hour < 12 else 'pm'}"


def day(when: date, today: date) -> str:
    text = f"{DAYS[when.weekday()][:3].title()} {when.day} {MONTHS[when.month - 1][:3].title()}"
    return text if abs((when - today).days) < 180 else f"{text} {when.year}"


def long_day(when: date) -> str:
    return f"{DAYS[when.weekday()].title()} {when.day} {MONTHS[when.month - 1].title()}"


def month(when: date) -> str:
    return f"{MONTHS[when.month - 1].title()} {when.year}"


def weekday(number: int) -> str:
    """Its short name. Monday is 0."""
    return DAYS[number][:3].title()


def moment(when: datetime, now: datetime) -> str:
    """Name a moment in the form `tomorrow (Sat 26 Dec) at 07:30`."""
    named = day(when.date(), now.date())
    near = {0: "today", 1: "tomorrow"}.get((when.date() - now.date()).days)
    return f"{near} ({named}) at {clock(when)}" if near else f"on {named} at {clock(when)}"


def moment_at(instant: float, now: float, zone: tzinfo) -> str:
    return moment(datetime.fromtimestamp(instant, zone), datetime.fromtimestamp(now, zone))


def count(amount: int, noun: str, plural: str = "") -> str:
    return f"{amount} {noun if amount == 1 else plural or noun + 's'}"


def quoted(value: object) -> str:
    """What the user typed, short and with no control characters, for an error message."""
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."


def is_control(char: str) -> bool:
    from unicodedata import category

    return category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _BIDI_CONTROLS


def printable(text: str) -> str:
    """Text from outside, with its control characters spelled out, so that a terminal does not obey them."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if is_control(char) and char != "\n" else char for char in text)


def label(alarm_id: int | None, name: str | None, is_timer: bool = False) -> str:
    """Name an alarm in the form `Alarm 3 (Flight)`."""
    subject = "The test alarm" if alarm_id is None else f"{'Timer' if is_timer else 'Alarm'} {alarm_id}"
    return f"{subject} ({name})" if name else subject


def games(chain: str) -> str:
    """Name a chain of games in the form `Math then Connect Four`."""
    return " then ".join(_TITLES.get(name) or name.title() for name in chain.split(","))
