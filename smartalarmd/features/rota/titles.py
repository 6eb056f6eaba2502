"""What the title of an entry says: that it is a day off, or its hours."""

import re
from datetime import timedelta

from smartalarmd.text.names import plain

_DAYS_OFF = re.compile(
    r"off|days? off|off days?|off duty|d/o|rdo|rest( days?)?|not working|time off|day in lieu|"
    r"toil|pto|a/l|((annual|paid|unpaid|sick|parental|maternity|paternity|on) )?(leave|holidays?|vacation)|"
    r"(dienst|arbeits|wunsch)?frei|freier tag|ruhetag|(jahres|erholungs)?urlaub|"
    r"(jour de )?(repos|conge)( hebdomadaire)?|conges?( (payes?|annuels?))?|rtt|vacances|"
    r"(dia )?libre|(dia de )?descanso|vacaciones|(giorno (di )?)?(riposo|libero)|ferie|"
    r"(dia de )?folga|ferias|vrij|vrije dag|verlof|vakantie|(dzien )?wolny|wolne|urlop|ledig|fridag|vapaa"
)
_TIME = r"(?:(\d\d?)(?:[:.h](\d\d)(?::\d\d)?)?|(\d\d?)(\d[05]))(?: ?(h|uhr|[ap](?:\.?m\.?)?)\b)?"
_RANGE = re.compile(rf"(?<![\w:./-]){_TIME} ?(?:-|to|till|bis|a) ?{_TIME}(?![\w:/-])")
_START = re.compile(rf"(?<![\w:./-]){_TIME}(?![\w:/-])")
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
USUAL_LENGTH = 8 * _HOUR
Hours = tuple[timedelta, timedelta]


def is_day_off(title: str) -> bool:
    """The whole title must say so, apart from any hours. "Kick-off" and "Off-site" are no days off."""
    words = _RANGE.sub("", plain(title)).replace("day-off", "day off")
    return bool(_DAYS_OFF.fullmatch(re.sub(r"^\W+|\W+$", "", words)))


def kind_of(title: str) -> str:
    """What the titles of one kind of shift have in common."""
    return " ".join(re.sub(r"\d", "", plain(title)).split())


def hours(title: str) -> Hours | None:
    """The start and the end, counted from midnight. Within other words, numbers must look like times."""
    text = plain(title)
    if found := _RANGE.search(text):
        first, last = found.groups()[:5], found.groups()[5:]
        start, end = _time(*first), _time(*last)
        if start is None or end is None or start >= _DAY:
            return None
        if (last[4] or " ")[0] == "p" and not first[4] and start + 12 * _HOUR < end:
            start += 12 * _HOUR  # This is 2-10pm.
        end += next(
            _HOUR * n for n in (0, 12 * (start < 13 * _HOUR and not last[4]), 24) if end + _HOUR * n > start
        )
        is_plain = any((first[1], first[4], last[1], last[4])) or found[0] == text
        is_a_shift = 4 * _HOUR <= end - start <= 14 * _HOUR and (found.end() == len(text) or bool(first[2]))
        return (start, end) if (is_plain or is_a_shift) and end - start < _DAY - _HOUR / 2 else None
    for found in _START.finditer(text):
        is_a_time = (
            ":" in found[0]
            or (found[5] or "h") != "h"
            or (found[0] == text and (found[2] or len(found[3] or "") == 2))
        )
        if is_a_time and (start := _time(*found.groups())) is not None and start < _DAY:
            return start, start + USUAL_LENGTH
    return None


def _time(
    hour: str | None, minute: str | None, packed: str | None, rest: str | None, mark: str | None
) -> timedelta | None:
    hours, minutes = int(hour or packed or 0), int(minute or rest or 0)
    if mark and mark[0] in "ap" and hours <= 12:
        hours = hours % 12 + 12 * (mark[0] == "p")
    return timedelta(hours=hours, minutes=minutes) if hours <= 24 and minutes < 60 else None
