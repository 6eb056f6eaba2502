"""The screens of a ring, and the rule for asking for the keyboard."""

import os
import re
from unittest import mock

import pytest

from smartalarm_games.game import Key, Pick
from smartalarm_games.models.ring import WindowSession
from smartalarm_games.ring import banner
from smartalarm_games.ring.challenge import Challenge
from smartalarm_games.ring.inset import Inset, inside
from smartalarm_games.ring.plain import PlainRing
from smartalarm_games.ring.refocusing import Refocusing
from smartalarm_games.window.kit import Box
from smartalarmd.messages import words
from tests.games.drawing import SMALL, UHD, NotingCanvas, draw, text_faults
from tests.harness import wait_for


@pytest.fixture
def session(linux, user):
    user.add("+1s", "--name", "Flight", "--game", "tetris")
    user.wait_until("ringing")
    with mock.patch.dict(os.environ, user.env, clear=True):
        session = WindowSession(print)
    session.update(session.ring)
    return session


def test_the_time_and_the_name_are_large_and_a_test_says_so(session, monkeypatch):
    session.ring["is_test"] = True
    for style in ("12h", "24h"):
        monkeypatch.setattr(words, "_clock_style", style)
        for screen in (Challenge(session), PlainRing(session)):
            assert text_faults(screen, SMALL) + text_faults(screen, UHD) == []
            heights = {text: box.height for text, box in draw(screen).texts}
            [time] = [text for text in heights if re.fullmatch(r"\d+:\d\d", text)]
            assert heights[time] > 130
            assert heights["Flight"] > 70
            assert {"This is a test", "End the test", "Snooze"} <= heights.keys()
            assert bool({"am", "pm"} & heights.keys()) == (style == "12h")


def test_a_real_time_game_stands_still_from_a_snooze_to_the_next_move(user, session):
    def run(is_shown):
        session.refresh(is_shown)
        before = session.game.piece
        for _ in range(30):
            screen.tick(0.1)
        return session.game.piece != before

    screen = Challenge(session)
    screen.handle(Key("left"))
    screen.handle(Key("left", down=False))
    assert run(is_shown=True)
    screen.handle(Pick("f1"))
    wait_for(lambda: session.refresh(is_shown=True) is None and session.is_put_away)
    assert not run(is_shown=False)
    user.ask("summon")
    wait_for(lambda: session.refresh(is_shown=False) is None and not session.is_put_away)
    assert not run(is_shown=True)
    screen.handle(Key("left"))
    assert run(is_shown=True)


@pytest.mark.parametrize("size", [SMALL, (1920, 1080)])
def test_a_click_lands_where_the_inset_game_drew(size):
    outer = NotingCanvas(size)
    button, red = Box(1100, 600, 20, 20), (255, 0, 0)
    inset = Inset(outer, banner.GAME)
    inset.box(button, red)
    inset.hotspot(button, "button")
    left, top = inset.surface.get_abs_offset()
    x, y = inset.to_pixels(button.center)
    assert outer.surface.get_at((round(left + x), round(top + y)))[:3] == red
    clicked = outer.to_logical((left + x, top + y))
    assert outer.pick(clicked) == Pick("button")
    assert inside(banner.GAME, clicked) == pytest.approx(button.center, abs=3)


def tries(is_focused):
    """When the window asks in half a minute. `is_focused` is given the time and the earlier tries."""
    refocusing, times = Refocusing(), []
    for now in (step / 100 for step in range(3000)):
        if refocusing.is_due(is_focused(now, times), now):
            refocusing.note_try(now)
            times.append(now)
    return times


def test_a_blink_of_the_focus_does_not_replace_the_window():
    assert tries(lambda now, _: not 5 < now < 5.2) == []


def test_a_desktop_that_takes_seconds_to_focus_a_new_window_catches_up():
    assert len(tries(lambda now, times: bool(times) and now > times[-1] + 4)) == 4


def test_putting_the_window_aside_again_and_again_gains_no_time():
    times = tries(lambda now, times: now < 5 or (bool(times) and times[-1] >= now // 5 * 5))
    assert times == pytest.approx([5.3, 10.3, 15.3, 20.3, 25.3], abs=0.02)
