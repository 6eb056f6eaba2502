"""What holds for every page."""

import copy
import signal
from unittest import mock

import pytest

from smartalarmd.options.record import Options
from smartalarmd.options.table import ROWS
from tests.harness.decks import CSV
from tests.harness.home import set_alarms
from tests.home import tour


@pytest.mark.long
@pytest.mark.parametrize("size", [(640, 480), (3840, 2160)])
def test_every_page_is_whole_and_every_control_has_a_name_and_a_place(afternoon, user, visitor, size):
    set_alarms(user)
    visitor.resize(*size)
    for page in tour.WAYS:
        visitor.visit(page)
        assert (page, visitor.faults()) == (page, [])
        assert page == "bedside" or visitor.window.size().toTuple() == size


def test_a_name_is_never_taken_for_markup_and_widens_nothing(afternoon, user, visitor):
    name = "<b>R&D</b> " + "W" * 80
    user.ask("add", when="7:00", name=name)
    visitor.resize(640, 480)
    visitor.press("07:00 <b>.*\\.")
    assert name in visitor.read(name) and visitor.faults() == []
    assert {label.textFormat().name for label in visitor.widgets(tour.QLabel)} == {"PlainText"}


def test_it_remembers_its_size_and_the_bedside_clock_leaves_it_maximised(user, visitor):
    visitor.resize(700, 500)
    visitor.window.showMaximized()
    visitor.press("Bedside")
    assert visitor.window.isFullScreen()
    visitor.key("H")
    assert visitor.window.isMaximized() and not visitor.window.isFullScreen()
    visitor.window.showNormal()
    visitor.resize(700, 500)
    visitor.window.close()
    with tour.visiting(user) as again:
        assert again.window.size().toTuple() == (700, 500)


def test_a_daemon_that_does_not_answer_freezes_nothing(user, visitor):
    daemon = next(one for one in user._started if one.pid == user.status()["pid"])
    daemon.send_signal(signal.SIGSTOP)
    visitor.press("New alarm", "Set Alarm")
    visitor.read("Saving…")
    tour.QTest.mouseClick(visitor.find("Set Alarm"), tour.Qt.MouseButton.LeftButton)
    visitor.key("Escape", "F5")
    visitor.read("Start at login")
    daemon.send_signal(signal.SIGCONT)
    visitor.read("Set. It rings")
    assert len(user.ask("list")) == 1


def test_it_keeps_the_list_while_the_daemon_is_away_and_follows_the_next_one(afternoon, user, visitor):
    user.add("7:30")
    visitor.read("07:30")
    user.kill_daemon()
    assert "07:30" in visitor.read("It will not ring") and user.status()["pid"] is None
    user.add("8:30")
    visitor.read("08:30")


def test_a_long_list_gets_its_rows_as_the_focus_goes_down(user, visitor):
    for day in range(1, 29):
        user.ask("add", when=f"2090-02-{day} 7:00", name=f"Day {day}")
    visitor.until(lambda: "28 alarms" in visitor.window.windowTitle())
    assert "Day 28" not in visitor.read("Day 1 ")
    visitor.find("07:00 Day 1\\.").setFocus()
    for _ in range(27):
        visitor.settle()
        visitor.key("Down")
    assert visitor.window.focusWidget().accessibleName().startswith("07:00 Day 28.")


def test_a_new_row_of_the_table_gets_its_control(visitor):
    row = copy.copy(ROWS["retries"])
    row.name, row.label = "encores", "Encores"
    with mock.patch.dict(ROWS, encores=row), mock.patch.object(Options, "encores", 2, create=True):
        visitor.settle()
        visitor.press("New alarm")
        shown = visitor.text
        visitor.press("More options", "Encores: more")
        assert all(one.label in shown + visitor.read("Encores: 3") for one in ROWS.values())
        visitor.window.act(visitor.window.pages.show_list)
        visitor.settle()


def test_the_second_half_of_a_double_click_presses_nothing_new(afternoon, user, visitor):
    user.add("7:30")
    visitor.press("07:30 Alarm\\.")
    event = tour.QEvent.Type.MouseButtonDblClick
    from PySide6.QtGui import QMouseEvent

    delete, left = visitor.find("Delete"), tour.Qt.MouseButton.LeftButton
    middle = delete.rect().center()
    tour.QApplication.sendEvent(
        delete, QMouseEvent(event, middle, middle, left, left, tour.Qt.KeyboardModifier.NoModifier)
    )
    tour.QTest.mouseRelease(delete, left)
    visitor.settle()
    assert len(user.ask("list")) == 1


def test_a_deck_is_added_looked_at_and_removed(user, visitor):
    visitor.press("Decks", "Add a deck")
    visitor.choose_path(user.write("Spanish.csv", CSV))
    assert "the dog  →  el perro" in visitor.read("8 cards")
    visitor.press("Look at Spanish")
    visitor.until(lambda: visitor.find("Spanish", tour.QWidget).count() == 8, "the cards")
    visitor.press("Back", "Remove the deck Spanish", "Remove it")
    visitor.read("No decks yet")
    assert user.ask("decks") == []
