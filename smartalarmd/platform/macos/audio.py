"""Sound on macOS."""

import json
import re

from smartalarmd.platform import process
from smartalarmd.platform.interface import audio
from smartalarmd.platform.interface.audio import CURRENT, HEADPHONES, Level, Mixer, Output


class Osascript(Mixer):
    """On macOS only the current output has a level."""

    tool = "osascript"

    async def outputs(self) -> list[Output]:
        settings = await self._run("-e", "get volume settings")
        volume = re.search(r"output volume:(\d+)", settings)  # Some outputs, such as HDMI, have no level.
        level = Level("output muted:true" in settings, [float(volume[1])] if volume else [])
        current, others = Output(CURRENT, CURRENT, True, False, level), []
        for device in await self._devices():
            name, text = device["_name"], json.dumps(device)
            is_headphones = bool(HEADPHONES.search(text)) or "bluetooth" in text
            if "coreaudio_default_audio_output_device" in device:
                current = current._replace(description=name, is_headphones=is_headphones)
            elif "coreaudio_device_output" in device:
                others.append(Output(name, name, False, is_headphones, Level(False, [])))
        return [current, *others]

    async def _devices(self) -> list[dict[str, str]]:
        try:
            report = await process.output(["system_profiler", "-json", "SPAudioDataType"], seconds=1.5)
            return [device for group in json.loads(report)["SPAudioDataType"] for device in group["_items"]]
        except audio.MIXER_ERRORS:
            return []

    async def set_level(self, name: str, level: Level) -> None:
        muted = "true" if level.muted else "false"
        await self._run("-e", f"set volume output volume {round(level.channels[0])} output muted {muted}")


class Audio(audio.Audio):
    """Every Mac has both of these tools."""

    mixers = (Osascript,)
    players = (audio.Player(("afplay",), needs_file=True),)
    no_device_fix = "Connect a speaker."
    no_mixer_fix = "Leave the volume up."
