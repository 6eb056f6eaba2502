"""Every finding behind the answer to "will it ring?"."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.controls import Button, label, sign
from smartalarm_home.kit.layouts import Part, column, panel, rebuilt, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.models.findings import Remark
from smartalarm_home.pages.days_off.page import DaysOffPage
from smartalarm_home.pages.phone.page import open_phone
from smartalarm_home.pages.settings.page import open_settings
from smartalarmd.messages.language import tr


class HealthPage(Page):
    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        health = self.health
        self.heading = lambda: health.answer[1]
        self.keys = {Qt.Key.Key_F9: self.leave, Qt.Key.Key_F5: health.expire}
        found = rebuilt(lambda: health.remarks or [], lambda remarks: column(*map(self._finding, remarks)))
        self.build(
            found,
            confirm=(lambda: tr("Checking…") if health.is_checking else tr("Check again"), health.expire),
        )

    def _finding(self, remark: Remark) -> QWidget:
        mark = sign(lambda: remark.level)
        if remark.level == "fine":
            return row(mark, (label(remark.text, "small muted"), 1))
        parts: list[Part] = [
            mark,
            (column(label(remark.text, "bold"), label(remark.advice, "small muted"), gap=2), 1),
        ]
        if remark.mend:
            parts.append(Button(remark.button, partial(mend, self.pages, remark), "main"))
        return panel(*parts, is_row=True)


def mend(pages: Pages, remark: Remark, is_explained: bool = True) -> None:
    if remark.mend == "settings":
        open_settings(pages)
    elif remark.mend == "days_off":
        pages.open(DaysOffPage(pages))
    elif remark.mend == "phone":
        open_phone(pages)
    elif remark.mend in ("dismiss", "play_early"):
        pages.models.home.live.play()
    elif (
        remark.mend == "uncap" and not is_explained
    ):  # Real headphones would be too loud, and the page says so.
        pages.open(HealthPage(pages))
    else:
        pages.models.health.mend(remark)
