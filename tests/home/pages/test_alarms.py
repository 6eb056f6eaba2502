"""The list, the page of one alarm, timers and the bedside clock."""

from datetime import date, datetime, timedelta

import pytest

from smartalarmd import client
from tests.home import tour


def test_during_a_snooze_each_page_says_when_it_rings_again_and_offers_the_game(afternoon, user, visitor):
    user.ask("add", when="14:30", repeat="daily", name="Work")
    afternoon.skip(20 * 60)
    user.wait_until("ringing")
    again = datetime.fromisoformat(user.ask("snooze")["until"])
    for way in ([], ["14:30 Work\\."], ["Back", "Bedside"]):
        visitor.press(*way)
        assert "Play now" in visitor.read(f"It rings again at {again:%H:%M}")
    visitor.press("Play now")
    with client.Connection() as watcher:
        watcher.call("watch")
        visitor.until(lambda: watcher.next_event()["summons"], "the summons")


def test_a_locked_alarm_says_so_first_and_can_be_made_stricter_or_won(clock, user, visitor):
    user.ask("add", when="in 2h", name="Flight", options={"lock": "8h"})
    clock.skip(400)
    user.ask("name", alarm=1, name="Flight")
    visitor.read("Locked")
    visitor.press(".* Flight\\.")
    shown = visitor.read("This alarm is locked")
    assert "louder, harder or earlier" in shown and "Skip" not in shown and "Delete" not in shown
    visitor.press("Make it stricter", "Volume: less")
    assert "Volume: 80%" in visitor.read("The alarm is locked, so")
    visitor.press("Volume: more", "Save")
    visitor.read("Saved.")
    assert user.ask("list")[0]["volume"] == 85
    visitor.press(".* Flight is on")
    assert "is locked until it rings" in visitor.read("I am up")
    visitor.press("I am up")
    visitor.until(lambda: user._reply("ring")["ok"])
    assert user.ask("ring")["phase"] == "early"


def test_a_one_off_that_is_won_early_is_off_and_its_switch_brings_the_ring_back(user, visitor):
    user.ask("add", when="in 1h", name="Nap")
    visitor.press(".* Nap\\.", "I am up")
    visitor.until(lambda: user._reply("ring")["ok"])
    user.ask("won", ticket=user.ask("ring")["ticket"])
    visitor.read("Won early")
    visitor.press("Back")
    assert not visitor.find(".* Nap is on").isChecked()
    visitor.press(".* Nap is on")
    visitor.read("It rings")
    assert user.ask("list")[0]["next"] and visitor.find(".* Nap is on").isChecked()


def test_a_timer_counts_down_and_can_be_paused_and_extended(user, visitor):
    visitor.press("Timer", "25 min", "\\+1 min")
    visitor.fill("Name", "Bread")
    visitor.press("Start", "Pause")
    visitor.read("It is paused")
    left = user.ask("list")[0]["time_left"]
    assert 25 * 60 < left <= 26 * 60
    visitor.press("\\+1 min")
    visitor.read(f"{left // 60 + 1}:{left % 60:02}")
    assert visitor.faults() == []
    visitor.press("Back", "Resume")
    visitor.read("Timer at")
    assert user.status()["next_timer"]


@pytest.mark.usefixtures("afternoon")
def test_the_actions_on_an_alarm_reach_the_daemon(user, visitor):
    first = user.ask("add", when="7:00", repeat="daily", name="Gym --early")["next"]

    def change(*names, news):
        visitor.press("07:00 Gym --early\\.", *names)
        visitor.read(news)
        return user.ask("list")

    assert change("Skip", news="Skipped.")[0]["skipping"]
    assert not change("Take back", news="It is back.")[0]["skipping"]
    moved = change("Move it", "\\+10 min", "Move$", news="Moved.")[0]["next"]
    assert datetime.fromisoformat(moved) - datetime.fromisoformat(first) == timedelta(minutes=10)
    assert change("Pause", "Choose", news="Paused.")[0]["paused_until"] == str(date.today() + timedelta(7))
    assert not change("Resume", news="Resumed.")[0]["paused_until"]
    assert change("Delete", news="Deleted: 07:00, Gym --early.") == []
    visitor.key("F1")
    assert len(change("Duplicate", news="This is the copy.")) == 2


@pytest.mark.usefixtures("afternoon")
def test_the_bedside_clock_does_not_hide_a_warning(user, visitor):
    user.add("7:00")
    visitor.key("F3")
    assert "Alarm at 07:00" in visitor.read("It will not ring. There is no sound device")


def test_the_history_shows_a_win(user, visitor):
    user.add("+1s", "--name", "Work")
    user.wait_until("ringing")
    user.ask("won", ticket=user.ask("ring")["ticket"])
    visitor.resize(640, 480)
    visitor.key("F4")
    assert "Won 1" in visitor.read("Past rings") and visitor.faults() == []
    assert visitor.find("Past rings", tour.QWidget).topLevelItem(0).text(2) == "Work"
