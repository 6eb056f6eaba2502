"""When an alarm is to ring: a day and a time together, or a length of time from now."""

import contextlib
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo

from smartalarmd.messages import NOTHING, Message, sentences, words
from smartalarmd.protocol import BadInput
from smartalarmd.text import dates, local, times
from smartalarmd.text.numbers import in_figures
from smartalarmd.text.spans import seconds_in
from smartalarmd.text.typed import phrase

SMALL_HOURS_END = 5  # Before this hour, "tomorrow" is the morning that is about to come.
_DAYS_APART = Message("typed.days_with_time")
_EXAMPLES = Message("typed.try_times")
_WITH_OFFSET = re.compile(r"(\d{4}-\d\d-\d\d[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)")
# In `0730 hours` and `19:30 hrs`, the last word only says that this is a time of day.
_WITH_HOURS = re.compile(r"\b(\d\d?:\d\d|\d{3,4}) ?(?:hours|hrs)\b")
_REPEATING = {"every", "daily", "weekdays", "weekends", *(f"{day}s" for day in words.DAYS)}


@dataclass(frozen=True)
class When:
    """The moment meant, and how it was named."""

    local: datetime  # This is what the wall clock will read.
    instant: float | None = None  # This is set if real time was meant, whatever the wall clock does.
    dated: bool = False
    note: Message = NOTHING


def resolve(local: datetime, zone: tzinfo) -> float:
    """Return the instant of a wall-clock reading.

    When the clocks change, a reading that comes twice means the first, and a skipped one is an hour later.
    """
    return local.replace(tzinfo=zone, fold=0).timestamp()


def parse_when(text: str, now: float, zone: tzinfo) -> When:
    def read(english: str, is_rewritten: bool) -> When:
        typed = in_figures(english)
        return _relative(typed, now, zone) or _on_the_clock(typed, now, zone, is_rewritten)

    try:
        when = local.read(text, "when", read)
        if (when.instant or resolve(when.local, zone)) <= now:
            raise BadInput("typed.in_the_past")
    except BadInput as error:
        advice = (
            sentences([Message("typed.use_repeat"), _EXAMPLES]) if error.cause == _DAYS_APART else _EXAMPLES
        )
        raise BadInput("typed.bad_time", text=words.quoted(text), reason=error.cause, advice=advice) from None
    return when


def parse_instant(text: str, zone: tzinfo) -> float:
    shown, advice = words.quoted(text), Message("typed.try_iso")
    try:
        moment = datetime.fromisoformat(phrase(text).upper())
    except ValueError:
        raise BadInput("typed.not_iso", shown=shown, advice=advice) from None
    if not 1970 <= moment.year <= dates.LAST_YEAR:
        raise BadInput("typed.iso_out_of_range", shown=shown, last_year=dates.LAST_YEAR, advice=advice)
    return moment.timestamp() if moment.tzinfo else resolve(moment, zone)


def _relative(typed: str, now: float, zone: tzinfo) -> When | None:
    if match := _WITH_OFFSET.fullmatch(typed):
        instant = math.ceil(parse_instant(match[1] + match[2], zone))
    elif (seconds := _length(typed)) is not None:
        if not seconds:
            raise BadInput("typed.no_time_at_all")
        instant = math.ceil(now + seconds)
    else:
        return None
    return When(datetime.fromtimestamp(instant, zone).replace(tzinfo=None), instant, dated=True)


def _length(typed: str) -> float | None:
    """The seconds from now, or None if the text is not meant as a length of time."""
    marked = r"(?:in (?!the )|after |\+ ?)(.*?)(?:'?s?'? time| from now)?|(.*) (?:from now|later)"
    if match := re.fullmatch(marked, typed):
        try:
            length = match[1] or match[2] or ""
            return seconds_in(length.strip(), length)
        except BadInput:
            if re.match(r"in \w+ (?:day|week)s?\b.", typed):  # This is a day, as in `in 3 days at 7`.
                return None
            raise
    if re.fullmatch(r"\d\d?\.[0-5]\d ?(?:hours|hrs)", typed):
        raise BadInput("typed.time_or_span")
    # `8h` and `1h30` are times of day, but `1.5h` cannot be one.
    if not times.is_time(_WITH_HOURS.sub(r"\1", typed)) or re.fullmatch(r"\d+\.\d ?h", typed):
        with contextlib.suppress(BadInput):
            return seconds_in(typed, typed)
    return None


