"""The mixer for PulseAudio, and for PipeWire with its PulseAudio tools."""

import asyncio
import contextlib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from subprocess import DEVNULL, PIPE

from smartalarmd.platform import process
from smartalarmd.platform.interface.audio import (
    HEADPHONES,
    Level,
    Microphone,
    Mixer,
    Output,
    PortChange,
    Stream,
)
from smartalarmd.platform.linux import listing
from smartalarmd.platform.linux.listing import Entry
from smartalarmd.sound import STREAM_NAME

DUMMY = "auto_null"
OUR_ROLE = "smartalarm"  # pw-play cannot be given our name, so its stream is known by this.
_FULL = 65536  # This is PulseAudio's number for 100%.
_CALL_ROLES = ("phone", "communication")
# The server groups streams by the first of these properties that they have.
_GROUP = re.compile(r"sink-input-by-(media-role|application-id|application-name|media-name):(.*)")
# pactl would outlive a daemon that is killed, so a shell ends it when the daemon's pipe closes.
_SUBSCRIBE = ("/bin/sh", "-c", "pactl subscribe & exec >&-; read _; kill $!; wait")
# The last three are filters that would take our own sound out of the recording.
_UNFIT = re.compile(r"blue(z|tooth)|echo.?cancel|noise|easy.?effects", re.IGNORECASE)
_STAND_IN_TRIES = 30
_STEADY_LOOKS = 5


class Pactl(Mixer):
    """It knows the outputs, their ports and cards, and every program's stream."""

    tool = "pactl"
    has_streams = True

    async def _list(self, what: str) -> list[Entry]:
        return listing.parse(await self._run("list", what))

    async def outputs(self) -> list[Output]:
        default = (await self._run("get-default-sink")).strip()
        self._sinks = {sink.value("Name"): sink for sink in await self._list("sinks")}
        found = []
        for name, sink in self._sinks.items():
            port = sink.value("Active Port") or None
            is_worn = is_headphones(port, sink.properties)
            description = sink.value("Description")
            found.append(
                Output(name, description, name == default, is_worn, _level(sink), port, name == DUMMY)
            )
        return found

    async def microphone(self) -> Microphone | None:
        default = (await self._run("get-default-source")).strip()
        sources = sorted(await self._list("sources"), key=lambda source: source.value("Name") != default)
        inputs = [one for one in sources if one.value("Monitor of Sink") in ("", "n/a")]
        if not (usable := [one for one in inputs if not _UNFIT.search(f"{one.value('Name')} {_bus(one)}")]):
            return None
        # Whoever has muted their usual microphone does not want another one to be opened.
        levels = map(_level, (inputs[0], usable[0]))
        return Microphone(usable[0].value("Name"), any(one.muted or not any(one.channels) for one in levels))

    async def set_level(self, name: str, level: Level) -> None:
        await self._set_level("sink", name, level)

    async def set_stream_level(self, stream: Stream, level: Level) -> None:
        await self._set_level("sink-input", stream.id, level.spread_over(stream.level))

    async def _set_level(self, kind: str, name: str, level: Level) -> None:
        volume = (f"set-{kind}-volume", name, *(str(round(part * _FULL / 100)) for part in level.channels))
        mute = (f"set-{kind}-mute", name, str(int(level.muted)))
        # Mute first and unmute last, so that the old volume is never heard for a moment.
        for command in (mute, volume) if level.muted else (volume, mute):
            await self._run(*command)

    async def streams(self) -> list[Stream]:
        names = {sink.number: name for name, sink in self._sinks.items()}
        entries = await self._list("sink-inputs")
        # A browser does not say that it is in a call, but it records while it plays.
        has_others = not all(map(_is_ours, entries))
        recording = {_pid(entry) for entry in await self._list("source-outputs")} if has_others else set()
        found = []
        for entry in entries:
            properties, pid = entry.properties, _pid(entry)
            is_call = properties.get("media.role", "").lower() in _CALL_ROLES or pid in recording - {None}
            group, output = properties.get("module-stream-restore.id", ""), names.get(entry.value("Sink"), "")
            # A filter passes on other programs' sound, and that may be the alarm's.
            is_filter = "node.link-group" in properties or (entry.value("Client") == "n/a" and pid is None)
            if not is_filter:
                found.append(
                    Stream(entry.number, group, output, pid, _is_ours(entry), is_call, _level(entry))
                )
        return found

    async def move_stream(self, stream: Stream, output: str) -> None:
        await self._run("move-sink-input", stream.id, output)

    async def set_remembered_level(self, group: str, stale: Level, level: Level) -> None:
        """pactl can only set the level of a live stream, so a silent one stands in for the group."""
        if not (match := _GROUP.fullmatch(group)):
            return
        command = (
            "pacat",
            "--raw",
            "--latency-msec=50",
            f"--property={match[1].replace('-', '.')}={match[2]}",
        )
        child = await process.spawn(
            command, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, env=self._environment
        )
        try:
            # WirePlumber gives a stream its level, and notes a change, only some time afterwards.
            looks = 0
            for _ in range(_STAND_IN_TRIES):
                await asyncio.sleep(0.1)
                for stream in await self.streams():
                    if stream.pid == child.pid and stream.output:
                        looks += 1
                        if stream.level.is_about(stale) and not stale.is_about(level):
                            await self.set_stream_level(stream, level)
                            looks = 0
                if looks >= _STEADY_LOOKS:
                    return
            raise process.Failed("pacat's stream did not settle")
        finally:
            with contextlib.suppress(ProcessLookupError):
                child.terminate()
            await child.communicate(b"")

    async def watch_streams(self, on_new: Callable[[], None]) -> None:
        child = await process.spawn(
            _SUBSCRIBE, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=self._environment
        )
        assert child.stdin and child.stdout
        try:
            async for line in child.stdout:
                if b"'new' on sink-input" in line:
                    on_new()
        finally:
            child.stdin.close()
            await child.wait()

    async def way_to_speakers(self, headphones: Output) -> PortChange | None:
        if not (headphones.port and HEADPHONES.search(headphones.port)):
            return None
        sink = self._sinks[headphones.name]
        # The speakers are listed as not available while the jack is in use, but they can still be chosen.
        if port := next(_speaker_ports(sink), None):
            return PortChange("port", headphones.name, headphones.port, port.label, port.label)
        for card in await self._list("cards"):
            if _is_card_of(card, sink):
                active = card.value("Active Profile")
                for port in _speaker_ports(card):
                    profiles = _profiles_with(port, card)
                    if profiles and active not in profiles:
                        # The profile that is most like the present one keeps the same microphone.
                        nearest = max(profiles, key=lambda name: len(_words(name) & _words(active)))
                        return PortChange("profile", card.value("Name"), active, nearest, port.label)
        return None

    async def change_port(self, switch: PortChange) -> None:
        await self._choose(switch, switch.after)

    async def restore_port(self, switch: PortChange) -> None:
        devices, label = ("sinks", "Active Port") if switch.setting == "port" else ("cards", "Active Profile")
        for device in await self._list(devices):
            if device.value("Name") == switch.device and device.value(label) == switch.after:
                jacks = [port for port in device.under("Ports") if HEADPHONES.search(port.label)]
                # Going back to headphones that have been unplugged would leave the machine silent.
                if any("not available" not in port.line for port in jacks):
                    await self._choose(switch, switch.before)

    async def _choose(self, switch: PortChange, choice: str) -> None:
        await self._run(
            "set-sink-port" if switch.setting == "port" else "set-card-profile", switch.device, choice
        )


