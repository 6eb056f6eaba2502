"""The way to every page of the home window. Tests, pictures and the benchmark use it."""

import contextlib
import os
import re
from unittest import mock

from tests.harness import wait_for
from tests.harness.home import has_seen_the_guide, need_qt

need_qt()

from PySide6.QtCore import QEvent, Qt  # noqa: E402
from PySide6.QtTest import QTest  # noqa: E402
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit, QWidget  # noqa: E402

from smartalarm_home.kit.layouts import Scroll  # noqa: E402
from smartalarm_home.models.shared import Models  # noqa: E402
from smartalarm_home.window import HomeWindow  # noqa: E402

# These are the starts of the names of the controls to press, from the list.
WAYS = {
    "home": [],
    "editor": ["New alarm"],
    "keys": ["New alarm", "Keys on"],
    "options": ["New alarm", "More options"],
    "games": ["New alarm", "Game:", "Wordle", "Then another", "Snake"],
    "sound": ["New alarm", "Sound:"],
    "radio": ["New alarm", "Sound:", "A radio"],
    "zones": ["New alarm", "More options", "Time zone"],
    "strict": ["New alarm", "Strict"],
    "weekly": ["New alarm", "Repeat", "Weekly"],
    "shifts": ["New alarm", "Repeat", "Shifts"],
    "timer": ["Timer"],
    "cards": ["Cards"],
    "decks": ["Decks"],
    "languages": ["Settings", "Language"],
    "chosen-games": ["Settings", "Games that may"],
    "new-card": ["Cards", "New card"],
    "small-card": ["Cards", "New card", "Copy a small"],
    "follow": ["Follow a calendar"],
    "calendar": [r"\S+ Rota\."],
    "rota": [r"\S+ Rota\.", "Shifts and rules"],
    "rule": [r"\S+ Rota\.", "Shifts and rules", "Early shift", "At a time"],
    "days-off": ["Days off"],
    "alarm": ["06:45 .*\\."],
    "move": ["06:45 .*\\.", "Move it"],
    "pause": ["06:45 .*\\.", "Pause"],
    "findings": ["It will not ring|It may not ring|Ready to ring"],
    "history": ["History"],
    "settings": ["Settings"],
    "defaults": ["Settings", "New alarms"],
    "advanced": ["Settings", "Advanced"],
    "phone": ["Settings", "Phone backup"],
    "own-topic": ["Settings", "Phone backup", "Use my own"],
    "guide": ["Settings", "Guide", "The sound"],
    "bedside": ["Bedside"],
}


class Visitor:
    """Uses a window of this process as a person would, and knows its controls only by their names."""

    def __init__(self, window):
        self.window = window

    def until(self, condition, what=""):
        def settled():
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            return condition()

        return wait_for(settled, what)

    def widgets(self, kind=QWidget):
        return [one for one in self.window.findChildren(kind) if one.isVisible()]

    def names(self):
        return [one.accessibleName() for one in self.widgets(QWidget) if one.accessibleName()]

    def in_english(self, name):
        return name

    def find(self, name, kind=QAbstractButton):
        def matching():
            found = [
                one for one in self.widgets(kind) if re.match(name, self.in_english(one.accessibleName()))
            ]
            return sorted(found, key=lambda one: len(one.accessibleName()))

        try:
            return self.until(matching, name)[0]
        except AssertionError:
            raise AssertionError(f"no {name!r} among {self.names()} in {self.window.windowTitle()}") from None

    def press(self, *names):
        for name in names:
            home = self.window.models.home
            self.until(lambda home=home: not (home.unanswered or home.reading), "the daemon's answers")
            QTest.mouseClick(self.find(name), Qt.MouseButton.LeftButton)

    def fill(self, name, text):
        self.find(name, QLineEdit).setText(text)

    def choose_path(self, path):
        dialog = self.until(lambda: self.widgets(QFileDialog), "the file dialog")[0]
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.until(lambda: not self.widgets(QFileDialog), "the dialog to close")

    def key(self, *names):
        for name in names:
            self.until(self.window.focusWidget)
            QTest.keyClick(self.window.focusWidget(), getattr(Qt.Key, f"Key_{name}"))

    @property
    def text(self):
        return " ".join([*(one.text() for one in self.widgets(QLabel)), *self.names()])

    def read(self, text):
        """Wait until the window shows this text, and return all that it shows."""
        try:
            return self.until(lambda: text in self.text and self.text, text)
        except AssertionError:
            raise AssertionError(f"no {text!r} in: {self.text}") from None

    def visit(self, page):
        self.window.pages.shows_keys = False
        self.window.act(self.window.pages.show_list)
        self.press(*WAYS[page])
        self.settle()

    def settle(self):
        """Wait for the answers that are on their way, and for the layouts."""
        models, loaded = self.window.models, []
        models.settings.load(lambda: loaded.append(True))
        self.until(lambda: loaded and not models.home.unanswered)
        for _ in range(5):
            self.until(lambda: True)

    def resize(self, *size):
        self.window.resize(*size)
        self.settle()

    def faults(self):
        """What is cut off, has no name or no place in the order of Tab, or belongs in a terminal."""
        self.settle()
        window, found = self.window, []
        chain, link = set(), window.nextInFocusChain()
        while link is not window:
            chain.add(link)
            link = link.nextInFocusChain()
        for one in self.widgets():
            said = one.accessibleName() or getattr(one, "text", str)()
            is_qts = one.objectName().startswith("qt_")
            if isinstance(one, QAbstractButton | QLineEdit) and not is_qts and one.isEnabled():
                takes_tab = one in chain and one.focusPolicy() & Qt.FocusPolicy.TabFocus
                found += [f"unreachable: {said}"] * (not takes_tab or not one.accessibleName())
            if isinstance(one, QAbstractButton | QLabel) and not is_qts:
                found += [f"cut off: {said}"] * _is_cut_off(one)
                found += [f"jargon: {said}"] * bool(re.search(r"`|--|daemon|phone_|IANA", said))
        return found


def _is_cut_off(widget):
    needed = widget.minimumSizeHint()
    height = widget.heightForWidth(widget.width()) if widget.hasHeightForWidth() else needed.height()
    if widget.width() < needed.width() or widget.height() < height:
        return True
    box, inner = widget.rect(), widget
    while outer := inner.parentWidget():
        box.translate(inner.pos())
        if isinstance(outer.parentWidget(), Scroll):
            box.moveTop(0)
            box.setHeight(1)
        if not outer.rect().contains(box):
            return True
        inner = outer
    return False


@contextlib.contextmanager
def visiting(user, is_new=False):
    """The real window in this process, on the user's daemon."""
    if not is_new:
        has_seen_the_guide(user)
    with mock.patch.dict(os.environ, user.env, clear=True):
        visitor = Visitor(window := HomeWindow(Models()))
        window.show()
        try:
            visitor.until(lambda: window.models.home.is_loaded, "the list")
            yield visitor
        finally:
            window.close()
            window.models.close()
            window.deleteLater()
            visitor.until(lambda: True)
