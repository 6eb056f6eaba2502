"""Which messages the phone should have, and where they go."""

from dataclasses import replace
from datetime import date, datetime

import pytest

from smartalarmd.core.alarms.agenda import merged
from smartalarmd.features.phone import rules as phone
from smartalarmd.features.phone.address import read_address
from smartalarmd.features.phone.outbox import OUTBOXES, TOPIC, Topic
from smartalarmd.protocol import BadInput, Refused
from tests.daemon.world import World


class PhoneWorld(World):
    earned = None

    def _observe(self, update):
        super()._observe(update)
        engine = self.engine
        self.earned = phone.reprieve(
            self.earned, engine.ring, engine.activity.last_move, self.config, update.now
        )

    def messages(self):
        state = self.engine.snapshot()
        coming = phone.for_coming_rings(merged(phone.streams(state.agenda)), state.now, state.config)
        return [*phone.for_live_ring(state, self.earned), *coming]

    def times(self):
        return [f"{datetime.fromtimestamp(one.at, self.clock.place):%a %T}" for one in self.messages()]


@pytest.fixture
def world(tmp_path):
    """It is Monday at 22:00."""
    return PhoneWorld(tmp_path / "alarms.db")


def test_every_ring_of_three_days_has_a_message(world):
    world.add("07:00", repeat="daily")
    world.add("08:00", repeat="daily", phone="off")
    world.ask("timer", span="1h")
    assert world.times() == ["Tue 07:02:00", "Wed 07:02:00", "Thu 07:02:00"]
    world.ask("test")
    assert len(world.messages()) == 3


@pytest.mark.parametrize(
    ("command", "arguments", "times"),
    [
        ("off", {}, []),
        ("delete", {}, []),
        ("skip", {}, ["Wed 07:02:00", "Thu 07:02:00"]),
        ("pause", {"until": "2027-01-07"}, ["Thu 07:02:00"]),
        ("move", {"when": "07:30"}, ["Tue 07:32:00", "Wed 07:02:00", "Thu 07:02:00"]),
        ("edit", {"when": "06:00"}, ["Tue 06:02:00", "Wed 06:02:00", "Thu 06:02:00"]),
    ],
)
def test_the_messages_follow_a_change(world, command, arguments, times):
    world.add("07:00", repeat="daily")
    world.ask(command, alarm=1, **arguments)
    assert world.times() == times


def test_a_day_off_and_an_early_win_have_no_message(world):
    world.add("07:00", repeat="daily", skip_holidays=True)
    world.engine.use_days_off({date(2027, 1, 6): "Epiphany"})
    world.ask("early")
    assert world.times() == ["Tue 07:02:00", "Thu 07:02:00"]
    world.win()
    assert world.times() == ["Thu 07:02:00"]


def test_a_name_is_sent_only_when_asked_for(world):
    world.add("07:00", name="Flight")
    assert "Flight" not in world.messages()[0].text
    world.config = replace(world.config, phone_names=True)
    assert world.messages()[0].text.startswith("Flight: ")


def test_ringing_and_resting_leave_the_message_as_it_is(world):
    world.add("07:00", ring="30s", rest="30s", retries=5)
    before = world.messages()
    world.wait_until("2027-01-05T07:00")
    for state in ("ringing", "resting", "ringing"):
        assert (world.state, world.messages()) == (state, before)
        world.wait("40s")


def test_a_hush_play_and_a_snooze_move_it_and_a_win_ends_it(world):
    world.add("07:00", snooze="9m")
    world.wait_until("2027-01-05T07:00:10")
    world.ask("hush")
    assert world.times() == ["Tue 07:03:10"]
    world.wait_until("2027-01-05T07:01:31")
    for _ in range(3):
        world.move()
        assert world.times() == ["Tue 07:04:00"]
        world.wait("10s")
    world.ask("snooze")
    assert world.times() == ["Tue 07:13:01"]
    world.wait("10m")
    world.restart()
    assert (world.state, world.times()) == ("ringing", ["Tue 07:13:01"])
    world.win()
    assert world.times() == []


