"""Listing, making and removing the errand's cards."""

import itertools
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QStandardPaths
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QWidget

from smartalarm_home.kit import look
from smartalarm_home.kit.binding import Action
from smartalarm_home.kit.controls import Button, Drawing, Field, label, value_tile
from smartalarm_home.kit.layouts import Grid, column, panel, rebuilt, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import YesPage, ask_for_path
from smartalarm_home.models import alarm_words
from smartalarm_home.pages.cards.model import CardShelf, short_path
from smartalarm_home.paper import making
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.protocol.replies import Card, NewCard

_ABOUT = tr(
    "An errand asks for a code from a paper card in another room, so you must get up to stop the alarm."
)


def draw_card(painter: QPainter, box: QRectF) -> None:
    """A sketch of a card in the middle of the box, with one place marked."""
    painter.translate(box.center())
    painter.scale(box.height() / 110, box.height() / 110)
    painter.setBrush(QColor(244, 241, 232))
    painter.drawRoundedRect(QRectF(-38, -50, 76, 100), 3, 3)
    painter.fillRect(QRectF(-31, -42, 32, 7), look.COLORS["panel"])
    for line, place in itertools.product(range(7), range(3)):
        ink = look.COLORS["red" if (line, place) == (4, 1) else "muted"]
        painter.fillRect(QRectF(-31 + 22 * place, -27 + 10.5 * line, 18, 6), ink)


def _beside_picture(*parts: QWidget) -> QWidget:
    return row(column(panel(Drawing(draw_card, 170, 230)), None), (column(*parts, None), 1), gap=20)


class CardsPage(Page):
    heading, advice = tr("Cards for the errand"), _ABOUT

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self._shelf = shelf = CardShelf(self.home)
        cards = rebuilt(lambda: shelf.cards, self._list)
        self.first = new = Button(tr("New card"), lambda: pages.open(NewCardPage(pages, shelf)), "main tall")
        self.build(_beside_picture(cards, new))

    def _list(self, cards: list[Card] | None) -> QWidget:
        if cards == []:
            hint = label(tr("Press New card, and print it or copy it by hand."), "muted", True)
            return panel(label(tr("No cards yet"), "heading muted", True), hint)
        return column(*map(self._card, cards or []))

    def _card(self, card: Card) -> QWidget:
        def ask() -> None:
            text = tr(
                "This cannot be undone. A new card has other codes, so you would print or copy it again."
            )
            remove = partial(self._shelf.remove, name)
            self.pages.open(
                YesPage(self.pages, f"{question}?", [text], tr("Keep it"), tr("Remove it"), remove)
            )

        name, question = card["name"], tr("Remove the card {name}", name=card["name"])
        made = tr("{count} codes, made {day}", count=card["places"], day=alarm_words.day(card["made"]))
        used = tr_count("{count} alarm", "{count} alarms", len(card["alarms"])) * bool(card["alarms"])
        about = column(label(name, "large"), label(alarm_words.joined(made, used), "small muted"), gap=0)
        return panel((about, 1), Button(tr("Remove…"), ask, "red", name=question), is_row=True)


class NewCardPage(Page):
    """`then` is called once the card exists."""

    heading, advice = tr("New card"), _ABOUT

    def __init__(self, pages: Pages, shelf: CardShelf, then: Action = lambda: None) -> None:
        super().__init__(pages)
        self._shelf, self._then = shelf, then
        taken = {card["name"] for card in shelf.cards or []}
        room = next(
            (one for one in (tr("Kitchen"), tr("Bathroom"), tr("Hall")) if one not in taken), tr("Room")
        )
        self._name, self._folder = Field(tr("The room where it will hang"), room), Path.home()
        documents = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation))
        self.home.background.work(
            documents.is_dir, lambda is_there: self._use(documents) if is_there else None, None
        )
        folder = value_tile(
            tr("Save the PDF in"),
            lambda: tr("Your home folder") if self._folder == Path.home() else short_path(self._folder),
            lambda: ask_for_path(self, tr("Choose a folder"), f"{self._folder}/", None, self._use),
        )
        self.confirm = lambda: shelf.save(self._name.text(), self._folder, self._finish)
        save = Button(
            tr("Save a PDF to print"),
            self.confirm,
            "main",
            help=tr("The file has 100 codes, and fits A4 and Letter paper."),
        )
        small = Button(
            tr("Copy a small card by hand…"),
            self._show_small,
            help=tr("No printer? This shows 20 codes, to copy onto paper."),
        )
        self.build(
            _beside_picture(
                label(tr("The room where it will hang"), "small muted"), self._name, folder, save, small
            )
        )

    def _use(self, folder: Path | str) -> None:
        self._folder = Path(folder)

    def _show_small(self) -> None:
        def show(card: NewCard) -> None:
            if self.pages.top is self:
                self.pages.open(
                    SmallCardPage(self.pages, card, partial(self._shelf.keep_small, card, self._finish))
                )

        self._shelf.draft_small(self._name.text(), show)

    def _finish(self) -> None:
        self.leave()
        self._then()


class SmallCardPage(Page):
    advice = tr("Copy each code with its place. They are not shown again. If you go back, no card is made.")

    def __init__(self, pages: Pages, card: NewCard, keep: Action) -> None:
        super().__init__(pages)
        self.heading, rows = tr("Copy this: {name}", name=card["name"]), making.rows(card["codes"])
        cells = [
            panel(label(place, "yellow", wraps=False), label(code, "large", wraps=False), None, is_row=True)
            for line in rows
            for place, code in line
        ]
        self.build(Grid(cells, len(rows[0])), confirm=(tr("I have copied it"), keep))
