"""The editor of an alarm, and its page of the less common options. Both are built from the table."""

from collections.abc import Iterator, Sequence

from smartalarm_games.game import GameInfo
from smartalarm_games.window.kit import Box, widgets
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import rows
from smartalarm_home.pages.option_controls import OptionControls
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.repeat_page import RepeatPage
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.options.table import ROWS
from smartalarmd.text.values import LONGEST_NAME

_LEFT = BODY._replace(width=568)
_RIGHT = _LEFT._replace(x=BODY.right - 568)
_ROWS = 7


class EditorPage(Page):
    focus = "field"
    advice = "Type a time, such as 7:30, 6am or in 20m, or use the buttons."

    def __init__(self, pages: Pages, draft: AlarmDraft, games: Sequence[GameInfo]) -> None:
        super().__init__(pages)
        self._draft, self.typed = draft, draft.time
        self._options = OptionControls(pages, draft, games)
        self.heading = "New alarm" if draft.alarm_id is None else "Edit alarm"

    def controls(self) -> Iterator[Control]:
        draft = self._draft
        yield from rows.dial(self.field(Box(_LEFT.x, 180, _LEFT.width, 160), self._save, 96), draft.time.step)
        yield from rows.week(_LEFT.cell(4, 0, _ROWS, 1, 12), draft.repeat)
        yield rows.labelled(
            "repeat", _LEFT.cell(5, 0, _ROWS, 1, 12), "Repeat", draft.repeat.summary, self._repeat
        )
        yield rows.labelled("name", _LEFT.cell(6, 0, _ROWS, 1, 12), "Name", draft.name or "None", self._name)
        common = [row for row in ROWS.values() if row.is_common][:_ROWS]
        # The last row is shared with the way to the other options.
        for index, row in enumerate(common):
            columns = 2 if index == _ROWS - 1 else 1
            yield from self._options.of(row, _RIGHT.cell(index, 0, _ROWS, columns, 12))
        more = OptionsPage(
            self.pages, self._options, [name for name, row in ROWS.items() if row not in common]
        )
        yield Control(
            "more", _RIGHT.cell(_ROWS - 1, 1, _ROWS, 2, 12), "More options…", lambda: self.pages.open(more)
        )
        yield self.confirm("Set Alarm" if draft.alarm_id is None else "Save", self._save)

    def hints(self) -> list[widgets.Hint]:
        return [("Esc", "Cancel", "escape")]

    def _save(self) -> None:
        self.home.save(self._draft, self.pages.show_list)

    def _repeat(self) -> None:
        self.pages.open(RepeatPage(self.pages, self._draft.repeat))

    def _name(self) -> None:
        self.pages.open(
            TextPage(self.pages, "Name", Typed(self._draft.name, LONGEST_NAME), self._draft.set_name)
        )


class OptionsPage(Page):
    """Shows the named options. If there are too many, the last place leads to a page of the rest."""

    heading = "More options"

    def __init__(self, pages: Pages, options: OptionControls, names: Sequence[str]) -> None:
        super().__init__(pages)
        self._options, self._names = options, names

    def controls(self) -> Iterator[Control]:
        boxes = [BODY.cell(row, column, _ROWS, 2, 12) for row in range(_ROWS) for column in range(2)]
        shown = len(boxes) - (len(self._names) > len(boxes))
        for name, box in zip(self._names[:shown], boxes, strict=False):
            yield from self._options.of(ROWS[name], box)
        if rest := self._names[shown:]:
            more = OptionsPage(self.pages, self._options, rest)
            yield Control("more", boxes[-1], "More options…", lambda: self.pages.open(more))
        yield self.confirm("Done", self.close)
