"""Adding or changing a calendar: each title that it has, with its rule, beside the rings that this gives."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial

from PySide6.QtWidgets import QApplication, QWidget

from smartalarm_home.kit.binding import shown_if
from smartalarm_home.kit.controls import Button, Field, label, stepper, switch, value_tile
from smartalarm_home.kit.layouts import Grid, column, panel, rebuilt, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import ChoicePage, TextPage, ask_for_path
from smartalarm_home.models import alarm_words, calendar_words
from smartalarm_home.pages.calendars.draft import RotaDraft, is_soon
from smartalarm_home.pages.calendars.rule import RulePage, describe_lead, stepped_lead
from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarm_home.pages.editor.options import OptionsPage
from smartalarmd import client
from smartalarmd.features.rota import rules
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import queries
from smartalarmd.protocol.replies import AddedCalendar, Alarm, Calendar
from smartalarmd.text.calendars import describe_rule

_OPTIONS = [name for name in ROWS if name != "zone"]  # An event brings its own zone.


def ring_line(at: datetime, title: str, is_silent: bool = False) -> QWidget:
    day, clock = (
        label(alarm_words.day(str(at)), "muted", wraps=False),
        label(words.clock(at), "bold", wraps=False),
    )
    name = label(tr("No ring: {name}", name=title) if is_silent else title, "yellow" * is_silent)
    return row((day, 3), (clock, 2), (name, 4))


class RotaPage(Page):
    advice = tr(
        "Press a title to give it a rule. The rings follow the calendar by themselves when it changes."
    )

    def __init__(self, pages: Pages, calendar: Calendar | None = None) -> None:
        super().__init__(pages)
        self.heading = tr("Shifts and rules") if calendar else tr("Follow a calendar")
        self._is_new, alarm = not calendar, calendar and self.home.find(calendar["id"])
        self._options = OptionsDraft.of_alarm(alarm) if alarm else OptionsDraft(lambda: self.settings.values)
        self._draft = draft = RotaDraft(self.home, calendar)
        self._rings, self._silent = draft.outcome()
        help = tr("Copy the iCal or ICS address from the calendar's settings. It is kept secret.")
        source = Field(tr("Address, file or folder"), lambda: draft.source, draft.set_source, help=help)
        source.setPlaceholderText(calendar_words.source(calendar) if calendar else source.placeholderText())
        kinds = tr("Calendars and spreadsheets") + " (*.ics *.ical *.csv *.tsv *.xlsx *.ods)"
        ways = [
            Button(tr("Paste"), lambda: self._use(QApplication.clipboard().text()), help=help),
            Button(tr("A file…"), lambda: ask_for_path(self, tr("Choose a calendar"), "", kinds, self._use)),
            Button(tr("A folder…"), lambda: ask_for_path(self, tr("Choose a calendar"), "", None, self._use)),
        ]
        titles = rebuilt(lambda: draft.titles, lambda found: column(*map(self._title, found.items()), gap=6))
        lead = stepper(
            tr("With no rule, it rings"),
            lambda: describe_lead(draft.filters.before),
            self._step,
            self._ask_lead,
        )
        choices = column(titles, lead, *self._more(), None, gap=6)
        preview = column(rebuilt(lambda: self._rings, self._preview), None)
        sides = shown_if(Grid([choices, preview], 2, 360, gap=20), lambda: draft.entries is not None)
        waiting = label(lambda: tr("Reading the calendar…") * bool(self.home.unanswered), "muted", True)
        question = rebuilt(lambda: draft.question.code, self._question)
        self.build(
            source, Grid(ways, 3), waiting, question, sides, confirm=(self._confirm_label, self._confirm)
        )

    def tick(self) -> None:
        self._rings, self._silent = self._draft.outcome()

    def _use(self, source: str) -> None:
        self._draft.set_source(source)
        self._draft.read()

    def _question(self, code: str) -> QWidget:
        """What a spreadsheet leaves in doubt is asked, and never guessed."""
        draft, first = self._draft, date.today().replace(day=15)
        months = [(first + timedelta(30 * ahead)) for ahead in range(-1, 12)]
        asked = {
            "rota.choose_person": (
                "person",
                tr("Who are you?"),
                {name: name for name in draft.question.values.get("people", [])},
            ),
            "rota.choose_month": (
                "month",
                tr("Which month is it for?"),
                {f"{one:%Y-%m}": words.month(one) for one in months},
            ),
            "rota.choose_order": (
                "date_order",
                tr("Which comes first in a date?"),
                {"dmy": tr("The day"), "mdy": tr("The month")},
            ),
        }
        if code not in asked:
            return QWidget()
        key, heading, choices = asked[code]

        def ask() -> None:
            self.pages.open(
                ChoicePage(self.pages, heading, lambda answer: draft.read(**{key: answer})).offer(choices)
            )

        return Button(heading, ask, "main tall")

    def _title(self, found: tuple[str, int]) -> QWidget:
        title, count = found

        def fate() -> str:
            rule = rules.rule_for(title, self._draft.filters.rules)
            if reason := self._silent.get(title):
                return tr("No ring: {name}", name=reason.for_window())
            return (
                describe_rule(rules.write_rule(rule)) if rule else describe_lead(self._draft.filters.before)
            )

        return value_tile(
            f"{title}  ({count})", fate, lambda: self.pages.open(RulePage(self.pages, self._draft, title))
        )

    def _preview(self, rings: list[tuple[datetime, str]]) -> QWidget:
        soon = [ring for ring in rings if is_soon(ring[0])] or rings[:5]
        if not soon:
            return panel(label(tr("With these choices, it gives no ring."), "bold yellow"), look="notice")
        heading = tr("The next two weeks") if is_soon(soon[0][0]) else tr("The first rings")
        return panel(label(heading, "bold"), *(ring_line(*ring) for ring in soon[:40]))

    def _step(self, by: int) -> None:
        self._draft.choose(before=stepped_lead(self._draft.filters.before, by))

    def _ask(self, heading: str, text: str, accept: Callable[[str], object], advice: str) -> None:
        self.pages.open(TextPage(self.pages, heading, text, accept, advice))

    def _ask_lead(self) -> None:
        def accept(text: str) -> None:
            self._draft.choose(before=rules.read_lead(text + " min" * text.isdecimal()) if text else None)

        self._ask(
            tr("How long before"),
            "",
            accept,
            tr("Type a length, such as 1h30m. With none, the events' own reminders ring."),
        )

    def _more(self) -> list[QWidget]:
        def match() -> str:
            return ", ".join(draft.filters.match.splitlines())

        def set_match(text: str) -> None:
            draft.choose(match="\n".join(filter(None, map(str.strip, text.split(",")))))

        draft, titles, hours = (
            self._draft,
            tr("Only titles that contain"),
            tr("Only events that start between"),
        )
        words_help, hours_help = (
            tr("Type a word, such as early. Capitals do not matter."),
            tr("Type two times, such as 04:00-10:00."),
        )
        return [
            value_tile(
                titles,
                lambda: match() or tr("Anything"),
                lambda: self._ask(titles, match(), set_match, words_help),
            ),
            value_tile(
                hours,
                lambda: ", ".join(draft.hours) or tr("Any time"),
                lambda: self._ask(hours, ", ".join(draft.hours), draft.set_between, hours_help),
            ),
            switch(
                tr("Only the first event of each day"),
                lambda: draft.filters.first_of_day,
                lambda: draft.choose(first_of_day=not draft.filters.first_of_day),
            ),
            Field(tr("Name"), draft.name, partial(setattr, draft, "name")),
            Button(
                tr("Game and sound…"),
                lambda: self.pages.open(OptionsPage(self.pages, self._options, _OPTIONS)),
            ),
        ]

    def _confirm_label(self) -> str:
        return tr("Read it") if self._draft.entries is None else tr("Follow") if self._is_new else tr("Save")

    def _confirm(self) -> None:
        def send() -> tuple[AddedCalendar, Alarm]:
            calendar = client.ask(request)
            return calendar, client.ask(queries.Show(alarm=calendar["id"]))

        def sent(reply: tuple[AddedCalendar, Alarm]) -> None:
            calendar, alarm = reply
            home.calendars[alarm["id"]] = calendar
            home.show(alarm)
            self.leave()
            news = tr("Following {name}.", name=calendar["name"]) if self._is_new else tr("Saved.")
            home.report(
                [news, alarm_words.rings(alarm), *calendar["notes"]] if calendar["rings"] else [], calendar
            )

        home = self.home
        if self._is_new and not self._draft.source:
            home.say(tr("Paste the calendar's address first, or choose a file."), is_bad=True)
        elif self._draft.entries is None:
            self._draft.read()
        else:
            request = self._draft.request(self._options.changed)
            home.work(send, sent)
