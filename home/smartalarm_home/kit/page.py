"""A page, and the stack of pages that the user has walked through."""

import time
from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractScrollArea, QLineEdit, QStackedWidget, QWidget

from smartalarm_home.kit.binding import Action, Text, shown_if
from smartalarm_home.kit.controls import Button, Field, label
from smartalarm_home.kit.layouts import Part, Scroll, column, fill, placed_in, row
from smartalarm_home.models.shared import Models
from smartalarmd.messages.language import tr


class Page(QWidget):
    """`advice` stands under it while there is no news. `keys` has what its own keys do."""

    heading: Text = ""
    advice = ""

    def __init__(self, pages: "Pages") -> None:
        super().__init__()
        self.pages, self.home, self.settings = pages, pages.models.home, pages.models.settings
        self.health = pages.models.health
        self.keys: dict[Qt.Key, Action] = {}
        self.first: QWidget | None = None  # This has the focus at first. Otherwise the first control does.
        self.confirm: Action | None = None  # Enter in a text field does this.
        self.last_focus: QWidget | None = None

    def build(self, *parts: Part, confirm: tuple[Text, Action] | None = None, scrolls: bool = True) -> None:
        """Put the parts under the heading, which stands between the way back and the way on."""
        back = Button("←", self.leave, "square", name=tr("Back"))
        header: list[Part] = [back, (label(self.heading, "heading"), 1)]
        body = column(*parts, None) if scrolls else column(*parts)
        if body.findChild(Field):
            header.append(
                keys := Button(tr("Keys"), self.pages.toggle_keys, "quiet", name=tr("Keys on the screen"))
            )
            keys.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the cursor in the field.
        if confirm:
            text, press = confirm
            # While the daemon has not answered, a second press would do the same twice.
            self.confirm = lambda: self.home.unanswered or press()
            header.append(
                shown_if(Button(text, self.confirm, "main"), text if callable(text) else lambda: True)
            )
        self.body: QWidget = Scroll(body) if scrolls else body
        fill(self, [row(*header, gap=14), (self.body, 1)], False, 14)

    def leave(self, then: Action = lambda: None) -> None:
        self.pages.leave(self)
        then()

    def tick(self) -> None:
        """It is called before each refresh."""

    def seconds_to_refresh(self) -> float:
        return 60 - time.time() % 60

    def type(self, text: str) -> None:
        """Text was typed outside any field, and goes to the first."""
        if field := next((one for one in self.controls() if isinstance(one, QLineEdit)), None):
            field.setFocus()
            field.insert(text)

    def controls(self) -> list[QWidget]:
        """They are in the order of Tab, which takes the body before the header."""
        found, body = list(controls_of(self)), getattr(self, "body", self)
        return sorted(found, key=lambda one: not (one is body or body.isAncestorOf(one)))


def controls_of(box: QWidget) -> Iterator[QWidget]:
    if (box.isHidden() and box.parent()) or not box.isEnabled():
        return
    if box.focusPolicy() & Qt.FocusPolicy.TabFocus and not box.focusProxy():
        yield box
    elif isinstance(box, Scroll) and (content := box.widget()):
        yield from controls_of(content)
    elif not isinstance(box, QAbstractScrollArea) and (layout := box.layout()):
        for child in placed_in(layout):
            yield from controls_of(child)


class Pages(QStackedWidget):
    def __init__(self, models: Models) -> None:
        super().__init__()
        self.models, self.shows_keys = models, False
        self.stack: list[Page] = []

    @property
    def top(self) -> Page:
        return self.stack[-1]

    def open(self, page: Page) -> None:
        if self.stack:
            self.top.last_focus = self.focusWidget()
        self.stack.append(page)
        self._show_top()

    def open_with_settings(self, make: "Callable[[Pages], Page]") -> None:
        """Open a page once the settings have been read, unless the user has gone elsewhere by then."""
        asked_from = self.top
        self.models.settings.load(lambda: self.open(make(self)) if self.top is asked_from else None)

    def leave(self, page: Page) -> None:
        """Close that page and all above it. The user may have left it already, while the daemon was asked."""
        if page is self.stack[0]:
            self.window().close()
        elif page in self.stack:
            gone, self.stack = self.stack[self.stack.index(page) :], self.stack[: self.stack.index(page)]
            self._show_top()
            for one in gone:
                one.deleteLater()

    def return_to(self, page: Page) -> None:
        if page in self.stack[:-1]:
            self.leave(self.stack[self.stack.index(page) + 1])

    def show_list(self) -> None:
        self.return_to(self.stack[0])

    def toggle_keys(self) -> None:
        self.shows_keys = not self.shows_keys

    def _show_top(self) -> None:
        """Only the top page is in the layout, so the others have no say in the window's size."""
        self.models.home.live.stop_preview()
        self.models.home.say("")
        self.window().setFocus()
        if old := self.currentWidget():
            self.removeWidget(old)
        self.addWidget(self.top)
        self.setCurrentWidget(self.top)
        self.window().setFocus()
