"""Requests about the phone as a backup. Only these wait for its server."""

import asyncio
import os

from smartalarmd.core.alarms.change import Change
from smartalarmd.features.phone import address as phone_address
from smartalarmd.features.phone.courier import ask_server
from smartalarmd.features.phone.outbox import SETTLING, TOPIC, Topic
from smartalarmd.features.phone.report import report
from smartalarmd.features.phone.rules import check_may_turn_off
from smartalarmd.features.phone.service import PhoneBackup
from smartalarmd.messages import Message
from smartalarmd.protocol import Refused, queries, replies, requests
from smartalarmd.server.context import ON_RETRY, ON_UNDO, Commit, Context
from smartalarmd.storage import codec

# After a change, the reply waits this long for the server, so that it can tell the outcome.
_OUTCOME_SECONDS = 3
# A daemon that is about to go cannot try again later, so it waits longer.
_LAST_TRY_SECONDS = 25


@requests.SetUpPhone.handler
async def set_up_phone(context: Context, request: requests.SetUpPhone) -> replies.Phone:
    url = request.url
    if url is None:
        url = f"{phone_address.PUBLIC_SERVER}/alarm-{os.urandom(12).hex()}"
    topic = Topic(*phone_address.read_address(url, request.access_token))
    _check_may_use(context, topic)
    try:
        await ask_server("probe", topic)
    except Refused as refusal:
        raise Refused("phone.nothing_changed", cause=refusal.cause) from None
    _use(context, topic, Message("phone.undo_setting_up"))
    return await _set_up(context)


@queries.Phone.handler
async def phone(context: Context, request: queries.Phone) -> replies.Phone:
    await _backup(context).refresh()
    return report(context.engine, _backup(context), request.with_address)


@requests.TestPhone.handler
async def test_phone(context: Context, request: requests.TestPhone) -> None:
    if (topic := context.engine.recall(TOPIC)) is None:
        raise Refused("phone.not_set_up", advice=Message("phone.set_it_up"))
    await ask_server("test", topic)
    context.engine.keep(context.receipt(None))
    _backup(context).try_again()
    # The test hides the waiting messages from the app, and a busy server may not report it at once.
    asyncio.get_running_loop().call_later(SETTLING, _backup(context).try_again)


@requests.PhoneOff.handler
async def phone_off(context: Context, request: requests.PhoneOff) -> replies.Phone:
    _use(context, None, Message("phone.undo_turning_off"))
    return await _outcome(context)


@requests.WithdrawPhone.handler
async def withdraw_phone(context: Context, request: requests.WithdrawPhone) -> replies.Phone:
    _check_may_use(context, None)
    context.peer.on_close.append(lambda: _backup(context).withdraw(False))
    _backup(context).withdraw(True)
    await _backup(context).catch_up(_LAST_TRY_SECONDS)
    return report(context.engine, _backup(context))


def _backup(context: Context) -> PhoneBackup:
    return context.service(PhoneBackup)


def _check_may_use(context: Context, new: Topic | None) -> None:
    """Leaving a topic cancels its messages. A new token for the same topic does not."""
    context.engine.reconcile()
    if (old := context.engine.recall(TOPIC)) and not (new and new.address == old.address):
        check_may_turn_off(context.engine.snapshot())


def _use(context: Context, new: Topic | None, what: Message) -> None:
    _check_may_use(context, new)
    old = context.engine.recall(TOPIC)
    step = context.undo_step_for(TOPIC.name, old, what) if new != old else Change()
    # The reply has the secret address, so it is not stored. A retry gets a fresh one.
    context.commit(Change(values={TOPIC: new}) | step, None)
    _backup(context).try_again()


async def _undo(context: Context, before: object, commit: Commit) -> None:
    _check_may_use(context, topic := codec.decode(TOPIC.kind, before))
    commit(Change(values={TOPIC: topic}))


async def _outcome(context: Context, _stored: None = None, with_address: bool = False) -> replies.Phone:
    await _backup(context).catch_up(_OUTCOME_SECONDS)
    return report(context.engine, _backup(context), with_address)


async def _set_up(context: Context, _stored: None = None) -> replies.Phone:
    return await _outcome(context, with_address=True)


ON_RETRY.update({requests.SetUpPhone.verb: _set_up, requests.PhoneOff.verb: _outcome})
ON_UNDO[TOPIC.name] = _undo
