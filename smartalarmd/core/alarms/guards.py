"""What a sleepy person may not do to an alarm."""

from collections import Counter
from dataclasses import replace

from smartalarmd.core.alarms.records import Alarm, At, Cycle, Listed, Once, Schedule
from smartalarmd.core.alarms.schedule import Occurrence
from smartalarmd.core.ring.state import Ring
from smartalarmd.messages import Message
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.options.record import Options, stricter
from smartalarmd.protocol import Refused

CORRECTION_SECONDS = 300


def is_ringing(alarm: Alarm, ring: Ring | None) -> bool:
    return ring is not None and ring.is_real and any(member.alarm == alarm.id for member in ring.members)


def is_locked(alarm: Alarm, following: Occurrence | None, now: float) -> bool:
    if following is None or alarm.options.lock is None:
        return False
    just_changed = 0 <= now - alarm.changed_at < CORRECTION_SECONDS
    return following.due - now <= alarm.options.lock and not just_changed


def check_changeable(alarm: Alarm, ring: Ring | None, following: Occurrence | None, now: float) -> None:
    who = alarm.label
    if is_ringing(alarm, ring):
        raise Refused("alarms.not_over", who=who, advice=Message("ring.dismiss_first"))
    if following and is_locked(alarm, following, now):
        advice = Message("alarms.win_early", id=alarm.id)
        raise Refused("alarms.locked", who=who, span=following.due - now, advice=advice)


def is_no_easier(old: Options, new: Options) -> bool:
    """Whether each option is as it was, or stricter."""
    old_games, new_games = (Counter(one.game.split(",")) for one in (old, new))
    holds = (
        old.game == NO_GAME or old_games <= new_games,
        old.difficulty == new.difficulty or _levels(old)[1] <= _levels(new)[0],
        old.check in (None, new.check),  # A sooner check is over before the sleeper is back in bed.
        (old.lock or 0) <= (new.lock or 0),
        old.phone <= new.phone,
        old.skip_holidays >= new.skip_holidays,
    )
    judged = ("game", "difficulty", "check", "lock", "phone", "skip_holidays", "dawn")
    rest = replace(old, **{name: getattr(new, name) for name in judged})
    return all(holds) and stricter(rest, new) == new


def _levels(options: Options) -> tuple[int, int]:
    """The lowest and the highest difficulty that a ring may have."""
    return (options.difficulty, options.difficulty) if isinstance(options.difficulty, int) else (1, 5)


def keeps_its_days(old: Schedule, new: Schedule) -> bool:
    """Whether at most the time differs."""
    if isinstance(old, Cycle) and isinstance(new, Cycle):
        return replace(old, time=new.time) == new
    is_a_list = isinstance(old, Listed) and isinstance(new, Listed)
    return old == new or is_a_list or (isinstance(old, Once | At) and isinstance(new, Once | At))
