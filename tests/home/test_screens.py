"""The screens around the games are legible too."""

import contextlib
import copy
import os
import time
from datetime import date, datetime, timedelta
from unittest import mock

from smartalarm_games import registry
from smartalarm_games.arcade import ArcadeScreen
from smartalarm_games.game import Key, Text
from smartalarm_games.models.ring import WindowSession
from smartalarm_games.ring.challenge import Challenge
from smartalarm_games.ring.check import AwakeCheck
from smartalarm_home.models.home import HomeModel
from smartalarm_home.pages.bedside import BedsideScreen
from smartalarmd.options.record import Options
from smartalarmd.options.table import ROWS
from tests.games.drawing import SMALL, UHD, draw, text_faults
from tests.harness import wait_for
from tests.harness.audio import write_sine
from tests.harness.music import Radio, record
from tests.home import tour as home_tour


def faults(screen):
    return text_faults(screen, SMALL) + text_faults(screen, UHD)


def test_all_text_is_whole(linux, user):
    for hour in range(6):
        user.ask("add", when=f"{hour}:17:01", repeat="weekdays", starting="2090-01-02")
    user.add("+1s", "--name", "Flight", "--game", "math,wordle", "--check", "5m")
    user.wait_until("ringing")
    with (
        mock.patch.dict(os.environ, user.env, clear=True),
        contextlib.closing(HomeModel(lambda: None)) as home,
    ):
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
        BedsideScreen(home),
    ]
    assert [faults(screen) for screen in screens] == [[]] * len(screens)
    screens[0].handle(Key("f4"))
    assert [fault for fault in faults(screens[0]) if "overlap" not in fault] == []


def test_every_page_of_the_home_window_is_legible_and_names_no_flag(linux, user):
    user.start_daemon()
    home_tour.set_alarms(user)
    with mock.patch.dict(os.environ, user.env, clear=True), home_tour.home_screen() as screen:
        for page in home_tour.WAYS:
            assert (page, text_faults(home_tour.visit(screen, page), (1280, 800))) == (page, [])
            said = [text for text, _ in draw(screen).texts] + [one.help for one in screen.page.controls()]
            assert [text for text in said if "`" in text or "--" in text] == []


def test_a_new_row_of_the_table_gets_its_control(linux, user):
    user.start_daemon()
    with mock.patch.dict(os.environ, user.env, clear=True), home_tour.home_screen() as screen:
        row = copy.copy(ROWS["retries"])
        row.name, row.label = "encores", "Encores"
        with mock.patch.dict(ROWS, encores=row), mock.patch.object(Options, "encores", 2, create=True):
            home_tour.click(screen, "new")
            shown = {control.name for control in screen.page.controls()}
            home_tour.click(screen, "more", "encores+1")
            controls = {control.name: control.label for control in screen.page.controls()}
            assert shown | set(controls) >= set(ROWS)
            assert controls["encores"] == "3"


def test_the_list_scrolls_with_the_focus_and_the_form_starts_afresh(linux, user):
    user.start_daemon()
    for hour in range(7, 0, -1):
        user.ask("add", when=f"2090-01-01 {hour}:00")
    with mock.patch.dict(os.environ, user.env, clear=True), home_tour.home_screen() as screen:
        for key in ["tab", "tab", "tab", "tab", *["down"] * 6]:
            screen.handle(Key(key))
        assert screen.page.focused().name == "alarm 1"
        home_tour.click(screen, "new")
        blank = [(control.label, control.is_lit) for control in screen.page.controls()]
        home_tour.click(screen, "monday", "difficulty+1", "confirm")
        wait_for(lambda: screen.tick(0) or "Home" in screen.title)
        assert screen.page.focused().name == "alarm 8"
        home_tour.click(screen, "new")
        assert [(control.label, control.is_lit) for control in screen.page.controls()] == blank


def test_the_choosers_and_the_other_actions_reach_the_daemon(linux, user):
    user.start_daemon()
    (user.home / "Music/Jazz").mkdir(parents=True)
    song = write_sine(user.home / "Music/Jazz/song.wav")
    with mock.patch.dict(os.environ, user.env, clear=True), home_tour.home_screen() as screen:

        def change(*names):
            home_tour.click(screen, *names)
            wait_for(lambda: screen.tick(0) or "Home" in screen.title, f"the answer to {names}")
            return user.ask("list")[-1]

        home_tour.click(screen, "new", "monday", "more", "zone")
        screen.handle(Text("tokyo"))
        home_tour.click(screen, "choice Asia/Tokyo", "confirm", "game", "game random", "then", "game snake")
        home_tour.click(screen, "confirm", "sound", "file", "choice Jazz/", "choice song.wav", "confirm")
        alarm = change("confirm")
        assert (alarm["zone"], alarm["game"], alarm["sound"]) == ("Asia/Tokyo", "random,snake", str(song))
        song.unlink()
        assert draw(screen).find("Its sound is missing, so a tone will play")
        home_tour.click(screen, "alarm 1", "edit", "sound", "radio", "clear")
        with Radio(record(user.home / "live.mp3").read_bytes()) as radio:
            screen.handle(Text(f"{radio.address}/live"))
            assert change("confirm", "confirm", "confirm")["sound"] == f"{radio.address}/live"
        home_tour.click(screen, "alarm 1", "edit", "sound", "chimes", "confirm")
        assert change("confirm")["sound"] == "chimes"

        assert change("alarm 1", "skip")["skipping"]
        assert not change("alarm 1", "unskip")["skipping"]
        moved = change("alarm 1", "move", "step+10", "confirm")
        assert datetime.fromisoformat(moved["next"]) - datetime.fromisoformat(alarm["next"]) == timedelta(
            minutes=10
        )
        assert change("alarm 1", "pause", str(date.today() + timedelta(7)))["paused_until"]
        assert not change("alarm 1", "resume")["paused_until"]
        assert change("alarm 1", "duplicate")["id"] == 2
        timer = change("timer", "25 min", "step+1", "confirm")
        assert timer["timer"]
        assert round((datetime.fromisoformat(timer["next"]).timestamp() - time.time()) / 60) == 26
