"""The platform seam, and what cannot be had for real here: a battery, and the tools of macOS."""

import asyncio
import os
import re
import sys
from datetime import datetime

import pytest
from click.testing import CliRunner

from smartalarm_cli.service import wake
from smartalarmd import platform
from smartalarmd.checks import machine
from smartalarmd.checks.finding import Facts
from smartalarmd.core.settings import Config
from smartalarmd.desktop import playback, power
from smartalarmd.desktop.session import Session
from smartalarmd.platform.interface.audio import Level
from smartalarmd.platform.linux.power import read_battery
from smartalarmd.platform.macos import audio as macos_audio
from smartalarmd.sound.loudness import Cue
from smartalarmd.workers import notifier
from tests.harness import CHECKOUT

ROOT = CHECKOUT
DRAINING = {"type": "Battery", "status": "Discharging"}


class Memory:
    def recall(self, slot):
        return slot.default


@pytest.fixture
def mac(user, monkeypatch):
    for name, value in user.env.items():
        monkeypatch.setenv(name, value)
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "TZ"):
        monkeypatch.delenv(name, raising=False)
    user.start_daemon()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(macos_audio, "_PROFILER", macos_audio._Profiler())  # It remembers the last answer.
    yield user
    monkeypatch.undo()


def sources_with(pattern):
    """The source file of each match, as a path from the top of the project."""
    files = (
        file for folder in ("smartalarmd", "cli", "games", "home") for file in (ROOT / folder).rglob("*.py")
    )
    return [str(file.relative_to(ROOT)) for file in files for _ in re.finditer(pattern, file.read_text())]


def test_one_line_asks_which_platform_this_is():
    asking = r"sys\.platform|from sys import|os\.uname|os\.name\b|(?m:^\s*(import|from) platform\b)"
    assert sources_with(asking) == ["smartalarmd/platform/__init__.py"]


@pytest.mark.parametrize(
    ("folder", "tools"),
    [
        ("linux", "systemctl|systemd-|loginctl|journalctl|pactl|wpctl|paplay|timerfd|dbus_fast"),
        ("macos", "launchctl|pmset|caffeinate|osascript|afplay"),
    ],
)
def test_only_a_platforms_own_folder_names_it_or_its_tools(folder, tools):
    found = sources_with(rf"{tools}|platform\.{folder}|platform import .*{folder}")
    assert {os.path.dirname(file) for file in found} - {"smartalarmd/messages"} == {
        f"smartalarmd/platform/{folder}"
    }


@pytest.mark.parametrize(("system", "folder"), [("linux", "linux"), ("darwin", "macos")])
def test_each_platform_provides_the_whole_interface(linux, monkeypatch, system, folder):
    monkeypatch.setattr(sys, "platform", system)
    parts = [platform.service(), platform.power(dict), platform.audio(), platform.session()]
    for part in (*parts, platform.notifier()):
        assert type(part).__module__.split(".")[2] == folder
        assert all(hasattr(part, name) for name in type(part).__base__.__annotations__)


def until_called(calls, start):
    async def run():
        adapter = start()
        async with asyncio.timeout(30):
            while not calls.read_text():
                await asyncio.sleep(0.01)
        adapter.want(None)
        await adapter.idle()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)

    asyncio.run(run())
    return calls.read_text().splitlines()[0]


@pytest.mark.parametrize(
    ("supplies", "expected"),
    [
        ({}, None),
        ({"BAT0": DRAINING | {"capacity": "40"}, "AC": {"type": "Mains", "online": "0"}}, (40, None)),
        ({"BAT0": DRAINING | {"capacity": "40"}, "usb": {"type": "USB", "online": "1"}}, None),
        ({"mouse": DRAINING | {"capacity": "40", "scope": "Device"}}, None),
        ({"BAT0": DRAINING | {"charge_now": "20", "charge_full": "80", "current_now": "-8"}}, (25, 10)),
        (
            {
                "BAT0": {"type": "Battery", "energy_now": "20", "energy_full": "20", "power_now": "0"},
                "BAT1": DRAINING | {"energy_now": "10", "energy_full": "80", "power_now": "7"},
            },
            (30, 7),
        ),
    ],
)
def test_the_charge_and_the_drain_are_read(tmp_path, supplies, expected):
    for name, files in supplies.items():
        (tmp_path / name).mkdir()
        for file, text in files.items():
            (tmp_path / name / file).write_text(text + "\n")
    assert read_battery(str(tmp_path)) == expected


