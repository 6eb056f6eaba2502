"""Makes the sound: one playback for each output."""

import asyncio
from collections.abc import Mapping

from smartalarmd.core.ring.desired import Sound
from smartalarmd.desktop.playback import Playback, RoutedCue
from smartalarmd.desktop.session import Session
from smartalarmd.platform.interface.audio import CURRENT
from smartalarmd.sound import tones
from smartalarmd.sound.loudness import Cue


class Speakers:
    """Plays the ring's sound on every output that `Volume` has chosen.

    Each playback names its output, or the sound server would send it where an earlier one was moved to.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._sound: Sound | None = None
        self._percents: Mapping[str, int] | None = None  # This is None until the mixer has been asked.
        self._playbacks: dict[str, Playback] = {}

    def want(self, sound: Sound | None) -> None:
        self._sound = sound
        if sound is None:
            self._percents = None
        self._assign()

    def use_outputs(self, percents: Mapping[str, int]) -> None:
        """Play on these. A percent under 100 is for an output whose own volume cannot be set."""
        if self._sound:
            if self._percents is None and percents:
                self._hand_over(self._sound.output or CURRENT, next(iter(percents)))
            self._percents = percents
            self._assign()

    def restart(self, output: str) -> None:
        if playback := self._playbacks.get(output):
            playback.restart()

    def output_of(self, pid: int | None) -> str | None:
        """The output on which that process should be heard, if it is one of our players."""
        return next((name for name, one in self._playbacks.items() if pid and one.pid == pid), None)

    @property
    def played_at(self) -> float:
        """When any output was last being played on, by the monotonic clock."""
        playbacks = list(self._playbacks.values())  # The last resort asks from another thread.
        return max((playback.played_at for playback in playbacks), default=float("-inf"))

    @property
    def is_starting(self) -> bool:
        return any(playback.is_starting for playback in self._playbacks.values())

    async def idle(self) -> None:
        await asyncio.gather(*(playback.idle() for playback in self._playbacks.values()))

    def _hand_over(self, guess: str, name: str) -> None:
        """The playback that started before the mixer answered goes on, now that its output has a name."""
        started = self._playbacks.pop(guess)
        if unused := self._playbacks.get(name):
            self._playbacks[guess] = unused
        self._playbacks[name] = started

    def _assign(self) -> None:
        sound = self._sound
        percents = self._wanted_percents(sound) if sound else {}
        for name in self._playbacks.keys() - percents.keys():
            self._playbacks[name].want(None)
        if sound is None:
            return
        for name, percent in percents.items():
            ceiling = (percent / 100) ** 2
            source = tones.HARSH if sound.harsh else sound.source
            cue = Cue(sound.start, source, sound.fade, ceiling, sound.low, sound.track)
            if name not in self._playbacks:
                self._playbacks[name] = Playback(self._session)
            self._playbacks[name].want(RoutedCue(cue, None if name == CURRENT else name))

    def _wanted_percents(self, sound: Sound) -> Mapping[str, int]:
        if self._percents is None:  # The sound does not wait for a mixer, which may hang.
            return {sound.output or CURRENT: 100}
        # With no mixer, the samples themselves have to be quieter.
        return self._percents or {
            name or CURRENT: sound.volume for name in (sound.output, *sound.other_outputs)
        }
