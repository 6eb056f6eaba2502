"""Taking changes back."""

import pytest

from smartalarmd.core.alarms.undoing import DEPTH
from smartalarmd.protocol import Refused

CHANGES = [
    ("add", {"when": "7:00", "repeat": "daily", "name": "Work {}"}),
    ("timer", {"span": "5m"}),
    ("edit", {"alarm": 1, "when": "7:30", "options": {"game": "wordle"}}),
    ("name", {"alarm": 1, "name": "Gym"}),
    ("duplicate", {"alarm": 1}),
    ("skip", {"alarm": 1}),
    ("unskip", {"alarm": 1}),
    ("move", {"alarm": 1, "when": "8:00"}),
    ("pause", {"until": "2027-02-01"}),
    ("resume", {}),
    ("off", {"alarm": 1}),
    ("delete", {"alarm": 3}),
    ("undelete", {"alarm": 3}),
    ("switch_all", {"alarms": [1, 2, 3], "action": "delete"}),
]


def test_every_change_is_taken_back_in_turn_and_once(world):
    lists = []
    for command, arguments in CHANGES:
        lists.append(world.ask("list"))
        world.ask(command, **arguments)
    said = []
    for number, before in enumerate(reversed(lists)):
        reply = world.ask("undo", token=str(number))
        world.restart()
        assert world.ask("undo", token=str(number)) == reply
        assert world.ask("list") == before
        said.append(reply["undone"])
    assert said[0] == "Took back the deletion of alarm 1 (Gym), timer 2 and alarm 3 (Gym (copy))."
    with pytest.raises(Refused, match="no change to undo"):
        world.ask("undo")


def test_only_the_latest_changes_are_kept(world):
    world.add("7:00")
    for number in range(DEPTH + 2):
        world.ask("name", alarm=1, name=str(number))
    assert [world.ask("undo") for _ in range(DEPTH)][-1]["alarms"][0]["name"] == "1"
    with pytest.raises(Refused):
        world.ask("undo")


def test_undo_is_no_way_round_a_lock_or_a_ring(world):
    world.add("7:00", repeat="daily")
    world.edit(1, lock="12h")
    world.wait("6m")
    world.ask("name", alarm=1, name="Work")
    assert world.ask("undo")["alarms"][0]["locked"]
    with pytest.raises(Refused, match="locked"):
        world.ask("undo")
    world.wait_until("2027-01-05T07:01")
    with pytest.raises(Refused, match="not over"):
        world.ask("undo")


def test_undo_does_not_reopen_the_time_for_corrections(world):
    world.add("7:00", lock="1h", repeat="daily")
    world.ask("delete", alarm=1)
    world.wait_until("2027-01-05T06:30")
    assert world.ask("undo")["alarms"][0]["locked"]


@pytest.mark.parametrize(("repeat", "command"), [("daily", "move"), ("once", "move"), ("once", "edit")])
def test_what_has_rung_does_not_ring_again(world, repeat, command):
    world.add("7:00", repeat=repeat)
    world.ask(command, alarm=1, when="6:00")
    world.wait_until("2027-01-05T06:00")
    world.win()
    world.ask("undo")
    world.wait("3h")
    assert len(world.rang) == 1


@pytest.mark.parametrize("repeat", ["daily", "once"])
def test_a_time_that_has_passed_is_not_rung_late(world, repeat):
    world.add("7:00", repeat=repeat)
    world.ask("off", alarm=1)
    world.wait_until("2027-01-05T07:10")
    assert "has passed" in world.ask("undo")["undone"]
    assert (world.rang, world.outcomes) == ([], [])


def test_an_early_win_is_a_step_of_its_own(world):
    world.add("7:00", repeat="daily")
    world.edit(1, "7:30")
    world.ask("early")
    world.win()
    assert world.ask("undo")["alarms"][0]["next"].startswith("2027-01-05T07:30")
    assert world.ask("undo")["alarms"][0]["next"].startswith("2027-01-05T07:00")


def test_marks_and_cards_are_taken_back_in_turn_with_the_alarms(world):
    def everything():
        return [world.ask(verb) for verb in ("list", "holidays", "cards")]

    changes = [
        ("add", {"when": "7:00", "repeat": "daily", "options": {"skip_holidays": True}}),
        ("mark_day", {"day": "tomorrow", "state": "off"}),
        ("new_card", {"name": "Kitchen"}),
        ("mark_day", {"day": "tomorrow", "state": "none"}),
        ("remove_card", {"name": "Kitchen"}),
    ]
    states = []
    for command, arguments in changes:
        states.append(everything())
        revision = world.engine.revision
        world.ask(command, **arguments)
        assert world.engine.revision > revision, "Those who watch must learn of it."
    for before in reversed(states):
        world.ask("undo")
        assert everything() == before


def test_undo_does_not_make_a_locked_day_off(world):
    world.add("7:00", repeat="daily", skip_holidays=True, lock="8h")
    for state in ("off", "none"):
        world.ask("mark_day", day="tomorrow", state=state)
    world.wait("2h")
    with pytest.raises(Refused, match="locked"):
        world.ask("undo")


def test_a_setting_is_taken_back_before_the_alarm(user):
    file = user.configure('Clock = "24h"  # mine\n')
    user.add("in 13h")
    user.alarm("config", "set", "clock", "12h")
    user.alarm("config", "set", "volume", "50")
    user.alarm("undo", saying="the setting volume")
    user.alarm("undo", saying="the setting clock")
    assert file.read_text().startswith('Clock = "24h"  # mine\n') and "volume" not in file.read_text()
    assert len(user.json("list")) == 1
