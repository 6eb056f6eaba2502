"""Having a Linux laptop awake for a ring, and reaching the user's session from a service."""

import os
import re
import signal
from datetime import UTC, datetime
from functools import partial

from smartalarmd.platform.linux.power import doubt_about_clock
from tests.harness import need, unavailable, wait_for
from tests.harness.screen import has_owner, start_bus

# dbusmock needs libraries that have no wheels, so it comes with the system's Python.
DBUSMOCK = ("/usr/bin/python3", "-m", "dbusmock")
# For each name: its path and interface, the types that `Inhibit` takes and gives, and what it must get.
DESKTOPS = {
    "org.freedesktop.portal.Desktop": (
        *("/org/freedesktop/portal/desktop", "org.freedesktop.portal.Inhibit", "sua{sv}", "o"),
        '"" 4 {"reason": "An alarm is about to ring"}',
    ),
    "org.gnome.SessionManager": (
        *("/org/gnome/SessionManager", "org.gnome.SessionManager", "susu", "u"),
        '"Smart Alarm" 0 "An alarm is about to ring" 4',
    ),
    "org.freedesktop.PowerManagement": (
        *("/org/freedesktop/PowerManagement/Inhibit", "org.freedesktop.PowerManagement.Inhibit", "ss", "u"),
        '"Smart Alarm" "An alarm is about to ring"',
    ),
}
TEMPLATE = """
BUS_NAME, MAIN_OBJ, MAIN_IFACE, takes, gives = {!r}
SYSTEM_BUS = False

def load(mock, parameters):
    mock.AddMethod(MAIN_IFACE, "Inhibit", takes, gives, "ret = '/request'" if gives == "o" else "ret = 1")
"""


def need_a_bus(user):
    need(**{"dbus-daemon": "dbus"})
    if not (os.path.exists(DBUSMOCK[0]) and user.succeeds(*DBUSMOCK, "--help")):
        unavailable("needs: sudo apt install python3-dbusmock")


class Desktop:
    """One of the services through which a desktop is asked not to suspend."""

    def __init__(self, user, name):
        *description, self._expected = DESKTOPS[name]
        template = user.write(f"{name}.py", TEMPLATE.format((name, *description)))
        self._log = user.write(f"{name}.log", "")
        self.process = user.start(*DBUSMOCK, "--template", template, "--logfile", self._log)
        wait_for(lambda: has_owner(user, name), name)

    def requests(self):
        return re.findall(r" Inhibit (.*)", self._log.read_text())

    def wait_until_asked(self):
        assert wait_for(self.requests, "a request not to suspend") == [self._expected]


class Timers:
    """A user manager that may wake the machine. It notes how many wake timers are left after each stop."""

    def __init__(self, user):
        self._folder, self._counts = user.root / "timers", user.root / "counts"
        self._folder.mkdir()
        enter = f"cd {self._folder}; "
        user.mock("systemd-run", enter + 'echo "$*" > .new$$; mv .new$$ "${4#--unit=}.timer"')
        stop = f"rm -f $*; case $1 in *-wake-*) ls | grep -c -e -wake- >> {self._counts};; esac; true"
        user.mock(
            "systemctl", enter + f"case $2 in list-units) ls -d $6; true;; stop) shift 2; {stop};; esac"
        )

    def wakes(self):
        try:
            text = "".join(file.read_text() for file in self._folder.glob("*-wake-*"))
        except FileNotFoundError:
            return self.wakes()
        assert not text or "WakeSystem=true" in text
        moments = re.findall(r"--on-calendar=(\S+ \S+) UTC", text)
        return sorted(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp() for moment in moments)

    def left_after_stops(self):
        return list(map(int, self._counts.read_text().split())) if self._counts.exists() else []


def write_clock(user, wakeup, name="rtc0"):
    user.write(f"class/rtc/{name}/wakealarm", "")
    user.write(f"class/rtc/{name}/device/power/wakeup", f"{wakeup}\n")


def write_battery(user, percent, status="Discharging"):
    """It draws 5% an hour."""
    files = {"type": "Battery", "energy_now": percent, "energy_full": 100, "power_now": 5, "status": status}
    for name, value in files.items():
        user.write(f"class/power_supply/BAT0/{name}", f"{value}\n")


