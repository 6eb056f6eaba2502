"""The system's outputs and their levels, through whichever tool this machine has."""

import contextlib
import json
import re
import shutil
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from smartalarmd.desktop import process

STREAM_NAME = "Smart Alarm"
TROUBLE = (process.Failed, ValueError, KeyError)
_FULL = 65536  # PulseAudio's 100%
_HEADPHONES = re.compile(r"head(phone|set)|hands-?free|earbud", re.IGNORECASE)


class Level(NamedTuple):
    muted: bool
    channels: list[float]  # in percent


@dataclass(frozen=True)
class Output:
    name: str
    description: str
    is_default: bool
    is_headphones: bool
    level: Level

    def is_called(self, wanted: str) -> bool:
        return wanted.casefold() in (self.name.casefold(), self.description.casefold())


class Mixer(ABC):
    tool: str

    def __init__(self, environment: Mapping[str, str]) -> None:
        # In other locales these tools translate their words and write decimal commas.
        self._environment = {**environment, "LC_ALL": "C"}

    async def _run(self, *arguments: str) -> str:
        return await process.output([self.tool, *arguments], self._environment, seconds=1.5)

    @abstractmethod
    async def outputs(self) -> list[Output]: ...

    @abstractmethod
    async def set_level(self, name: str, level: Level) -> None: ...

    async def free_our_streams(self) -> None:  # noqa: B027
        """Undo a mute of the alarm alone, which the sound server would remember for the next ring."""


class Pactl(Mixer):
    tool = "pactl"

    async def outputs(self) -> list[Output]:
        default = (await self._run("get-default-sink")).strip()
        return [
            Output(
                sink["name"],
                sink["description"],
                sink["name"] == default,
                _is_headphones(sink["active_port"], sink["properties"]),
                Level(sink["mute"], [channel["value"] * 100 / _FULL for channel in sink["volume"].values()]),
            )
            for sink in json.loads(await self._run("--format=json", "list", "sinks"))
        ]

    async def set_level(self, name: str, level: Level) -> None:
        volume = ("set-sink-volume", name, *(str(round(part * _FULL / 100)) for part in level.channels))
        mute = ("set-sink-mute", name, str(int(level.muted)))
        # In the order that never lets a loud moment through.
        for command in (mute, volume) if level.muted else (volume, mute):
            await self._run(*command)

    async def free_our_streams(self) -> None:
        for stream in json.loads(await self._run("--format=json", "list", "sink-inputs")):
            if stream["properties"].get("application.name") == STREAM_NAME:
                if stream["mute"]:
                    await self._run("set-sink-input-mute", str(stream["index"]), "0")
                if any(channel["value"] < _FULL for channel in stream["volume"].values()):
                    await self._run("set-sink-input-volume", str(stream["index"]), "100%")


class Wpctl(Mixer):
    """PipeWire without its PulseAudio tools."""

    tool = "wpctl"

    async def outputs(self) -> list[Output]:
        self._ids: dict[str, str] = {}
        sinks = re.search(r"Sinks:\n(.*?)\n[ │]*\n", await self._run("status"), re.DOTALL)
        found = []
        line = r"(\*?) +(\d+)\. (.*?) *\[vol: ([\d.]+)( MUTED)?\]"
        for star, number, description, volume, muted in re.findall(line, sinks[1] if sinks else ""):
            properties = dict(re.findall(r'([\w.-]+) = "(.*)"', await self._run("inspect", number)))
            name = properties.get("node.name", description)
            self._ids[name] = number
            level = Level(bool(muted), [float(volume) * 100])
            found.append(
                Output(name, description, bool(star), _is_headphones(description, properties), level)
            )
        return found

    async def set_level(self, name: str, level: Level) -> None:
        await self._run("set-volume", self._ids[name], f"{level.channels[0] / 100:.4f}")
        await self._run("set-mute", self._ids[name], str(int(level.muted)))


class Osascript(Mixer):
    """macOS, where only the current output has a level."""

    tool = "osascript"

    async def outputs(self) -> list[Output]:
        settings = await self._run("-e", "get volume settings")
        if not (volume := re.search(r"output volume:(\d+)", settings)):
            return []  # HDMI and the like have no level
        level = Level("output muted:true" in settings, [float(volume[1])])
        return [Output("default", "default", True, await self._is_on_headphones(), level)]

    async def _is_on_headphones(self) -> bool:
        try:
            report = await process.output(["system_profiler", "-json", "SPAudioDataType"], seconds=1.5)
            devices = [
                device for group in json.loads(report)["SPAudioDataType"] for device in group["_items"]
            ]
        except (process.Failed, ValueError, KeyError):
            return False
        current = (
            json.dumps(device) for device in devices if "coreaudio_default_audio_output_device" in device
        )
        return any(_HEADPHONES.search(device) or "bluetooth" in device for device in current)

    async def set_level(self, name: str, level: Level) -> None:
        muted = "true" if level.muted else "false"
        await self._run("-e", f"set volume output volume {round(level.channels[0])} output muted {muted}")


async def find(environment: Mapping[str, str]) -> tuple[Mixer | None, list[Output]]:
    """The first tool that answers, and the outputs that it knows."""
    for kind in (Osascript,) if sys.platform == "darwin" else (Pactl, Wpctl):
        if shutil.which(kind.tool):
            with contextlib.suppress(*TROUBLE):
                return (mixer := kind(environment)), await mixer.outputs()
    return None, []


def _is_headphones(port: str | None, properties: Mapping[str, str]) -> bool:
    form = properties.get("device.form_factor") or properties.get("device.form-factor") or ""
    is_unknown_bluetooth = not form and "bluez" in properties.get("device.api", "")
    return is_unknown_bluetooth or bool(_HEADPHONES.search(f"{port} {form}"))
