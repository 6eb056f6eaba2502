"""How widgets follow the models: what can change is given as a function, and is asked after each event."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

W = TypeVar("W", bound=QWidget)
Text = str | Callable[[], str]
Action = Callable[[], object]
_UNSET = object()


class _Binding(QObject):
    update: Callable[[], None]


def bind(widget: W, read: object, write: Callable[[Any], object]) -> W:
    """Write a value to the widget now. If it is given as a function, write it again whenever it changes."""
    if not callable(read):
        write(read)
        return widget
    last: object = _UNSET

    def update() -> None:
        nonlocal last
        if (value := read()) != last:
            last = value
            write(value)

    _Binding(widget).update = update
    update()
    return widget


def refresh(root: QWidget) -> None:
    for binding in root.findChildren(_Binding):
        # An earlier binding may have taken this one's widget away, together with what it showed.
        if isValid(binding) and isinstance(widget := binding.parent(), QWidget) and root.isAncestorOf(widget):
            binding.update()


def shown_if(widget: W, is_shown: Callable[[], object]) -> W:
    def show(is_on: bool) -> None:
        if widget.parent() or not is_on:  # A widget that is shown before it has a parent becomes a window.
            widget.setVisible(is_on)

    return bind(widget, lambda: bool(is_shown()), show)


def styled(widget: W, look: Text) -> W:
    """Give it words of style, which `look.qss` lists."""

    def restyle(words: str) -> None:
        widget.setProperty("look", words)
        if widget.isVisible():
            widget.style().polish(widget)

    return bind(widget, look, restyle)


def act(widget: QWidget, action: Action) -> None:
    """Do what the user asked for. The window says why if it is refused, and then refreshes its page."""
    widget.window().act(action)  # type: ignore[attr-defined]