def start_on_a_laptop(user, wakeup):
    """Start a daemon that sees, in mounts of its own, a hardware clock and any battery that was written."""
    if not user.succeeds("unshare", "--mount", "true"):
        unavailable("a hardware clock of the test's own needs root")
    write_clock(user, wakeup)
    user.start("unshare", "--mount", "sh", "-c", "mount --bind class /sys/class && exec smartalarmd")
    user.wait_until("idle")


def test_only_a_clock_that_is_able_and_allowed_to_wake_is_trusted(user):
    clocks = str(user.home / "class/rtc")
    assert "no hardware clock" in str(doubt_about_clock(clocks))
    user.write("class/rtc/rtc0/device/power/wakeup", "enabled\n")  # This one has no alarm.
    assert "no hardware clock" in str(doubt_about_clock(clocks))
    write_clock(user, "disabled", "rtc1")
    assert "rtc1/device/power/wakeup" in str(doubt_about_clock(clocks))
    write_clock(user, "enabled", "rtc2")
    assert doubt_about_clock(clocks) is None


def test_where_a_timer_can_wake_it_one_is_set_two_minutes_early(linux, user):
    timers, holds = Timers(user), user.mock("systemd-inhibit", "exec cat")
    start_on_a_laptop(user, "enabled")
    assert "woken 2 min early" in user.alarm("add", "2199-01-04T07:30Z").stderr
    assert wait_for(timers.wakes, "the timer")[0] == datetime(2199, 1, 4, 7, 28, tzinfo=UTC).timestamp()
    due = user.add("in 5h")
    wait_for(lambda: timers.wakes()[0] < due, "the earlier timer")
    assert holds.read_text() == ""
    user.add("in 2m")
    wait_for(lambda: "--what=sleep:idle:handle-lid-switch" in holds.read_text(), "the hold")
    user.alarm("service", "stop")
    assert timers.wakes() == []


def test_a_clock_in_doubt_gets_the_timer_and_is_kept_awake_too(linux, user):
    timers, holds = Timers(user), user.mock("systemd-inhibit", "exec cat")
    start_on_a_laptop(user, "disabled")
    warning = user.alarm("add", "in 5h").stderr
    assert all(text in warning for text in ("may not wake", "rtc0/device/power/wakeup", "kept awake"))
    assert "is woken" not in warning
    wait_for(lambda: "--what=sleep:idle" in holds.read_text(), "the hold")
    wait_for(timers.wakes, "the timer")


def test_a_battery_that_lasts_is_kept_awake(linux, user):
    holds = user.mock("systemd-inhibit", '[ "$4" = true ] || exec cat')
    write_battery(user, 90)
    start_on_a_laptop(user, "disabled")
    assert "Plug it in" not in user.alarm("add", "in 8h").stderr
    user.alarm("doctor", saying="That lasts until the ring.", expect=None)
    assert "--what=sleep:idle" in holds.read_text() and user.processes("cat")


def test_a_battery_that_will_not_last_is_told_also_when_the_cable_is_pulled(user, screen, clock):
    Timers(user)
    write_battery(user, 4)
    start_on_a_laptop(user, "enabled")
    user.alarm("add", "in 11h", saying="at 4%, which may not last until the ring. Plug it in.")
    user.alarm("doctor", saying="Plug it in", expect=None)

    def has_said_it(times):
        clock.skip(0.5)
        return sum("Plug it in" in notice for notice in screen.notices()) >= times

    write_battery(user, 5, "Charging")
    clock.skip(60)
    assert "Plug it in" not in user.alarm("add", "in 12h").stderr
    told = sum("Plug it in" in notice for notice in screen.notices())
    write_battery(user, 6)
    wait_for(lambda: has_said_it(told + 1), "the notification")


def test_a_wake_rolls_ahead_of_a_ring_with_no_gap(linux, user, clock):
    timers = Timers(user)
    user.configure('interface = "terminal"')
    due = user.add("in 10m")
    wait_for(timers.wakes, "the timer")
    earlier_stops = len(timers.left_after_stops())
    clock.skip_to(due)
    user.wait_until("ringing")

    def has_rolled_past(instant):
        user.status()  # The clock must not run on while the daemon stands still.
        # A skip would time out a command that is under way, so the clock moves only when none is.
        if not user.processes(str(user.mocks)):
            clock.skip(1)
        return timers.wakes()[0] > instant

    for ahead in (60, 90):
        wait_for(partial(has_rolled_past, due + ahead), "the wake to roll")
        assert timers.wakes()[0] < due + ahead + 45
    wait_for(lambda: len(timers.wakes()) == 3, "the old timers to be stopped")
    assert min(timers.left_after_stops()[earlier_stops:]) == 1


