"""The requests that bring a phone's server in line with the messages that are wanted."""

from hypothesis import given, settings
from hypothesis import strategies as st

from smartalarmd.features.phone import outbox as outboxes
from smartalarmd.features.phone.outbox import IN_FLIGHT, SETTLING, Holdings, Outbox, Report, Seen, Topic
from smartalarmd.features.phone.quota import DAILY_MESSAGES, Quota
from smartalarmd.features.phone.rules import PhoneMessage

EMPTY = Outbox(Topic("https://example.org", "topic"), "me")


class Server:
    """What a busy ntfy does with orders. tests/e2e/test_phone.py checks that against the real one.

    A message is `queued` before it is `held`, and meanwhile nothing can replace or cancel it.
    """

    def __init__(self):
        self.outbox, self.held, self.queued, self.now, self.count = EMPTY, [], [], 1000, 0

    def orders(self, wanted):
        return outboxes.orders(self.outbox, wanted, DAILY_MESSAGES - self.count, self.now)

    def send(self, wanted, failure=None):
        """A failure is the number of an order, whether it is carried out, and whether that is in doubt."""
        orders = self.orders(wanted)
        done, is_carried_out, is_in_doubt = failure or (len(orders), False, False)
        for order in orders[: done + (is_carried_out and is_in_doubt)]:
            self.held = [one for one in self.held if one.id != order.id]
            self.queued += [Seen(order.id, order.message.at, order.message.text)] if order.message else []
            self.count += 1
        times = tuple(one.message.at if one.message else 0 for one in orders[:done])
        self.outbox = outboxes.after(self.outbox, orders, Report(times, None, is_in_doubt), self.now)
        self.now += 0.01

    def read_back(self):
        self.outbox = outboxes.read_back(self.outbox, Holdings(tuple(self.held)), self.now)

    def settle(self, seconds=SETTLING):
        self.held, self.queued = self.held + self.queued, []
        self.now += seconds
        self.read_back()

    def converge(self, wanted):
        """As the courier does, it stops once the outbox gives it no reason to ask again."""
        self.send(wanted)
        for _ in range(5):
            if self.outbox.settles_at is None:
                return
            self.settle(max(0, self.outbox.settles_at - self.now))
            self.send(wanted)
        raise AssertionError("It does not come to rest.")

    def times(self):
        return sorted(one.at for one in self.held + self.queued)

    def warnings(self, wanted):
        return [held.at for held in outboxes.uncancelled(self.outbox, wanted, self.now)]


def message(ring, after=120):
    return PhoneMessage(ring, ring + after, "Wake up")


plans = st.dictionaries(st.sampled_from([2000, 3000, 4000]), st.sampled_from([120, 300])).map(
    lambda plan: [message(ring, after) for ring, after in plan.items()]
)
failures = st.none() | st.tuples(st.integers(0, 2), st.booleans(), st.booleans())


@settings(max_examples=200)
@given(st.lists(st.tuples(plans, failures, st.booleans()), max_size=5), plans, st.booleans())
def test_whatever_failed_before_the_server_ends_with_what_is_wanted(steps, wanted, is_restored):
    server = Server()
    for plan, failure, has_time in steps:
        server.send(plan, failure)
        if has_time:
            server.settle()
        elif failure:
            server.read_back()
    if is_restored:
        server.outbox = EMPTY
        server.settle()
    server.converge(wanted)
    assert server.times() == sorted(one.at for one in wanted)
    assert server.orders(wanted) == server.warnings(wanted) == []


def test_a_request_with_no_answer_keeps_its_id_and_is_looked_for_later():
    server = Server()
    server.send([message(2000)], failure=(0, True, True))
    [late] = server.queued
    server.read_back()
    assert [order.id for order in server.orders([message(2000)])] == [late.id]
    server.send([])
    server.now += SETTLING
    server.read_back()
    assert not server.outbox.is_empty
    server.settle(IN_FLIGHT)
    assert server.warnings([]) == [2120]


def test_a_move_is_one_request_but_a_delivered_message_is_followed_by_a_new_one():
    server = Server()
    server.converge([message(2000)])
    [first] = server.held
    server.converge([message(2000, 300)])
    assert ([one.id for one in server.held], server.count) == ([first.id], 2)
    server.now = 2400
    server.converge([message(2000, 900)])
    assert [one.id != first.id for one in server.held] == [True]


def test_a_move_that_is_stuck_or_in_doubt_is_warned_of_at_the_earlier_time():
    server, snoozed = Server(), [message(2000, 600)]
    server.converge([message(2000)])
    assert server.warnings([message(2000)]) == server.warnings([message(2000, 60)]) == []
    for is_in_doubt in (False, True):
        server.send(snoozed, failure=(0, False, is_in_doubt))
        assert server.warnings(snoozed) == [2120]
    server.converge(snoozed)
    assert server.warnings(snoozed) == []


def test_an_order_is_urgent_near_its_time_and_when_it_is_overdue():
    def is_urgent(wanted):
        return outboxes.is_urgent(server.outbox, server.orders(wanted), 1200, server.now)

    server = Server()
    assert [is_urgent([message(ring)]) for ring in (800, 2000, 3000)] == [True, True, False]
    server.converge([message(2000)])
    assert (is_urgent([message(2000)]), is_urgent([message(2000, 900)]), is_urgent([])) == (False, True, True)


def test_the_daily_limit_serves_the_soonest_and_leaves_room_to_move_and_to_cancel():
    server, wanted = Server(), [message(2000 + 60 * number) for number in range(200)]
    server.converge(wanted)
    assert server.times() == [one.at for one in wanted[:105]]
    left = DAILY_MESSAGES - server.count
    assert outboxes.is_held_back(server.outbox, wanted, left, server.now)
    assert not outboxes.is_held_back(server.outbox, wanted[:105], left, server.now)
    for after in range(121, 141):
        server.converge([message(2000, after), *wanted[1:]])
    assert server.times()[0] == 2140
    server.converge([])
    assert not server.times() and server.count <= 250


def test_requests_keep_to_the_public_rate():
    quota, made = Quota(), 0
    for now in range(1000, 1600):
        made += (allowed := quota.requests_left(now))
        quota = quota.charged(allowed, allowed, now)
        assert 50 <= made <= 60 + (now - 1000) / 5
    assert made >= 160
    assert quota.refunded(2).messages_left(1600) == DAILY_MESSAGES - made + 2
    assert quota.is_whole(1600 + 24 * 3600) and not quota.is_whole(1600)
    assert quota.requests_left(0) == 50  # The clock was set back.
