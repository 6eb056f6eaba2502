"""Changing a setting as the user does: within the guards, and so that `undo` can take it back."""

import contextlib
import functools
from datetime import date

from smartalarmd import client
from smartalarmd.messages import Message, language
from smartalarmd.protocol import BadInput, Refused, queries, requests
from smartalarmd.storage import paths, settings, settings_editing


def change_setting(key: str, typed: str | None) -> list[Message]:
    """None gives the setting its default again. It returns what else the user should know."""
    _, name = settings_editing.place_of(key)
    notes: list[Message] = []
    check = functools.partial(_check_days_off, notes)
    if not _has_daemon():  # The settings must be open to repair, also when the daemon cannot start.
        settings_editing.write(key, typed, check)
        return notes
    client.ask(queries.MaySet(key=name, value=typed))
    before, after = settings_editing.write(key, typed, check)
    if name == "language":
        language.setting = settings.load().language
    if before != after:
        with contextlib.suppress(Refused):  # The setting holds even if the store takes no writes.
            client.ask(requests.NoteSetting(path=paths.config_file(), key=name, before=before))
    return notes


def _check_days_off(notes: list[Message], sources: tuple[str, ...]) -> None:
    import asyncio  # Only this one setting needs a worker, so the others do not wait for these imports.

    from smartalarmd.platform import jobs

    job, year = "smartalarmd.features.days_off.worker:find", date.today().year
    for source in sources:
        try:
            found = asyncio.run(jobs.run(job, 60, sources=[source], first_year=year, last_year=year))
        except Refused:  # The daemon tries again, and says so if it fails too.
            return
        if found["problems"] and not found["listed"]:
            raise BadInput("settings.bad_holidays", problems=found["problems"][0])
        notes += found["notes"]


def _has_daemon() -> bool:
    try:
        client.connect().close()
    except Refused:
        return False
    return True
