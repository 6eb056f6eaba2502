"""The home screen's models, against a real daemon and with no display."""

import contextlib
from datetime import date

import pytest

from smartalarm_games.models.saved import SavedGames
from smartalarm_home.models import alarm_words, calendar_words, findings, folders, option_values
from smartalarm_home.models.calendar_draft import CalendarDraft
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.home import HomeModel
from smartalarm_home.models.repeat import KINDS
from smartalarmd import client
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import BadInput, queries, requests
from smartalarmd.storage import settings
from tests.harness import wait_for
from tests.harness.small_rota import ROTA, rings_at


@pytest.fixture
def home(daemon):
    with contextlib.closing(HomeModel(wake=lambda: None)) as home:
        yield home


def deliver_until(home, condition):
    wait_for(lambda: home.deliver() or condition())


def new(typed):
    draft = AlarmDraft.new(settings.load())
    draft.time.type(typed)
    return draft


def save(home, draft):
    home.say("")
    home.save(draft, lambda: None)
    deliver_until(home, lambda: home.news != "Saving…")
    return next((alarm for alarm in home.alarms if alarm["id"] == home.last_changed), None)


@pytest.mark.usefixtures("afternoon")
def test_a_draft_becomes_an_alarm_and_the_news_names_a_failed_check(home, user):
    draft = new("7:30")
    draft.repeat.toggle(0)
    draft.repeat.toggle(2)
    alarm = save(home, draft)
    assert (alarm["time"], alarm["repeat"]) == ("07:30:00", ["mon", "wed"])
    # This user has no service and no sound server, so some checks fail.
    failed = [finding for finding in user.ask("add", when="7:31")["findings"] if not finding["ok"]]
    assert home.is_bad_news
    assert home.news.endswith(failed[-1]["detail"])


def test_a_refusal_gives_its_cause_and_no_flag(home):
    for typed, said in (("25:00", "a day ends at 24:00."), (" ", "Type a time first."), ("daily 7:00", "")):
        assert save(home, new(typed)) is None
        assert home.is_bad_news
        assert said in home.news
        assert "--" not in home.news


def test_every_kind_of_repeat_comes_back_to_the_editor_as_it_was_set(home):
    for hour, kind in enumerate(KINDS):
        draft = new(f"{hour}:30")
        draft.repeat.choose(kind)
        draft.repeat.set_day(date(2090, 1, 31))
        for number in draft.repeat.numbers:
            draft.repeat.step(number, 1)
        alarm = save(home, draft)
        assert alarm["next"].startswith("2090-01-31")
        again = AlarmDraft.of(alarm)
        assert (again.repeat.summary, again.request()) == (draft.repeat.summary, None)
        again.time.step(10)
        assert save(home, again)["next"].startswith(f"2090-01-31T0{hour}:40")


@pytest.mark.usefixtures("afternoon")
def test_an_edit_keeps_a_skip_and_does_not_turn_an_alarm_on(home, user):
    user.ask("add", when="7:30", repeat="daily")
    draft = AlarmDraft.of(user.ask("skip", alarm=1))
    draft.step(ROWS["volume"], 1)
    alarm = save(home, draft)
    assert (alarm["volume"], alarm_words.notes(alarm)[:5]) == (85, "Skips")
    draft = AlarmDraft.of(user.ask("off", alarm=1))
    draft.repeat.toggle(6)
    assert not save(home, draft)["enabled"]


def test_steps_reach_both_ends_of_every_number_and_the_daemon_takes_them(home):
    rows = [row for row in ROWS.values() if option_values.can_step(row)]
    for by, expected in ((-1, (1, 1, "0s", None, 0)), (1, ("auto", 100, "1h", "6h", 100))):
        draft = new(f"2090-01-01 {7 + by}:00")
        for row in rows * 120:
            draft.step(row, by)
        alarm = save(home, draft)
        assert tuple(alarm[key] for key in ("difficulty", "volume", "fade", "check", "snoozes")) == expected


