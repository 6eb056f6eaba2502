import io
import math
import wave
from array import array
from itertools import pairwise

import pytest

from smartalarmd.sound import tones
from smartalarmd.sound.loudness import Cue

FULL_SCALE = 32767


def level(samples):
    return math.sqrt(sum(sample * sample for sample in samples) / len(samples)) / FULL_SCALE


@pytest.mark.parametrize("name", [*tones.NAMES, tones.HARSH])
def test_a_tone_is_heard_at_once_unclipped_and_without_long_rests(name):
    loop, half_second = tones.samples(name), tones.RATE // 2
    assert level(loop[: tones.RATE // 50]) > 0.1
    assert 0.8 * FULL_SCALE < max(map(abs, loop)) < FULL_SCALE
    assert all(level(loop[at : at + half_second]) > 0.02 for at in range(0, len(loop) - half_second, 4000))


def test_the_harsh_tone_is_a_520_hertz_square_wave():
    half_second = tones.samples(tones.HARSH)[: tones.RATE // 2]
    assert len(set(map(abs, half_second))) == 1
    assert sum(a != b for a, b in pairwise(half_second)) == pytest.approx(520, abs=1)


@pytest.mark.parametrize("gain", [1, 0.25])
def test_a_wav_holds_the_tone_at_its_gain(gain):
    with wave.open(io.BytesIO(tones.wav(tones.HARSH, gain))) as file:
        assert file.getparams()[:3] == (1, 2, tones.RATE)
        heard = array("h", file.readframes(file.getnframes()))
    assert list(heard) == [int(sample * gain) for sample in tones.samples(tones.HARSH)]


CUE = Cue(start=100, source=tones.DEFAULT, fade=20, ceiling=0.8, low=False)


def test_a_fade_rises_from_audible_to_the_ceiling():
    gains = [CUE.gain(now) for now in range(100, 121)]
    assert gains[0] > 0.1
    assert all(a < b for a, b in pairwise(gains))
    assert gains[-1] == CUE.gain(1000) == 0.8


def test_a_clock_set_back_does_not_quieten_the_sound_further():
    assert CUE.gain(0) == CUE.gain(100)


@pytest.mark.parametrize("cue", [CUE._replace(fade=0), CUE._replace(source=tones.HARSH)])
def test_no_fade_and_the_harsh_tone_start_at_the_ceiling(cue):
    assert cue.gain(100) == 0.8


def test_playing_lowers_the_sound_to_a_third_and_never_to_silence():
    assert CUE._replace(low=True).gain(120) == pytest.approx(0.8 / 3)
    assert CUE._replace(low=True, ceiling=0.01).gain(100) >= 1 / 128
