"""An installation is upgraded or deleted under a running daemon."""

import shutil
import site
import sys
from pathlib import Path

import pytest

import smartalarmd
from tests.harness import wait_for


class Installation:
    """A virtual environment with a copy of the daemon's package, which calls itself `version`."""

    def __init__(self, user, version):
        self.folder, self._user = user.home / "venv", user
        user.run(sys.executable, "-m", "venv", "--without-pip", self.folder)
        [packages] = self.folder.glob("lib/*/site-packages")
        (packages / "rest.pth").write_text(f"import site; site.addsitedir({site.getsitepackages()[0]!r})")
        self._package = shutil.copytree(Path(smartalarmd.__file__).parent, packages / "smartalarmd")
        self.become(version)

    def become(self, version):
        (self._package / "__init__.py").write_text(f'__version__ = "{version}"\n')
        shutil.rmtree(self._package / "__pycache__", ignore_errors=True)

    def alarm(self, *arguments):
        return self._user.run(self.folder / "bin/python", "-m", "smartalarm_cli", *arguments)


def version(user):
    return (user._reply("ping") or {}).get("result", {}).get("version")


def restarts(user):
    return int(user.run("systemctl", "--user", "show", "--value", "-p", "NRestarts", "smartalarm").stdout)


@pytest.mark.long
def test_a_daemon_hands_over_to_an_upgrade_by_itself(linux, user, clock):
    installation = Installation(user, smartalarmd.__version__)
    installation.alarm("add", "in 13h")
    installation.become("99.0.0")
    clock.skip(60)
    wait_for(lambda: version(user) == "99.0.0", "the new daemon")
    assert len(user.ask("list")) == 1


@pytest.mark.long
def test_a_command_replaces_the_service_of_an_earlier_version_and_the_ring_goes_on(systemd, user, audio):
    Installation(user, "0.0.1").alarm("add", "+1s", "--fade", "0s")
    user.wait_until("ringing")
    assert version(user) == "0.0.1"
    assert user.json("status")["state"] == "ringing"
    assert version(user) == smartalarmd.__version__ and user.json("service", "status")["active"]
    audio.ears.wait_for_sound()


@pytest.mark.long
def test_going_back_to_a_release_that_refuses_the_store_leaves_a_tone(systemd, user, audio, screen):
    installation = Installation(user, smartalarmd.__version__)
    installation.alarm("add", "in 13h")
    # Version 0.1.0 knows this one flag, and fails on a newer store.
    [main] = installation.folder.glob("lib/*/site-packages/smartalarmd/__main__.py")
    main.write_text("import sys; print('smartalarmd 0.1.0'); sys.exit(sys.argv[1:] != ['--version'])")
    user.ask("edit", alarm=1, when="+5s")
    user.run("systemctl", "--user", "restart", "--no-block", "smartalarm")
    assert "too old" in screen.wait_for_notice("plain tone sounds")
    audio.ears.wait_for_sound()
    assert restarts(user) == 0


@pytest.mark.long
def test_a_deleted_installation_leaves_a_tone_that_can_be_stopped_and_then_ends(systemd, user, audio, screen):
    installation = Installation(user, smartalarmd.__version__)
    installation.alarm("add", "in 13h", "--fade", "0s")
    shutil.rmtree(installation.folder)
    user.ask("edit", alarm=1, when="+1s")
    assert "the installation is gone" in screen.wait_for_notice("plain tone sounds")
    audio.ears.wait_for_sound()
    user.run("sh", user.data / "last-resort/sound.sh", "stop")
    audio.ears.wait_for_silence()
    assert restarts(user) == 0
    wait_for(lambda: not user.processes("sound.sh"), "the service to end")
    assert "no alarm is left, so the service ends" in user.logs()
    assert not user.succeeds("systemctl", "--user", "is-active", "smartalarm")

    assert user.json("status", expect=3)["state"] == "down"
    user.alarm("list")  # A new installation takes over the service that is left.
    assert user.json("service", "status")["active"]


def test_with_its_data_gone_too_the_service_ends_and_says_why(systemd, user):
    installation = Installation(user, smartalarmd.__version__)
    installation.alarm("add", "in 13h")
    user.run("systemctl", "--user", "stop", "smartalarm")
    for folder in (installation.folder, user.data):
        shutil.rmtree(folder)
    user.run("systemctl", "--user", "start", "smartalarm", expect=None)
    wait_for(lambda: user.succeeds("systemctl", "--user", "is-failed", "smartalarm"), "the service to end")
    assert restarts(user) == 0 and "no longer installed" in user.logs()
