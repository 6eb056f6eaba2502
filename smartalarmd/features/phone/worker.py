"""Talks to an ntfy server. `send`, `read`, `probe` and `test` are its jobs.

No message here may quote the topic or the token.
"""

import contextlib
import json
import os
import time
from collections.abc import Iterator
from email.utils import parsedate_to_datetime

from smartalarmd.features.phone.outbox import SETTLING, Holdings, Order, Report, Seen, Topic
from smartalarmd.features.phone.rules import PhoneMessage
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.protocol import Json, Refused
from smartalarmd.workers import http

_WAIT_SECONDS = 8
_MOST_BYTES = 5 * 2**20
_NOT_NTFY = Message("phone.not_ntfy")
_LOUDEST = {"Priority": "5", "Title": "Smart Alarm", "Tags": "alarm_clock"}
# ntfy refuses a time that is less than 10 seconds ahead with one of these codes.
_TOO_SOON = (40004, 40005)
_SOONEST = {"In": "11s"}
_CAUSES = {
    40006: Message("phone.too_far_for_server"),
    42908: Message("phone.server_limit"),
    401: Message("phone.bad_login"),
    403: Message("phone.topic_refused"),
    404: Message("phone.no_such_topic"),
    429: Message("phone.too_many_requests"),
}


class Rejected(Refused):
    """The request has surely not been carried out. `reason` is ntfy's code, if it gave one."""

    def __init__(self, cause: Message, reason: object = None) -> None:
        super().__init__(cause)
        self.reason = reason


@contextlib.contextmanager
def _expecting_ntfy() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Refused(_NOT_NTFY) from None


def _exchange(
    topic: Topic, method: str, path: str, text: str = "", **headers: str
) -> tuple[http.Reply, bytes]:
    if topic.authorization:
        headers["Authorization"] = topic.authorization
    try:
        reply = http.send(method, topic.address + path, headers, _WAIT_SECONDS, text.encode() or None)
    except http.Unreachable as failure:
        raise Rejected(failure.cause) from None
    with contextlib.closing(reply), http.failing_plainly():
        data = reply.read(_MOST_BYTES)
        if reply.read(1):
            raise Refused("phone.crowded_topic")
    if reply.status >= 300:
        raise _refusal(reply, data)
    return reply, data


def _request(topic: Topic, method: str, path: str, text: str = "", **headers: str) -> list[Json]:
    """The reply is one JSON object to a line."""
    return list(map(json.loads, _exchange(topic, method, path, text, **headers)[1].splitlines()))


def _refusal(reply: http.Reply, data: bytes) -> Refused:
    try:
        reason = int(json.loads(data)["code"])
    except (ValueError, LookupError, TypeError):
        reason = reply.status
    cause = (
        _CAUSES.get(reason)
        or _CAUSES.get(reply.status)
        or Message("network.answered", status=http.status_of(reply))
    )
    if reply.status < 400:
        cause = Message("phone.redirected")
    # A proxy can fail after the server behind it has acted.
    return Refused(cause) if reply.status >= 500 else Rejected(cause, reason)


def _hold(topic: Topic, message_id: str, message: PhoneMessage, lead: int) -> int:
    try:
        [reply] = _request(
            topic, "POST", f"/{message_id}", message.text, At=str(message.at + lead), **_LOUDEST
        )
    except Rejected as rejection:
        if rejection.reason not in _TOO_SOON:
            raise
        [reply] = _request(topic, "POST", f"/{message_id}", message.text, **_SOONEST, **_LOUDEST)
    return int(reply["time"]) - lead


def _cancel(topic: Topic, order: Order) -> int:
    """The app answers the cancelling of a delivered message by hiding it, while its sound goes on."""
    delivered = _request(topic, "GET", "/json?poll=1") if order.may_be_delivered else []
    if not any(one.get("sequence_id") == order.id and one["event"] == "message" for one in delivered):
        [_] = _request(topic, "DELETE", f"/{order.id}")
    return 0


@_expecting_ntfy()
def send(topic: Topic, orders: list[Order], lead: int) -> Report:
    """Carry out the orders in turn, until one fails. The server's clock is `lead` seconds ahead of ours."""
    times: list[int] = []
    for order in orders:
        try:
            times.append(
                _hold(topic, order.id, order.message, lead) if order.message else _cancel(topic, order)
            )
        except Refused as refusal:
            return Report(tuple(times), refusal.cause, not isinstance(refusal, Rejected))
    return Report(tuple(times))


@_expecting_ntfy()
def read(topic: Topic) -> Holdings:
    reply, data = _exchange(topic, "GET", "/json?poll=1&scheduled=1")
    now = parsedate_to_datetime(reply.headers["Date"]).timestamp() if "Date" in reply.headers else time.time()
    every = list(map(json.loads, data.splitlines()))
    events = [one for one in every if "sequence_id" in one]
    # A message that is later than its cancellation has escaped it.
    cancelled = {one["sequence_id"]: one["time"] for one in events if one["event"] == "message_delete"}
    seen = (
        Seen(str(one["sequence_id"]), int(one["time"]), str(one.get("message", "")))
        for one in events
        if one["event"] == "message" and one["time"] > cancelled.get(one["sequence_id"], 0)
    )
    past = [str(one["id"]) for one in every if one["time"] <= now]
    return Holdings(tuple(seen), past[-1] if past else "", round(now - time.time()))


@_expecting_ntfy()
def probe(topic: Topic) -> None:
    """An old server accepts the same requests and ignores the ids, so only reading back can tell."""
    message_id = f"probe-{os.urandom(6).hex()}"

    def comes_to_hold(*texts: str) -> bool:
        for wait in (0, SETTLING / 2, SETTLING / 2):
            time.sleep(wait)
            held = (one.get("message", "") for one in _request(topic, "GET", "/json?poll=1&scheduled=1"))
            if tuple(text for text in held if message_id in text) == texts:
                return True
        return False

    def takes(step: str) -> bool:
        # With the lowest priority, a probe that cannot be cancelled arrives in silence.
        text = f"Smart Alarm is trying this server ({message_id}, {step})."
        _request(topic, "POST", f"/{message_id}", text, In="10m", Priority="1")
        return comes_to_hold(text)

    try:
        if not takes("first"):
            raise Refused("phone.cannot_hold")
        can_replace = takes("second")
    finally:
        _request(topic, "DELETE", f"/{message_id}")
    if not (can_replace and comes_to_hold()):
        raise Refused(Message("phone.cannot_cancel") if can_replace else Message("phone.cannot_replace"))


@_expecting_ntfy()
def test(topic: Topic) -> None:
    [_] = _request(topic, "POST", "", tr("This is a test. A real backup sounds the same."), **_LOUDEST)
