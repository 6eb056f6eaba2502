"""The signal, and how it is found in a recording.

The signal is sixteen notes in an order that is drawn afresh each time. It counts as heard if, at some delay,
most notes are the one whose pitch rises most at its moment. Snoring, speech or a fan knows nothing of that
order, so however loud it is, it can match only by chance: about once in 10,000 recordings.
"""

import cmath
import math
import operator
import statistics
from array import array
from collections.abc import Sequence
from random import Random
from typing import Literal

Verdict = Literal["heard", "not_heard", "silent"]

RATE = 16000
# This is C major from E6 up. Small speakers play it well, and voices and fans have little there.
_PITCHES = [1046.5 * 2 ** ((12 * (n // 7) + (0, 2, 4, 5, 7, 9, 11)[n % 7]) / 12) for n in range(2, 18)]
_BLOCK = RATE // 40
_NOTE_BLOCKS, _WINDOW_BLOCKS = 5, 4
_NOTE = _NOTE_BLOCKS * _BLOCK
_EDGE = RATE // 100  # A note that starts or ends abruptly clicks.
_PEAK = 9000
_ENOUGH_NOTES = 9
_DITHER = 2


def new_order(rng: Random) -> list[int]:
    return rng.sample(range(len(_PITCHES)), len(_PITCHES))


def signal(order: Sequence[int]) -> "array[int]":
    def sample(pitch: float, index: int) -> int:
        return int(
            _PEAK * min(1, index / _EDGE, (_NOTE - index) / _EDGE) * math.sin(math.tau * pitch * index / RATE)
        )

    return array("h", (sample(_PITCHES[note], index) for note in order for index in range(_NOTE)))


def judge(recording: Sequence[int], order: Sequence[int]) -> Verdict:
    if not recording or max(recording) - min(recording) <= _DITHER:
        return "silent"
    rises = [_rises(_strengths(recording, pitch)) for pitch in _PITCHES]
    risen = [at.index(max(at)) for at in zip(*rises, strict=True)]
    matches = (sum(map(operator.eq, risen[delay::_NOTE_BLOCKS], order)) for delay in range(len(risen)))
    return "heard" if max(matches, default=0) >= _ENOUGH_NOTES else "not_heard"


def _strengths(recording: Sequence[int], pitch: float) -> list[float]:
    """How strong the pitch is in the window that begins at each block."""
    turn = -math.tau * pitch / RATE
    wave = [cmath.rect(1, turn * index) for index in range(_BLOCK)]
    sums = [
        cmath.rect(1, turn * start) * sum(map(operator.mul, recording[start : start + _BLOCK], wave))
        for start in range(0, len(recording), _BLOCK)
    ]
    return [abs(sum(sums[first : first + _WINDOW_BLOCKS])) for first in range(len(sums))]


def _rises(strengths: list[float]) -> list[float]:
    """A steady hum sets the usual strength, and an echo the one just before, so neither counts as a rise."""
    usual = statistics.median(strengths) + _BLOCK
    before = [0.0] * _NOTE_BLOCKS + strengths
    return [strength / (usual + earlier / 2) for strength, earlier in zip(strengths, before, strict=False)]
