import configparser
import io
import os
import plistlib
import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from smartalarmd import platform
from smartalarmd.client import launch
from smartalarmd.client import service as control
from smartalarmd.platform.interface.service import DAEMON_COMMAND, Setup
from smartalarmd.platform.linux.service import Service as Systemd
from smartalarmd.platform.linux.service import setup_of, unit_text
from smartalarmd.platform.macos.service import Service as Launchd
from smartalarmd.protocol import Refused
from smartalarmd.storage import paths

SYSTEMD_ANALYZE = shutil.which("systemd-analyze")
AWKWARD = ["my home", "100%h", "$HOME ${USER}", 'it\'s "so"', "back\\n", "a=b", "@ENVIRONMENT@", "é\r\n;"]
DOMAIN = f"gui/{os.getuid()}"
TARGET = f"{DOMAIN}/org.smartalarm.daemon"
LAUNCHCTL = """
read -r state < "$0.state"
case $1:$state in
    print:running) echo "state = running" ;;
    print:leaving) echo left > "$0.state" ;;
    print:left) echo absent > "$0.state" ;;
    bootstrap:leaving | bootstrap:left | kickstart:leaving | kickstart:left) exit 5 ;;
    bootstrap:running | print:absent | kickstart:absent | bootout:absent) exit 113 ;;
    bootstrap:*) echo running > "$0.state" ;;
    bootout:*) echo leaving > "$0.state" ;;
esac
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Only mocks are on the PATH, so no test can reach a real service manager."""
    home = tmp_path / "Ann & <Bo>'s 100%"
    for variable, folder in {
        "HOME": home,
        "XDG_CONFIG_HOME": home / "config",
        "XDG_DATA_HOME": home / "data",
        "XDG_RUNTIME_DIR": tmp_path / "run",
        "PATH": tmp_path / "bin",
    }.items():
        folder.mkdir()
        monkeypatch.setenv(variable, str(folder))
    return home


@pytest.fixture
def mock(tmp_path):
    def put_on_path(name, script=""):
        program, log = tmp_path / "bin" / name, tmp_path / "bin" / f"{name}.log"
        program.write_text(f'#!/bin/sh\necho "$*" >> "$0.log"\n{script}\n')
        program.chmod(0o755)
        return lambda: [call for call in log.read_text().splitlines() if not call.startswith("print")]

    return put_on_path


@pytest.fixture
def launchctl(mock, tmp_path):
    (tmp_path / "bin" / "launchctl.state").write_text("absent\n")
    return mock("launchctl", LAUNCHCTL)


def sections(unit):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(unit)
    return parser


def unquoted(value, doubled):
    """The words of a setting, by the rules in systemd.syntax(7)."""
    for sign in doubled:
        assert sign not in value.replace(sign * 2, ""), "systemd would expand it"
        value = value.replace(sign * 2, sign)
    quoted = re.findall(r'"((?:\\.|[^"\\])*)"', value)
    return [os.fsdecode(word.encode().decode("unicode_escape").encode("latin-1")) for word in quoted]


@pytest.mark.parametrize(("system", "name"), [("linux", "systemd"), ("darwin", "launchd")])
def test_each_system_has_its_manager(monkeypatch, system, name):
    monkeypatch.setattr(sys, "platform", system)
    assert platform.service().name == name


def test_the_unit_always_comes_back():
    unit = sections(unit_text(["/bin/true"], {}))
    assert (unit["Service"]["Type"], unit["Service"]["Restart"]) == ("notify", "always")
    assert int(unit["Service"]["WatchdogSec"]) > 0
    assert unit["Unit"]["StartLimitIntervalSec"] == "0"
    assert unit["Install"]["WantedBy"] == "default.target"


@pytest.mark.parametrize("folder", AWKWARD)
def test_the_unit_runs_a_program_at_any_path(tmp_path, folder):
    program = tmp_path / folder / "python"
    program.parent.mkdir()
    program.symlink_to("/bin/echo")
    unit = sections(unit_text([str(program), "ran"], {"XDG_DATA_HOME": folder}))["Service"]
    assert subprocess.check_output(unquoted(unit["ExecStart"], "%$")) == b"ran\n"
    assert unquoted(unit["Environment"], "%") == [f"XDG_DATA_HOME={folder}"]


