"""What the mixers make of machines that cannot be had for real here."""

import asyncio
import os
import sys

import pytest

from smartalarmd import platform
from smartalarmd.checks import audio as checks
from smartalarmd.checks.finding import Facts
from smartalarmd.core.settings import Config
from smartalarmd.desktop.routing import first_choice
from smartalarmd.desktop.session import Session
from smartalarmd.platform.linux import audio as linux_audio
from smartalarmd.platform.macos import audio as mac_audio

_NO_SINKS = """Audio
 ├─ Sinks:
 │  
 ├─ Sources:
 │  *   47. Microphone                          [vol: 1.00]
 │  
 └─ Streams:
"""  # noqa: W291
_MAC = """{"SPAudioDataType": [{"_items": [
{"_name": "Microphone", "coreaudio_device_input": 1},
{"_name": "Mac Speakers", "coreaudio_device_output": 2, "coreaudio_default_audio_output_device": "spaudio_yes"},
{"_name": "Bedroom", "coreaudio_device_output": 2}]}]}"""  # noqa: E501


class Memory:
    def recall(self, slot):
        return slot.default


@pytest.fixture
def mock(user, monkeypatch):
    """Only the programs that a test mocks can be found."""
    monkeypatch.setenv("PATH", str(user.mocks))
    return user.mock


def outputs():
    return asyncio.run(platform.audio().find_mixer(os.environ))[1]


def test_a_microphone_is_no_output(linux, mock):
    calls = mock("wpctl", f"echo '{_NO_SINKS}'")
    assert outputs() == []
    assert calls.read_text() == "status\n"


def test_a_macs_outputs_are_known_by_name(mock, monkeypatch):
    mock("osascript", "echo 'output volume:12, output muted:false'")
    mock("system_profiler", f"echo '{_MAC}'")
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        found = outputs()
    assert [output.description for output in found] == ["Mac Speakers", "Bedroom"]
    assert first_choice(found, "bedroom").name == "Bedroom"
    assert first_choice(found, "mac speakers").level == (False, [12])


def test_a_mac_that_is_slow_to_name_its_output_may_have_headphones(mock, monkeypatch):
    mock("osascript", "echo 'output volume:12, output muted:false'")
    mock("system_profiler", "exec /bin/sleep 30")
    monkeypatch.setattr(mac_audio, "_PROFILER", mac_audio._Profiler())
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        assert [output.is_headphones for output in outputs()] == [True]


@pytest.mark.parametrize(("sink", "is_fatal"), [("auto_null", True), ("speakers", False)])
def test_lingering_outside_the_audio_group(linux, mock, monkeypatch, tmp_path, sink, is_fatal):
    mock("pactl", f"printf 'Sink #0\\n\\tName: {sink}\\n\\tDescription: Out\\n'")
    for name in ("pcmC0D0p", "nobody"):
        (tmp_path / name).touch()
    monkeypatch.setattr(linux_audio, "SOUND_CARDS", str(tmp_path / "pcm*p"))
    monkeypatch.setattr(linux_audio, "LINGERING_USERS", str(tmp_path))
    for name, value in (("getuid", 65534), ("getgid", 65534), ("getgroups", [])):
        monkeypatch.setattr(os, name, lambda value=value: value)
    finding = asyncio.run(checks.sound(Facts(Session(Memory()), Config(), Config().defaults)))
    assert (finding["ok"], finding["fatal"]) == (False, is_fatal)
    assert "usermod -aG" in str(finding["fix"]) and not platform.audio().is_heard_without_login()
    monkeypatch.setattr(os, "getgroups", lambda: [(tmp_path / "pcmC0D0p").stat().st_gid])
    assert platform.audio().is_heard_without_login()
