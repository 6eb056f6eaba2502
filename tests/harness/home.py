"""The home window in a process of its own, and alarms to show in it."""

import os
from datetime import date, timedelta
from unittest import mock

from smartalarm_home.models import first_run
from smartalarmd import platform
from tests.harness import unavailable
from tests.harness.small_rota import ROTA


def need_qt():
    if packages := platform.session().packages_that_qt_lacks():
        unavailable(f"needs: sudo apt install {' '.join(packages)}")


def set_alarms(user, name="Work"):
    user.ask("add", when="6:45", repeat="weekdays", name=name)
    user.ask("add", when="9:00", repeat="weekends", name="Long run", options={"game": "wordle,snake"})
    user.ask("add", when="21:30", repeat="daily", name="Vitamins", options={"game": "none"})
    flight = f"{date.today() + timedelta(12)} 4:15"
    user.ask("add", when=flight, name="Flight to Lisbon", options={"game": "tetris"})
    user.ask("add_calendar", source=str(user.write("rota.ics", ROTA)), name="Rota", before="1h")
    user.ask("skip", alarm=2)
    user.ask("move", alarm=1, when=user.ask("list")[0]["next"][:10] + " 23:50")
    user.ask("off", alarm=4)


def has_seen_the_guide(user):
    with mock.patch.dict(os.environ, user.env, clear=True):
        first_run.mark_offered()


def open_window(user, *arguments):
    need_qt()
    has_seen_the_guide(user)
    return user.start("alarm", "home", *arguments)