def test_each_desktop_is_asked_not_to_suspend_from_the_evening_to_the_ring(linux, user, clock):
    need_a_bus(user)
    start_bus(user)
    desktops = {name: Desktop(user, name) for name in DESKTOPS}
    holds = user.mock("systemd-inhibit", "exec cat")
    user.configure('interface = "terminal"\nwake = false')
    start_on_a_laptop(user, "enabled")
    due = user.add("in 13h")
    assert not user.processes("desktop_inhibitor")
    frozen = desktops.pop("org.freedesktop.portal.Desktop")
    frozen.process.send_signal(signal.SIGSTOP)
    clock.skip(7200)
    for desktop in desktops.values():
        desktop.wait_until_asked()
    frozen.process.send_signal(signal.SIGCONT)
    frozen.wait_until_asked()
    wait_for(holds.read_text, "logind's hold")
    holder = user.processes("desktop_inhibitor")

    desktops["org.gnome.SessionManager"].process.kill()
    wait_for(lambda: not has_owner(user, "org.gnome.SessionManager"), "the desktop to go")
    Desktop(user, "org.gnome.SessionManager").wait_until_asked()

    clock.skip_to(due)
    user.wait_until("ringing")
    assert user.processes("desktop_inhibitor") == holder
    user.kill_daemon()
    wait_for(lambda: not user.processes("desktop_inhibitor"), "the hold to end with the daemon")


def test_a_desktop_is_asked_once_its_bus_is_there_and_is_let_go(linux, user, clock):
    need_a_bus(user)
    user.add("in 170s")
    start_bus(user)
    desktop = Desktop(user, "org.freedesktop.PowerManagement")
    wait_for(lambda: clock.skip(0.2) or desktop.requests(), "the request")
    user.alarm("rm", "1")
    wait_for(lambda: not user.processes("desktop_inhibitor"), "the hold to end")


def test_a_service_learns_the_users_path_and_sway_socket(linux, user, clock):
    sway = user.mock("swaymsg", f'echo "$SWAYSOCK" >> {user.home}/socket')
    user.write("own/greet", f'#!/bin/sh\necho "$PATH" > {user.home}/path\n').chmod(0o755)
    user.configure('interface = "terminal"\non_ring = ["greet"]')
    user.start_daemon()
    on_sway = {"WAYLAND_DISPLAY": f"{user.root}/wayland", "SWAYSOCK": f"{user.root}/sway"}
    user.alarm("add", "in 10m", env=on_sway)
    # Neither ssh nor cron has a screen, and cron knows less of the PATH than the user's shell does.
    user.alarm("list", env={"PATH": f"{user.home}/own:.:{user.env['PATH']}", "SSH_CONNECTION": "yes"})
    user.alarm("list", env={"PATH": f"{user.env['PATH']}:{user.home}/cron"})
    user.kill_daemon()
    user.start_daemon()
    path, socket = user.write("path", ""), user.write("socket", "")
    clock.skip(600)
    folders = wait_for(path.read_text, "the hook").strip().split(os.pathsep)
    assert f"{user.home}/own" in folders
    assert "." not in folders
    wait_for(lambda: f"{user.root}/sway\n" in socket.read_text(), "the screen")
    wait_for(lambda: "dpms on" in sway.read_text(), "the screen to be turned on")


def test_a_one_off_notification_names_no_desktop_entry(linux, user):
    """GNOME would drop it as soon as its sender had exited."""
    need_a_bus(user)
    start_bus(user)
    log = user.write("notifications.log", "")
    user.start(*DBUSMOCK, "--template", "notification_daemon", "--logfile", log)
    wait_for(lambda: has_owner(user, "org.freedesktop.Notifications"), "the notification server")
    notification = '{"title": "Missed", "body": "", "buttons": [], "at": 0, "is_quiet": false}'
    user.run("python", "-m", "smartalarmd.workers.notifier", "--once", input=notification)
    assert '"urgency": 2' in log.read_text()
    assert "desktop-entry" not in log.read_text()
