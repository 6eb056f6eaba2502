"""The signal is found by the order of its notes, and never by loudness."""

from random import Random

import pytest

from smartalarmd.features.hearing import rules
from tests.harness.room import made_up

LENGTH = 3 * rules.RATE


def in_a_room(signal, noise, delay):
    heard = [0.1 * sample for sample in noise]
    for later, gain in ((0, 0.1), (900, 0.06), (2600, 0.03)):
        for index, sample in enumerate(signal, delay + later):
            heard[index] += gain * sample
    return list(map(round, heard))


@pytest.mark.parametrize("kind", ["fan", "snoring"])
def test_it_hears_its_own_signal_under_louder_noise_and_no_other(kind):
    rng = Random(kind)
    order, other, noise = rules.new_order(rng), rules.new_order(rng), made_up(kind, rng, LENGTH)
    recording = in_a_room(rules.signal(order), noise, rng.randrange(12000))
    assert rules.judge(recording, order) == "heard"
    assert rules.judge(recording, other) == "not_heard"
    assert rules.judge(list(map(round, noise)), order) == "not_heard"


@pytest.mark.parametrize("recording", [[], [0] * LENGTH, [-1, 1] * 100, [512] * LENGTH])
def test_digital_silence_shows_nothing(recording):
    assert rules.judge(recording, rules.new_order(Random(0))) == "silent"
