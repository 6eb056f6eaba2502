"""Rows, columns and grids that reflow."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGridLayout, QLayout, QScrollArea, QSizePolicy, QWidget

from smartalarm_home.kit import look
from smartalarm_home.kit.binding import bind, styled

T = TypeVar("T")
L = TypeVar("L", bound=QLayout)
# None is empty room that stretches. A widget with a number takes that share of the room.
Part = QWidget | tuple[QWidget, int] | None
GAP = 10


def spaced(layout: L, gap: int, margins: tuple[int, int] = (0, 0)) -> L:
    layout.setProperty("room", [gap, *margins])
    rescale(layout)
    return layout


def rescale(layout: QLayout) -> None:
    if room := layout.property("room"):
        gap, across, down = map(look.px, room)
        layout.setSpacing(gap)
        layout.setContentsMargins(across, down, across, down)


def fill(
    box: QWidget, parts: Iterable[Part], is_row: bool, gap: int = GAP, margins: tuple[int, int] = (0, 0)
) -> None:
    direction = QBoxLayout.Direction.LeftToRight if is_row else QBoxLayout.Direction.TopToBottom
    layout = spaced(QBoxLayout(direction, box), gap, margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        else:
            layout.addWidget(*part if isinstance(part, tuple) else (part, 0))


def column(*parts: Part, gap: int = GAP) -> QWidget:
    fill(box := QWidget(), parts, False, gap)
    return box


def row(*parts: Part, gap: int = GAP) -> QWidget:
    fill(box := QWidget(), parts, True, gap)
    return box


def panel(*parts: Part, look: str = "panel", is_row: bool = False) -> QFrame:
    fill(box := styled(QFrame(), look), parts, is_row, GAP, (18, 14))
    return box


def placed_in(layout: QLayout) -> list[QWidget]:
    """Its widgets in their order.

    PySide keeps what `itemAt` gives after Qt has freed it, and then crashes.
    """
    box = layout.parentWidget()
    children = (one for one in (box.children() if box else ()) if isinstance(one, QWidget))
    return sorted((one for one in children if layout.indexOf(one) >= 0), key=layout.indexOf)


def discard(widget: QWidget) -> None:
    """It stays Qt's until it is deleted. With no parent, Python could free it while it handles a click."""
    window = widget.window()
    if widget.isAncestorOf(window.focusWidget()):
        window.setFocus()  # The window then chooses a control, where Qt would take any.
    if (box := widget.parentWidget()) and (layout := box.layout()):
        layout.removeWidget(widget)
    widget.hide()
    widget.setParent(window)
    widget.deleteLater()


def rebuilt(key: Callable[[], T], build: Callable[[T], QWidget]) -> QWidget:
    """A place whose content is built anew whenever the key changes."""
    box = column()

    def replace(value: T) -> None:
        layout = box.layout()
        assert layout
        for old in placed_in(layout):
            discard(old)
        layout.addWidget(new := build(value))
        new.show() if box.isVisible() else None

    return bind(box, key, replace)


class Grid(QWidget):
    """Cells of equal width, in as many columns as fit. None is narrower than `cell`, or than it needs."""

    def __init__(self, cells: Iterable[QWidget], most: int, cell: int = 0, gap: int = GAP) -> None:
        super().__init__()
        self._cells, self._most, self._cell, self._columns = list(cells), most, cell, 0
        self._grid = spaced(QGridLayout(self), gap)
        # It must be allowed to become narrower than its cells are now, or it would never reflow.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._place(most)

    def resizeEvent(self, event: QResizeEvent) -> None:
        widest = max([1, look.px(self._cell), *(cell.minimumSizeHint().width() for cell in self._cells)])
        gap = self._grid.horizontalSpacing()
        self._place(max(1, min(self._most, (self.width() + gap) // (widest + gap))))

    def _place(self, columns: int) -> None:
        if columns != self._columns:
            self._columns = columns
            for cell in self._cells:
                self._grid.removeWidget(cell)
            for index, cell in enumerate(self._cells):
                self._grid.addWidget(cell, *divmod(index, columns))
            for index in range(self._most):
                self._grid.setColumnStretch(index, int(index < columns))


class Scroll(QScrollArea):
    """If it `keeps_width`, it takes the room that its content needs from whatever stands beside it."""

    def __init__(self, content: QWidget, keeps_width: bool = False) -> None:
        super().__init__()
        self._kept = content if keeps_width else None
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(content)

    def minimumSizeHint(self) -> QSize:
        needed = self._kept.minimumSizeHint().width() + look.px(20) if self._kept else 0
        return super().minimumSizeHint().expandedTo(QSize(needed, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()  # The window moves the focus with the arrows, and scrolls with the page keys.
