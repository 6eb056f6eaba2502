"""Sound on Linux, through PulseAudio, PipeWire or plain ALSA."""

import glob
import grp
import os
import pwd
import re

from smartalarmd.messages import Message
from smartalarmd.platform.interface import audio
from smartalarmd.platform.interface.audio import Level, Mixer, Output, Player
from smartalarmd.platform.linux.pactl import DUMMY, OUR_ROLE, Pactl, is_headphones
from smartalarmd.sound import STREAM_NAME

SOUND_CARDS = "/dev/snd/pcm*p"
LINGERING_USERS = "/var/lib/systemd/linger"


class Wpctl(Mixer):
    """The mixer for PipeWire when its PulseAudio tools are not installed."""

    tool = "wpctl"

    async def outputs(self) -> list[Output]:
        self._ids: dict[str, str] = {}
        # The list ends at the next heading, even when it is empty. The microphones come after that.
        sinks = re.search(r"Sinks:\n(.*?)[├└]", await self._run("status"), re.DOTALL)
        found = []
        line = r"(\*?) +(\d+)\. (.*?) *\[vol: ([\d.]+)( MUTED)?\]"
        for star, number, description, volume, muted in re.findall(line, sinks[1] if sinks else ""):
            properties = dict(re.findall(r'([\w.-]+) = "(.*)"', await self._run("inspect", number)))
            name = properties.get("node.name", description)
            self._ids[name] = number
            level = Level(bool(muted), [float(volume) * 100])
            is_worn = is_headphones(description, properties)
            found.append(Output(name, description, bool(star), is_worn, level, is_dummy=name == DUMMY))
        return found

    async def set_level(self, name: str, level: Level) -> None:
        await self._run("set-volume", self._ids[name], f"{level.channels[0] / 100:.4f}")
        await self._run("set-mute", self._ids[name], str(int(level.muted)))


class Audio(audio.Audio):
    """A Linux machine may have any of these tools, or none."""

    mixers = (Pactl, Wpctl)
    players = (
        Player(("pw-play", f"--media-role={OUR_ROLE}"), needs_file=True),
        Player(("paplay", f"--client-name={STREAM_NAME}")),
        Player(("aplay", "-q")),
    )
    signal_player = players[1]
    no_device_fix = Message("checks.start_sound_server")
    no_mixer_fix = Message("checks.volume_up_or_pactl")
    no_streams_fix = Message("checks.install_pactl")
    can_pause_media = True

    def recorder(self, microphone: str, rate: int) -> list[str]:
        # A sound server may put a headset into call mode for any recording that names no role.
        properties = "--property=media.role=production", "--property=node.dont-reconnect=true"
        form = "--raw", "--format=s16ne", f"--rate={rate}", "--channels=1", "--latency-msec=50"
        return ["parec", f"--device={microphone}", f"--client-name={STREAM_NAME}", *properties, *form]

    def voices(self, language: str) -> list[list[str]]:
        """eSpeak comes first, because it plays by itself, and so on the alarm's output."""
        as_ours = "env", f"PULSE_PROP=media.role={OUR_ROLE}"
        return [
            *([*as_ours, name, "-v", language, "--stdin"] for name in ("espeak-ng", "espeak")),
            ["spd-say", "--wait", "--pipe-mode", "--language", language],
        ]

    def access_fix(self) -> Message | None:
        """logind lends the sound card to whoever is logged in. At other times, only its group may use it."""
        owners = {os.stat(card).st_gid for card in glob.glob(SOUND_CARDS)}
        if not owners or os.getuid() == 0 or owners & {os.getgid(), *os.getgroups()}:
            return None
        group = next((entry.gr_name for entry in grp.getgrall() if entry.gr_gid in owners), "audio")
        return Message("checks.join_audio_group", group=group)

    def is_heard_without_login(self) -> bool:
        return bool(glob.glob(SOUND_CARDS)) and not self.access_fix()

    def runs_without_login(self) -> bool:
        try:
            return os.path.exists(os.path.join(LINGERING_USERS, pwd.getpwuid(os.getuid()).pw_name))
        except KeyError:
            return False
