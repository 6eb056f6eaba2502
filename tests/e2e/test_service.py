import pytest

from tests.harness import wait_for
from tests.harness.screen import Screen

pytestmark = pytest.mark.usefixtures("spare_workers")


def test_the_first_alarm_installs_the_service_until_it_is_removed(systemd, user):
    said = user.alarm("add", "in 13h").stderr
    assert "Installed the systemd service" in said and "alarm service uninstall" in said
    assert "There is no service" not in said and user.json("service", "status")["active"]
    assert "Installed" not in user.alarm("add", "in 14h").stderr

    unit = user.home / ".config/systemd/user/smartalarm.service"
    before = unit.read_text()
    for other in ({"XDG_DATA_HOME"}, {"XDG_DATA_HOME", "XDG_CONFIG_HOME"}):
        variables = {name: str(user.home / f"{name}{len(other)}") for name in other}
        assert "Installed" not in user.alarm("add", "in 15h", env=variables).stderr
    assert unit.read_text() == before

    user.alarm("service", "uninstall")
    assert "There is no service" in user.alarm("add", "in 16h").stderr
    assert not unit.exists()


def test_the_service_takes_over_from_a_detached_daemon(systemd, user):
    user.ask("add", when="in 13h")
    detached = user.status()["pid"]
    state = user.json("service", "install")
    assert (state["installed"], state["enabled"], state["active"]) == (True, True, True)
    main_pid = user.run("systemctl", "--user", "show", "--value", "-p", "MainPID", "smartalarm").stdout
    assert detached != user.status()["pid"] == int(main_pid)
    assert len(user.json("list")) == 1

    entry = user.home / ".local/share/applications/smartalarm.desktop"
    assert '"smartalarm_cli" "home"' in entry.read_text()
    assert list(user.home.glob(".local/share/icons/**/smartalarm.svg"))

    user.alarm("service", "stop")
    user.alarm("status", expect=3, saying="The daemon is not running")
    user.alarm("list")
    assert user.json("service", "status")["active"]

    assert not user.json("service", "uninstall")["installed"]
    user.alarm("status", expect=3, saying="The daemon is not running")
    assert not entry.exists()
    assert not list(user.home.glob(".config/systemd/**/smartalarm*"))


def test_a_killed_service_rings_on(systemd, user, screen, audio):
    user.alarm("service", "install")
    user.add("+1s")
    for _ in range(6):  # more than systemd's usual start limit
        user.wait_until("ringing")
        user.kill_daemon()
    user.wait_until("ringing")
    audio.ears.wait_for_sound()
    for command in ("stop", "uninstall"):
        assert "alarm dismiss" in user.alarm("service", command, expect=1).stderr
    wait_for(lambda: len(screen.titles()) == screen.notices_shown() == 1, "one window and one notice")
    screen.win_math()
    audio.ears.wait_for_silence()
    user.wait_for_outcomes(["won"])


def test_it_finds_a_display_that_came_after_it(systemd, user):
    user.alarm("service", "install")
    user.add("+1s")
    user.wait_until("ringing")
    screen = Screen(user)
    user.run("systemctl", "--user", "import-environment", "DISPLAY")
    screen.wait_for_title("Math 1 of 3")
    screen.wait_for_notice("time to wake up")


@pytest.mark.usefixtures("afternoon")
def test_with_no_user_manager_install_says_so_and_leaves_the_daemon_alone(linux, user):
    user.add("07:30")
    pid = user.status()["pid"]
    assert "No systemd user manager" in user.alarm("service", "install", expect=1).stderr
    assert user.status()["pid"] == pid
    assert not user.json("service", "status")["installed"]


def test_doctor_notices_a_service_with_other_folders(systemd, user):
    def said(**variables):
        return user.alarm("doctor", env=variables, expect=None).stdout

    user.alarm("service", "install")
    assert "The service uses another data folder" in said(XDG_DATA_HOME=str(user.home / "data"))
    report = said(XDG_CONFIG_HOME=str(user.home / "settings"))
    assert "The service reads other settings" in report and "The daemon reads other settings" in report
