"""The phone's page, on a real daemon and a real ntfy server."""

import signal
from unittest import mock

import segno

from smartalarm_home.pages.phone.model import PhoneModel
from smartalarmd.storage import settings
from tests.home import tour


def test_the_public_server_is_never_used_without_a_yes(visitor):
    # The method that sends is replaced, so that even a failure of this test reaches no public server.
    with mock.patch.object(PhoneModel, "_change") as change:
        visitor.press("Settings", "Phone backup", "Set up on")
        visitor.read("IP address")
        visitor.key("Return")
        visitor.press("Use my own", "Set it up")
        visitor.read("address first")
        assert not change.called


def test_a_topic_with_a_token_is_set_up_tested_changed_and_turned_off(user, ntfy, visitor):
    token = ntfy.require_token()
    due = user.add("in 9h")
    visitor.resize(640, 480)
    visitor.press("Settings", "Phone backup", "Use my own")
    visitor.fill("The topic's", ntfy.url)
    visitor.press("Set it up")
    visitor.read("Nothing was changed")
    visitor.fill("Access token", token)
    assert token not in visitor.find("Access token", tour.QLineEdit).displayText()
    visitor.press("Set it up")
    assert ntfy.url in visitor.read("is covered") and visitor.faults() == []
    for page in ("Android", "iPhone", "Use another", "Turn it off"):
        visitor.press(page)
        assert (page, visitor.faults()) == (page, [])
        visitor.key("Escape")

    visitor.press("It goes off after: more", "Send alarms' names")
    visitor.until(lambda: [one["time"] for one in ntfy.scheduled()] == [due + 180], "the move")
    visitor.until(lambda: settings.load().phone_names, "the setting")

    ntfy.process.send_signal(signal.SIGSTOP)
    visitor.press("Send a test", "Send a test")
    visitor.read("Still waiting")
    ntfy.process.send_signal(signal.SIGCONT)
    visitor.read("has taken the test")
    assert [one["priority"] for one in ntfy.delivered()] == [5]

    visitor.press("Turn it off…", "Turn it off$")
    assert "It is off." in visitor.read("Use my own topic")
    ntfy.wait_for_times()


def test_a_fault_of_the_phone_leads_to_its_page(user, ntfy, visitor):
    user.ask("set_up_phone", url=ntfy.url)
    ntfy.stop()
    user.ask("add", when="in 2h")
    visitor.key("F9")
    visitor.press("See the phone")
    visitor.read("Android steps")


def test_the_code_has_whole_modules_and_a_quiet_zone(qtbot):
    from smartalarm_home.pages.phone.page import qr_code

    drawing = qr_code("https://ntfy.example.org/alarm-0123456789abcdef01234567")
    drawing.resize(drawing.sizeHint())
    picture = drawing.grab().toImage()
    link = "ntfy://ntfy.example.org/alarm-0123456789abcdef01234567"
    rows = list(segno.make_qr(link, error="m").matrix_iter(border=4))
    side, spare = divmod(picture.width(), len(rows))
    assert side >= 3
    for y, row in enumerate(rows):
        for x, is_dark in enumerate(row):
            corners = {
                picture.pixelColor(spare // 2 + x * side + n, spare // 2 + y * side + n).red()
                for n in (0, side - 1)
            }
            assert corners == {0 if is_dark else 255}
