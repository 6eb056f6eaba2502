"""The form that adds a calendar: where it is, which events count, and how they ring."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from smartalarm_home.kit.controls import Button, Field, label, stepper, switch, value_tile
from smartalarm_home.kit.layouts import Grid, column
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import TextPage, ask_for_path
from smartalarm_home.models import alarm_words
from smartalarm_home.pages.calendars.draft import CalendarDraft
from smartalarm_home.pages.calendars.page import OPTIONS, CalendarPage
from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarm_home.pages.editor.options import OptionsPage, option_control
from smartalarmd import client
from smartalarmd.messages.language import tr
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import queries
from smartalarmd.protocol.replies import AddedCalendar, Alarm

_MAIN_OPTIONS = ("game", "sound", "volume")


class FollowPage(Page):
    heading = tr("Follow a calendar")
    advice = tr("The rings follow the calendar by themselves when it changes.")

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self._draft = draft = CalendarDraft(OptionsDraft(lambda: self.settings.values))
        help = tr("Copy the iCal or ICS address from the calendar's settings. It is kept secret.")
        use = partial(setattr, draft, "source")
        source = Field(tr("Address, file or folder"), lambda: draft.source, use, help=help)
        kinds = tr("Calendars") + " (*.ics *.ical)"
        ways = [
            Button(tr("Paste"), lambda: use(QApplication.clipboard().text().strip()), help=help),
            Button(tr("A file…"), lambda: ask_for_path(self, tr("Choose a calendar"), "", kinds, use)),
            Button(tr("A folder…"), lambda: ask_for_path(self, tr("Choose a calendar"), "", None, use)),
        ]
        sides = Grid([self._filters(), self._ringing()], 2, 360, gap=20)
        self.build(source, Grid(ways, 3), sides, confirm=(tr("Follow"), self._follow))

    def _filters(self) -> QWidget:
        def ask(
            heading: str, text: Callable[[], str], accept: Callable[[str], object], advice: str
        ) -> Callable[[], None]:
            return lambda: self.pages.open(TextPage(self.pages, heading, text(), accept, advice))

        draft, titles, hours = (
            self._draft,
            tr("Only titles that contain"),
            tr("Only events that start between"),
        )
        before = ask(
            tr("How long before"),
            lambda: draft.typed_before,
            draft.set_before,
            tr("Type a length, such as 1h30m. With none, the events' own reminders ring."),
        )
        match = ask(
            titles,
            lambda: draft.match,
            partial(setattr, draft, "match"),
            tr("Type a word, such as early. Capitals do not matter."),
        )
        between = ask(
            hours, lambda: draft.between, draft.set_between, tr("Type two times, such as 04:00-10:00.")
        )
        return column(
            label(tr("When it rings"), "bold muted"),
            stepper(tr("For each event"), lambda: draft.shown_before, draft.step_before, before),
            value_tile(titles, lambda: draft.match or tr("Anything"), match),
            value_tile(hours, lambda: draft.between or tr("Any time"), between),
            switch(
                tr("Only the first event of each day"),
                lambda: draft.first_of_day,
                lambda: setattr(draft, "first_of_day", not draft.first_of_day),
            ),
            None,
        )

    def _ringing(self) -> QWidget:
        pages, options = self.pages, self._draft.options
        rest = [option for option in OPTIONS if option not in _MAIN_OPTIONS]
        return column(
            label(tr("How it rings"), "bold muted"),
            Field(tr("Name"), edited=partial(setattr, self._draft, "name")),
            *(option_control(pages, options, ROWS[name]) for name in _MAIN_OPTIONS),
            Button(tr("More options…"), lambda: pages.open(OptionsPage(pages, options, rest))),
            None,
        )

    def _follow(self) -> None:
        def add() -> tuple[AddedCalendar, Alarm]:
            calendar = client.ask(request)
            return calendar, client.ask(queries.Show(alarm=calendar["id"]))

        def added(reply: tuple[AddedCalendar, Alarm]) -> None:
            calendar, alarm = reply
            home.calendars[alarm["id"]] = calendar
            home.show(alarm)
            if self in self.pages.stack:  # Reading can take a while, and the user may have gone on.
                self.leave()
                self.pages.open(CalendarPage(self.pages, alarm))
            news = tr("Following {name}.", name=calendar["name"])
            home.report([news, alarm_words.rings(alarm), *calendar["notes"]], calendar)

        home = self.home
        if not self._draft.source.strip():
            home.say(tr("Paste the calendar's address first, or choose a file."), is_bad=True)
            return
        request = self._draft.request()
        home.say(tr("Reading the calendar…"))
        home.work(add, added)
