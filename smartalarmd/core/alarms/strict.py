"""What `--strict` means for an alarm's other options. `ring.py` has what it means for a ring."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from smartalarmd.messages import Message
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.options.record import Options
from smartalarmd.protocol import BadInput
from smartalarmd.text.values import HOUR

LONGEST_RING = 3 * HOUR
PHRASE_AFTER = 300
_IMPLIED: dict[str, Any] = {"check": 600, "lock": 8 * HOUR}


def with_options(base: Options, given: Mapping[str, Any], is_new: bool = True) -> Options:
    """`base` with the given options. An alarm that becomes strict also gets what that implies."""
    options = replace(base, **given)
    if not options.strict:
        return options
    if options.game == NO_GAME:
        raise BadInput("alarms.strict_needs_game", advice=Message("alarms.choose_game"))
    if base.strict and not is_new:
        return options
    unset = (name for name in _IMPLIED if name not in given and getattr(base, name) is None)
    return replace(options, **{name: _IMPLIED[name] for name in unset})


def notes(options: Options, was_strict: bool = False) -> list[Message]:
    """What to tell the user when an alarm becomes strict, or stops being so."""
    if options.strict == was_strict:
        return []
    if was_strict:
        if options.check and options.lock:
            return [Message("alarms.keeps_both")]
        if options.check:
            return [Message("alarms.keeps_check")]
        return [Message("alarms.keeps_lock")] if options.lock else []
    check = (
        Message("alarms.with_check", span=options.check) if options.check else Message("alarms.without_check")
    )
    lock = Message("alarms.with_lock", span=options.lock) if options.lock else Message("alarms.without_lock")
    return [
        Message("alarms.strict_means", longest_ring=LONGEST_RING),
        Message("alarms.strict_also_means", phrase_after=PHRASE_AFTER, check=check, lock=lock),
    ]
