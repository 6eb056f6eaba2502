"""What a phone's server holds, and the requests that bring it in line with the messages that are wanted."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from smartalarmd.core.alarms.schedule import HOUR
from smartalarmd.core.slot import Slot
from smartalarmd.features.phone.rules import PhoneMessage
from smartalarmd.messages import Message

# This many of the day's messages are kept for the next ring, which snoozes and play will move.
KEPT_FOR_NEXT_RING = 30
# A busy server stores messages in batches. For this many seconds after it has taken one, it may neither
# report it, nor replace it, nor cancel it.
SETTLING = 3
# A worker gets this long for its requests. One that has had no answer may still arrive until IN_FLIGHT.
WORKER_SECONDS, IN_FLIGHT = 18, 60
# The server looks for due messages this often.
SWEEP = 10
# A message whose time has passed may be stuck on the server, so it is still looked after for this long.
REMEMBERED = HOUR
# A message that could not be sent in time is still sent this late.
LATEST = 900
# So many of the coming messages are kept where the app finds them. That serves a machine that stays off.
MOST_IN_VIEW = 4
# The server's clock is read in whole seconds and over a network, so a smaller difference is none.
CLOCK_NOISE = 3
# A machine that is slower than this would ring far too late, and then the phone should not wait for it.
LONGEST_LEAD = HOUR + 60


@dataclass(frozen=True)
class Topic:
    """Where messages go. `name` and the `authorization` header are secrets."""

    server: str
    name: str = field(repr=False)
    authorization: str = field(default="", repr=False)

    @property
    def address(self) -> str:
        return f"{self.server}/{self.name}"


@dataclass(frozen=True)
class Held:
    """A message that the server delivers at `at`.

    Unless it `is_confirmed`, the server may lack it, or may hold one under its id that is as `early` as that.

    An app that was offline asks for what the server has stored since the last event that it saw. So a message
    `is_hidden` once an event was stored after it, or a sooner message, and it is then sent again.
    """

    id: str
    message: PhoneMessage
    at: int
    is_confirmed: bool
    early: int | None = None
    is_hidden: bool = False

    @property
    def soonest(self) -> int:
        return self.early or self.at


@dataclass(frozen=True)
class Seen:
    """A message as the server reports it."""

    id: str
    at: int
    text: str


@dataclass(frozen=True)
class Order:
    """One request: to hold this message under this id, or with no message, to cancel the id."""

    id: str
    message: PhoneMessage | None
    may_be_delivered: bool = False


@dataclass(frozen=True)
class Holdings:
    """What the server reports, by its own clock, which is `lead` seconds ahead of ours.

    `seen` are the messages that have an id of their own and are not cancelled.
    `last_event` is the id of the last thing that the app has been sent, be it a cancellation or a test.
    """

    seen: tuple[Seen, ...]
    last_event: str = ""
    lead: int = 0


@dataclass(frozen=True)
class Report:
    """`times` has the server's time for each order that was carried out. The next one met the `problem`."""

    times: tuple[int, ...]
    problem: Message | None = None
    is_in_doubt: bool = False


@dataclass(frozen=True)
class Outbox:
    """Our messages on one topic. Their ids begin with `sender`, so two computers can share a topic.

    What the server reports may still change until `settles_at`. That is None once it has been asked since.
    Its times are by our clock. `lead` and `last_event` are as the server last reported them.
    """

    topic: Topic
    sender: str
    held: tuple[Held, ...] = ()
    settles_at: float | None = None
    last_event: str = ""
    lead: int = 0

    @property
    def correction(self) -> int:
        """What is added to our times for the server. A fast machine rings first, so it needs none."""
        return self.lead if 0 < self.lead <= LONGEST_LEAD else 0

    @property
    def is_empty(self) -> bool:
        return not self.held and self.settles_at is None


TOPIC: Slot[Topic | None] = Slot("phone_topic", Topic | None, None, is_secret=True)
# A topic that is no longer in use keeps its outbox until its messages are cancelled.
OUTBOXES: Slot[tuple[Outbox, ...]] = Slot("phone_outboxes", tuple[Outbox, ...], (), is_secret=True)


