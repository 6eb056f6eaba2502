"""An exception from anything that the engine calls costs only that thing."""

import pytest

from smartalarmd.core import advance
from smartalarmd.core.alarms import corrections, schedule
from smartalarmd.runtime.engine import Engine
from smartalarmd.storage.store import Store
from tests.daemon.world import World


def fail(*_, **__):
    raise ZeroDivisionError("injected")


def fail_for_alarm_1(monkeypatch, module, name):
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda one, *a, **k: fail() if one.id == 1 else real(one, *a, **k))


@pytest.mark.parametrize(
    "owner, name",
    [
        *((Store, name) for name in ("write", "history")),
        *((corrections, name) for name in ("rewind", "relocate")),
        (Engine, "_purge"),
        (World, "config"),
    ],
)
def test_it_rings_whatever_part_fails(world, monkeypatch, owner, name):
    world.add("7:00", game="random", difficulty="auto")
    monkeypatch.setattr(owner, name, property(fail) if owner is World else fail, raising=False)
    world.restart()
    world.wait_until("2027-01-05T07:00")
    assert world.desired.sound
    world.win()
    assert world.state == "idle"


def test_it_rings_with_math_if_the_games_cannot_be_listed(world):
    world.add("7:00", game="random")
    world.clock.time = world.clock.instant("2027-01-05T07:00")
    engine = Engine(world.engine.store, world.clock, lambda: world.config, fail)
    engine.reconcile()
    assert engine.ring.game == "math"


@pytest.mark.parametrize("name", ["owed", "settle", "without_stale_exceptions"])
def test_an_alarm_that_fails_when_due_rings_once_and_stops_no_other(world, monkeypatch, name):
    world.add("7:00", repeat="daily")
    world.add("8:00", repeat="daily")
    fail_for_alarm_1(monkeypatch, schedule, name)
    world.wait_until("2027-01-06T08:00")
    assert [alarm for alarm, *_ in world.rang] == [1, 2, 2]
    assert "injected" in world.engine.agenda.faults[1]
    assert [alarm["next"] is None for alarm in world.ask("list")] == [True, False]


def test_an_alarm_whose_options_fail_rings_with_the_defaults(world, monkeypatch):
    world.add("7:00", game="wordle")
    real = advance.new_ring
    monkeypatch.setattr(
        advance, "new_ring", lambda m, o, *a: fail() if o.game == "wordle" else real(m, o, *a)
    )
    world.wait_until("2027-01-05T07:00")
    assert world.desired.sound and world.engine.ring.game == "math"


def test_an_alarm_that_fails_at_start_up_stops_no_other(world, monkeypatch):
    world.add("7:00", repeat="daily")
    world.add("8:00", repeat="daily")
    fail_for_alarm_1(monkeypatch, schedule, "owed")
    world.restart()
    world.wait_until("2027-01-05T08:00")
    assert ([alarm for alarm, *_ in world.rang], list(world.engine.agenda.faults)) == ([2], [1])
