"""Made-up alarms, and the way to every page of the home window. Tests, pictures and the benchmark use it."""

import contextlib
import os
import re
from datetime import date, timedelta
from unittest import mock

from smartalarm_games import registry
from smartalarm_games.game import Key, Pick
from smartalarm_home.models import first_run
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.home import HomeModel
from smartalarm_home.pages.alarms import AlarmsScreen
from smartalarm_home.pages.health import HealthHeader
from smartalarmd.storage import settings
from tests.games.drawing import draw, text_faults
from tests.harness import wait_for
from tests.harness.small_rota import ROTA

# These are the controls to click, from the list.
WAYS = {
    "home": [],
    "editor": ["new"],
    "options": ["new", "more"],
    "games": ["new", "game", "game wordle", "then", "game snake"],
    "sound": ["new", "sound"],
    "files": ["new", "sound", "file"],
    "radio": ["new", "sound", "radio"],
    "zones": ["new", "more", "zone"],
    "weekly": ["new", "repeat", "weekly"],
    "shifts": ["new", "repeat", "shifts"],
    "timer": ["timer"],
    "cards": ["cards"],
    "new-card": ["cards", "confirm"],
    "follow": ["follow"],
    "calendar": ["alarm 5"],
    "calendar-options": ["alarm 5", "options"],
    "alarm": ["alarm 1"],
    "name": ["alarm 1", "edit", "name"],
    "move": ["alarm 1", "move"],
    "pause": ["alarm 1", "pause"],
}


def set_alarms(user, name="Work"):
    user.ask("add", when="6:45", repeat="weekdays", name=name)
    user.ask("add", when="9:00", repeat="weekends", name="Long run", options={"game": "wordle,snake"})
    user.ask("add", when="21:30", repeat="daily", name="Vitamins", options={"game": "none"})
    user.ask(
        "add",
        when=f"{date.today() + timedelta(12)} 4:15",
        name="Flight to Lisbon",
        options={"game": "tetris"},
    )
    user.ask("add_calendar", source=str(user.write("rota.ics", ROTA)), name="Rota", before="1h")
    user.ask("skip", alarm=2)
    user.ask("move", alarm=1, when=user.ask("list")[0]["next"][:10] + " 23:50")
    user.ask("off", alarm=4)


@contextlib.contextmanager
def home_screen():
    """The real screen, on the daemon that this process's environment leads to."""
    with (
        contextlib.closing(HomeModel(lambda: None)) as home,
        contextlib.closing(HealthHeader(lambda: None)) as header,
    ):
        yield AlarmsScreen(home, header, registry.installed(), lambda: AlarmDraft.new(settings.load()))


def open_window(user):
    """Open the real window, as a user who has seen the guide."""
    with mock.patch.dict(os.environ, user.env, clear=True):
        first_run.mark_offered()
    return user.start("alarm", "home")


def wait_to_read(screen, text):
    """Tick a screen until it shows this text, and return all that it shows."""

    def read():
        screen.tick(0)
        shown = " ".join(line for line, _ in draw(screen).texts)
        return text in shown and shown

    return wait_for(read, f"the words {text}")


def faults(screen):
    """What is not legible in the smallest window or the usual one, and words that belong in a terminal."""
    said = [text for text, _ in draw(screen).texts] + [one.help for one in screen.page.controls()]
    jargon = [text for text in said if re.search(r"`|--|daemon|phone_", text)]
    return jargon + text_faults(screen, (640, 400)) + text_faults(screen, (1280, 800))


def click(screen, *names):
    for name in names:
        assert name in [control.name for control in screen.page.controls()]
        screen.handle(Pick(f"control:{name}"))
        screen.tick(0)


def visit(screen, page):
    screen.pages.show_list()
    screen.handle(Key("pageup"))
    click(screen, *WAYS[page])
    return screen
