"""What `--strict` means for an alarm's other options. `ring.py` has what it means for a ring."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from smartalarmd.messages import words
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
        raise BadInput("A strict alarm needs a game.", advice="Choose one with --game, or add --no-strict.")
    if base.strict and not is_new:
        return options
    unset = (name for name in _IMPLIED if name not in given and getattr(base, name) is None)
    return replace(options, **{name: _IMPLIED[name] for name in unset})


def notes(options: Options, was_strict: bool = False) -> list[str]:
    """What to tell the user when an alarm becomes strict, or stops being so."""
    if options.strict == was_strict:
        return []
    if was_strict:
        kept = [name for name, on in (("awake check", options.check), ("lock", options.lock)) if on]
        return [f"It is no longer strict, but keeps its {' and its '.join(kept)}."] if kept else []
    check = f"an awake check {words.span(options.check)} after it or a win" if options.check else ""
    lock = f"locked for the last {words.span(options.lock)}" if options.lock else "no lock"
    return [
        f"Strict: no snooze, one minute of hush; it rings until won, for up to {words.span(LONGEST_RING)}.",
        f"A longer stop phrase only after {words.span(PHRASE_AFTER)}; {check or 'no awake check'}; {lock}.",
    ]
