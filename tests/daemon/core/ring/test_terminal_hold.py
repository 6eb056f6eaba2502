"""When a terminal keeps the window away, and when it has been forgotten."""

import pytest

from smartalarmd.server.context import Peer


def open_terminal(world):
    """Return the function that closes it."""
    world.peer = peer = Peer(push=lambda message: None)
    world.ask("watch", front="terminal")
    return lambda: [close() for close in peer.on_close]


@pytest.fixture
def close_first(world):
    world.add("22:01", ring="10m", snooze="5m", check="5m")
    world.wait("1m")
    close = open_terminal(world)
    assert not world.desired.window
    return close


def test_a_hold_belongs_to_one_ring(world, close_first):
    world.win()
    world.wait_until(world.ask("status")["until"])
    world.ask("confirm")
    world.add("+10s")
    world.wait("9s")
    assert world.desired.window
    world.wait("1s")
    assert world.desired.window
    open_terminal(world)
    close_first()
    assert not world.desired.window


@pytest.mark.parametrize("is_playing", [False, True])
@pytest.mark.parametrize("cause", ["round", "join"])
def test_an_idle_hold_lapses_when_the_alarm_calls_again(world, close_first, cause, is_playing):
    world.ask("snooze") if cause == "round" else world.add("+5m")
    world.wait("290s")
    assert not world.desired.window
    if is_playing:
        world.move("terminal")
    world.wait("10s")
    assert (world.state, world.desired.window) == ("ringing", not is_playing)
    world.move("terminal")
    assert not world.desired.window


def test_the_awake_check_gets_its_window(world, close_first):
    world.win()
    world.wait("5m")
    assert world.desired.window


def test_a_second_terminal_does_not_hand_its_hold_to_the_first(world, close_first):
    open_terminal(world)()
    assert world.desired.window