def is_headphones(port: str | None, properties: Mapping[str, str]) -> bool:
    form = properties.get("device.form_factor") or properties.get("device.form-factor") or ""
    is_unknown_bluetooth = not form and "bluez" in properties.get("device.api", "")
    return is_unknown_bluetooth or bool(HEADPHONES.search(f"{port} {form}"))


def ancestry(pid: int) -> Iterator[int]:
    """The process, its parent, and so on."""
    with contextlib.suppress(OSError):
        while pid > 0:
            yield pid
            pid = int(Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[1])


def _level(entry: Entry) -> Level:
    parts = re.findall(r": (\d+) /", entry.value("Volume"))
    return Level(entry.value("Mute") == "yes", [int(part) * 100 / _FULL for part in parts])


def _bus(entry: Entry) -> str:
    return f"{entry.properties.get('device.bus')} {entry.properties.get('device.api')}"


def _pid(entry: Entry) -> int | None:
    pid = entry.properties.get("application.process.id", "")
    return int(pid) if pid.isdecimal() else None


def _is_ours(entry: Entry) -> bool:
    properties = entry.properties
    name = properties.get("application.name", "")
    if name == STREAM_NAME or properties.get("media.role") == OUR_ROLE:
        return True
    # aplay can be given neither a name nor a role, and PipeWire may not know its process.
    return "[aplay]" in name and ((pid := _pid(entry)) is None or os.getpid() in ancestry(pid))


def _speaker_ports(device: Entry) -> Iterator[Entry]:
    return (port for port in device.under("Ports") if "speaker" in port.label.lower())


def _is_card_of(card: Entry, sink: Entry) -> bool:
    number = card.properties.get("alsa.card")
    return number is not None and number == sink.properties.get("alsa.card")


def _profiles_with(port: Entry, card: Entry) -> list[str]:
    """A profile's name may hold commas, so the port's list of them cannot simply be split."""
    listed = f", {port.value('Part of profile(s)')}, "
    return [profile.label for profile in card.under("Profiles") if f", {profile.label}, " in listed]


def _words(profile: str) -> set[str]:
    return set(re.findall(r"\w+", profile))
