"""The editor: the time and the days on one side, and the common options on the other."""

from functools import partial

from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.controls import Button, Field, label, value_tile
from smartalarm_home.kit.layouts import Grid, column, panel
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.pages.editor.dial import time_dial
from smartalarm_home.pages.editor.draft import AlarmDraft
from smartalarm_home.pages.editor.options import OptionsPage, option_control
from smartalarm_home.pages.editor.repeat import RepeatPage, weekdays
from smartalarmd.messages.language import tr
from smartalarmd.options.table import ROWS


def lock_notice() -> QWidget:
    text = tr("Until it rings, it can only be made louder, harder or earlier, or be renamed.")
    return panel(label(tr("This alarm is locked"), "large yellow"), label(text), look="notice")


class EditorPage(Page):
    def __init__(self, pages: Pages, draft: AlarmDraft | None = None) -> None:
        super().__init__(pages)
        draft = draft or AlarmDraft.new(self.settings)
        self._draft, is_new, options = draft, draft.alarm_id is None, draft.options
        self.heading = tr("New alarm") if is_new else tr("Edit the alarm")
        repeat = value_tile(
            tr("Repeat"), lambda: draft.repeat.summary, lambda: pages.open(RepeatPage(pages, draft.repeat))
        )
        days = column(weekdays(draft.repeat), repeat)
        days.setEnabled(not options.is_locked)
        dial = time_dial(
            self, tr("Time"), draft.time, tr("Type a time, such as 7:30, 6am or in 20m, or use the buttons.")
        )
        name = Field(tr("Name"), draft.name, partial(setattr, draft, "name"))
        rest = [name for name, row in ROWS.items() if not row.is_common]
        more = Button(tr("More options…"), lambda: pages.open(OptionsPage(pages, options, rest)))
        common = [option_control(pages, options, row) for row in ROWS.values() if row.is_common]
        sides = Grid([column(dial, days, name, None), column(*common, more, None, gap=6)], 2, 360, gap=20)
        notice = [lock_notice()] if options.is_locked else []
        self.build(*notice, sides, confirm=(tr("Set Alarm") if is_new else tr("Save"), self._save))

    def type(self, text: str) -> None:
        assert isinstance(self.first, Field)
        self.first.setFocus()
        self.first.selectAll()
        self.first.insert(text)

    def _save(self) -> None:
        draft = self._draft
        if not draft.time.text.strip():
            self.home.say(tr("Type a time first."), is_bad=True)
        elif request := draft.request():
            self.home.say(tr("Saving…"))  # A radio is tried first, which can take a few seconds.
            self.home.change(request, tr("Set.") if draft.alarm_id is None else tr("Saved."), self._finish)
        else:
            self._finish()

    def _finish(self) -> None:
        if self in self.pages.stack:
            self.pages.show_list()
