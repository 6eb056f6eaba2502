"""What the home window and the tray say about an alarm."""

import math
import time
from datetime import date, datetime

from smartalarm_home.models import repeat
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.protocol.replies import Alarm

# An early win that is further ahead than this is more likely a slip than an early start.
_NEAR_SECONDS = 12 * 3600


def due(alarm: Alarm) -> datetime | None:
    """When it is next heard, which during a snooze is the end of that."""
    instant = alarm["rings_again"] or alarm["next"]
    return datetime.fromisoformat(instant) if instant else None


def seconds_left(alarm: Alarm) -> float:
    return moment.timestamp() - time.time() if (moment := due(alarm)) else alarm["time_left"] or math.inf


def order(alarm: Alarm) -> tuple[bool, bool, float, str]:
    """An alarm that is ringing comes first, then a paused timer, and those that will not ring come last."""
    moment = due(alarm)
    return (
        not alarm["ringing"],
        not alarm["time_left"],
        moment.timestamp() if moment else math.inf,
        alarm["time"],
    )


def is_on(alarm: Alarm) -> bool:
    """A calendar with no ring ahead is still on, and gets new ones."""
    return alarm["enabled"] and bool(alarm["next"] or alarm["ringing"] or not alarm["skipping"])


def can_win_early(alarm: Alarm) -> bool:
    is_near = alarm["locked"] or seconds_left(alarm) < _NEAR_SECONDS
    return is_near and not (alarm["timer"] or alarm["ringing"])


def play_label(alarm: Alarm) -> str:
    """The words on the button that brings up its live ring, if that can be done."""
    if not alarm["ringing"] or alarm["state"] == "checking":
        return ""
    return tr("Stop it") if alarm["game"] == "none" else tr("Play now")


def clock(alarm: Alarm) -> str:
    if alarm["calendar"] and not alarm["next"]:
        return "\N{EM DASH}"  # It has no time of its own.
    return words.clock(datetime.fromisoformat(f"2000-01-01T{alarm['time']}"))


def minute(moment: datetime) -> str:
    return words.clock(moment.replace(second=0))


def digits(timer: Alarm) -> str:
    """A timer's countdown, such as 24:59."""
    left = 0 if timer["ringing"] or not (timer["next"] or timer["time_left"]) else seconds_left(timer)
    minutes, seconds = divmod(max(0, math.ceil(left)), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes > 59 else f"{minutes}:{seconds:02}"


def name(alarm: Alarm) -> str:
    return alarm["name"] or (tr("Timer") if alarm["timer"] else tr("Alarm"))


def state(alarm: Alarm) -> str:
    """The few words under its time."""
    if alarm["ringing"]:
        named = {"snoozed": tr("snoozed"), "resting": tr("resting"), "checking": tr("awake check")}
        return named.get(alarm["state"], tr("ringing"))
    if alarm["time_left"]:
        return tr("paused")
    if alarm["next"]:
        return tr("in {span}", span=_rough(seconds_left(alarm)))
    return "" if is_on(alarm) else tr("off")


def rings(alarm: Alarm) -> str:
    moment = due(alarm)
    if moment and alarm["rings_again"]:
        return tr(
            "It rings again at {time}, in {span}.", time=minute(moment), span=_rough(seconds_left(alarm))
        )
    if alarm["ringing"]:
        return (
            tr("Its awake check is still to come.") if alarm["state"] == "checking" else tr("It is ringing.")
        )
    if alarm["time_left"]:
        return tr("It is paused, with {span} left.", span=words.span(alarm["time_left"]))
    if moment:
        return tr("It rings {when}.", when=words.moment(moment, datetime.now(moment.tzinfo)))
    return tr("It has no ring ahead.") if is_on(alarm) else tr("It is off.")


def next_ring(alarm: Alarm | None) -> str:
    """The one line under a clock."""
    if not alarm:
        return tr("No alarm is set")
    if alarm["ringing"] or not (moment := due(alarm)):
        return rings(alarm).removesuffix(".")
    at, left = minute(moment), _rough(seconds_left(alarm))
    if alarm["timer"]:
        return tr("Timer at {time}, in {span}", time=at, span=left)
    return tr("Alarm at {time}, in {span}", time=at, span=left)


def games(chain: str) -> str:
    return tr("No game") if chain == "none" else words.games(chain)


def about(alarm: Alarm) -> str:
    """Its days, or its date if it rings once, and its game."""
    if alarm["timer"]:
        return tr("Timer") if alarm["name"] else ""
    only_day = alarm["date"] if alarm["days"] == "once" else None
    days = day(only_day) if only_day else repeat.describe(alarm["days"])
    if not (only_day or alarm["repeat"]) and alarm["next"]:  # Words such as "monthly" do not say which day.
        days = tr("{days}, next {day}", days=days, day=day(alarm["next"]))
    return joined(days, alarm["zone"], games(alarm["game"]), tr("Strict") * alarm["strict"])


def notes(alarm: Alarm, lacks_sound: bool = False) -> str:
    """Whatever makes its next ring other than its rule says."""
    found = [rings(alarm).removesuffix(".")] if alarm["rings_again"] else []
    if alarm["paused_until"]:
        found.append(tr("Paused until {day}", day=day(alarm["paused_until"])))
    elif (skipping := alarm["skipping"]) and skipping["code"] == "won_early":
        found.append(tr("Won early for {day}", day=day(skipping["at"])))
    elif skipping:
        found.append(tr("Skips {day}", day=day(skipping["at"])))
    found += (
        tr("Paused from {first} until {day}", first=day(one["from"]), day=day(one["until"]))
        for one in alarm["pauses"][:1]
    )
    if alarm["moved"] and alarm["next"]:
        at = words.clock(datetime.fromisoformat(alarm["next"]))
        found.append(tr("Moved to {day}, {time}", day=day(alarm["next"]), time=at))
    if alarm["runs_out"]:
        found.append(tr("A fixed copy, which runs out {day}", day=day(alarm["runs_out"])))
    missing = tr("Its sound is missing, so a tone will play") * lacks_sound
    return joined(*found, missing, tr("Locked") * alarm["locked"])


def day(iso: str) -> str:
    return words.day(date.fromisoformat(iso[:10]), date.today())


def joined(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def _rough(seconds: float) -> str:
    """Whole minutes, because most pages are drawn only once a minute."""
    return words.span(60 * max(1, math.ceil(seconds / 60)))
