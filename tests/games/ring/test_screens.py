"""The screens around the games are legible too."""

import contextlib
import os
from unittest import mock

from smartalarm_games import registry
from smartalarm_games.arcade import ArcadeScreen
from smartalarm_games.game import Key
from smartalarm_games.models.ring import WindowSession
from smartalarm_games.models.saved import SavedGames
from smartalarm_games.ring.challenge import Challenge
from smartalarm_games.ring.check import AwakeCheck
from tests.games.drawing import SMALL, UHD, text_faults
from tests.harness import wait_for


def faults(screen):
    return text_faults(screen, SMALL) + text_faults(screen, UHD)


def test_all_text_is_whole(linux, user):
    user.add("+1s", "--name", "Flight", "--game", "math,wordle", "--check", "5m")
    user.wait_until("ringing")
    with mock.patch.dict(os.environ, user.env, clear=True):
        session, winner = WindowSession(print), WindowSession(print)
    for each in (session, winner):
        each.update(each.ring)
    session.ring["switch_at"] = 0  # Every button is drawn, without the wait for another game to be offered.
    won = Challenge(winner)
    for _ in range(2):
        user.ask("won", ticket=user.ask("ring")["ticket"])
    wait_for(lambda: winner.refresh(is_shown=True) and winner.event["ending"])
    morning = won.morning()
    morning.tick(10)
    games = [*registry.installed(), registry.gallery()]
    screens = [
        Challenge(session),
        AwakeCheck(session),
        morning,
        ArcadeScreen(games, lambda _: {"best": 1234}),
    ]
    assert [faults(screen) for screen in screens] == [[]] * len(screens)
    screens[0].handle(Key("f4"))
    assert [fault for fault in faults(screens[0]) if "overlap" not in fault] == []


def test_saved_games_reach_the_daemon_before_closing(daemon, user):
    with contextlib.closing(SavedGames()) as saved:
        saved.keep("math", {"best": 5})
    assert user.ask("saved") == {"math": {"best": 5}}
