"""Listing, making and removing the errand's cards."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_home.models import alarm_words, folders
from smartalarm_home.models.cards import CardShelf, short_path
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import rows
from smartalarm_home.pages.file_page import FilePage
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.paging import Pager
from smartalarm_home.pages.text_page import TextPage
from smartalarm_home.paper import making
from smartalarm_home.paper.sheet import Sheet
from smartalarmd.features.errand import card_editing
from smartalarmd.messages import words
from smartalarmd.protocol import BadInput
from smartalarmd.protocol.replies import Card, NewCard

_SHOWN = 5
_PICTURE = BODY._replace(width=420)
_RIGHT = Box(BODY.x + 452, BODY.y, BODY.width - 452, BODY.height)
_ABOUT = "An errand asks for a code from a paper card in another room, so you must get up to stop the alarm."
_PAPER, _INK, _FAINT = (244, 241, 232), (30, 32, 40), (176, 176, 180)


def draw_card(canvas: Canvas, box: Box, name: str = "") -> None:
    """A sketch of a card in the middle of the box, with one place marked."""
    height = box.height * 0.84
    paper = Box(box.center[0] - height * 0.38, box.center[1] - height / 2, height * 0.76, height)
    edge = paper.width * 0.09
    canvas.box(paper, _PAPER, radius=height * 0.025)
    grid = Box(paper.x + edge, paper.y + height * 0.22, paper.width - 2 * edge, height * 0.78 - edge)
    if name:
        start = (grid.x, paper.y + height * 0.11)
        canvas.text(name, start, 40, _INK, align="left", bold=True, max_width=grid.width)
    else:
        canvas.box(Box(grid.x, paper.y + edge, grid.width / 2, height * 0.07), _INK, radius=0)
    for row in range(7):
        for column in range(3):
            cell = grid.cell(row, column, 7, 3, height * 0.045)
            canvas.box(cell, theme.RED if (row, column) == (4, 1) else _FAINT, radius=height * 0.008)


class CardsPage(Page):
    heading = "Cards for the errand"
    advice = _ABOUT

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self._shelf, self.focus = CardShelf(self.home), "confirm"
        self._pager = Pager(lambda: self._shelf.cards or [], _SHOWN)

    def controls(self) -> Iterator[Control]:
        yield self.confirm("New card", lambda: self.pages.open(NewCardPage(self.pages, self._shelf)))
        for index, card in enumerate(self._pager.shown()):
            row = _RIGHT.cell(index, 0, _SHOWN, 1, 12)
            box = Box(row.right - 196, row.y + 20, 176, row.height - 40)
            press = partial(self.pages.open, RemoveCardPage(self.pages, self._shelf, card))
            yield Control(f"remove {card['name']}", box, "Remove…", press, ink=theme.RED)

    def hints(self) -> list[widgets.Hint]:
        return [*self._pager.hints(), *super().hints()]

    def key(self, name: str) -> None:
        if not self._pager.turn(name):
            super().key(name)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.box(_PICTURE, theme.PANEL)
        draw_card(canvas, _PICTURE)
        if self._shelf.cards == []:
            x, y = _RIGHT.center
            canvas.box(_RIGHT, theme.PANEL, stroke=3)
            canvas.text("No cards yet", (x, y - 24), theme.HEADING, theme.MUTED)
            canvas.text("Press New card, and print it or copy it by hand.", (x, y + 32), 24, theme.MUTED)
        for index, card in enumerate(self._pager.shown()):
            row = _RIGHT.cell(index, 0, _SHOWN, 1, 12)
            left, middle, room = row.x + 24, row.center[1], row.width - 240
            about = f"{card['places']} codes · made {alarm_words.day(card['made'])}"
            if card["alarms"]:
                about += f" · {words.count(len(card['alarms']), 'alarm')}"
            canvas.box(row, theme.PANEL)
            canvas.text(card["name"], (left, middle - 16), 32, align="left", bold=True, max_width=room)
            canvas.text(about, (left, middle + 22), 22, theme.MUTED, align="left", max_width=room)


class NewCardPage(Page):
    """`then` is called once the card exists."""

    heading = "New card"
    advice = _ABOUT

    def __init__(self, pages: Pages, shelf: CardShelf, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(pages)
        self._shelf, self._then = shelf, then
        taken = {card["name"] for card in shelf.cards or []}
        self._name = next((room for room in ("Kitchen", "Bathroom", "Hall") if room not in taken), "Room")
        self._folder = folders.first_folder("", folders.DOCUMENTS)

    def controls(self) -> Iterator[Control]:
        cell = partial(_RIGHT.cell, column=0, rows=5, columns=1, gap=12)
        yield rows.labelled("name", cell(0), "The room where it will hang", self._name, self._ask_name)
        folder = "Your home folder" if self._folder == Path.home() else short_path(self._folder)
        yield rows.labelled("folder", cell(1), "Save the PDF in", folder, self._ask_folder)
        help = "The file has 100 codes, and fits A4 and Letter paper."
        yield Control("save", cell(3), "Save a PDF to print", self._save, True, 30, help=help)
        help = "No printer? This shows 20 codes, to copy onto paper."
        yield Control("small", cell(4), "Copy a small card by hand…", self._show_small, size=30, help=help)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.box(_PICTURE, theme.PANEL)
        draw_card(canvas, _PICTURE, self._name)

    def _ask_name(self) -> None:
        def accept(text: str) -> None:
            self._name = card_editing.read_name(text)

        typed = Typed(self._name, card_editing.LONGEST_NAME, is_suggested=True)
        self.pages.open(TextPage(self.pages, "The card's name", typed, accept))

    def _ask_folder(self) -> None:
        def accept(path: str) -> None:
            if not Path(path).is_dir():
                raise BadInput("home.folder_gone")
            self._folder = Path(path)

        self.pages.open(FilePage(self.pages, folders.DOCUMENTS, str(self._folder / "card.pdf"), accept))

    def _save(self) -> None:
        self._shelf.save(self._name, self._folder, Sheet(self._name).pdf, self._finish)

    def _show_small(self) -> None:
        def show(card: NewCard) -> None:
            if self.pages.stack[-1] is self:
                keep = partial(self._shelf.keep_small, card, self._finish)
                self.pages.open(SmallCardPage(self.pages, card, keep))

        self._shelf.draft_small(self._name, show)

    def _finish(self) -> None:
        self.close()
        self._then()


class SmallCardPage(Page):
    advice = "Copy each code with its place. They are not shown again. If you go back, no card is made."

    def __init__(self, pages: Pages, card: NewCard, keep: Callable[[], None]) -> None:
        super().__init__(pages)
        self.heading, self._rows, self._keep = f"Copy this: {card['name']}", making.rows(card["codes"]), keep

    def controls(self) -> Iterator[Control]:
        yield self.confirm("I have copied it", self._keep)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for number, row in enumerate(self._rows):
            for column, (place, code) in enumerate(row):
                cell = BODY.cell(number, column, len(self._rows), len(row), 12)
                canvas.box(cell, theme.PANEL)
                canvas.text(place, (cell.x + 20, cell.center[1]), 28, theme.YELLOW, align="left")
                room = cell.width - 92
                canvas.text(code, (cell.x + 80, cell.center[1]), 40, align="left", bold=True, max_width=room)


class RemoveCardPage(Page):
    """It asks first, because the codes of a removed card cannot be brought back."""

    def __init__(self, pages: Pages, shelf: CardShelf, card: Card) -> None:
        super().__init__(pages)
        self._shelf, self._name, self.heading = shelf, card["name"], f"Remove the card {card['name']}?"

    def controls(self) -> Iterator[Control]:
        remove = partial(self._shelf.remove, self._name, self.close)
        yield Control("keep", _RIGHT.cell(3, 0, 5, 1, 12), "Keep it", self.close, True, 30)
        yield Control("remove", _RIGHT.cell(4, 0, 5, 1, 12), "Remove it", remove, size=30, ink=theme.RED)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.box(_PICTURE, theme.PANEL)
        draw_card(canvas, _PICTURE, self._name)
        warning = "This cannot be undone. A new card has other codes, so you would print or copy it again."
        widgets.paragraph(canvas, _RIGHT._replace(height=320), warning, theme.TEXT, 32)