@pytest.mark.skipif(not SYSTEMD_ANALYZE, reason="needs systemd-analyze: apt install systemd")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    folder, unit = "/" + "/".join(AWKWARD), tmp_path / "smartalarm.service"
    unit.write_text(unit_text([f"{folder}/python", "-m", "smartalarmd"], {"XDG_DATA_HOME": folder}))
    verdict = subprocess.run([SYSTEMD_ANALYZE, "verify", "--man=no", unit], capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stderr
    assert unit.name not in verdict.stderr


def test_the_life_of_a_systemd_service(mock, home):
    systemctl, manager = mock("systemctl"), Systemd()
    unit = home / "config/systemd/user/smartalarm.service"
    manager.install()
    assert unquoted(sections(unit.read_text())["Service"]["ExecStart"], "%$")[-4:] == DAEMON_COMMAND
    manager.start()
    manager.stop()
    manager.uninstall()
    assert list(unit.parent.iterdir()) == []
    assert [call.removeprefix("--user ") for call in systemctl() if call.startswith("--user ")] == [
        *["show-environment", "daemon-reload", f"enable {unit}", f"start {unit.name}", f"stop {unit.name}"],
        *[f"disable --now {unit.name}", "daemon-reload"],
    ]


def test_without_systemd_nothing_is_installed():
    with pytest.raises(Refused, match="No systemd user manager"):
        Systemd().install()
    assert not (Systemd().is_installed() or Systemd().is_active() or Systemd().is_enabled())


@pytest.mark.parametrize(("state", "calls"), [("yes", 1), ("no", 2)])
def test_lingering_is_asked_for_only_when_it_is_off(mock, state, calls):
    loginctl = mock("loginctl", f"echo Linger={state}")
    assert Systemd().enable_lingering()
    assert len(loginctl()) == calls


def test_the_agent_is_kept_alive_and_on_time(launchctl, home):
    Launchd().install()
    file = home / "Library/LaunchAgents/org.smartalarm.daemon.plist"
    agent = plistlib.loads(file.read_bytes())
    assert (agent["KeepAlive"], agent["RunAtLoad"], agent["ProcessType"]) == (True, True, "Interactive")
    assert (agent["Label"], agent["ProgramArguments"][-4:]) == (file.stem, DAEMON_COMMAND)
    assert agent["EnvironmentVariables"]["XDG_DATA_HOME"] == str(home / "data")
    assert Path(agent["StandardErrorPath"]).parent.is_dir()


def test_others_cannot_write_to_the_agent_whatever_the_umask(launchctl):
    umask = os.umask(0)
    try:
        Launchd().install()
    finally:
        os.umask(umask)
    assert os.stat(Launchd().file).st_mode & 0o022 == 0


def test_the_life_of_a_launchd_agent(launchctl):
    manager = Launchd()
    steps = [manager.install, manager.start, manager.start, manager.stop, manager.stop, manager.start]
    for step, is_active in zip(steps, [False, True, True, False, False, True], strict=True):
        step()
        assert manager.is_active() == is_active
    manager.uninstall()
    manager.uninstall()
    assert not manager.is_installed()
    bootstrap, bootout = f"bootstrap {DOMAIN} {manager.file}", f"bootout {TARGET}"
    assert launchctl() == [f"enable {TARGET}", bootstrap, f"kickstart {TARGET}", bootout, bootstrap, bootout]


@pytest.mark.parametrize("state", ["running", "crashing"])
def test_a_second_install_waits_for_the_old_agent_to_go(launchctl, tmp_path, monkeypatch, state):
    (tmp_path / "bin" / "launchctl.state").write_text(f"{state}\n")
    monkeypatch.setattr(launch, "is_running", lambda: True)
    monkeypatch.setattr(control, "Connection", io.BytesIO)
    control.hand_over_to(Launchd())
    assert launchctl() == [f"bootout {TARGET}", f"bootstrap {DOMAIN} {Launchd().file}"]
    assert Launchd().is_active()


@pytest.mark.parametrize(("word", "is_on"), [("disabled", False), ("true", False), ("enabled", True)])
def test_an_agent_can_be_switched_off(mock, word, is_on):
    mock("launchctl", f"""echo '"other" => disabled\n"org.smartalarm.daemon" => {word}'""")
    Launchd().install()
    assert Launchd().is_enabled() == is_on


@pytest.mark.parametrize("manager", [Systemd, Launchd])
def test_a_service_is_compared_with_the_command(mock, monkeypatch, tmp_path, manager):
    mock("systemctl")
    mock("launchctl")
    assert manager().setup() is None
    installed = manager()
    installed.install()
    assert installed.setup() == Setup.own()
    assert installed.setup().differences() == []
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "python").symlink_to(sys.executable)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    program, data, settings = map(str, installed.setup().differences())
    assert (
        "another installation" in program and "another data folder" in data and "other settings" in settings
    )


