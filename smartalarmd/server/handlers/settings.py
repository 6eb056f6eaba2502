"""Guarding and undoing changes of the settings. Clients write the file, so that it needs no daemon."""

import tomllib
from typing import Any

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.settings import Config
from smartalarmd.messages import Message
from smartalarmd.platform import jobs
from smartalarmd.protocol import Refused, queries, requests
from smartalarmd.server.context import ON_UNDO, Commit, Context
from smartalarmd.storage import settings
from smartalarmd.text import values

_SUBJECT = "setting"
_WORKER_SECONDS = 20


@queries.MaySet.handler
async def may_set(context: Context, request: queries.MaySet) -> None:
    _check_may_set(context, request.key, request.value)


@requests.NoteSetting.handler
async def note_setting(context: Context, request: requests.NoteSetting) -> None:
    key = values.read_name(request.key)
    before = {"path": values.text(request.path), "key": key, "value": request.before}
    context.commit(context.undo_step_for(_SUBJECT, before, Message("undo.setting", key=key)), None)


async def _undo(context: Context, before: Any, commit: Commit) -> None:
    earlier = before["value"] and tomllib.loads(f"value = {before['value']}")["value"]
    _check_may_set(context, before["key"], earlier)
    try:
        await jobs.run("smartalarmd.storage.settings_editing:restore", _WORKER_SECONDS, **before)
    except Refused as refusal:
        raise Refused("settings.not_put_back", cause=refusal.cause) from None
    await context.refresh_settings()
    commit(Change())


def _check_may_set(context: Context, key: str, value: object) -> None:
    if key not in settings.NAMES:  # The defaults of new alarms weaken none that is set.
        return
    state = context.engine.snapshot()
    new = getattr(Config() if value is None else settings.with_setting(Config(), "", key, value), key)
    # With less of one of these, a machine could sleep through a ring.
    if key in ("wake", "keep_awake", "late_limit") and new < getattr(state.config, key):
        state.check_may_weaken(state.listed(), Message("settings.would_weaken"))
    if key == "games" and new:
        context.check_games(",".join(new))
    for feature in context.features:
        if feature.check_setting:
            feature.check_setting(key, new)


ON_UNDO[_SUBJECT] = _undo
