"""Patterns of days: `weekdays`, `mon,wed`, `sun-thu`, `4on4off`, `mon-fri/2`, `monthly`, `last friday`."""

import re
from dataclasses import dataclass

from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput
from smartalarmd.text import local
from smartalarmd.text.dates import weekday_number

LONGEST_CYCLE = 366
MOST_MONTHS = 120
_EXAMPLES = Message("typed.try_repeats")
_EVERY_DAY = ("daily", "everyday", "day", "days", "all")
_NAMED = {
    **dict.fromkeys(("weekdays", "weekday", "workdays"), "mon-fri"),
    **dict.fromkeys(("weekends", "weekend"), "sat-sun"),
}
_INTERVALS = {
    "weekly": "week",
    **dict.fromkeys(("fortnight", "fortnightly"), "2 weeks"),
    "monthly": "month",
    **dict.fromkeys(("quarter", "quarterly"), "3 months"),
    **dict.fromkeys(("yearly", "annually", "annual"), "year"),
}
_CARDINALS = (
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
)
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth")
_NUMBERS = {
    **{word: number for number, word in enumerate(_CARDINALS, 1)},
    **{word: number for number, word in enumerate(_ORDINALS, 2)},
    **dict.fromkeys(("other", "alternate"), 2),
}
_INTERVAL = re.compile(rf"(?:(\d{{1,6}})(?:st|nd|rd|th)? ?|({'|'.join(_NUMBERS)}) )?(day|week|month|year)s?")
_PLACES = {
    "first": 1,
    "second": 2,
    "third": 3,
    "fourth": 4,
    "last": -1,
    "1st": 1,
    "2nd": 2,
    "3rd": 3,
    "4th": 4,
}
_DAY_NAMES = (
    *("typed.monday", "typed.tuesday", "typed.wednesday", "typed.thursday"),
    *("typed.friday", "typed.saturday", "typed.sunday"),
)
_NTH_NAMES = {"second": "typed.second_day", "third": "typed.third_day", "fourth": "typed.fourth_day"}
_NTH = re.compile(rf"(?:the )?({'|'.join(_PLACES)}) ([a-z]+)( (?:of|in) (?:the |each |every )?month)?")
# The initials come in the order of the week, so in MTWTF the second T is Thursday.
_INITIALS = re.compile(r"(mo?)?(tu?(?!h))?(we?)?(th?|r)?(fr?)?(sa?(?!u$)|s(?=u$))?(su?|u)?")


@dataclass(frozen=True)
class Pattern:
    days: tuple[bool, ...]
    from_monday: bool  # If this is false, the days count from the day on which the cycle starts.
    cycle: str | None = None  # This is the cycle's name. A plain weekly pattern has none.
    months: int = 0  # If this is set, the months are counted and not the days.
    needs_start: bool = False  # Only the user knows where in a shift cycle they are.
    nth: int = 0  # If this is set, it is that one of the month's `weekday`s. -1 is the last.
    weekday: int = 0


def parse_repeat(text: str) -> Pattern | None:
    """None means once."""
    try:
        return local.read(text, "repeat", lambda english, _: _pattern(english))
    except BadInput as cause:
        raise BadInput("typed.bad_repeat", text=words.quoted(text), cause=cause, advice=_EXAMPLES) from None


def as_stored(text: str) -> str:
    """A repeat in words that are read the same in every language. English is left as it was typed."""
    pattern = parse_repeat(text)
    if not local.read(text, "repeat", lambda english, is_rewritten: (_pattern(english), is_rewritten))[1]:
        return text
    if pattern is None:
        return "once"
    return pattern.cycle or describe_week({number for number in range(7) if pattern.days[number]})


def day_name(weekday: int) -> Message:
    """Its name as it stands in a repeat, as in `last friday`."""
    return Message(_DAY_NAMES[weekday])


def _pattern(english: str) -> Pattern | None:
    typed = re.sub(r"^(every|all|on) ", "", english)
    if typed in ("once", "off", "never", "none", "no"):
        return None
    if re.fullmatch(r"(other|alternate) days?", typed):
        return _shifts("1on1off")
    if match := _INTERVAL.fullmatch(_INTERVALS.get(typed, typed)):
        return _interval(int(match[1]) if match[1] else _NUMBERS.get(match[2], 1), match[3])
    if (match := _NTH.fullmatch(typed)) and (weekday := weekday_number(match[2])) is not None:
        return _nth(match, weekday, says_every=english.startswith("every"))
    compact = re.sub(r" ?days?|(?<!\d)[ ,/-]|[ ,/-](?!\d)", "", typed)
    if re.fullmatch(r"(\d{1,3}on\d{1,3}off)+", compact):
        return _shifts(compact)
    return _weeks(typed)


