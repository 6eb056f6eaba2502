"""Times of day, as people type them."""

import re
from datetime import timedelta

from smartalarmd.messages import Message
from smartalarmd.protocol import BadInput

_HOUR = timedelta(hours=1)
NOON = 12 * _HOUR
DAY = 24 * _HOUR
_CLOCK = re.compile(
    r"(?:(?P<hour>\d{1,2})(?:(?:[:. ]| ?h ?)(?P<minute>\d\d)(?::(?P<second>\d\d))?|[:.h](?P<lone>\d))?"
    r"|(?P<packed>\d{3,4}))(?: ?h| ?o'? ?clock)?(?: ?(?P<half>[ap])\.?(?: ?m\.?)?)?"
)
_NAMED = re.compile(r"(?:12(?:[:.]00)? ?)?(noon|midday|midnight)")
_PAST_OR_TO = re.compile(
    r"(?:(?:a )?(?P<share>quarter|half)|(?P<minutes>\d\d?)(?: ?(?:m|mins?|minutes?))?)"
    r"[ -](?:(?P<past>past|after)|to|till?|before)[ -](?P<hour>.+)"
)
_HALF = re.compile(r"half (\d\d?)(?: ?[ap]m)?")
# A night's hours are counted on past 24, since it belongs to the day on which it begins.
_PARTS_OF_DAY = {
    "morning": range(12),
    "afternoon": range(12, 19),
    "evening": range(16, 24),
    "night": range(17, 30),
}
_NOT_IN = {
    "morning": Message("typed.not_in_morning"),
    "afternoon": Message("typed.not_in_afternoon"),
    "evening": Message("typed.not_in_evening"),
    "night": Message("typed.not_in_night"),
}
PART_OF_DAY = re.compile(rf"\b(?:in the |at (?=night))?({'|'.join(_PARTS_OF_DAY)})\b")


def is_time(text: str) -> bool:
    """Say whether the text looks like a time. `25:00` does, so that its refusal can say what is wrong."""
    hour = spoken["hour"] if (spoken := _PAST_OR_TO.fullmatch(text)) else text
    return bool(_NAMED.fullmatch(hour) or _CLOCK.fullmatch(hour) or _HALF.fullmatch(text))


def since_midnight(text: str, part_of_day: str = "") -> timedelta:
    if half := _HALF.fullmatch(text):
        raise BadInput("typed.half_is_ambiguous", half=half[1])
    offset = timedelta()
    if spoken := _PAST_OR_TO.fullmatch(text):
        text, offset = spoken["hour"], _offset(spoken)
    time = _read(text) + offset
    if time < timedelta():
        time += DAY
    if not part_of_day:
        return time
    says_half = bool(re.search(r"[ap]|^0\d", text) or _NAMED.fullmatch(text))
    readings = [time] if says_half or time >= NOON + _HOUR else [time, time + NOON]
    if part_of_day == "night":
        readings += [time + DAY]
    elif time >= NOON:
        readings = [time]
    fitting = [meant for meant in readings if meant // _HOUR in _PARTS_OF_DAY[part_of_day]]
    if len(fitting) > 1:
        raise BadInput("typed.needs_am_or_pm")
    if not fitting:
        raise BadInput(_NOT_IN[part_of_day])
    return fitting[0]


def _offset(spoken: re.Match[str]) -> timedelta:
    """How far a time such as `quarter to 7` is from its hour."""
    minutes = {"quarter": 15, "half": 30}.get(spoken["share"]) or int(spoken["minutes"])
    if minutes > 59:
        raise BadInput("typed.too_many_minutes")
    if _read(spoken["hour"]) % _HOUR:
        raise BadInput("typed.needs_whole_hour")
    return timedelta(minutes=minutes if spoken["past"] else -minutes)


def _read(text: str) -> timedelta:
    if named := _NAMED.fullmatch(text):
        return DAY if named[1] == "midnight" else NOON
    if not (match := _CLOCK.fullmatch(text)):
        raise BadInput("typed.not_a_time")
    if match["lone"]:
        raise BadInput("typed.short_minutes")
    if packed := match["packed"]:
        if len(packed) == 3 and packed.startswith("0"):
            raise BadInput("typed.short_time")
        hour, minute = divmod(int(packed), 100)
    else:
        hour, minute = int(match["hour"]), int(match["minute"] or 0)
    second = int(match["second"] or 0)
    if minute > 59 or second > 59:
        raise BadInput(
            Message("typed.too_many_minutes") if minute > 59 else Message("typed.too_many_seconds")
        )
    if match["half"]:
        if hour > 12 or (hour, match["half"]) == (0, "p"):
            raise BadInput("typed.bad_hour_of_twelve")
        hour = hour % 12 + 12 * (match["half"] == "p")
    elif (hour, minute, second) > (24, 0, 0):
        raise BadInput("typed.past_midnight")
    return timedelta(hours=hour, minutes=minute, seconds=second)
