"""Smart Alarm and the alarm clocks that Debian packages, each set and started in its own way."""

import shutil
import time
from datetime import datetime

from tests.harness import wait_for
from tests.harness.screen import has_owner

THEME_SOUND = "/usr/share/sounds/freedesktop/stereo/alarm-clock-elapsed.oga"
PACKAGES = (
    "gnome-clocks kalarm alarm-clock-applet dconf-service libglib2.0-bin libcanberra-pulse "
    "sound-theme-freedesktop gstreamer1.0-plugins-base gstreamer1.0-plugins-good phonon4qt5-backend-gstreamer"
)


class Clock:
    name = program = ""
    has_cli = False

    def __init__(self, user):
        self.user = user

    @classmethod
    def is_installed(cls):
        return shutil.which(cls.program) is not None

    def start_with(self, dues):
        """Start it with alarms at these whole minutes, and return its pid."""
        raise NotImplementedError


class SmartAlarm(Clock):
    name, program, has_cli = "Smart Alarm", "sh", True

    def start_with(self, dues):
        pid = self.user.start_daemon().pid
        for due in dues:
            self.add(due)
        return pid

    def add(self, due):
        self.user.alarm("add", datetime.fromtimestamp(due).isoformat(), "--ring", "3s", "--retries", "0")


class GnomeClocks(Clock):
    name, program = "GNOME Clocks", "gnome-clocks"

    def start_with(self, dues):
        entries = (
            f"{{'id': <'{due}'>, 'name': <''>, 'hour': <{at.tm_hour}>, 'minute': <{at.tm_min}>, "
            "'active': <true>, 'days': <@ai []>, 'snooze_minutes': <10>, 'ring_minutes': <1>}"
            for due, at in zip(dues, map(time.localtime, dues), strict=True)
        )
        self.user.run("gsettings", "set", "org.gnome.clocks", "alarms", f"[{', '.join(entries)}]")
        return self.user.start(self.program).pid


class KAlarm(Clock):
    name, program, has_cli = "KAlarm", "kalarm", True

    def start_with(self, dues):
        # Or it would ring again for the alarm during which it was last killed.
        shutil.rmtree(self.user.data.parent / "kalarm", ignore_errors=True)
        # Settings as its first run leaves them, which spares it starting a database server.
        calendar = self.user.write("kalarm.ics", "")
        self.user.write(
            ".config/kalarmrc", "[General]\nBackend=FileResources\nVersion=3.5.4.2\nAutoStart=true\n"
        )
        resource = f"Id=1\nType=File\nPath=file://{calendar}\nName=Active\nAlarmTypes=Active\nEnabled=Active"
        self.user.write(
            ".config/kalarmresources", f"[General]\nLastId=1\n[Resource_1]\n{resource}\nStandard=Active\n"
        )
        pid = self.user.start(self.program, "--tray").pid
        wait_for(lambda: has_owner(self.user, "org.kde.kalarm"), "KAlarm")
        time.sleep(3)  # it takes its name before it has loaded its calendar
        for due in dues:
            self.add(due)
        return pid

    def add(self, due):
        when = time.strftime("%Y-%m-%d-%H:%M", time.localtime(due))
        self.user.run(self.program, "--time", when, "--play-repeat", THEME_SOUND, "wake")


class Applet(Clock):
    name = program = "alarm-clock-applet"

    def start_with(self, dues):
        schema = "io.github.alarm-clock-applet"
        for number, due in enumerate(dues):
            at = time.localtime(due)
            values = {
                "sound-file": f"file://{THEME_SOUND}",
                "time": 3600 * at.tm_hour + 60 * at.tm_min + at.tm_sec,
                "timestamp": due,
                "active": "true",
            }
            for key, value in values.items():
                self.user.run(
                    "gsettings",
                    "set",
                    f"{schema}.alarm:/{schema.replace('.', '/')}/alarm-{number}/",
                    key,
                    value,
                )
        self.user.run("gsettings", "set", schema, "alarms", list(range(len(dues))))
        return self.user.start(self.program, "--hidden").pid


CLOCKS = (SmartAlarm, GnomeClocks, KAlarm, Applet)