def orders(outbox: Outbox, wanted: Sequence[PhoneMessage], left_today: int, now: float) -> list[Order]:
    """What is left to do and fits in the daily limit, with the most urgent first."""
    unwanted = [held for held in outbox.held if held.message not in wanted and held.at > now - REMEMBERED]
    found: list[tuple[float, Order]] = []
    left = _spare(outbox, left_today)
    soonest = min((message.at for message in wanted if message.at > now), default=now)
    for number, (message, same) in enumerate(_lacking(outbox, wanted, now)):
        # An update to a message that the phone already shows may be silent, so a delivered id is not reused.
        held = same or next((one for one in unwanted if _can_become(one, message, now)), None)
        left -= 1 if held else 2
        if left < (0 if message.at <= soonest else KEPT_FOR_NEXT_RING):
            break
        if held in unwanted:
            unwanted.remove(held)
        order = Order(held.id if held else f"{outbox.sender}-{int(now * 1000)}-{number}", message)
        found.append((min(message.at, held.at) if held else message.at, order))
    # One that the limit keeps from moving stays where it is, because too early is better than never.
    for held in unwanted:
        if not _is_to_move(held, wanted, now):
            found.append((held.at, Order(held.id, None, held.soonest <= now + SETTLING)))
    return [order for _, order in sorted(found, key=lambda pair: pair[0])] or _unhiding(
        outbox, wanted, left, now
    )


def _unhiding(outbox: Outbox, wanted: Sequence[PhoneMessage], left: int, now: float) -> list[Order]:
    """The hidden messages, soonest first, once all else has settled. Play would hide the later ones again."""
    coming = sorted(
        (one for one in outbox.held if one.message in wanted and one.at > now), key=lambda one: one.at
    )
    is_ringing = any(one.message.ring <= now for one in coming)
    count = min(left, 1) if is_ringing or left < KEPT_FOR_NEXT_RING else MOST_IN_VIEW
    if outbox.settles_at is not None:
        return []
    # The server takes no message that is nearly due.
    return [
        Order(one.id, one.message)
        for one in coming[: max(count, 0)]
        if one.is_hidden and one.at > now + 2 * SWEEP
    ]


def is_held_back(outbox: Outbox, wanted: Sequence[PhoneMessage], left_today: int, now: float) -> bool:
    """Whether the daily limit leaves some message unsent."""
    to_send = {order.message for order in orders(outbox, wanted, left_today, now)}
    return any(message not in to_send for message, _ in _lacking(outbox, wanted, now))


def is_urgent(outbox: Outbox, orders: Sequence[Order], within: float, now: float) -> bool:
    """Whether an order sends a message that is overdue, or concerns one that is due within that time."""
    ids = {order.id for order in orders}
    held = (one.soonest for one in outbox.held if one.id in ids and one.at + SWEEP > now)
    return any(at < now + within for at in (*held, *(one.message.at for one in orders if one.message)))


def _spare(outbox: Outbox, left_today: int) -> int:
    """Every message that is held has its cancellation set aside, so the limit never stops one."""
    return left_today - len(outbox.held)


def _lacking(
    outbox: Outbox, wanted: Sequence[PhoneMessage], now: float
) -> Iterator[tuple[PhoneMessage, Held | None]]:
    """Each message that is not known to be held, with its unconfirmed record if it has one."""
    held = {one.message: one for one in outbox.held}
    for message in sorted(wanted, key=lambda message: message.at):
        same = held.get(message)
        if message.at > now - LATEST and not (same and same.is_confirmed):
            yield message, same


def _can_become(held: Held, message: PhoneMessage, now: float) -> bool:
    return held.at > now + 1 and held.message.subject == message.subject


def _is_to_move(held: Held, wanted: Sequence[PhoneMessage], now: float) -> bool:
    return any(_can_become(held, message, now) for message in wanted)


def uncancelled(outbox: Outbox, wanted: Sequence[PhoneMessage], now: float) -> list[Held]:
    """The messages that may yet reach the phone, although their rings need none, or none so early."""
    times = {message.subject: message.at for message in wanted}
    found = []
    for held in outbox.held:
        at = held.soonest if held.soonest + SWEEP > now else held.at
        if now < at + SWEEP and at < times.get(held.message.subject, math.inf):
            found.append(replace(held, at=at))
    return found


