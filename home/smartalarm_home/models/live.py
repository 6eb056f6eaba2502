"""What is heard or played right now: a preview of a sound, a test of an alarm, or an early game."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from smartalarm_games.models.daemon import Background
from smartalarmd import client
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import Refused, requests, wire

_PREVIEW_SECONDS = 10


class Live:
    """Each of them lasts while the connection that asked for it is open, so this holds one open."""

    def __init__(self, on_refusal: Callable[[Refused], None]) -> None:
        self._on_refusal = on_refusal
        self._connection: client.Connection | None = None  # Only the sending thread uses this.
        self._preview_ends = 0.0
        self.background = Background()

    @property
    def is_previewing(self) -> bool:
        return time.monotonic() < self._preview_ends

    def preview(self, options: Mapping[str, Any]) -> None:
        heard = {name: options[name] for name in ("sound", "volume", "output")}
        self._begin(requests.Preview(options=heard, seconds=_PREVIEW_SECONDS))
        self._preview_ends = time.monotonic() + _PREVIEW_SECONDS

    def stop_preview(self) -> None:
        if self.is_previewing:
            self._begin()

    def test(self, name: str, options: Mapping[str, Any]) -> None:
        heard = {key: options[key] for key, row in ROWS.items() if not row.about_schedule}
        self._begin(requests.Test(name=name, options=heard))

    def play(self, early: int | None = None) -> None:
        """Bring up the game of the live ring, or begin that of this alarm's next one."""
        if early is None:
            self.background.send(requests.Summon(), refused=self._refused)
        else:
            self._begin(requests.Early(alarm=early), requests.Summon())

    def close(self) -> None:
        self._begin()
        self.background.close()

    def _begin(self, *wanted: wire.Request[Any]) -> None:
        def replace() -> None:
            if self._connection:
                self._connection.close()
                self._connection = None
            for request in wanted:
                self._connection = self._connection or client.connect()
                self._connection.ask(request)

        self._preview_ends = 0
        self.background.in_turn(replace, None, self._refused)

    def _refused(self, refusal: Refused) -> None:
        self._preview_ends = 0
        self._on_refusal(refusal)
