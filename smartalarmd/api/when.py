"""Times, dates and lengths of time, as people type them."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from smartalarmd.api import words
from smartalarmd.api.protocol import BadInput

LAST_YEAR = 2200
SMALL_HOURS_END = 5  # before this hour, "tomorrow" is the morning that is about to come
_EXAMPLES = "Try 07:30, 7am, 'tomorrow 7:30', '4 Jan 7:30' or 'in 20m'."
_LONGEST_SPAN = 3650 * 86400
_LONGEST_TEXT = 100

_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 86400),
}
_AMOUNT = re.compile(r"(\d+(?:[.,]\d+)?) ?([a-z]*)(?:,? and |,? |,)?")
_CLOCK = re.compile(
    r"(?:(?P<hour>\d{1,2})(?:(?:[:. ]| ?h ?)(?P<minute>\d\d)(?:[:.](?P<second>\d\d))?)?"
    r"|(?P<packed>\d{3,4}))(?: ?h| o'?clock)?(?: ?(?P<half>[ap])\.?(?: ?m\.?)?)?"
)
_NAMED_TIMES = {"noon": "12:00", "midday": "12:00", "midnight": "24:00"}
_NAMED_DAYS = {"today": 0, "tonight": 0, "tomorrow": 1, "tmrw": 1, "tomorrow morning": 1}
_WITH_OFFSET = re.compile(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d(:\d\d(\.\d+)?)?(z|[+-]\d\d:?\d\d)")


@dataclass(frozen=True)
class When:
    """The moment meant, and how it was named."""

    local: datetime  # as the wall clock will read
    instant: float | None = None  # set if real time was meant, whatever the wall clock does
    dated: bool = False
    note: str = ""


def normalise(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("–", "-")
    visible = (char for char in folded if unicodedata.category(char) != "Cf")
    digits = "".join(str(unicodedata.decimal(char, char)) for char in visible)
    return " ".join(digits.split())


def resolve(local: datetime, zone: tzinfo) -> float:
    """The instant of a wall-clock reading: the first of a repeated one, an hour on for a skipped one."""
    return local.replace(tzinfo=zone, fold=0).timestamp()


def parse_span(text: str) -> float:
    """Seconds, from `20s`, `1h30m`, `1h30`, `90 minutes` or `1.5 hours`."""
    rest = re.sub(r"\ban? ", "1 ", normalise(text).replace("half an hour", "30m"))
    problem = BadInput(f"{words.quoted(text)} is not a length of time. Try 30s, 5m or 1h30m.")
    if not rest or len(rest) > _LONGEST_TEXT:
        raise problem
    total = 0.0
    previous: int | None = None
    while rest:
        if not (match := _AMOUNT.match(rest)):
            raise problem
        amount, rest = float(match[1].replace(",", ".")), rest[match.end() :]
        if match[2]:
            unit = _UNITS.get(match[2])
        elif previous and previous in (60, 3600):
            unit = previous // 60
        elif previous is None and not rest and amount:
            raise BadInput(f"{words.quoted(text)} needs a unit. Try {match[1]}s, {match[1]}m or {match[1]}h.")
        else:
            unit = None if amount else 1
        if unit is None or (previous is not None and unit >= previous):
            raise problem
        total, previous = total + amount * unit, unit
    if total > _LONGEST_SPAN:
        raise BadInput(f"{words.quoted(text)} is more than ten years. Try 30s, 5m or 1h30m.")
    return total


def parse_when(text: str, now: float, zone: tzinfo) -> When:
    typed = normalise(text)
    try:
        if len(typed) > _LONGEST_TEXT:
            raise BadInput("it is too long")
        when = _relative(typed, now, zone) or _on_the_clock(typed, now, zone)
        if (when.instant or resolve(when.local, zone)) <= now:
            raise BadInput("it is in the past")
    except BadInput as cause:
        reason = str(cause).partition(". Try")[0]
        raise BadInput(f"Cannot ring at {words.quoted(text)}: {reason}. {_EXAMPLES}") from None
    return when


def parse_date(text: str, today: date) -> date:
    """A day with no year is the next such day; one with a year may be in the past."""
    typed = normalise(text)
    try:
        day = _day(typed, today, lambda candidate: candidate > today) if len(typed) < _LONGEST_TEXT else None
        if day is None:
            raise BadInput("it is not a date")
    except BadInput as cause:
        raise BadInput(f"Cannot use {words.quoted(text)}: {cause}. Try 2027-01-04, '4 Jan' or mon.") from None
    return day


def parse_instant(text: str, zone: tzinfo) -> float:
    try:
        moment = datetime.fromisoformat(normalise(text).upper())
    except ValueError:
        raise BadInput(f"{words.quoted(text)} is not an ISO 8601 time. Try 2027-01-04T07:30.") from None
    if not 1970 <= moment.year <= LAST_YEAR:
        raise BadInput(f"{words.quoted(text)} is not between the years 1970 and {LAST_YEAR}.")
    return moment.timestamp() if moment.tzinfo else resolve(moment, zone)


def weekday_number(word: str) -> int | None:
    if len(word) < 2:
        return None
    names = enumerate(words.DAYS)
    return next(
        (n for n, name in names if name.startswith(word) or word in (name + "s", name[:3] + "s")), None
    )


def _relative(typed: str, now: float, zone: tzinfo) -> When | None:
    if _WITH_OFFSET.fullmatch(typed):
        instant = math.ceil(parse_instant(typed, zone))
    elif match := re.fullmatch(r"(?:in |\+ ?)(.*)", typed):
        if not (seconds := parse_span(match[1])):
            raise BadInput("that is no time at all")
        instant = math.ceil(now + seconds)
    else:
        return None
    return When(datetime.fromtimestamp(instant, zone).replace(tzinfo=None), instant, dated=True)


def _on_the_clock(typed: str, now: float, zone: tzinfo) -> When:
    day_text, since_midnight = _split(typed)
    present = datetime.fromtimestamp(now, zone)
    today = present.date()

    def on(day: date) -> datetime:
        return datetime.combine(day, time()) + since_midnight

    def is_ahead(day: date) -> bool:
        return resolve(on(day), zone) > now

    if not day_text:
        return When(on(next(filter(is_ahead, (today + timedelta(days) for days in range(-1, 4))))))
    if _NAMED_DAYS.get(day_text) == 1 and present.hour < SMALL_HOURS_END and is_ahead(today):
        return When(on(today), dated=True, note='It is past midnight, so "tomorrow" is the coming morning.')
    if day_text == "tonight":
        if timedelta(hours=SMALL_HOURS_END) <= since_midnight <= timedelta(hours=12):
            raise BadInput("tonight needs pm or the 24-hour clock")
        return When(
            on(today if is_ahead(today) else today + timedelta(since_midnight.seconds < 43200)), dated=True
        )
    day = _day(day_text, today, is_ahead)
    if day is None:
        raise BadInput(f"{words.quoted(day_text)} is not a day")
    return When(on(day), dated=True)


def _split(typed: str) -> tuple[str, timedelta]:
    """The words that name the day, and the time of day, which may come first or last."""
    typed = re.sub(r"(?<=\d)t(?=\d)", " ", typed).replace(",", " ")
    tokens = [token for token in typed.split() if token not in ("at", "on", "this", "the", "of")]
    if re.search(r"\d/\d|\b\d{1,2}-\d{1,2}-\d{2,4}\b|\d\.\d{1,2}\.(\d{4}| )", typed) and not re.search(
        r"\b\d{4}[/.]\d", typed
    ):
        raise BadInput("the day and the month could be either way round")
    if _is_day(" ".join(tokens)):
        raise BadInput("it has no time of day")
    cuts = range(len(tokens) + 1)
    readings = [(tokens[:cut], tokens[cut:]) for cut in cuts] + [(tokens[cut:], tokens[:cut]) for cut in cuts]
    timed = [
        (" ".join(day), match)
        for day, clock in readings
        if (match := _CLOCK.fullmatch(_NAMED_TIMES.get(" ".join(clock), " ".join(clock))))
    ]
    if not timed:
        raise BadInput("it is not a time")
    day_text, match = next((pair for pair in timed if not pair[0] or _is_day(pair[0])), timed[0])
    return day_text, _since_midnight(match)


def _since_midnight(match: re.Match[str]) -> timedelta:
    if match["packed"]:
        hour, minute = divmod(int(match["packed"]), 100)
    else:
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
    second = int(match["second"] or 0)
    if minute > 59 or second > 59:
        raise BadInput(f"{'minutes' if minute > 59 else 'seconds'} go up to 59")
    if match["half"]:
        if not 1 <= hour <= 12:
            raise BadInput("with am or pm, hours go from 1 to 12")
        hour = hour % 12 + 12 * (match["half"] == "p")
    elif (hour, minute, second) > (24, 0, 0):
        raise BadInput("a day ends at 24:00")
    return timedelta(hours=hour, minutes=minute, seconds=second)


def _is_day(text: str) -> bool:
    return text in _NAMED_DAYS or _day_fields(text) is not None


def _day_fields(text: str) -> dict[str, int] | None:
    """Those of weekday, year, month and day that the text gives."""
    fields: dict[str, int] = {}
    tokens = text.replace(",", " ").removeprefix("next ").split()
    if tokens and (weekday := weekday_number(tokens[0].rstrip("."))) is not None:
        fields["weekday"] = weekday
        tokens = tokens[1:]
    rest = " ".join(tokens)
    if not rest:
        return fields or None
    if match := re.fullmatch(r"(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})", rest):
        return fields | {"year": int(match[1]), "month": int(match[2]), "day": int(match[3])}
    day, month = r"(?P<day>\d{1,2})(?:st|nd|rd|th|\.)?", r"(?P<month>[a-z]{3,9})\.?"
    year = r"(?: (?P<year>(?:19|2[01])\d\d))?"
    match = re.fullmatch(f"{day} ?{month}{year}", rest) or re.fullmatch(f"{month} ?{day}{year}", rest)
    if match is None:
        return None
    number = next((n for n, name in enumerate(words.MONTHS, 1) if name.startswith(match["month"])), None)
    if number is None:
        return None
    fields |= {"month": number, "day": int(match["day"])}
    return fields | {"year": int(match["year"])} if match["year"] else fields


def _day(text: str, today: date, is_ahead: Callable[[date], bool]) -> date | None:
    if text in _NAMED_DAYS:
        return today + timedelta(_NAMED_DAYS[text])
    if (fields := _day_fields(text)) is None:
        return None
    if "day" not in fields:
        first = today + timedelta(text.startswith("next "))
        day = first + timedelta((fields["weekday"] - first.weekday()) % 7)
        return day if is_ahead(day) else day + timedelta(7)
    if not 1970 <= fields.get("year", today.year) <= LAST_YEAR:
        raise BadInput(f"the year is not between 1970 and {LAST_YEAR}")
    # Eight years always hold a 29 February.
    for year in [fields["year"]] if "year" in fields else range(today.year, today.year + 9):
        try:
            day = date(year, fields["month"], fields["day"])
        except ValueError:
            continue
        if "year" not in fields and day < today:
            continue
        if fields.get("weekday", day.weekday()) != day.weekday():
            raise BadInput(f"{day} is a {words.DAYS[day.weekday()].title()}")
        return day
    raise BadInput("there is no such date")
