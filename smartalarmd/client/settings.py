"""Changing a setting as the user does: within the guards, and so that `undo` can take it back."""

import contextlib

from smartalarmd import client
from smartalarmd.protocol import Refused, queries, requests
from smartalarmd.storage import paths, settings_editing


def change_setting(key: str, typed: str | None) -> None:
    """None gives the setting its default again."""
    _, name = settings_editing.place_of(key)
    if not _has_daemon():  # The settings must be open to repair, also when the daemon cannot start.
        settings_editing.write(key, typed)
        return
    client.ask(queries.MaySet(key=name, value=typed))
    before, after = settings_editing.write(key, typed)
    if before != after:
        with contextlib.suppress(Refused):  # The setting holds even if the store takes no writes.
            client.ask(requests.NoteSetting(path=paths.config_file(), key=name, before=before))


def _has_daemon() -> bool:
    try:
        client.connect().close()
    except Refused:
        return False
    return True