def test_a_macs_volume(mac):
    calls = mac.mock(
        "osascript", "echo 'output volume:12, input volume:50, alert volume:100, output muted:true'"
    )
    mac.mock("system_profiler", "exit 1")

    async def raise_it():
        mixer, [output] = await platform.audio().find_mixer(os.environ)
        await mixer.set_level(output.name, Level(False, [80]))
        return output.level

    assert asyncio.run(raise_it()) == (True, [12])
    assert calls.read_text().splitlines()[-1] == "-e set volume output volume 80 output muted false"


def test_a_name_reaches_applescript_as_an_argument(mac):
    mac.mock("osascript", f'printf "%s\\0" "$@" > {mac.root}/arguments')
    body = '" & (do shell script "true") & "'
    asyncio.run(notifier.show(platform.notifier(), {"title": "Smart Alarm", "body": body, "at": 0}))
    _, script, *arguments = (mac.root / "arguments").read_text().split("\0")
    assert arguments == ["--", "Smart Alarm", body, ""]
    assert "shell" not in script


@pytest.mark.parametrize(("reason", "flag"), [("ring", "-i -s -u -d"), ("overnight", "-i -s")])
def test_a_mac_is_kept_awake_with_caffeinate(mac, reason, flag):
    def hold():
        inhibitor = power.Inhibitor(Session(Memory()))
        inhibitor.want(reason)
        return inhibitor

    assert until_called(mac.mock("caffeinate", "exec cat"), hold) == f"{flag} cat"


@pytest.mark.parametrize(
    ("source", "state", "expected"),
    [
        ("AC", "50%; charging; 1:00 remaining", None),
        ("Battery", "50%; discharging; 2:30 remaining", (50, 20)),
        ("Battery", "50%; discharging; (no estimate)", (50, None)),
    ],
)
def test_a_macs_battery(mac, source, state, expected):
    mac.mock("pmset", f"echo \"Now drawing from '{source} Power'\n -InternalBattery-0 (id=7)\t{state}\"")
    assert asyncio.run(platform.power(dict).battery()) == expected


def test_afplay_is_given_a_wav(mac, monkeypatch):
    monkeypatch.setattr(playback, "_PACKAGES", ())
    monkeypatch.setenv("PATH", str(mac.mocks))
    mac.mock("afplay", f'/usr/bin/head -c 4 "$1" >> {mac.root}/heard; exec /bin/sleep 1')
    (mac.root / "heard").touch()

    def play():
        playing = playback.Playback(Session(Memory()))
        playing.want(playback.RoutedCue(Cue(0, "beeps", 0, 1, False), None))
        return playing

    assert until_called(mac.root / "heard", play) == "RIFF"


def test_service_wake_schedules_each_ring_and_cancels_only_its_own(mac):
    due = mac.add("in 2h")
    stale = " [0]  wake at 01/05/2127 06:58:00 by 'other'\n [1]  wake at 01/05/2037 06:58:00 by 'smartalarm'"
    mac.mock("pmset", f'echo "{stale}"')
    calls = mac.mock("sudo")
    assert CliRunner().invoke(wake).exit_code == 0
    assert calls.read_text().splitlines() == [
        f"pmset schedule wake {datetime.fromtimestamp(due - 120):%m/%d/%y %H:%M:%S} smartalarm",
        "pmset schedule cancel wake 01/05/37 06:58:00 smartalarm",
    ]


@pytest.mark.parametrize(
    ("day", "last_day", "says"), [(5, 5, "is woken"), (5, 8, "run out"), (6, 6, "No wake")]
)
def test_a_mac_warns_before_its_wakes_run_out(mac, day, last_day, says):
    mac.mock("pmset", "echo \" [0]  wake at 01/05/2037 06:58:00 by 'smartalarm'\"")
    due, last = (datetime(2037, 1, number, 7).timestamp() for number in (day, last_day))
    facts = Facts(Session(Memory()), Config(), Config().defaults, due, last)
    assert says in str(asyncio.run(machine.wake(facts))["detail"])
