"""When a ring's window should ask for the keyboard again."""

import math

# A desktop may take the keyboard for an instant while it arranges its windows.
_GRACE_SECONDS = 0.3
_FIRST_WAIT = 0.7
_LONGEST_WAIT = 6.0
_SETTLED_SECONDS = 1.0


class Refocusing:
    """Asking can replace the window, which loses the keys that are typed meanwhile.

    So each try gets twice as long as the last, and even a slow desktop has the time to answer one.
    """

    def __init__(self) -> None:
        self._is_focused = False
        self._changed_at = self._next_try = -math.inf
        self._wait = _FIRST_WAIT

    def is_due(self, is_focused: bool, now: float) -> bool:
        """Call this on every step."""
        if is_focused != self._is_focused:
            self._is_focused, self._changed_at = is_focused, now
        if is_focused and now - self._changed_at >= _SETTLED_SECONDS:
            self._wait, self._next_try = _FIRST_WAIT, -math.inf
        return not is_focused and now >= max(self._changed_at + _GRACE_SECONDS, self._next_try)

    def note_try(self, now: float) -> None:
        self._next_try, self._wait = now + self._wait, min(2 * self._wait, _LONGEST_WAIT)