def _on_the_clock(typed: str, now: float, zone: tzinfo, is_rewritten: bool) -> When:
    typed = re.sub(r"\bthis (?=morning|afternoon|evening)", "today ", _WITH_HOURS.sub(r"\1", typed))
    part_of_day = times.PART_OF_DAY.search(typed)
    day_text, time_text = _split(times.PART_OF_DAY.sub("", typed, count=1))
    if day_text == "tonight":
        since_midnight = (
            times.since_midnight(time_text, part_of_day[1] if part_of_day else "night") % times.DAY
        )
    else:
        since_midnight = times.since_midnight(time_text, part_of_day[1] if part_of_day else "")
    if is_rewritten:
        _refuse_local_doubts(day_text, time_text, since_midnight, bool(part_of_day))
    present = datetime.fromtimestamp(now, zone)
    today = present.date()

    def on(day: date) -> datetime:
        return datetime.combine(day, time()) + since_midnight

    def is_ahead(day: date) -> bool:
        return resolve(on(day), zone) > now

    if not day_text:
        return When(on(next(filter(is_ahead, (today + timedelta(days) for days in range(-1, 4))))))
    if (days := dates.NAMED_DAYS.get(day_text)) and present.hour < SMALL_HOURS_END and is_ahead(today):
        note = Message("typed.tomorrow_is_today")
        return When(on(today + timedelta(days - 1)), dated=True, note=note)
    if day_text == "tonight":
        is_after_midnight = since_midnight < times.NOON and not is_ahead(today)
        return When(on(today + timedelta(is_after_midnight)), dated=True)
    day = dates.find_day(day_text, today, is_ahead)
    if day is None:
        raise BadInput("typed.not_a_day", part=words.quoted(day_text))
    return When(on(day), dated=True)


def _refuse_local_doubts(day: str, clock: str, since_midnight: timedelta, has_part_of_day: bool) -> None:
    """Other languages do not share two habits of English."""
    # "Montag um 2 Uhr nachts" may be early on Monday, and "el lunes a medianoche" may be its start.
    is_late = "midnight" in clock or (has_part_of_day and since_midnight >= times.DAY)
    if is_late and day not in ("", "today", "tonight"):
        raise BadInput("typed.which_night")
    # "halb 1" is said of 12:30 as readily as of 00:30.
    if re.search(r" to 1(:00)?$", clock) and not has_part_of_day and day != "tonight":
        raise BadInput("typed.noon_or_midnight")


def _split(typed: str) -> tuple[str, str]:
    """The words that name the day, and those that name the time, which may come first or last."""
    parts = re.sub(r"(?<=\d)t(?=\d)", " at ", typed).replace(",", " ").replace("@", " at ").split()
    if _REPEATING.intersection(parts):
        raise BadInput(_DAYS_APART)
    if dates.is_day(_without_fillers(parts)):
        raise BadInput("typed.no_time_of_day")
    readings = list(dict.fromkeys(_readings(parts)))
    if not readings:
        raise BadInput("typed.not_a_time")
    sensible = [(day, clock) for day, clock in readings if not day or dates.is_day(day)]
    if len(sensible) > 1:
        raise BadInput("typed.which_hour")
    return (sensible or readings)[0]


def _readings(parts: list[str]) -> Iterator[tuple[str, str]]:
    """Yield each way to cut the words into a day and a time. A time may follow "at", but never "on"."""
    for cut in range(len(parts) + 1):
        before, after = parts[:cut], parts[cut:]
        cuts = [(after, before)]
        if not before or before[-1] not in dates.FILLERS:
            cuts.append((before, after))
        for day, clock in cuts:
            time_text = " ".join(clock).removeprefix("at ")
            if "at" not in day and "on" not in day[1:] and times.is_time(time_text):
                yield _without_fillers(day), time_text


def _without_fillers(parts: list[str]) -> str:
    return " ".join(part for part in parts if part not in dates.FILLERS)
