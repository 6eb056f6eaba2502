"""The rules of bedtime and of the dawn."""

from dataclasses import replace
from datetime import UTC

import pytest

from smartalarm_games.dawn import sky
from smartalarmd.core.alarms.agenda import Agenda
from smartalarmd.core.alarms.records import Alarm, At
from smartalarmd.core.alarms.schedule import HOUR, Place
from smartalarmd.core.battery import Battery
from smartalarmd.features.dawn import rules as dawns
from smartalarmd.features.evening import rules as evening
from smartalarmd.options.record import Options

NOW = 1_800_000_000


def alarm(number, hours, **fields):
    return Alarm(number, str(number), At(NOW + hours * HOUR), armed_at=NOW, changed_at=NOW, **fields)


def agenda(*alarms):
    return Agenda(alarms, Place(UTC))


def test_the_morning_is_no_timer_nap_or_skipped_ring():
    skipped = alarm(3, 9)
    skipped = replace(skipped, skips={agenda(skipped).next_occurrence(skipped).key: "skipped"})
    alarms = alarm(1, 1, timer=True), alarm(2, 2, nap=True), skipped, alarm(4, 30), alarm(5, 31)
    assert evening.next_morning(agenda(*alarms))[0].id == 4


@pytest.mark.parametrize(
    ("hours", "told"),
    [
        ([0, 1.9, 2, 2.1, 9], [2]),
        ([0, 5], [5]),  # The machine was asleep at bedtime.
        ([0, 9.9], []),  # It is woken for the ring.
        ([3, 4], []),  # The alarm was set after its bedtime.
    ],
)
def test_bedtime_is_told_once_and_never_in_the_morning(hours, told):
    awaited, found = None, []
    for hour in hours:
        awaited, is_now = evening.bedtime_step(awaited, 10 * HOUR, 8 * HOUR, hour * HOUR)
        found += [hour] * is_now
    assert found == told


def test_the_dawn_that_begins_first_comes_first_and_never_before_it_was_set():
    alarms = [
        alarm(n, hours, options=Options(dawn=dawn)) for n, hours, dawn in ((1, 7, 60), (2, 8, 2 * HOUR))
    ]
    assert dawns.next_dawn(agenda(*alarms, alarm(3, 1))).start == NOW + 6 * HOUR
    assert dawns.next_dawn(agenda(alarm(1, 0.1, options=Options(dawn=HOUR)))).start == NOW
    assert dawns.next_dawn(agenda(alarm(1, 1))) is None


def test_a_dawn_never_takes_the_charge_that_the_ring_needs():
    dawn = dawns.next_dawn(agenda(alarm(1, 1, options=Options(dawn=HOUR / 2))))
    assert [dawns.is_affordable(dawn, one, NOW) for one in (None, Battery(60), Battery(15))] == [
        True,
        True,
        False,
    ]


def test_the_sky_goes_from_deep_red_to_white_and_never_darkens():
    colours = [sky(step / 100) for step in range(101)]
    assert colours[0][1:] == (0, 0) and 0 < colours[0][0] < 50 and colours[-1] == (255, 255, 255)
    assert list(map(sum, colours)) == sorted(map(sum, colours))
