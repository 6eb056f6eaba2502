"""Which outputs a sound is played on, and how loud."""

from collections.abc import Collection

from smartalarmd.core.ring.desired import Sound
from smartalarmd.core.settings import Config
from smartalarmd.platform.interface.audio import Output

HEADPHONE_LIMIT = 40


def first_choice(outputs: list[Output], wanted: str | None) -> Output | None:
    """An output that has been unplugged gives way to the default, and a dummy to any real one."""
    outputs = [output for output in outputs if not output.is_dummy] or outputs
    named = [output for output in outputs if wanted and output.is_called(wanted)]
    return next(iter(named or [output for output in outputs if output.is_default] or outputs), None)


def chosen(outputs: list[Output], sound: Sound, kept: Collection[str]) -> list[Output]:
    """Every alarm of the ring has its own output. Once the sound has spread, it has them all."""
    asked = (first_choice(outputs, wanted) for wanted in (sound.output, *sound.other_outputs))
    others = (output for output in outputs if sound.everywhere or output.name in kept)
    return list({output.name: output for output in (*asked, *others) if output}.values())


def is_capped(output: Output, config: Config) -> bool:
    return output.is_headphones and not any(map(output.is_called, config.uncapped_outputs))


def percent_on(output: Output, sound: Sound, config: Config) -> int:
    return min(sound.volume, HEADPHONE_LIMIT) if is_capped(output, config) else sound.volume