def _interval(count: int, unit: str) -> Pattern:
    if count < 1:
        raise BadInput("typed.zero_interval")
    if (count, unit) == (1, "day"):
        return _weeks("daily")
    name = f"{unit}ly" if count == 1 else f"every {count} {unit}s"
    if unit in ("month", "year"):
        if (months := count * (12 if unit == "year" else 1)) > MOST_MONTHS:
            raise BadInput("typed.too_far_apart", most_months=MOST_MONTHS // 12)
        return Pattern((True,), False, name, months)
    if (days := count * (7 if unit == "week" else 1)) > LONGEST_CYCLE:
        raise BadInput("typed.long_cycle", longest_cycle=LONGEST_CYCLE)
    return Pattern((True,) + (False,) * (days - 1), False, name)


def _nth(match: re.Match[str], weekday: int, says_every: bool) -> Pattern:
    nth = _PLACES[match[1]]
    if says_every and nth > 1 and not match[3]:
        day = day_name(weekday)
        nth_day = Message(_NTH_NAMES[match[1]], weekday=day) if match[1] in _NTH_NAMES else [match[1], day]
        raise BadInput("typed.week_or_month", day=day, nth_day=nth_day, weeks=nth)
    name = f"{next(word for word in _PLACES if _PLACES[word] == nth)} {words.DAYS[weekday]}"
    return Pattern((True,), False, name, months=1, nth=nth, weekday=weekday)


def _shifts(name: str) -> Pattern:
    runs = [int(number) for number in re.findall(r"\d+", name)]
    if 0 in runs:
        raise BadInput("typed.empty_run")
    if sum(runs) > LONGEST_CYCLE:
        raise BadInput("typed.long_cycle", longest_cycle=LONGEST_CYCLE)
    days = tuple(index % 2 == 0 for index, run in enumerate(runs) for _ in range(run))
    return Pattern(days, False, name, needs_start=True)


def _weeks(typed: str) -> Pattern:
    if not typed:
        raise BadInput("typed.not_a_day", part=words.quoted(typed))
    if match := re.fullmatch(r"(.*?) ?/ ?(\d{1,2})", typed):
        typed, weeks = match[1], int(match[2])
    elif match := re.fullmatch(r"(?:other|alternate) (.*)", typed):
        typed, weeks = match[1], 2
        if _NAMED.get(typed) == "mon-fri":
            raise BadInput("typed.day_or_week")
    else:
        weeks = 1
    if not 1 <= weeks <= 52:
        raise BadInput("typed.bad_weeks")
    taken, *excepted = re.split(
        r"(?:^|,? )(?:except(?: on| for)?|but(?: not)?|not|apart from) ", typed, maxsplit=1
    )
    chosen = _weekdays(taken or "daily").difference(*map(_weekdays, excepted))
    if not chosen:
        raise BadInput("typed.no_day_left")
    days = tuple(number in chosen for number in range(7)) + (False,) * 7 * (weeks - 1)
    return Pattern(days, True, f"{describe_week(chosen)}/{weeks}" if weeks > 1 else None)


def _weekdays(typed: str) -> set[int]:
    chosen: set[int] = set()
    # A word such as "days" means every day only when it is alone, so "weekend days" is not the whole week.
    listed = "mon-sun" if typed in _EVERY_DAY else re.sub(r" ?- ?| (to|through|thru) ", "-", typed)
    for part in re.split(r"(?:[ ,;+&/]|\band\b)+", listed.replace(".", "").strip(", ")):
        ends = [weekday_number(end) for end in _NAMED.get(part, part).split("-")]
        if ends == [None] and part[1:] and (initials := _INITIALS.fullmatch(part)):
            chosen.update(number for number, initial in enumerate(initials.groups()) if initial)
        elif len(ends) > 2 or ends[0] is None or ends[-1] is None:
            raise BadInput("typed.not_a_day", part=words.quoted(part))
        else:
            chosen.update((ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1))
    return chosen


def describe_week(weekdays: set[int]) -> str:
    """Name the days in words that `parse_repeat` reads back."""
    named = {(0, 1, 2, 3, 4, 5, 6): "daily", (0, 1, 2, 3, 4): "weekdays", (5, 6): "weekends"}
    ordered = tuple(sorted(weekdays))
    return named.get(ordered) or ",".join(words.DAYS[number][:3] for number in ordered)
