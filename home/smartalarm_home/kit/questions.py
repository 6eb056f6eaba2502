"""Pages that ask for one thing. Each closes when `accept` has taken the answer without a refusal."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import date

from PySide6.QtCore import QDate, Qt
from PySide6.QtGui import QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QCalendarWidget, QFileDialog, QListWidget, QToolButton, QWidget

from smartalarm_home.kit.binding import Action, act
from smartalarm_home.kit.controls import Button, Field, label
from smartalarm_home.kit.layouts import Grid, panel
from smartalarm_home.kit.page import Page, Pages
from smartalarmd.messages.language import tr


class TextPage(Page):
    def __init__(
        self, pages: Pages, heading: str, text: str, accept: Callable[[str], object], advice: str = ""
    ) -> None:
        super().__init__(pages)
        self.heading, self.advice, field = heading, advice, Field(heading, text, look="large")

        def done() -> None:
            accept(field.text().strip())
            self.leave()

        self.build(field, confirm=(tr("Done"), done))


class YesPage(Page):
    """The focus starts on No, so that one Enter too many does nothing."""

    def __init__(
        self, pages: Pages, heading: str, texts: Sequence[str], no: str, yes: str, accept: Action
    ) -> None:
        super().__init__(pages)
        self.heading = heading
        answers = Button(no, self.leave, "tall"), Button(yes, lambda: self.leave(then=accept), "tall main")
        self.build(panel(*(label(text) for text in texts)), Grid(answers, 2))


class ChoicePage(Page):
    """A list to search in. The choices may be offered later, when the daemon has named them."""

    def __init__(self, pages: Pages, heading: str, accept: Callable[[str], object]) -> None:
        super().__init__(pages)
        self.heading, self._accept = heading, accept
        self._choices: Mapping[str, str] = {}
        self._shown: list[str] = []
        self._typed = ""
        self._list, search = QListWidget(), Field(tr("Search"), edited=self._search)
        self._list.setAccessibleName(heading)
        self._list.setUniformItemSizes(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.itemClicked.connect(lambda _: act(self, self._choose))
        self.build(search, (self._list, 1), confirm=(tr("Choose"), self._choose), scrolls=False)

    def offer(self, choices: Mapping[str, str], chosen: str = "") -> "ChoicePage":
        """`choices` has the words for each value."""
        self._choices = choices
        self._search(self._typed)
        self._list.setCurrentRow(self._shown.index(chosen) if chosen in self._shown else 0)
        return self

    def _search(self, typed: str) -> None:
        self._typed = typed
        self._shown = [key for key, words in self._choices.items() if typed.casefold() in words.casefold()]
        self._list.clear()
        self._list.addItems([self._choices[key] for key in self._shown])
        self._list.setCurrentRow(0)

    def _choose(self) -> None:
        # A screen reader selects a line without making it the current one.
        if selected := self._list.selectedIndexes():
            self.leave()
            self._accept(self._shown[selected[0].row()])


class Calendar(QCalendarWidget):
    def __init__(self, chosen: date, earliest: date | None) -> None:
        super().__init__()
        self.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        self.setDateEditEnabled(False)
        for day in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            self.setWeekdayTextFormat(day, QTextCharFormat())
        if earliest:
            self.setMinimumDate(QDate(earliest.year, earliest.month, earliest.day))
        self.setSelectedDate(QDate(chosen.year, chosen.month, chosen.day))
        names = {"prevmonth": tr("Month before"), "nextmonth": tr("Month after"), "calendarview": tr("Days")}
        for part, name in (names | {"monthbutton": tr("Month"), "yearbutton": tr("Year")}).items():
            if widget := self.findChild(QWidget, f"qt_calendar_{part}"):
                widget.setAccessibleName(name)
            if isinstance(widget, QToolButton) and part.endswith("month"):
                widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
                widget.setText("←" if part == "prevmonth" else "→")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Its view passes on the keys that it has used, and the window would use them again."""
        event.setAccepted(event.key() != Qt.Key.Key_Escape)

    @property
    def day(self) -> date:
        return date.fromisoformat(self.selectedDate().toString(Qt.DateFormat.ISODate))


class DatePage(Page):
    def __init__(
        self,
        pages: Pages,
        heading: str,
        chosen: date,
        earliest: date | None,
        accept: Callable[[date], object],
    ) -> None:
        super().__init__(pages)
        self.heading, calendar = heading, Calendar(chosen, earliest)
        self.first = calendar.focusProxy()

        def choose() -> None:
            self.leave(then=lambda: accept(calendar.day))

        self.build(calendar, confirm=(tr("Choose"), choose), scrolls=False)
        calendar.activated.connect(lambda _: act(self, choose))


def ask_for_path(
    page: Page, heading: str, beside: str, kinds: str | None, accept: Callable[[str], object]
) -> None:
    """Open the file dialog, in the folder of `beside`. With no `kinds` of file, it asks for a folder."""
    dialog = QFileDialog(
        page.window(), f"Smart Alarm: {heading}", os.path.dirname(beside) or os.path.expanduser("~")
    )
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if kinds:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setNameFilters([kinds, tr("All files") + " (*)"])
    else:
        dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(lambda path: act(page, lambda: accept(path)))
    dialog.open()