@pytest.mark.parametrize("folder", AWKWARD)
def test_a_unit_is_read_back_with_its_overrides(folder):
    unit = unit_text([f"/{folder}/python", "-m", "smartalarmd"], {"XDG_DATA_HOME": f"/{folder}"})
    assert setup_of(unit)[:2] == (f"/{folder}/python", f"/{folder}/smartalarm")
    assert "no longer exists" in str(setup_of(unit).differences()[0])
    override = "[Service]\nExecStart=\nExecStart=/opt/python\nEnvironment=XDG_DATA_HOME=%h/d\n"
    assert setup_of(unit + override)[:2] == ("/opt/python", os.path.expanduser("~/d/smartalarm"))


def test_a_failure_is_told_in_the_managers_own_words(mock):
    mock("launchctl", "echo 'Input/output error' >&2; exit 5")
    with pytest.raises(Refused, match=r"launchctl bootstrap .* failed: Input/output error.*Login Items"):
        Launchd().start()


def test_the_agent_has_a_name_of_its_own_in_login_items(launchctl):
    Launchd().install()
    program, *_ = plistlib.loads(Path(Launchd().file).read_bytes())["ProgramArguments"]
    assert os.path.basename(program) == "Smart Alarm"
    assert subprocess.check_output([program, sys.executable, "-c", "print(7)"]) == b"7\n"


def test_an_installation_that_the_agent_could_not_read_is_refused(launchctl, home, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(home / "Downloads/clone/.venv/bin/python"))
    with pytest.raises(Refused, match="installed in Downloads"):
        Launchd().install()
    assert not os.path.exists(Launchd().file)


def test_a_file_that_cannot_be_written_is_a_refusal(launchctl, home):
    (home / "Library").touch()
    with pytest.raises(Refused, match="Cannot write"):
        Launchd().install()


def test_the_end_of_the_log():
    assert Launchd().logs(5) == ""
    paths.make_private(paths.data_dir())
    Path(paths.log_file()).write_text("a\nb\nc\n")
    assert [Launchd().logs(lines) for lines in (0, 2, 9)] == ["", "b\nc\n", "a\nb\nc\n"]


def test_lingering_that_is_denied_comes_with_advice(mock):
    mock("loginctl", "exit 1")
    with pytest.raises(Refused, match="sudo loginctl enable-linger"):
        Systemd().enable_lingering()


def test_systemd_hears_ready_and_alive_from_the_daemon_alone(linux, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("")
        manager.settimeout(5)
        monkeypatch.setenv("NOTIFY_SOCKET", "@" + manager.getsockname()[1:].decode())
        service = Systemd()
        assert service.attach()
        assert "NOTIFY_SOCKET" not in os.environ
        service.report("ready")
        service.report("alive")
        assert [manager.recv(64), manager.recv(64)] == [b"READY=1", b"WATCHDOG=1"]


def test_a_macs_menu_entry_is_a_bundle_that_goes_without_a_trace(home):
    Launchd().add_menu_entry()
    contents = home / "Applications/Smart Alarm.app/Contents"
    program = plistlib.loads((contents / "Info.plist").read_bytes())["CFBundleExecutable"]
    assert os.access(contents / "MacOS" / program, os.X_OK)
    assert plistlib.loads((contents / "Info.plist").read_bytes())["LSArchitecturePriority"][0] == "arm64"
    Launchd().remove_menu_entry()
    Launchd().remove_menu_entry()
    assert list((home / "Applications").iterdir()) == []


@pytest.mark.parametrize(("size", "is_rotated"), [(100, False), (2**20 + 1, True)])
def test_a_large_log_is_set_aside_before_a_daemon_starts(size, is_rotated):
    paths.make_private(paths.data_dir())
    log = Path(paths.log_file())
    log.write_text("x" * size)
    with launch._open_log() as stream:
        stream.write("new")
    assert log.read_text() == ("new" if is_rotated else "x" * size + "new")
    assert Path(f"{log}.old").exists() == is_rotated
    assert log.stat().st_mode & 0o777 == 0o600
