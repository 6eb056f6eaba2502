"""What sets a timer apart from a one-off alarm."""

from collections.abc import Mapping
from typing import Any

from smartalarmd.messages import Message
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import BadInput
from smartalarmd.text import values

# These hold for every timer, whatever the defaults are, because its user is awake and is waiting for it.
TIMER_OPTIONS: dict[str, Any] = {
    "game": NO_GAME,
    "fade": 0,
    "check": None,
    "lock": None,
    "zone": None,
    "skip_holidays": False,
    "strict": False,
}

# Up to this length, a timer is over before a reboot is likely.
SHORT = values.HOUR

read_length = values.span(1, 30 * 24 * values.HOUR)


def check_options(options: Mapping[str, Any]) -> None:
    for name, fixed in TIMER_OPTIONS.items():
        if options.get(name, fixed) != fixed:
            cause = Message("alarms.not_for_timers", label=ROWS[name].label)
            raise BadInput(cause, advice=Message("alarms.use_nap"))
