"""Labels, buttons and text fields. Each control is given the name that a screen reader speaks."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QSizePolicy, QWidget

from smartalarm_home.kit import look
from smartalarm_home.kit.binding import Action, Text, act, bind, shown_if, styled
from smartalarm_home.kit.layouts import Part, column, fill, row
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.protocol.findings import Severity

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
INKS = {"silent": "red", "risk": "yellow", "note": "accent", "fine": "green"}
_Policy = QSizePolicy.Policy


def read(text: Text) -> str:
    return text() if callable(text) else text


def label(text: Text, look: Text = "", is_centered: bool = False, wraps: bool = True) -> QLabel:
    """It takes no room while it is empty. Its text is never taken for HTML."""

    def write(whole: str) -> None:
        # A very long word, such as an address, is given places at which it can be broken.
        broken = re.sub(r"[!-~]{25,}", lambda word: "\u200b".join(re.findall(".{1,4}", word[0])), whole)
        made.setText(broken)
        made.setAccessibleName(whole * (broken != whole))

    made = styled(QLabel(), look)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setWordWrap(wraps)
    if wraps:  # No word may make the page wider than the window.
        made.setMinimumWidth(1)
    if is_centered:
        made.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return shown_if(bind(made, text, write), lambda: read(text))


def clock(look: str, smaller: str) -> QLabel:
    """The time now. With "am" or "pm" it needs the smaller type."""
    made = label(lambda: words.clock(datetime.now().replace(second=0)), "", True, False)
    return styled(made, lambda: look if words.clock_style() == "24h" else smaller)


class Button(QPushButton):
    """With `is_on` it shows a state, which only the model changes."""

    def __init__(
        self,
        text: Text,
        press: Action,
        look: Text = "",
        *,
        name: Text = "",
        help: Text = "",
        is_on: Callable[[], bool] | None = None,
    ) -> None:
        super().__init__()
        self._has_had_click = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        styled(self, look)
        bind(self, text, lambda words: self.setText(words.replace("&", "&&")))
        bind(self, name or text, self.setAccessibleName)
        bind(self, help, self.setAccessibleDescription)
        # A screen reader's "toggle" sends no click, so a button with a state listens for both in one.
        self.setCheckable(is_on is not None)
        if is_on:
            bind(self, is_on, self._show_state)
            self.toggled.connect(lambda _: self._show_state(is_on()))
            self.toggled.connect(lambda _: act(self, press))
        else:
            self.clicked.connect(lambda: act(self, press))

    def _show_state(self, is_on: bool) -> None:
        self.blockSignals(True)
        self.setChecked(is_on)
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and not event.isAutoRepeat():
            self.click()
        elif event.key() == Qt.Key.Key_Space:
            super().keyPressEvent(event)
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._has_had_click = True
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The second half of a double click must not press whatever the first half has put there."""
        if self._has_had_click:
            super().mousePressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._has_had_click = False
        super().focusOutEvent(event)


class Tile(Button):
    """A button that holds other widgets, and whose text can therefore wrap."""

    def __init__(
        self,
        parts: Iterable[Part],
        press: Action,
        name: Text,
        help: Text = "",
        look: str = "tile",
        is_on: Callable[[], bool] | None = None,
    ) -> None:
        super().__init__("", press, look, name=name, help=help, is_on=is_on)
        fill(self, parts, True, margins=(14, 6))
        self.setSizePolicy(_Policy.Preferred, _Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QWidget.sizeHint(self)

    def minimumSizeHint(self) -> QSize:
        return QWidget.minimumSizeHint(self)


def value_tile(caption: str, value: Text, press: Action, help: Text = "") -> Tile:
    parts = [column(label(caption, "small muted"), label(value, "bold"), gap=0)]
    return Tile(parts, press, lambda: f"{caption}: {read(value)}", help)


def stepper(
    caption: str, value: Text, step: Callable[[int], object], press: Action, help: Text = ""
) -> QWidget:
    less = Button("−", lambda: step(-1), "square", name=tr("{what}: less", what=caption), help=help)
    more = Button("+", lambda: step(1), "square", name=tr("{what}: more", what=caption), help=help)
    for button in (less, more):
        button.setSizePolicy(_Policy.Fixed, _Policy.Preferred)
    return row((value_tile(caption, value, press, help), 1), less, more, gap=6)


def switch(caption: Text, is_on: Callable[[], bool], press: Action, help: Text = "", name: Text = "") -> Tile:
    def paint(painter: QPainter, box: QRectF) -> None:
        painter.setBrush(look.COLORS["green" if is_on() else "outline"])
        painter.drawRoundedRect(box, radius := box.height() / 2, radius)
        painter.setBrush(look.COLORS["background" if is_on() else "muted"])
        left = box.right() - 2 * radius if is_on() else box.left()
        painter.drawEllipse(QRectF(left + radius / 4, box.top() + radius / 4, 1.5 * radius, 1.5 * radius))

    parts: list[Part] = [(label(caption, "bold"), 1), Drawing(paint, 58, 32, is_on)]
    return Tile(parts, press, name or caption, help, "tile switch", is_on)


class Drawing(QWidget):
    """A picture of a fixed shape in the middle of its room. It is drawn again when `state` changes."""

    def __init__(
        self,
        paint: Callable[[QPainter, QRectF], object],
        width: int,
        height: int,
        state: Action = lambda: None,
    ) -> None:
        super().__init__()
        self._paint, self._size = paint, (width, height)
        self.setSizePolicy(_Policy.Minimum, _Policy.Minimum)
        bind(self, state, lambda _: self.update())

    def sizeHint(self) -> QSize:
        return QSize(*map(look.px, self._size))

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(0, 0, *map(look.px, self._size))
        box.moveCenter(QRectF(self.rect()).center())
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.setPen(Qt.PenStyle.NoPen)
            self._paint(painter, box)


def draw_sign(painter: QPainter, box: QRectF, level: Severity | None) -> None:
    """Each level has a mark of its own, so that colour alone carries no meaning."""
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(look.COLORS[INKS[level] if level else "muted"])
    painter.drawEllipse(box)
    font = painter.font()
    font.setPixelSize(round(0.7 * box.height()))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(look.COLORS["background"])
    mark = {"silent": "×", "risk": "!", "note": "i", "fine": "✓", None: "·"}[level]
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, mark)


def sign(level: Callable[[], Severity | None]) -> Drawing:
    made = Drawing(lambda painter, box: draw_sign(painter, box, level()), 28, 28, level)
    made.setSizePolicy(_Policy.Fixed, _Policy.Minimum)
    return made


class Field(QLineEdit):
    """Its text is selected at first, so that typing replaces it. `edited` is told of every change."""

    def __init__(
        self,
        name: str,
        text: Text = "",
        edited: Callable[[str], object] = lambda _: None,
        look: str = "",
        help: str = "",
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setAccessibleDescription(help)
        self.setPlaceholderText("" if look else name)
        self.setMaxLength(2000)
        if look == "huge":
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        styled(bind(self, text, self._suggest), look)
        self.textChanged.connect(lambda typed: act(self, lambda: edited(typed)))

    def _suggest(self, text: str) -> None:
        if text != self.text():
            self.blockSignals(True)
            self.setText(text)
            self.selectAll()
            self.blockSignals(False)
