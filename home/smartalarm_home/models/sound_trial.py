"""Previews of sounds, and tests of alarms."""

import time
from collections.abc import Callable, Mapping
from typing import Any

from smartalarm_games.models.daemon import Background
from smartalarmd import client
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import Refused, queries, requests, wire

_PREVIEW_SECONDS = 10
_STOP = queries.Ping()  # Like every request here, this closes the connection of the one before.


class SoundTrial:
    """A preview or a test lasts while the connection that asked for it is open, so this holds one open."""

    def __init__(self, on_refusal: Callable[[Refused], None]) -> None:
        self._on_refusal = on_refusal
        self._connection: client.Connection | None = None  # Only the sending thread uses this.
        self._preview_ends = 0.0
        self.background = Background(self._ask)

    @property
    def is_previewing(self) -> bool:
        return time.monotonic() < self._preview_ends

    def preview(self, options: Mapping[str, Any]) -> None:
        self._preview_ends = time.monotonic() + _PREVIEW_SECONDS
        heard = {name: options[name] for name in ("sound", "volume", "output")}
        self.background.send(requests.Preview(options=heard, seconds=_PREVIEW_SECONDS), refused=self._refused)

    def stop_preview(self) -> None:
        if self.is_previewing:
            self._preview_ends = 0
            self.background.send(_STOP)

    def test(self, name: str, options: Mapping[str, Any]) -> None:
        self._preview_ends = 0
        heard = {key: options[key] for key, row in ROWS.items() if not row.about_schedule}
        self.background.send(requests.Test(name=name, options=heard), refused=self._refused)

    def close(self) -> None:
        self.background.send(_STOP)
        self.background.close()

    def _refused(self, refusal: Refused) -> None:
        self._preview_ends = 0
        self._on_refusal(refusal)

    def _ask(self, request: wire.Request[Any]) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None
        if request is not _STOP:
            self._connection = client.connect()
            self._connection.ask(request)
