"""What a calendar's publisher says about a day. iCalendar has no property for it, so each has a way."""

import re
from collections import Counter

from smartalarmd.features.ical import parsing
from smartalarmd.features.ical.parsing import Component
from smartalarmd.messages import NOTHING, Message
from smartalarmd.protocol.replies import DayState

Verdict = tuple[DayState, Message]

OFF: Verdict = ("off", NOTHING)
MAKE_UP: Verdict = ("working", Message("days_off.make_up_day"))
_OBSERVED: Verdict = ("working", Message("days_off.observance"))
_LOCAL: Verdict = ("doubtful", Message("days_off.regional"))
_QUALIFIED: Verdict = ("doubtful", Message("days_off.partly"))


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_OBSERVANCE = _any_of(
    r"(\w+ ){0,2}observance|not an? (\w+ )?holiday|working day|gedenktag|kein (\w+ )?feiertag|"
    r"journée d.observance|celebración|ricorrenza|data comemorativa|viering|祭日|기념일"
)
_REGIONAL = _any_of(
    r"(state|local|regional|provincial|common local|optional|restricted)( \w+)? holiday|"
    r"(\w+ )?holiday (only )?in\b|(\w+ )?feiertag (nur )?in\b"
)
_PUBLIC = _any_of(
    r"(public|federal|national|bank|statutory|legal) holiday\b|gesetzlicher feiertag|jour férié|"
    r"(día )?festivo|feriado|祝日|공휴일|法定节?假日"
)
_MAKE_UP_TITLE = _any_of(r"[(\uff08]班[)\uff09]|[补補上]班|make-?up work|working (day|saturday|sunday)\b")
_OFF_TITLE = _any_of(
    r"[(\uff08](休|(bank|public) holiday)[)\uff09]|"
    r"^\W*((early|late|spring|summer|may|june|august|october) )*(bank|public) holiday(\W*$|: | [-–] | \()"
)
_PARTLY = _any_of(r"half.day|tentative|estimated|halbtag|halber tag|demi-journée")
_LEAVE_WORDS = (
    r"leave|vacations?|pto|days? off|time off|out of (the )?office|ooo|"
    r"\w*urlaub|congés?|vacances|vacaciones|ferie|férias|休暇|휴가"
)
_KINDS_OF_LEAVE = r"my|on|annual|paid|unpaid|sick|parental|maternity|paternity"
# The whole title must say it, but for a place or a remark. "Leave for the airport" is no leave.
_LEAVE = _any_of(
    rf"\W*(({_KINDS_OF_LEAVE}) )*({_LEAVE_WORDS}|holiday|off$)( days?| payés?| annuels?)?"
    r"(\W*|( in | à | en |: | [-–] | ?\()(?!.*(request|cancel|declin|reject|\?)).*)"
)
_CALENDAR_OF_LEAVE = _any_of(rf"\b({_LEAVE_WORDS})\b|^off$")
_NO_LEAVE = _any_of(
    r"birthday|anniversary|geburtstag|anniversaire|cumpleaños|\b(on.call|shift|duty|wfh|work(ing)?|"
    r"home.?office|conference|training|deadline|pay.?day)\b|^(office|home)$"
)
_HOLIDAYS = _any_of(r"holidays|feiertage|fériés|festivos|feriados|feestdagen|festività|祝日|휴일|节假日")


def of(event: Component, national: str | None) -> Verdict | None:
    """The publisher's word, if there is one. `national` is the file's `national_label`."""
    title, lines = parsing.title(event), _description(event)
    special = str(event.get("X-APPLE-SPECIAL-DAY", "")).strip().upper()
    if special == "WORK-HOLIDAY":
        return OFF
    if special == "ALTERNATE-WORKDAY" or (_MAKE_UP_TITLE.search(title) and "non-work" not in title.lower()):
        return MAKE_UP
    labels = [*lines[:1], *_categories(event)]
    if _is_hidden_by_google(event) or any(map(_OBSERVANCE.match, labels)):
        return _OBSERVED
    if any(map(_REGIONAL.match, labels)):
        return _LOCAL
    if any(map(_PARTLY.search, [title, *lines])):
        return _QUALIFIED
    if national and lines:
        return _LOCAL if lines[0] != national else _QUALIFIED if lines[1:] else OFF
    return OFF if any(map(_PUBLIC.match, labels)) or _OFF_TITLE.search(title) else None


def national_label(events: list[Component]) -> str | None:
    """How a holiday calendar of Google's, in any language, describes a day that is off everywhere.

    Such days all have one description. A regional day's description goes on to list its regions.
    """
    if not any(map(_is_hidden_by_google, events)):
        return None
    counts = Counter(lines[0] for lines in map(_description, events) if len(lines) == 1)
    bare = (label for label, _ in counts.most_common() if not re.search("[,、\uff0c]", label))
    return next((label for label in bare if not any(one != label and one in label for one in counts)), None)


def is_leave(event: Component) -> bool:
    return bool(_LEAVE.fullmatch(parsing.title(event)))


def names_leave(calendar_name: str) -> bool:
    """The word "holidays" does not count, because any file may be saved under the setting's name."""
    return bool(_CALENDAR_OF_LEAVE.search(re.sub(r"[-_\d]", " ", calendar_name)))


def is_no_leave(event: Component) -> bool:
    """Whether it is one of the things that fill a day without freeing it."""
    return any(map(_NO_LEAVE.search, [parsing.title(event), *_categories(event)]))


def speaks_of_holidays(calendar: Component, events: list[Component]) -> bool:
    names = [str(calendar.get("X-WR-CALNAME", "")), *(name for e in events for name in _categories(e))]
    return any(map(_HOLIDAYS.search, names))


def _is_hidden_by_google(event: Component) -> bool:
    """In every language, an observance has a second line on how to hide it in Google's settings."""
    lines = _description(event)
    is_public = str(event.get("CLASS", "")).upper() == "PUBLIC"  # A person's own notes may name Google too.
    return is_public and any("google" in line.lower() and "://" not in line for line in lines[1:])


def _description(event: Component) -> list[str]:
    text = "\n".join(map(str, parsing.every(event, "DESCRIPTION")))
    return [line.strip() for line in text.splitlines() if line.strip()]


def _categories(event: Component) -> list[str]:
    found = parsing.every(event, "CATEGORIES")
    return [str(name).strip() for value in found for name in getattr(value, "cats", [value])]