def test_a_folder_shows_its_folders_and_then_its_sounds(tmp_path):
    for name in ("b.MP3", "A.flac", "notes.txt", ".hidden.mp3"):
        (tmp_path / name).touch()
    (tmp_path / "zoo").mkdir()
    assert folders.entries(tmp_path) == ["zoo/", "A.flac", "b.MP3"]
    with pytest.raises(BadInput, match="gone cannot be opened"):
        folders.entries(tmp_path / "gone")


@pytest.mark.usefixtures("afternoon")
def test_a_delete_can_be_undone_and_a_refused_change_is_bad_news(home, user):
    user.add("7:30", "--name", "Work")
    deliver_until(home, lambda: home.alarms)
    home.delete(home.alarms[0], lambda: None)
    deliver_until(home, lambda: not home.alarms and home.news.startswith("Deleted"))
    home.undo()
    deliver_until(home, lambda: home.alarms)
    home.change(requests.Toggle(alarm=9), "")
    deliver_until(home, lambda: home.is_bad_news)
    assert home.news.startswith("There is no alarm")


@pytest.mark.usefixtures("afternoon")
def test_it_keeps_the_list_while_the_daemon_is_away_and_follows_the_next_one(home, user):
    user.add("7:30")
    deliver_until(home, lambda: home.alarms)
    user.kill_daemon()
    deliver_until(home, lambda: not home.is_connected)
    assert (len(home.alarms), user.status()["pid"]) == (1, None)
    user.add("8:30")
    deliver_until(home, lambda: home.is_connected and len(home.alarms) == 2)


def test_saved_games_reach_the_daemon_before_closing(daemon, user):
    with contextlib.closing(SavedGames()) as saved:
        saved.keep("math", {"best": 5})
    assert user.ask("saved") == {"math": {"best": 5}}


@pytest.mark.usefixtures("afternoon")
def test_a_calendar_is_one_entry_that_says_how_old_it_is_when_it_fails(home, user):
    rota, draft, added = user.write("rota.ics", "Sign in"), CalendarDraft(new("")), []
    for setter, text in ((draft.set_source, "my password"), (draft.set_between, "early")):
        with pytest.raises(BadInput):
            setter(text)
    draft.set_source(str(rota))
    draft.set_between("6am to 8am")
    draft.set_before("0")
    home.add_calendar(draft, added.append)
    deliver_until(home, lambda: "was not added" in home.news)
    rota.write_text(ROTA)
    home.add_calendar(draft, added.append)
    deliver_until(home, lambda: added and home.calendars)
    assert ([alarm["calendar"] for alarm in home.alarms], rings_at(home.calendars[1])) == ([1], ["06:30"] * 2)
    assert "at the start of each event" in calendar_words.explain(home.calendars[1])

    rota.unlink()
    user.ask("refresh_calendars")
    deliver_until(home, lambda: home.calendars[1]["problem"])
    assert calendar_words.notes(home.calendars[1]) == "Cannot be read. Data is under a minute old"
    remark = findings.remark(next(one for one in client.ask(queries.Doctor()) if one["check"] == "calendars"))
    assert (remark.level, "could not be read" in remark.text) == ("risk", True)
    home.remove_calendar(1, lambda: None)
    deliver_until(home, lambda: home.news == "Removed: rota.")
    assert user.ask("list") == []


@pytest.mark.usefixtures("afternoon")
def test_an_alarm_with_a_flag_in_its_name_is_deleted_and_named(home, user):
    home.delete(user.ask("add", when="7:00", name="Gym --early"), lambda: None)
    deliver_until(home, lambda: home.news)
    assert home.news == "Deleted: 07:00, Gym --early."


def test_the_advice_of_a_refusal_is_a_button(clock, home, user):
    alarm = user.ask("add", when="in 2h", options={"lock": "8h"})
    clock.skip(400)
    home.delete(alarm, lambda: None)
    deliver_until(home, lambda: home.offer == "Win it now")
    assert "is locked" in home.news and "dismiss" not in home.news
    home.take_offer()
    deliver_until(home, lambda: user._reply("ring")["ok"])
    assert user.ask("ring")["phase"] == "early"
