"""What the home window says about a followed calendar."""

import os

from smartalarm_home.models import alarm_words
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.protocol.replies import Calendar
from smartalarmd.text import calendars


def source(calendar: Calendar) -> str:
    """The name of its file or folder, or the host of its address."""
    shown = calendar["source"]
    return os.path.basename(shown.rstrip("/")) if calendars.is_path(shown) else shown.split("/")[2]


def about(calendar: Calendar) -> str:
    """Its next event and its game."""
    ring = next((one for one in calendar["rings"] if "skipped" not in one and calendar["enabled"]), None)
    coming = f"{alarm_words.day(ring['at'])}, {ring['name']}" if ring else tr("No rings ahead")
    return alarm_words.joined(tr("Calendar"), coming, alarm_words.games(calendar["game"]))


def notes(calendar: Calendar) -> str:
    if calendar["has_lost_shifts"]:
        return tr("Most shifts are gone from it, and still ring")
    if calendar["problem"]:
        return tr("Cannot be read. Data is {age}", age=calendars.age(calendar["read_at"]))
    left = len(calendar["left"])
    return tr_count("{count} event left out", "{count} events left out", left) if left else ""


def explain(calendar: Calendar) -> str:
    if calendar["problem"]:
        return calendar["problem"].for_window()
    age = tr("Its data is {age}.", age=calendars.age(calendar["read_at"]))
    return " ".join((calendars.rule(calendar), age, *map(Message.for_window, calendar["cautions"])))


def why_no_rings(calendar: Calendar) -> str:
    if not calendar["enabled"]:
        return tr("It is off.")
    if calendar["before"] is None:
        return tr(
            "No coming event has a reminder. Under Shifts and rules, choose how long before each it rings."
        )
    return tr("No coming event fits. New ones appear here by themselves.")
