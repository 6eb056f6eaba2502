"""What the home window says about an alarm."""

import os
import time
from datetime import date, datetime

from smartalarm_home.models import option_values, repeat
from smartalarmd.messages import words
from smartalarmd.protocol.replies import Alarm
from smartalarmd.storage import drives


def due(alarm: Alarm) -> datetime | None:
    return datetime.fromisoformat(alarm["next"]) if alarm["next"] else None


def order(alarm: Alarm) -> tuple[bool, float, str]:
    """An alarm that is ringing comes first, and those that will not ring come last."""
    moment = due(alarm)
    return not alarm["ringing"], moment.timestamp() if moment else float("inf"), alarm["time"]


def clock(alarm: Alarm) -> str:
    if alarm["calendar"] and not alarm["next"]:
        return "\N{EM DASH}"  # It has no time of its own.
    return words.clock(datetime.fromisoformat(f"2000-01-01T{alarm['time']}"))


def name(alarm: Alarm) -> str:
    return alarm["name"] or ("Timer" if alarm["timer"] else "Alarm")


def countdown(alarm: Alarm) -> str:
    if alarm["ringing"]:
        return alarm["state"]
    moment = due(alarm)
    return (
        f"in {words.span(moment.timestamp() - time.time())}"
        if moment
        else ""
        if _is_waiting(alarm)
        else "off"
    )


def _is_waiting(alarm: Alarm) -> bool:
    """A calendar with no ring ahead is still on, and gets new ones."""
    return bool(alarm["calendar"]) and alarm["enabled"]


def rings(alarm: Alarm) -> str:
    if not (moment := due(alarm)):
        return "It has no ring ahead." if alarm["enabled"] else "It is off."
    return f"It rings {words.moment(moment, datetime.now(moment.tzinfo))}."


def about(alarm: Alarm) -> str:
    """Its days, or its date if it rings once, and its game."""
    only_day = alarm["date"] if alarm["days"] == "once" else None
    days = day(only_day) if only_day else repeat.describe(alarm["days"])
    if not (only_day or alarm["repeat"]) and alarm["next"]:  # Words such as "monthly" do not say which day.
        days += f", next {day(alarm['next'])}"
    game = "Timer" if alarm["timer"] and alarm["name"] else option_values.describe_games(alarm["game"])
    strict = "Strict" if alarm["strict"] else ""
    return " · ".join(part for part in (days, alarm["zone"], game, strict) if part)


def notes(alarm: Alarm) -> str:
    """Whatever makes its next ring other than its rule says."""
    found = []
    if alarm["paused_until"]:
        found.append(f"Paused until {day(alarm['paused_until'])}")
    elif alarm["skipping"]:
        deed = "Won early for" if alarm["skipping"]["code"] == "won_early" else "Skips"
        found.append(f"{deed} {day(alarm['skipping']['at'])}")
    if alarm["moved"] and (moment := due(alarm)):
        found.append(f"Moved to {words.day(moment.date(), date.today())}, {words.clock(moment)}")
    if alarm["runs_out"]:
        found.append(f"A fixed copy, which runs out {day(alarm['runs_out'])}")
    if os.path.isabs(alarm["sound"]) and drives.is_missing(alarm["sound"]):
        found.append("Its sound is missing, so a tone will play")
    if alarm["locked"]:
        found.append("Locked")
    return " · ".join(found)


def day(iso: str) -> str:
    return words.day(date.fromisoformat(iso[:10]), date.today())
