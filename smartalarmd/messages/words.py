"""Times, lengths of time and names, as they are said to the user."""

from datetime import date, datetime, time, tzinfo
from functools import cache

from smartalarmd import messages
from smartalarmd.messages.language import _, tr, translate

# These are for reading what people type. The lists below are for writing.
DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_DAYS = _("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
_SHORT_DAYS = _("Mon Tue Wed Thu Fri Sat Sun")
_MONTHS = _("January February March April May June July August September October November December")
_SHORT_MONTHS = _("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec")
# Asking the games for their titles would mean importing them.
_TITLES = {
    "connect4": _("Connect Four"),
    "dots": _("Dots and Boxes"),
    "errand": _("Errand"),
    "flappy": _("Flappy Clock"),
    "magic": _("Magic Square"),
    "math": _("Math"),
    "none": _("None"),
    "quiz": _("Quiz"),
    "random": _("Random"),
    "runner": _("Runner"),
    "spot": _("Spot"),
    "words": _("Words"),
}
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_clock_style: str | None = None
system_clock: str | None = None  # This is the style of a system that does not keep it in the locale.


def span(seconds: float) -> str:
    """The two largest units, such as `8 h 12 min`."""
    whole = max(0, round(seconds))
    if whole < 600:
        parts = [0, 0, *divmod(whole, 60)]
    elif (minutes := round(whole / 60)) < 24 * 60:
        parts = [0, *divmod(minutes, 60), 0]
    else:
        parts = [*divmod(round(minutes / 60), 24), 0, 0]
    units = _("{amount} d"), _("{amount} h"), _("{amount} min"), _("{amount} s")
    named = (
        translate(unit).format(amount=amount) for amount, unit in zip(parts, units, strict=True) if amount
    )
    return " ".join(named) or tr("{amount} s", amount=0)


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
        locale.setlocale(locale.LC_TIME, before)  # Only our catalogue names days and months.
    return "12h" if any(code in pattern for code in ("%r", "%I", "%l", "%OI", "%-I")) else "24h"


def clock(moment: datetime | time) -> str:
    """A time of day, such as `19:30` or `7:30 pm`. Seconds are shown only if there are some."""
    rest = f"{moment.minute:02}:{moment.second:02}" if moment.second else f"{moment.minute:02}"
    if clock_style() == "24h":
        return f"{moment.hour:02}:{rest}"
    return f"{moment.hour % 12 or 12}:{rest} {'am' if moment.hour < 12 else 'pm'}"


def day(when: date, today: date) -> str:
    short_month = translate(_SHORT_MONTHS).split()[when.month - 1]
    text = tr(
        "{weekday} {day} {short_month}",
        weekday=weekday(when.weekday()),
        day=when.day,
        short_month=short_month,
    )
    return text if abs((when - today).days) < 180 else f"{text} {when.year}"


def long_day(when: date) -> str:
    return tr(
        "{weekday} {day} {month}",
        weekday=long_weekday(when.weekday()),
        day=when.day,
        month=month_name(when.month),
    )


def month(when: date) -> str:
    return tr("{month} {year}", month=month_name(when.month), year=when.year)


def month_name(number: int) -> str:
    return translate(_MONTHS).split()[number - 1]


def weekday(number: int) -> str:
    """Its short name. Monday is 0."""
    return translate(_SHORT_DAYS).split()[number]


def long_weekday(number: int) -> str:
    return translate(_DAYS).split()[number]


def moment(when: datetime, now: datetime) -> str:
    """Name a moment in the form `tomorrow (Sat 26 Dec) at 07:30`."""
    near = {0: _("today ({day}) at {time}"), 1: _("tomorrow ({day}) at {time}")}
    template = near.get((when.date() - now.date()).days, _("on {day} at {time}"))
    return translate(template).format(day=day(when.date(), now.date()), time=clock(when))


def moment_at(instant: float, now: float, zone: tzinfo) -> str:
    return moment(datetime.fromtimestamp(instant, zone), datetime.fromtimestamp(now, zone))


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
    return str(messages.label(alarm_id, name, is_timer))


def games(chain: str) -> str:
    """Name a chain of games in the form `Math then Connect Four`."""
    return tr(" then ").join(translate(_TITLES.get(name, "")) or name.title() for name in chain.split(","))
