"""Moving the keyboard's focus with the arrows."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QWidget

DIRECTIONS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


def nearest(start: QWidget, controls: Sequence[QWidget], key: Qt.Key) -> QWidget | None:
    """The control that lies next in that direction. One that is off to the side counts as further away."""
    (dx, dy), here = DIRECTIONS[key], _place(start)
    found = []
    for control in controls:
        box = _place(control)
        across = max(box.left() - here.right(), here.left() - box.right())
        down = max(box.top() - here.bottom(), here.top() - box.bottom())
        ahead, aside = (across, down) if dx else (down, across)
        offset = box.topLeft() - here.topLeft()
        if ahead >= 0 and offset.x() * dx + offset.y() * dy > 0:
            found.append(((ahead + 4 * max(0, aside), offset.manhattanLength()), control))
    return min(found, key=lambda pair: pair[0])[1] if found else None


def _place(widget: QWidget) -> QRect:
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())