def in_doubt(outbox: Outbox, orders: Sequence[Order], now: float) -> Outbox:
    """The outbox when these orders may or may not have been carried out."""
    before = {held.id: held for held in outbox.held}
    for order in orders:
        message = order.message or before[order.id].message
        old = before.get(order.id) or Held(order.id, message, message.at, False)
        new = Held(order.id, message, max(message.at, old.at), False, min(message.at, old.soonest))
        outbox = _with(outbox, order.id, new, settles_at=now + IN_FLIGHT)
    return outbox


def after(outbox: Outbox, orders: Sequence[Order], report: Report, now: float) -> Outbox:
    """What the worker's report on these orders makes of the outbox as it was before them."""
    for order, at in zip(orders, report.times, strict=False):
        held = Held(order.id, order.message, at, True) if order.message else None
        outbox = _with(outbox, order.id, held, settles_at=now + SETTLING)
    return in_doubt(outbox, orders[len(report.times) :][: report.is_in_doubt], now)


def _with(outbox: Outbox, message_id: str, held: Held | None, settles_at: float) -> Outbox:
    others = tuple(
        replace(one, is_hidden=True) if held and one.at > held.at else one
        for one in outbox.held
        if one.id != message_id
    )
    settles_at = max(settles_at, outbox.settles_at or settles_at)
    return replace(outbox, held=(*others, held) if held else others, settles_at=settles_at)


def read_back(outbox: Outbox, holdings: Holdings, now: float) -> Outbox:
    """Correct the outbox by what the server reported when it was asked at `now`.

    It may have lost a message in a restart, missed a cancellation, or kept a message beside its replacement.
    """
    if abs(holdings.lead - outbox.lead) > CLOCK_NOISE:
        outbox = replace(outbox, lead=holdings.lead if abs(holdings.lead) > CLOCK_NOISE else 0)
    if holdings.last_event not in ("", outbox.last_event):
        hidden = tuple(replace(held, is_hidden=True) for held in outbox.held)
        outbox = replace(outbox, held=hidden, last_event=holdings.last_event)
    reported: dict[str, list[Seen]] = {}
    for one in sorted(holdings.seen, key=lambda one: one.at):
        if one.id.startswith(f"{outbox.sender}-"):
            reported.setdefault(one.id, []).append(replace(one, at=one.at - outbox.correction))
    kept = [_corrected(held, reported.pop(held.id, []), now) for held in outbox.held]
    # These are ours, and unknown, as after a restored backup. Nothing wants them, so they get cancelled.
    strays = (copies[-1] for copies in reported.values() if copies[-1].at > now)
    kept += [Held(one.id, PhoneMessage(one.at, one.at, one.text), one.at, True) for one in strays]
    # A wait that is longer than any that is ever set comes from a clock that was set back.
    is_settling = outbox.settles_at is not None and 0 < outbox.settles_at - now <= IN_FLIGHT
    return replace(outbox, held=tuple(kept), settles_at=outbox.settles_at if is_settling else None)


def _corrected(held: Held, copies: list[Seen], now: float) -> Held:
    """`copies` are what the server has under its id, with the soonest first."""
    if not copies:
        # A server may forget what it has delivered. Any other may yet arrive, so its id is used again.
        return held if held.at <= now else replace(held, is_confirmed=False)
    last, waiting = copies[-1], [one for one in copies if one.at > now]
    if len(waiting) > 1:
        return Held(held.id, held.message, last.at, False, waiting[0].at)
    is_as_sent = held.is_confirmed and held.at == last.at
    message = held.message if is_as_sent else replace(held.message, at=last.at, text=last.text)
    return Held(held.id, message, last.at, True, is_hidden=held.is_hidden or not held.is_confirmed)


def without_old(outbox: Outbox, wanted: Sequence[PhoneMessage], now: float) -> Outbox:
    kept = (held for held in outbox.held if held.at > now - REMEMBERED or held.message in wanted)
    is_recent = outbox.settles_at is not None and outbox.settles_at > now - REMEMBERED
    return replace(outbox, held=tuple(kept), settles_at=outbox.settles_at if is_recent else None)
