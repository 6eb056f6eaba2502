"""A followed calendar: its coming rings, and what can be done to it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from functools import partial

from smartalarm_games.game import GameInfo
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_home.models import calendar_words
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import alarm_row
from smartalarm_home.pages.alarm_page import AlarmPage
from smartalarm_home.pages.choice_page import ChoicePage
from smartalarm_home.pages.editor import OptionsPage
from smartalarm_home.pages.option_controls import OptionControls
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.messages import words
from smartalarmd.options.table import ROWS
from smartalarmd.protocol import requests
from smartalarmd.protocol.replies import Alarm, Calendar, Occurrence
from smartalarmd.text.values import LONGEST_NAME

_RINGS = Box(BODY.x, 240, 600, 420)
_ACTIONS = Box(672, 240, 560, 420)
_SHOWN = 7
# An event brings its own zone.
OPTIONS = [name for name in ROWS if name != "zone"]


class CalendarPage(AlarmPage):
    """A calendar is an alarm whose times come from its source, so it has most of an alarm's actions."""

    def controls(self) -> Iterator[Control]:
        calendar = self.home.calendars.get(self._alarm["id"])
        help = calendar_words.explain(calendar) if calendar else ""
        actions = list(self._actions())
        for index, (name, label, press) in enumerate(actions):
            box = _ACTIONS.cell(*divmod(index, 2), max(5, (len(actions) + 1) // 2), 2, 12)
            ink = theme.RED if name == "remove" else theme.TEXT
            yield Control(name, box, label, press, name == "refresh", 24, ink, help=help)

    def draw(self, canvas: Canvas) -> None:
        Page.draw(self, canvas)
        calendar = self.home.calendars.get(self._alarm["id"])
        alarm_row.draw(self._alarm, calendar, canvas, BODY._replace(height=108))
        canvas.box(_RINGS, theme.PANEL)
        if not calendar:
            return
        source = canvas.shorten(calendar_words.source(calendar), theme.SMALL, _RINGS.width - 240)
        y = _RINGS.y + 36
        canvas.text("Coming rings", (_RINGS.x + 20, y), 24, align="left", bold=True)
        canvas.text(source, (_RINGS.right - 20, y), theme.SMALL, theme.MUTED, align="right")
        rings = calendar["rings"][:_SHOWN] if calendar["enabled"] else []
        for index, ring in enumerate(rings):
            _draw_ring(canvas, ring, y + 56 + 48 * index)
        if not rings:
            box = Box.around(_RINGS.center, _RINGS.width - 80, 120)
            widgets.paragraph(canvas, box, calendar_words.why_no_rings(calendar), theme.MUTED, 24)

    def _actions(self) -> Iterator[tuple[str, str, Callable[[], object]]]:
        alarm, pages = self._alarm, self.pages
        yield "refresh", "Read it now", partial(self.home.refresh_calendar, alarm["id"])
        if (calendar := self.home.calendars.get(alarm["id"])) and calendar["has_lost_shifts"]:
            yield (
                "accept",
                "They are really gone",
                partial(self.home.refresh_calendar, alarm["id"], accept=True),
            )
        yield "options", "Game and sound…", lambda: pages.open(_RingOptionsPage(pages, alarm, self._games))
        yield from (one for one in super()._actions() if one[0] not in ("edit", "duplicate", "delete"))
        yield "name", "Rename…", self._rename
        if calendar and calendar["left"]:
            yield "left", "What is left out…", partial(self._show_left, calendar)
        yield "remove", "Remove", partial(self.home.remove_calendar, alarm["id"], pages.show_list)

    def _rename(self) -> None:
        def accept(name: str) -> None:
            request = requests.Name(alarm=self._alarm["id"], name=name.strip())
            self.home.change(request, "Saved.", self.pages.show_list)

        self.pages.open(TextPage(self.pages, "Name", Typed(self._alarm["name"], LONGEST_NAME), accept))

    def _show_left(self, calendar: Calendar) -> None:
        def explain(index: str) -> None:
            left = calendar["left"][int(index)]
            self.home.say(f"{words.quoted(left['name'])} does not ring: {left['reason']}.", is_bad=True)

        page = ChoicePage(self.pages, "Events that are left out", explain)
        page.advice = "Press an event to see why it does not ring."
        page.offer({str(index): left["name"] for index, left in enumerate(calendar["left"])})
        self.pages.open(page)


class _RingOptionsPage(OptionsPage):
    heading = "How it rings"

    def __init__(self, pages: Pages, alarm: Alarm, games: Sequence[GameInfo]) -> None:
        self._draft, self._alarm_id = AlarmDraft.of(alarm), alarm["id"]
        super().__init__(pages, OptionControls(pages, self._draft, games), OPTIONS)

    def controls(self) -> Iterator[Control]:
        yield from (control for control in super().controls() if control.name != "confirm")
        yield self.confirm("Save", self._save)

    def hints(self) -> list[widgets.Hint]:
        return [("Esc", "Cancel", "escape")]

    def _save(self) -> None:
        if options := self._draft.changed_options:
            self.home.change(requests.Edit(alarm=self._alarm_id, options=options), "Saved.", self.close)
        else:
            self.close()


def _draw_ring(canvas: Canvas, ring: Occurrence, y: float) -> None:
    at, is_skipped = datetime.fromisoformat(ring["at"]), "skipped" in ring
    ink, write = theme.MUTED if is_skipped else theme.TEXT, partial(canvas.text, align="left")
    write(words.day(at.date(), date.today()), (_RINGS.x + 20, y), 24, theme.MUTED, max_width=156)
    write(words.clock(at), (_RINGS.x + 196, y), 26, ink, bold=True, max_width=112)
    title = f"No ring: {ring['name']}" if is_skipped else ring["name"]
    write(canvas.shorten(title, 24, 260), (_RINGS.x + 320, y), 24, theme.YELLOW if is_skipped else ink)
