"""Choosing from a list that may be long."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages.page import BODY, CONFIRM, Control, Page, Pages
from smartalarm_home.pages.text_page import TextPage

_ROWS, _COLUMNS = 7, 2
_SHOWN = _ROWS * _COLUMNS
_GRID = Box(BODY.x, 160, BODY.width, 500)


class ChoicePage(Page):
    """`choices` gives the label of each value. Typing narrows them, and `accept` takes the chosen one."""

    typed: Typed
    advice = "Type a few letters to search."
    place = ""

    def __init__(self, pages: Pages, heading: str, accept: Callable[[str], object]) -> None:
        super().__init__(pages)
        self.heading, self._accept = heading, accept
        self.offer({})

    def offer(self, choices: Mapping[str, str], chosen: str | None = None) -> None:
        self._choices, self._chosen, self.typed = choices, chosen, Typed("", 40)
        self._search()
        if chosen is not None and chosen in choices:
            self._first, self.focus = self._found.index(chosen) // _SHOWN * _SHOWN, f"choice {chosen}"

    def controls(self) -> Iterator[Control]:
        for index, value in enumerate(self._found[self._first : self._first + _SHOWN]):
            box = _GRID.cell(*divmod(index, _COLUMNS), _ROWS, _COLUMNS, 12)
            press = partial(self._accept, value)
            yield Control(
                f"choice {value}", box, _short(self._choices[value]), press, value == self._chosen, size=24
            )
        yield from self.other_controls()

    def other_controls(self) -> Iterator[Control]:
        yield Control("search", CONFIRM, "Search…", self._ask)

    def hints(self) -> list[widgets.Hint]:
        earlier = [("PgUp", "Earlier", "pageup")] if self._first else []
        more = [("PgDn", "More", "pagedown")] if self._first + _SHOWN < len(self._found) else []
        return [*earlier, *more, *super().hints()]

    @property
    def takes_space(self) -> bool:
        return bool(self.typed.text)

    def type(self, text: str) -> None:
        self.typed.type(text)
        self._search()

    def key(self, name: str) -> None:
        if name in ("pageup", "wheelup", "pagedown", "wheeldown"):
            first = self._first + (_SHOWN if name.endswith("down") else -_SHOWN)
            self._first = first if 0 <= first < len(self._found) else self._first
        elif name == "backspace":
            self.typed.erase()
            self._search()
        else:
            super().key(name)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        above = f"Search: {self.typed.text}" if self.typed.text else self.place
        canvas.text(above, (BODY.x, 126), 24, theme.YELLOW, align="left", max_width=960)
        if not self._found:
            canvas.text("Nothing to choose here", _GRID.center, color=theme.MUTED)
        elif len(self._found) > _SHOWN:
            count = f"Page {self._first // _SHOWN + 1} of {(len(self._found) - 1) // _SHOWN + 1}"
            canvas.text(count, (BODY.right, 126), theme.SMALL, theme.MUTED, align="right")

    def _ask(self) -> None:
        self.pages.open(TextPage(self.pages, "Search", Typed("", 40), self._take_search))

    def _take_search(self, text: str) -> None:
        self.typed = Typed(text, 40)
        self._search()

    def _search(self) -> None:
        wanted = self.typed.text.casefold()
        self._found = [value for value, label in self._choices.items() if wanted in label.casefold()]
        self._first, self.focus = 0, ""


def _short(label: str) -> str:
    """Leave out the middle of a long label, since names of files often differ only at the end."""
    return label if len(label) <= 44 else f"{label[:26]}…{label[-16:]}"
