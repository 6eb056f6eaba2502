"""The phone's page, on a real daemon and a real ntfy server."""

import os
import signal
from unittest import mock

import pygame
import pytest
import segno

from smartalarm_games.game import Key, Text
from smartalarm_games.window import qr_code
from smartalarm_games.window.kit import Box, Canvas
from smartalarm_games.window.screen import Settings
from smartalarm_home.models import findings
from smartalarm_home.models.phone import PhoneModel, without_login
from smartalarm_home.pages.phone_page import phone_screen
from smartalarmd import client
from smartalarmd.protocol import queries
from smartalarmd.storage import settings
from tests.harness import wait_for
from tests.home.tour import click, faults, wait_to_read


@pytest.fixture
def shown(linux, user):
    user.start_daemon()
    with mock.patch.dict(os.environ, user.env, clear=True), phone_screen(lambda: None, Settings()) as screen:
        wait_to_read(screen, "Use my own topic")
        yield screen


def test_the_public_server_is_never_used_without_a_yes(shown):
    # The method that sends is replaced, so that even a failure of this test reaches no public server.
    with mock.patch.object(PhoneModel, "_change") as change:
        shown.handle(Key("enter"))
        wait_to_read(shown, "IP address")
        assert faults(shown) == []
        shown.handle(Key("enter"))
        assert faults(shown) == []
        click(shown, "own", "confirm")
        wait_to_read(shown, "address first")
        assert not change.called
    shown.handle(Key("escape"))
    shown.handle(Key("escape"))
    assert shown.result == Settings()


def test_a_topic_with_a_token_is_set_up_tested_changed_and_turned_off(user, ntfy, shown):
    token = ntfy.require_token()
    due = user.add("in 9h")
    click(shown, "own")
    for input in (Text(ntfy.url), Key("enter")):
        shown.handle(input)
    click(shown, "confirm")
    wait_to_read(shown, "Nothing was changed")
    click(shown, "token")
    shown.handle(Text(token))
    assert token not in wait_to_read(shown, "•••") + shown.title
    shown.handle(Key("enter"))
    assert token not in wait_to_read(shown, "•••")
    assert faults(shown) == []
    click(shown, "confirm")
    assert ntfy.url in wait_to_read(shown, "is covered")
    assert faults(shown) == []
    for page in ("android", "iphone", "change", "off"):
        click(shown, page)
        assert (page, faults(shown)) == (page, [])
        shown.handle(Key("escape"))

    click(shown, "phone_after+1", "phone_names")
    wait_for(lambda: shown.tick(0) or [one["time"] for one in ntfy.scheduled()] == [due + 180], "the move")
    wait_for(lambda: settings.load().phone_names, "the setting")

    # A server that does not answer holds up nothing in the window.
    ntfy.process.send_signal(signal.SIGSTOP)
    click(shown, "test", "test")
    wait_to_read(shown, "Still waiting")
    ntfy.process.send_signal(signal.SIGCONT)
    wait_to_read(shown, "has taken the test")
    assert [one["priority"] for one in ntfy.delivered()] == [5]

    click(shown, "off", "off")
    assert "Use my own topic" in wait_to_read(shown, "It is off.")
    ntfy.wait_for_times()


def test_a_fault_of_the_phone_leads_to_its_page_and_is_no_risk_to_the_alarm(daemon, user, ntfy):
    user.ask("set_up_phone", url=ntfy.url)
    ntfy.stop()
    user.ask("add", when="in 2h")
    remark = findings.remark(next(one for one in client.ask(queries.Doctor()) if one["check"] == "phone"))
    assert (remark.level, remark.mend, remark.button) == ("note", "phone", "See the phone")


def test_a_login_in_an_address_is_not_shown():
    assert without_login("https://me:pw@example.org/t?auth=abc") == "https://•••@example.org/t?•••"


@pytest.mark.parametrize("size", [(640, 400), (1111, 777)])
def test_the_code_has_whole_modules_and_a_quiet_zone(size):
    link, surface = "ntfy://ntfy.example.org/alarm-0123456789abcdef01234567", pygame.Surface(size)
    qr_code.draw(Canvas(surface), Box(48, 112, 280, 280), link)
    black = pygame.mask.from_threshold(surface, (0, 0, 0), (1, 1, 1))
    first, *others = black.get_bounding_rects()
    code, rows = first.unionall(others), list(segno.make_qr(link, error="m").matrix_iter(border=4))
    module, rest = divmod(code.width, len(rows) - 8)
    assert module >= 3 and not rest
    left, top = code.x - 4 * module, code.y - 4 * module
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            middle = left + x * module + module // 2, top + y * module + module // 2
            assert surface.get_at(middle)[:3] == (0 if is_dark else 255,) * 3
