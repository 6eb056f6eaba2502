"""The ring's models, against a real daemon and with no display."""

import subprocess
import sys
import time

import pytest

from smartalarm_games import lines
from smartalarm_games.models.ring import TerminalSession, WindowSession, outcome_of
from smartalarmd.protocol import Refused
from tests.games.bots import math
from tests.harness import wait_for
from tests.harness.terminal import Terminal

pytestmark = pytest.mark.usefixtures("daemon")
BROKEN = [("unmade", "Unmade"), ("unloaded", "unloaded")]


def ring_now(user, *options):
    user.add("+1s", *options)
    user.wait_until("ringing")
    return user.ask("ring")


def open_window(say=print):
    session = WindowSession(say)
    session.update(session.ring)
    return session


def win_math(session):
    while not session.is_won:
        session.report(lines.enter(session.game, str(math.solve(session.game.status))))


def refresh_until(session, condition):
    wait_for(lambda: session.refresh(is_shown=True) is None and condition())


def end_of(session):
    return wait_for(lambda: session.refresh(is_shown=True))


def test_the_models_import_no_toolkit():
    code = "import sys, smartalarm_games.models.ring, smartalarm_home.models.home"
    code += "; print('pygame' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_window_is_refused_when_nothing_rings():
    with pytest.raises(Refused, match="No alarm is ringing"):
        WindowSession(print)


def test_a_window_plays_each_game_of_a_chain_and_then_has_won(user):
    ring_now(user, "--game", "math,math")
    session = open_window()
    first = session.game
    win_math(session)
    refresh_until(session, lambda: session.game is not first)
    assert (session.ring["position"], session.is_won) == (2, False)
    win_math(session)
    assert end_of(session) == "won"
    assert user.outcomes() == ["won"]


def test_offers_go_as_they_are_used_and_the_phrase_stops_the_ring(user):
    ring_now(user)
    session = open_window()
    game = session.game
    assert session.offers() == ["snooze", "hush", "stop"]
    session.choose("hush")
    refresh_until(session, lambda: session.offers() == ["snooze", "stop"])
    assert session.game is game
    session.choose("stop", session.ring["phrase"])
    assert end_of(session) == "closed"
    assert user.outcomes() == ["stopped"]


@pytest.mark.parametrize("phase", ["snoozed", "resting"])
def test_a_window_that_is_back_before_the_daemon_says_so_is_not_put_away_again(user, phase):
    def is_put_away(next_round_at):
        coming = ring | {"since": next_round_at}
        session.event = event | {"ring": event["ring"] | {"phase": phase}, "coming": coming, "window": True}
        assert session.refresh(is_shown=True) is None
        return session.is_put_away

    ring = ring_now(user)
    session = open_window()
    game = session.game
    session.choose("snooze")
    refresh_until(session, lambda: session.is_put_away)
    event = session.event
    session.background.deliver = lambda: None  # The daemon is late, so no more news comes.
    assert is_put_away(next_round_at=time.time() + 60)
    assert not is_put_away(next_round_at=time.time())
    assert session.game is game


def test_a_window_closes_when_the_daemon_dies(user):
    ring_now(user)
    session = open_window()
    user.kill_daemon()
    assert end_of(session) == "closed"


def test_a_terminal_hears_refusals_and_keeps_its_win_when_the_daemon_dies(user):
    ring, said, games = ring_now(user), [], []
    session = TerminalSession(ring, said.append)

    def take_input(_):
        assert not session.choose("stop", "not the phrase")
        while session.game.outcome != "won":
            lines.enter(session.game, str(math.solve(session.game.status)))
        user.kill_daemon()
        session.report(has_moved=True)

    event = session.run(lambda ring: session.update(ring) and games.append(session.game), take_input)
    assert (outcome_of(ring, event), len(games), len(said)) == ("won", 1, 1)
    assert user.outcomes() == ["won"]


@pytest.mark.parametrize(("game", "title"), BROKEN)
@pytest.mark.parametrize("front", ["window", "terminal"])
def test_a_broken_game_gives_way_to_math_with_maths_own_scores(user, front, game, title):
    user.ask("save", game="math", saved={"best": 40})
    user.ask("save", game=game, saved={"best": 7})
    ring, said = ring_now(user, "--game", game), []
    if front == "window":
        session = open_window(said.append)
        win_math(session)
        assert end_of(session) == "won"
    else:
        session = TerminalSession(ring, said.append)
        session.run(session.update, lambda _: win_math(session))
    assert said == [f"{title} has failed, so it is Math instead."]
    assert (session.info.name, session.game.saved) == ("math", {"best": 40})
    assert [(entry["outcome"], entry["game"]) for entry in user.ask("history")] == [("won", "math")]


def test_the_terminal_command_plays_math_for_a_game_that_cannot_be_made(user):
    ring_now(user, "--game", "unmade")
    terminal = Terminal(user, "dismiss", "--terminal")
    terminal.expect("^Unmade has failed, so it is Math instead")
    terminal.win_math()
    assert terminal.exit_code() == 0
