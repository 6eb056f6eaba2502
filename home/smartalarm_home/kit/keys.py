"""Keys on the screen, for whoever has only a mouse or a finger."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from smartalarm_home.kit.controls import Button
from smartalarm_home.kit.layouts import column, row
from smartalarmd.messages.language import tr

_ROWS = ("1234567890-:", "qwertyuiop/.", "asdfghjkl_@,", "zxcvbnm?=")
_SHIFTED = ("!\"#$%&'()*+;", "QWERTYUIOPÉÈ", "ASDFGHJKLÄÖÜ", "ZXCVBNMÑ~")


def keys(field: Callable[[], QLineEdit]) -> QWidget:
    is_shifted = False

    def shift() -> None:
        nonlocal is_shifted
        is_shifted = not is_shifted

    def character(line: int, place: int) -> str:
        return (_SHIFTED if is_shifted else _ROWS)[line][place]

    def key(line: int, place: int) -> Button:
        return Button(
            partial(character, line, place), lambda: field().insert(character(line, place)), "quiet"
        )

    rows = [[key(line, place) for place in range(len(_ROWS[line]))] for line in range(len(_ROWS))]
    rows[-1] = [
        Button("⇧", shift, "quiet", name=tr("Shift key"), is_on=lambda: is_shifted),
        *rows[-1],
        Button("␣", lambda: field().insert(" "), "quiet", name=tr("Space")),
        Button("⌫", lambda: field().backspace(), "quiet", name=tr("Backspace")),
    ]
    for button in (button for line in rows for button in line):
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the cursor in the field.
    return column(*(row(*((button, 1) for button in line), gap=4) for line in rows), gap=4)
