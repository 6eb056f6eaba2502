"""What ends a ring, and what the history then says."""

import pytest

from smartalarmd.protocol import BadInput, Refused


@pytest.mark.parametrize("times", [("23:00", "23:01"), ("23:01", "23:00")])
def test_a_plain_alarm_does_not_stand_for_a_game(world, times):
    world.add(times[0], game="none", difficulty=5)
    world.add(times[1], game="wordle", difficulty=1)
    world.wait("62m")
    assert (world.ask("ring")["game"], world.ask("ring")["games"]) == ("wordle", 1)


def test_the_history_names_the_game_that_was_won(world):
    world.add("23:00", game="flappy,wordle")
    world.add("23:30", game="none")
    world.wait("1h")
    with pytest.raises(BadInput):
        world.ask("won", ticket=world.engine.ring.ticket, game="none")
    world.ask("won", ticket=world.engine.ring.ticket, game="math")
    world.win()
    world.wait("30m")
    world.win()
    assert [entry["game"] for entry in world.ask("history")] == ["none", "math,wordle"]
    assert [record["game"] for record in world.ask("stats")["games"]] == ["math,wordle"]


def test_only_a_test_can_be_ended(world):
    assert world.ask("test")["is_test"]
    world.ask("end_test", token="t")
    assert (world.state, world.engine.last_ended.outcome) == ("idle", "stopped")
    world.add("23:00")
    world.wait("1h")
    world.ask("end_test", token="t")
    with pytest.raises(Refused, match="not a test"):
        world.ask("end_test")
    assert world.state == "ringing"
