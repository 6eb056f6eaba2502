"""The built-in tones, synthesised as one loop of 16-bit mono samples."""

import cmath
import functools
import io
import itertools
import math
import operator
from array import array
from typing import NamedTuple

RATE = 22050
DEFAULT = "sunrise"
# Nobody can choose these. The awake check chimes, and silence holds an output open for the hearing test.
HARSH, CHECK, SILENCE = "harsh", "check", "silence"
_PEAK = 30000
_HARSH_HERTZ = 520


class _Tune(NamedTuple):
    """A melody and its timbre. A partial is a multiple of the pitch, a strength and a decay per second."""

    notes: tuple[int | None, ...]  # Each beat is a rest, or a note in semitones above 440 Hz.
    beat: float
    partials: tuple[tuple[float, float, float], ...]


# Each tune opens on a note and has no long rest, so an alarm is heard at once and never seems over.
_TUNES = {
    "sunrise": _Tune((3, 7, 10, 15, 10, 15, 19, None, 17, 15, 10, None), 0.22, ((1, 1, 3), (2, 0.35, 5))),
    "chimes": _Tune((11, 7, 9, 2, 2, 9, 11, 7), 0.42, ((1, 1, 2), (2.76, 0.3, 4))),
    "marimba": _Tune((0, 4, 7, 4, 9, 7, 12, None, 7, 9, 4, None), 0.17, ((1, 1, 7), (4, 0.3, 18))),
    "beeps": _Tune((15, 15, 15, 15, None, None) * 2, 0.16, ((1, 1, 14), (3, 0.2, 14))),
}
NAMES = tuple(_TUNES)
EVERY = (*NAMES, HARSH, CHECK, SILENCE)
_CHECK = _Tune((19, 15, *[None] * 10), 0.3, ((1, 1, 3), (2.76, 0.2, 6)))


@functools.lru_cache(maxsize=2)
def samples(name: str) -> "array[int]":
    if name == SILENCE:
        return array("h", [0]) * RATE
    return _square_pulses() if name == HARSH else _play(_CHECK if name == CHECK else _TUNES[name])


def wav(name: str, gain: float = 1.0) -> bytes:
    import wave  # The command line imports this module for the names alone.

    loop = samples(name)
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, RATE, len(loop), "NONE", ""))
        file.writeframes((loop if gain == 1 else array("h", (int(s * gain) for s in loop))).tobytes())
    return buffer.getvalue()


def _square_pulses() -> "array[int]":
    half_waves = (2 * _HARSH_HERTZ * index // RATE for index in range(RATE // 2))
    pulse = array("h", (-_PEAK if half % 2 else _PEAK for half in half_waves))
    return (pulse + array("h", [0]) * (RATE // 8)) * 4


def _play(tune: _Tune) -> "array[int]":
    beat = int(tune.beat * RATE)
    struck = {note: _strike(note, tune, 3 * beat) for note in set(tune.notes) if note is not None}
    mix = array("f", [0]) * (beat * (len(tune.notes) + 2))
    for position, note in enumerate(tune.notes):
        if note is not None:
            held = slice(position * beat, (position + 3) * beat)
            mix[held] = array("f", map(operator.add, mix[held], struck[note]))
    # The last notes ring on into the first, so the loop has no seam.
    mix[: 2 * beat] = array("f", map(operator.add, mix[: 2 * beat], mix[-2 * beat :]))
    del mix[-2 * beat :]
    scale = _PEAK / max(max(mix), -min(mix))
    return array("h", map(int, map(scale.__mul__, mix)))


def _strike(note: int, tune: _Tune, length: int) -> "array[float]":
    sound = array("f", [0]) * length
    for multiple, strength, decay in tune.partials:
        turn = cmath.exp(complex(-decay, math.tau * 440 * 2 ** (note / 12) * multiple) / RATE)
        phasors = itertools.accumulate(
            itertools.repeat(turn, length - 1), operator.mul, initial=complex(strength)
        )
        sound = array("f", map(operator.add, sound, map(operator.attrgetter("imag"), phasors)))
    # A note that starts or ends abruptly clicks.
    attack, release = RATE // 300, length // 4
    for index in range(attack):
        sound[index] *= index / attack
    for index in range(release):
        sound[-1 - index] *= index / release
    return sound
