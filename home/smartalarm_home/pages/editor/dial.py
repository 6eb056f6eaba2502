"""A large field for a time, with buttons that move it in steps."""

from functools import partial
from typing import Protocol

from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.controls import Button, Field
from smartalarm_home.kit.layouts import Grid, column
from smartalarm_home.kit.page import Page
from smartalarmd.messages import words


class Dialled(Protocol):
    text: str

    def step(self, minutes: int) -> None: ...


def time_dial(page: Page, name: str, typed: Dialled, help: str = "") -> QWidget:
    def steps(sign: str, by: int) -> Grid:
        return Grid(
            [Button(sign + words.span(60 * n), partial(typed.step, by * n), "narrow") for n in (60, 10, 1)], 3
        )

    page.first = Field(name, lambda: typed.text, partial(setattr, typed, "text"), "huge", help)
    return column(steps("+", 1), page.first, steps("−", -1))