def test_the_awake_check_has_its_own_message_which_outlasts_a_failed_check(world):
    world.add("07:00", check="3m", snooze="20m")
    world.wait_until("2027-01-05T07:00")
    world.ask("snooze")
    world.win()
    [message] = world.messages()
    assert (message.is_check, world.times()) == (True, ["Tue 07:05:00"])
    world.wait("4m30s")
    assert (world.state, world.messages()) == ("ringing", [message])


def test_an_alarm_that_joins_keeps_its_own_message_until_someone_answers(world):
    world.add("07:00", snooze="9m")
    world.add("07:01")
    world.add("07:05")
    world.wait_until("2027-01-05T07:01")
    assert world.times() == ["Tue 07:02:00", "Tue 07:03:00", "Tue 07:07:00"]
    world.ask("snooze")
    world.wait_until("2027-01-05T07:05")
    assert world.times() == ["Tue 07:07:00"]


def test_a_sleeper_can_neither_put_the_phone_off_nor_turn_it_off(world):
    world.add("06:00", lock="8h", phone="off")
    world.add("07:00", lock="8h")
    world.wait("30m")
    phone.check_may_turn_off(world.engine.snapshot())
    world.wait("1h")
    with pytest.raises(Refused, match="locked"):
        phone.check_may_turn_off(world.engine.snapshot())
    world.wait_until("2027-01-05T07:00")
    world.config = replace(world.config, phone_after=3600)
    world.wait("10s")
    assert world.times() == ["Tue 07:02:00"]
    with pytest.raises(Refused, match="not over yet"):
        phone.check_may_turn_off(world.engine.snapshot())


def test_only_a_miss_or_a_failed_alarm_keeps_a_message(world):
    world.add("07:00", ring="30s", retries=0)
    world.add("07:01")
    world.add("07:30")
    missed, _, last = messages = world.messages()
    world.wait_until("2027-01-05T07:01")
    world.win()
    assert phone.unanswered(messages, world.engine.entries(), failed=()) == [missed]
    assert phone.unanswered(messages, world.engine.entries(), failed=[3]) == [missed, last]


def test_a_damaged_topic_is_kept_out_of_the_log(world, caplog):
    for slot in (TOPIC, OUTBOXES):
        world.engine.store._held.values[slot.name] = {"name": "s3cret"}
        assert world.engine.store.replacement(slot) == slot.default
    assert "s3cret" not in caplog.text + str(world.engine.store.repair) + repr(Topic("", "s3cret", "s3cret"))


@pytest.mark.parametrize(
    ("typed", "token", "meant"),
    [
        (" https://Example.org/my_topic-1/\n", None, ("https://example.org", "my_topic-1", "")),
        ("example.org/t", " tk_a\n", ("https://example.org", "t", "Bearer tk_a")),
        ("ntfy://example.org:81/t?secure=false", None, ("http://example.org:81", "t", "")),
        ("https://:tk_a@example.org/push/t", None, ("https://example.org/push", "t", "Bearer tk_a")),
        ("https://tk_a@example.org/t", "tk_b", ("https://example.org", "t", "Bearer tk_b")),
        ("https://me:p%40ss@example.org/t", None, ("https://example.org", "t", "Basic bWU6cEBzcw==")),
        ("https://example.org/t?auth=QmVhcmVyIHRrX2E", None, ("https://example.org", "t", "Bearer tk_a")),
    ],
)
def test_an_address_as_people_paste_it(typed, token, meant):
    assert read_address(typed, token) == meant


@pytest.mark.parametrize(
    ("typed", "token"),
    [
        ("", None),
        ("s3cret", None),
        ("https://example.org/", None),
        ("ftp://example.org/s3cret", None),
        ("https://example.org:x/s3cret", None),
        ("https://a..b/s3cret", None),
        ("https://example.org/s3cret.txt", None),
        ("https://example.org/s3cret topic", None),
        ("https://example.org/s3cret?auth=%ff", None),
        ("https://example.org/t", "s3cret\nHeader: x"),
    ],
)
def test_a_bad_address_is_refused_without_being_quoted(typed, token):
    with pytest.raises(BadInput) as refusal:
        read_address(typed, token)
    assert "s3cret" not in str(refusal.value)
