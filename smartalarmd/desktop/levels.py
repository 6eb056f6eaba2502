"""The user's own levels of the outputs. They are stored before a change, so that a crash cannot lose them."""

import contextlib
from collections.abc import Mapping

from smartalarmd.core.slot import Slot
from smartalarmd.desktop.session import Memory
from smartalarmd.options.record import Options
from smartalarmd.platform.interface.audio import MIXER_ERRORS, Level, Mixer, Output

_LEVELS: Slot[dict[str, Level]] = Slot("levels", dict[str, Level], {})
_HELD_AT: Slot[dict[str, int]] = Slot("levels_held_at", dict[str, int], {})
_LAST_RESORT_PERCENT = 40


class Levels:
    """A level that is left from a crash counts only while the output is still as the alarm left it."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._holding: set[str] = set()

    @property
    def are_changed(self) -> bool:
        return bool(self._memory.recall(_LEVELS))

    def original(self, output: Output) -> Level:
        """The level that the user chose."""
        key, saved = self._key(output), self._memory.recall(_LEVELS)
        # A store from an earlier release does not say what was held, so the usual volume is assumed.
        percents = (self._memory.recall(_HELD_AT).get(key, Options().volume), _LAST_RESORT_PERCENT)
        is_ours = key in self._holding or any(output.level.is_about(Level(False, [one])) for one in percents)
        return saved[key].spread_over(output.level) if key in saved and is_ours else output.level

    def save(self, outputs: list[Output], percents: Mapping[str, int]) -> None:
        """Note that these outputs are about to be set to these percents."""
        originals = {self._key(output): self.original(output) for output in outputs}
        held_at = {self._key(output): percents[output.name] for output in outputs}
        self._memory.remember(_LEVELS, self._memory.recall(_LEVELS) | originals)
        self._memory.remember(_HELD_AT, self._memory.recall(_HELD_AT) | held_at)
        self._holding |= originals.keys()

    async def restore(self, mixer: Mixer, outputs: list[Output]) -> None:
        remaining = dict(self._memory.recall(_LEVELS))
        for output in outputs:
            if (key := self._key(output)) in remaining:
                with contextlib.suppress(*MIXER_ERRORS):
                    if (level := self.original(output)) != output.level:
                        await mixer.set_level(output.name, level)
                    del remaining[key]
        self._memory.remember(_LEVELS, remaining)
        self._memory.remember(
            _HELD_AT, {k: v for k, v in self._memory.recall(_HELD_AT).items() if k in remaining}
        )

    def let_go(self) -> None:
        """From now on, a change to an output is the user's own."""
        self._holding.clear()

    def _key(self, output: Output) -> str:
        """Each port has a level of its own. An earlier release stored it under the output's name alone."""
        is_plain = output.port is None or output.name in self._memory.recall(_LEVELS)
        return output.name if is_plain else f"{output.name} {output.port}"
