"""The screens around the games are legible too."""

import contextlib
import os
from unittest import mock

from smartalarm_games import registry
from smartalarm_games.arcade import ArcadeScreen
from smartalarm_games.game import Key, Text
from smartalarm_games.models.ring import WindowSession
from smartalarm_games.models.saved import SavedGames
from smartalarm_games.ring.challenge import Challenge
from smartalarm_games.ring.check import AwakeCheck
from tests.games import bots
from tests.games.drawing import SMALL, UHD, click, text_faults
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


def screen_of_ring(user):
    user.wait_until("ringing")
    with mock.patch.dict(os.environ, user.env, clear=True):
        session = WindowSession(print)
    session.update(session.ring)
    return session, Challenge(session)


def test_the_emergency_stop_works_by_mouse_alone(linux, user):
    user.add("+1s")
    session, screen = screen_of_ring(user)
    click(screen, "Emergency stop")
    for letter in session.ring["phrase"]:
        click(screen, letter.strip() or "Space")
    click(screen, "Stop the alarm")
    user.wait_for_outcomes(["stopped"])


def test_a_win_in_a_chain_is_shown_until_the_keys_are_let_alone(linux, user):
    user.add("+1s", "--game", "math,wordle")
    session, screen = screen_of_ring(user)
    bots.win("math", session.game)
    screen.tick(0)
    wait_for(lambda: session.refresh(is_shown=True) or session.info.name == "wordle")
    for _ in range(10):
        screen.handle(Text("a"))
        screen.tick(0.3)
    assert "Math won" in screen.title
    for _ in range(2):
        screen.tick(0.3)
    screen.tick(0)
    assert "Wordle 1 of" in screen.title and session.game.typed == ""


def test_the_errand_asks_before_it_is_given_up_and_holds_a_code_through_a_wait(linux, user):
    codes = user.ask("new_card", name="Kitchen")["codes"]
    user.add("+1s", "--game", "errand", "--difficulty", "1")
    session, screen = screen_of_ring(user)
    for key in ("f6", "f6", "enter"):
        screen.handle(Key(key))
    assert "Give up the errand?" in screen.title and user.ask("ring")["game"] == "errand"
    screen.handle(Key("escape"))
    user.ask("try_code", ticket=session.ring["ticket"], code="WRONG")
    wait_for(lambda: session.refresh(is_shown=True) or session.errand.wait)
    for input in (*map(Text, codes[session.errand.place]), Key("enter")):
        screen.handle(input)
    assert "This code is taken in" in session.errand.message
    with mock.patch.dict(os.environ, user.env, clear=True):
        wait_for(lambda: screen.tick(0) or user.outcomes() == ["won"])
