"""The one place that moves between screens."""

import contextlib
import functools

from smartalarm_games import registry
from smartalarm_games.arcade import ArcadeScreen
from smartalarm_games.game import Setup
from smartalarm_games.models.saved import SavedGames
from smartalarm_games.plug_ins import GameFailed
from smartalarm_games.window.free_play import FreePlay
from smartalarm_games.window.screen import (
    Arcade,
    Bedside,
    Destination,
    Guide,
    History,
    Home,
    Phone,
    Play,
    Quit,
    Settings,
)
from smartalarm_games.window.shell import Shell
from smartalarm_home.models import first_run, guide
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.home import HomeModel
from smartalarm_home.pages.alarms import AlarmsScreen
from smartalarm_home.pages.bedside import BedsideScreen
from smartalarm_home.pages.guide_page import guide_screen
from smartalarm_home.pages.health import HealthHeader
from smartalarm_home.pages.history import HistoryScreen
from smartalarm_home.pages.page_screen import PageScreen
from smartalarm_home.pages.phone_page import phone_screen
from smartalarm_home.pages.settings import SettingsScreen
from smartalarm_home.pages.trial import Trial
from smartalarmd.storage import settings


def run(shell: Shell, destination: Destination) -> None:
    if isinstance(destination, Quit):
        return
    with contextlib.closing(SavedGames()) as saved:
        came_from: Destination = Home()
        # A window that has shown a ring is not new, and someone who has just got up wants no guide.
        if destination == Home() and shell.is_new and guide.is_due():
            destination = Guide()
        while not isinstance(destination, Quit):
            try:
                following = _visit(shell, destination, came_from, saved)
            except GameFailed as error:
                if not (isinstance(destination, Play) and isinstance(came_from, Arcade)):
                    raise
                following = Arcade(destination, problem=str(error))
            if isinstance(destination, Play) and isinstance(came_from, Arcade) and following == Home():
                following = Arcade(destination)
            came_from, destination = destination, following


def _visit(
    shell: Shell,
    destination: Home | Arcade | Bedside | History | Settings | Phone | Guide | Play,
    came_from: Destination,
    saved: SavedGames,
) -> Destination:
    match destination:
        case Home():
            return _visit_home(shell)
        case History():
            return shell.run(HistoryScreen(shell.wake))
        case Settings():
            return shell.run(SettingsScreen(shell.wake))
        case Phone():
            with phone_screen(shell.wake, way_out=came_from) as screen:
                return shell.run(screen)
        case Guide():
            first_run.mark_offered()
            with guide_screen(shell.wake) as screen:
                return _run_pages(shell, screen)
        case Bedside():
            with contextlib.closing(HomeModel(shell.wake)) as home, shell.filling_the_screen():
                return shell.run(BedsideScreen(home))
        case Arcade(last, problem):
            games = [*registry.installed(), registry.gallery()]
            return shell.run(ArcadeScreen(games, saved.of, last, problem))
        case Play(info, difficulty, options):
            setup = Setup(difficulty, alarm=False, saved=saved.of(info.name), options=options)
            return shell.run(FreePlay(info, setup, functools.partial(saved.keep, info.name)))


def _visit_home(shell: Shell) -> Destination:
    with (
        contextlib.closing(HomeModel(shell.wake)) as home,
        contextlib.closing(HealthHeader(shell.wake)) as header,
    ):
        screen = AlarmsScreen(home, header, registry.installed(), lambda: AlarmDraft.new(settings.load()))
        return _run_pages(shell, screen)


def _run_pages(shell: Shell, screen: PageScreen) -> Destination:
    """Games are tried from within this, so that the pages are kept, such as an alarm that is being edited."""
    while isinstance(following := shell.run(screen), Play):
        screen.pages.destination = None
        try:
            trial = Trial(following.info, Setup(following.difficulty, alarm=False), lambda _: None)
            if shell.run(trial) == Quit():
                return Quit()
        except GameFailed as error:
            screen.pages.home.say(str(error), is_bad=True)
    return following
