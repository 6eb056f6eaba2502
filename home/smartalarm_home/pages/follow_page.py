"""The form that adds a calendar: where it is, which events count, and how they ring."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from smartalarm_games.game import GameInfo
from smartalarm_games.window import clipboard
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_home.models import folders
from smartalarm_home.models.calendar_draft import CalendarDraft
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import rows
from smartalarm_home.pages.calendar_page import OPTIONS, CalendarPage
from smartalarm_home.pages.editor import OptionsPage
from smartalarm_home.pages.file_page import FilePage
from smartalarm_home.pages.option_controls import OptionControls
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import BadInput
from smartalarmd.protocol.replies import Alarm
from smartalarmd.text.values import LONGEST_NAME

_SOURCE = BODY._replace(height=88)
_LEFT = Box(BODY.x, 268, 568, 392)
_RIGHT = _LEFT._replace(x=BODY.right - 568)
_ROWS = 5
_MAIN_OPTIONS = ("game", "sound", "volume")
_ADDRESS_HELP = "Copy the iCal or ICS address from the calendar's settings. It is kept secret."


class FollowPage(Page):
    heading, focus = "Follow a calendar", "paste"
    advice = "The rings follow the calendar by themselves when it changes."

    def __init__(self, pages: Pages, draft: CalendarDraft, games: Sequence[GameInfo]) -> None:
        super().__init__(pages)
        self._games = games
        self._draft, self._options = draft, OptionControls(pages, draft.alarm, games)

    def controls(self) -> Iterator[Control]:
        cell, shown = partial(_SOURCE.cell, 0, rows=1, columns=2, gap=48), self._draft.shown_source
        label = "Address, file or folder"
        yield rows.labelled("source", cell(0), label, shown or "None yet", self._type_source, _ADDRESS_HELP)
        yield Control("paste", cell(1).cell(0, 0, 1, 2, 12), "Paste", self.paste, help=_ADDRESS_HELP)
        yield Control("file", cell(1).cell(0, 1, 1, 2, 12), "File or folder…", self._browse)
        yield from self._filters()
        yield from self._ringing()
        yield self.confirm("Follow", self._follow)

    def hints(self) -> list[widgets.Hint]:
        return [("Ctrl-V", "Paste", "paste"), ("Esc", "Cancel", "escape")]

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for box, caption in ((_LEFT, "When it rings"), (_RIGHT, "How it rings")):
            canvas.text(caption, (box.x, box.y - 26), 24, theme.MUTED, align="left", bold=True)

    def key(self, name: str) -> None:
        if name == "paste":
            self.paste()
        else:
            super().key(name)

    def type(self, text: str) -> None:
        self._type_source()
        self.pages.stack[-1].type(text)

    def paste(self) -> None:
        try:
            if not (copied := clipboard.line()):
                raise BadInput("home.nothing_to_paste")
            self._draft.set_source(copied)
        except BadInput as error:
            self.home.say_refusal(error)
        else:
            self.home.say("Pasted.")

    def _filters(self) -> Iterator[Control]:
        draft, cell = self._draft, partial(_LEFT.cell, column=0, rows=_ROWS, columns=1, gap=12)
        help = "Type a length, such as 1h30m. With none, the events' own reminders ring."
        ask = partial(self._ask, "How long before", draft.typed_before, draft.set_before, help)
        before = rows.labelled("before", cell(0), "For each event", draft.shown_before, ask)
        yield from rows.stepper(before, draft.step_before)

        label, help = "Only titles that contain", "Type a word, such as early. Capitals do not matter."
        ask = partial(self._ask, label, draft.match, draft.set_match, help)
        yield rows.labelled("match", cell(1), label, draft.match or "Anything", ask)

        label, help = "Only events that start between", "Type two times, such as 04:00-10:00."
        ask = partial(self._ask, label, draft.between, draft.set_between, help)
        yield rows.labelled("between", cell(2), label, draft.between or "Any time", ask)

        label, value = "Only the first event of each day", "Yes" if draft.first_of_day else "No"
        help = "It is the first of those that pass the two choices above."
        yield rows.labelled("first", cell(3), label, value, draft.toggle_first_of_day, help)

    def _ringing(self) -> Iterator[Control]:
        alarm, cell = self._draft.alarm, partial(_RIGHT.cell, column=0, rows=_ROWS, columns=1, gap=12)
        name = TextPage(self.pages, "Name", Typed(alarm.name, LONGEST_NAME), alarm.set_name)
        yield rows.labelled("name", cell(0), "Name", self._draft.shown_name, partial(self.pages.open, name))
        for index, option in enumerate(_MAIN_OPTIONS, 1):
            yield from self._options.of(ROWS[option], cell(index))
        rest = [option for option in OPTIONS if option not in _MAIN_OPTIONS]
        more = OptionsPage(self.pages, self._options, rest)
        yield Control("more", cell(_ROWS - 1), "More options…", partial(self.pages.open, more))

    def _ask(self, heading: str, text: str, accept: Callable[[str], object], advice: str) -> None:
        self.pages.open(TextPage(self.pages, heading, Typed(text, 200, is_suggested=True), accept, advice))

    def _type_source(self) -> None:
        page = TextPage(
            self.pages, "The calendar's address", Typed(""), self._draft.set_source, _ADDRESS_HELP
        )
        self.pages.open(page)

    def _browse(self) -> None:
        self.pages.open(FilePage(self.pages, folders.CALENDARS, self._draft.source, self._draft.set_source))

    def _follow(self) -> None:
        def show(alarm: Alarm) -> None:
            # Reading can take a while, and the user may have gone on to something else.
            if self in self.pages.stack:
                self.pages.show_list()
                self.pages.open(CalendarPage(self.pages, alarm, self._games))

        self.home.add_calendar(self._draft, show)
