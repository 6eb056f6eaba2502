"""Sound on macOS."""

import asyncio
import json
import re

from smartalarmd.messages import Message
from smartalarmd.platform import process
from smartalarmd.platform.interface import audio
from smartalarmd.platform.interface.audio import CURRENT, HEADPHONES, Level, Microphone, Mixer, Output


class _Profiler:
    """system_profiler can take many seconds, so it is left to finish, while its last answer serves."""

    def __init__(self) -> None:
        self._known: list[dict[str, str]] | None = None
        self._asking: asyncio.Task[None] | None = None

    async def devices(self) -> list[dict[str, str]] | None:
        if self._asking is None or self._asking.done():
            self._asking = process.in_background(self._ask())
            await asyncio.wait([self._asking], timeout=1.5)
        return self._known

    async def _ask(self) -> None:
        try:
            report = await process.output(["system_profiler", "-json", "SPAudioDataType"], seconds=30)
            self._known = [one for group in json.loads(report)["SPAudioDataType"] for one in group["_items"]]
        except audio.MIXER_ERRORS:
            self._known = self._known or []


_PROFILER = _Profiler()


class Osascript(Mixer):
    """On macOS only the current output has a level."""

    tool = "osascript"

    async def outputs(self) -> list[Output]:
        settings = await self._run("-e", "get volume settings")
        volume = re.search(r"output volume:(\d+)", settings)  # Some outputs, such as HDMI, have no level.
        level = Level("output muted:true" in settings, [float(volume[1])] if volume else [])
        current, others = Output(CURRENT, CURRENT, True, False, level), []
        devices = await _PROFILER.devices()
        if devices is None:  # In doubt the ears come first, until the answer is there.
            return [current._replace(is_headphones=True)]
        for device in devices:
            name, text = device["_name"], json.dumps(device)
            is_headphones = bool(HEADPHONES.search(text)) or "bluetooth" in text
            if "coreaudio_default_audio_output_device" in device:
                current = current._replace(description=name, is_headphones=is_headphones)
            elif "coreaudio_device_output" in device:
                others.append(Output(name, name, False, is_headphones, Level(False, [])))
        return [current, *others]

    async def microphone(self) -> Microphone | None:
        inputs = (one for one in await _PROFILER.devices() or [] if "coreaudio_device_input" in one)
        return next((Microphone(one["_name"]) for one in inputs if "builtin" in json.dumps(one)), None)

    async def set_level(self, name: str, level: Level) -> None:
        muted = "true" if level.muted else "false"
        await self._run("-e", f"set volume output volume {round(level.channels[0])} output muted {muted}")


class Audio(audio.Audio):
    """Every Mac has both of these tools."""

    mixers = (Osascript,)
    players = (audio.Player(("afplay",), needs_file=True),)
    no_device_fix = Message("checks.connect_speaker")
    no_mixer_fix = Message("checks.volume_up")
    signal_player = players[0]

    def recorder(self, microphone: str, rate: int) -> list[str]:
        return process.worker("recorder", microphone, str(rate))

    def voices(self, language: str) -> list[list[str]]:
        return [["say"]]  # It has the voice that the user has chosen.
