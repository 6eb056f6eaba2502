"""The editor and its pickers."""

import threading
from datetime import date

import pytest

from smartalarm_home.kit.questions import ChoicePage
from smartalarm_home.models import option_values
from smartalarm_home.models.repeat import KINDS, RepeatDraft
from smartalarm_home.pages.editor.draft import AlarmDraft, OptionsDraft
from smartalarmd import client
from smartalarmd.options.table import ROWS
from tests.harness.audio import write_sine
from tests.harness.music import Radio, record
from tests.home import tour


def new(typed):
    draft = AlarmDraft(OptionsDraft(dict), RepeatDraft("once"))
    draft.time.text = typed
    return draft


def test_every_kind_of_repeat_comes_back_to_the_editor_as_it_was_set(daemon):
    for hour, kind in enumerate(KINDS):
        draft = new(f"{hour}:30")
        draft.repeat.choose(kind)
        draft.repeat.set_day(date(2090, 1, 31))
        for number in draft.repeat.numbers:
            draft.repeat.step(number, 1)
        alarm = client.ask(draft.request())
        assert alarm["next"].startswith("2090-01-31")
        again = AlarmDraft.of(alarm)
        assert (again.repeat.summary, again.request()) == (draft.repeat.summary, None)
        again.time.step(10)
        assert client.ask(again.request())["next"].startswith(f"2090-01-31T0{hour}:40")


def test_an_edit_keeps_a_skip_and_does_not_turn_an_alarm_on(afternoon, daemon, user):
    user.ask("add", when="7:30", repeat="daily")
    draft = AlarmDraft.of(user.ask("skip", alarm=1))
    draft.options.step(ROWS["volume"], 1)
    alarm = client.ask(draft.request())
    assert (alarm["volume"], alarm["skipping"]["code"]) == (85, "skipped")
    draft = AlarmDraft.of(user.ask("off", alarm=1))
    draft.repeat.toggle(6)
    assert not client.ask(draft.request())["enabled"]


def test_steps_reach_both_ends_of_every_number_and_the_daemon_takes_them(daemon):
    rows = [row for row in ROWS.values() if row.kind.limits]
    for by, expected in ((-1, (1, 1, "0s", None, 0)), (1, ("auto", 100, "1h", "6h", 100))):
        draft = new(f"2090-01-01 {7 + by}:00")
        for row in rows * 60:
            draft.options.step(row, by)
        alarm = client.ask(draft.request())
        assert tuple(alarm[key] for key in ("difficulty", "volume", "fade", "check", "snoozes")) == expected


def test_no_help_belongs_in_a_terminal():
    assert [row.name for row in ROWS.values() if {"`", "-"} & set(option_values.explain(row))] == []


def test_a_refusal_gives_its_cause_and_keeps_the_form(visitor):
    visitor.press("New alarm")
    for typed, said in (("25:00", "a day ends at 24:00."), (" ", "Type a time first.")):
        visitor.fill("Time", typed)
        visitor.key("Return")
        assert "Set Alarm" in visitor.read(said)


def test_strict_is_explained_before_it_is_on(afternoon, user, visitor):
    visitor.press("New alarm", "Strict")
    assert "5 min for corrections" in visitor.read("locked for the last 8 h")
    visitor.key("Return")
    assert not visitor.find("Strict").isChecked()
    visitor.press("Strict", "Yes", "Set Alarm")
    visitor.read("Set.")
    assert user.ask("list")[0]["strict"]


@pytest.mark.usefixtures("afternoon")
def test_the_pickers_reach_the_daemon(user, visitor):
    def save(*names):
        visitor.press(*names)
        visitor.read("It rings")
        return user.ask("list")[0]

    song = write_sine(user.home / "song.wav")
    visitor.press("New alarm", "Mon", "More options", "Time zone")
    visitor.fill("Search", "tokyo")
    visitor.press("Choose", "Done", "Game:", "Random", "Then another", "Snake", "Done", "Sound:", "A file")
    visitor.choose_path(song)
    visitor.press("Done", "Keys on")
    visitor.find("Name", tour.QLineEdit).setFocus()
    alarm = save("Shift key", "W$", "Shift key", "a$", "x$", "Backspace", "Set Alarm")
    assert [alarm[key] for key in ("zone", "game", "sound", "name")] == [
        "Asia/Tokyo",
        "random,snake",
        str(song),
        "Wa",
    ]

    visitor.press("07:00 Wa\\.", "Edit", "Sound:", "A radio")
    with Radio(record(user.home / "live.mp3").read_bytes()) as radio:
        visitor.fill("A radio", f"{radio.address}/live")
        assert save("Done", "Done", "Save")["sound"] == f"{radio.address}/live"


def test_a_missing_sound_is_noted(afternoon, user, visitor):
    user.ask("add", when="7:00", options={"sound": str(song := write_sine(user.home / "song.wav"))})
    song.unlink()
    visitor.until(lambda: user.ask("toggle", alarm=1) and "Its sound is missing" in visitor.text)


def test_an_alarm_is_saved_while_a_list_is_still_being_read(visitor):
    home, is_read = visitor.window.models.home, threading.Event()
    visitor.press("New alarm")
    visitor.fill("Time", "7:15")
    home.read(is_read.wait, lambda _: None)
    try:
        visitor.window.act(visitor.window.pages.top.confirm)
        visitor.until(lambda: home.alarms, "the alarm")
    finally:
        is_read.set()


def test_a_search_that_is_typed_before_the_choices_arrive_counts(visitor):
    pages, chosen = visitor.window.pages, []
    visitor.window.act(lambda: pages.open(ChoicePage(pages, "Place", chosen.append)))
    visitor.fill("Search", "bav")
    pages.top.offer({"AF": "Afghanistan", "DE-BY": "Bavaria"})
    visitor.press("Choose")
    assert chosen == ["DE-BY"]
