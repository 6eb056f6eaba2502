"""The settings, in sections. The rare ones have a section of their own."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from smartalarm_home.kit import arrows
from smartalarm_home.kit.binding import act
from smartalarm_home.kit.controls import Button, label
from smartalarm_home.kit.layouts import Grid, column, rebuilt
from smartalarm_home.kit.page import Page, Pages, controls_of
from smartalarm_home.pages.editor.options import OptionsPage, option_control
from smartalarm_home.pages.editor.settings import (
    GENERAL,
    RARE,
    REPEAT,
    Defaults,
    Setting,
    setting_control,
    stepping,
)
from smartalarm_home.pages.guide.page import open_guide
from smartalarm_home.pages.phone.page import open_phone
from smartalarmd.messages.language import tr
from smartalarmd.options.table import ROWS, Row

_SECTIONS = (tr("General"), tr("New alarms"), tr("Advanced"))


def open_settings(pages: Pages) -> None:
    pages.open_with_settings(SettingsPage)


class SettingsPage(Page):
    heading, advice = (
        tr("Settings"),
        tr("A change is saved at once. F4 puts a setting back as it was at first."),
    )

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self._section, self._defaults = 0, Defaults(self.settings)
        # For each control, this has the key of its setting, and what steps through its values.
        self._controls: dict[QWidget, tuple[str, Callable[[int], object]]] = {}
        sections = [self._section_button(index) for index in range(len(_SECTIONS))]
        sections += [
            Button(tr("Phone backup"), partial(open_phone, pages)),
            Button(tr("Guide"), partial(open_guide, pages)),
        ]
        mistakes = label(lambda: " ".join(self.settings.mistakes), "small yellow")
        self.build(Grid(sections, len(sections)), mistakes, rebuilt(lambda: self._section, self._contents))
        self.keys = {Qt.Key.Key_F4: self._reset}
        self.keys |= {key: partial(self._step, key) for key in (Qt.Key.Key_Left, Qt.Key.Key_Right)}
        following = partial(act, self, lambda: self._show((self._section + 1) % len(_SECTIONS)))
        QShortcut(QKeySequence(QKeySequence.StandardKey.NextChild), self, following)

    def _section_button(self, index: int) -> Button:
        return Button(_SECTIONS[index], partial(self._show, index), is_on=lambda: self._section == index)

    def _show(self, index: int) -> None:
        self._section = index

    def _contents(self, section: int) -> QWidget:
        pages, self._controls = self.pages, {}
        if section == 1:
            rest = [name for name, row in ROWS.items() if not row.is_common]
            controls = [
                label(tr("New alarms start like this. Alarms that are set stay as they are."), "small muted"),
                self._setting(REPEAT),
                *(self._option(row) for row in ROWS.values() if row.is_common),
                Button(tr("More options…"), lambda: pages.open(OptionsPage(pages, self._defaults, rest))),
            ]
        else:
            controls = list(map(self._setting, RARE if section else GENERAL))
        self.first = next(controls_of(next(iter(self._controls))))
        return column(*controls, gap=6)

    def _setting(self, setting: Setting) -> QWidget:
        control = setting_control(self.pages, setting)
        self._controls[control] = setting.key, stepping(self.pages, setting)
        return control

    def _option(self, row: Row) -> QWidget:
        control = option_control(self.pages, self._defaults, row)

        def step(by: int) -> None:
            if row.kind.limits:
                self._defaults.step(row, by)
            elif isinstance(control, Button):
                control.click()

        self._controls[control] = row.name, step
        return control

    def _chosen(self) -> tuple[str, Callable[[int], object]] | None:
        focus = self.focusWidget()
        return next(
            (about for one, about in self._controls.items() if one is focus or one.isAncestorOf(focus)), None
        )

    def _reset(self) -> None:
        if chosen := self._chosen():
            self.settings.reset(chosen[0])

    def _step(self, key: Qt.Key) -> None:
        if chosen := self._chosen():
            chosen[1](arrows.DIRECTIONS[key][0])
        elif (focus := self.focusWidget()) and (beside := arrows.nearest(focus, self.controls(), key)):
            beside.setFocus()
