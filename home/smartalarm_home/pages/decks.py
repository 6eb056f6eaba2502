"""Adding, looking at and removing the quiz's decks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.binding import Action
from smartalarm_home.kit.controls import Button, label
from smartalarm_home.kit.layouts import column, panel, rebuilt
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import ChoicePage, YesPage, ask_for_path
from smartalarm_home.models import alarm_words
from smartalarmd import client
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.protocol import queries, requests
from smartalarmd.protocol.replies import AddedDeck, Deck, RemovedDeck
from smartalarmd.storage import decks


class DecksPage(Page):
    """`then` is called once a deck has been added."""

    heading = tr("Decks for the quiz")
    advice = tr(
        "A deck is a spreadsheet with a question and its answer in each row, or comes from Anki or Quizlet."
    )

    def __init__(self, pages: Pages, then: Action = lambda: None) -> None:
        super().__init__(pages)
        self._then, self._examples = then, ""
        self._decks: list[Deck] | None = None
        kinds = tr("Decks") + " (*.csv *.tsv *.txt *.xlsx *.ods *.apkg *.colpkg)"
        choose = partial(ask_for_path, self, tr("Choose a deck"), "", kinds, self._add)
        self.first = add = Button(tr("Add a deck…"), choose, "main tall")
        self.build(rebuilt(lambda: self._decks, self._list), label(lambda: self._examples, "muted"), add)
        self._load()

    def _load(self) -> None:
        self.home.ask(queries.Decks(), partial(setattr, self, "_decks"))

    def _list(self, found: list[Deck] | None) -> QWidget:
        if found == []:
            return panel(label(tr("No decks yet"), "heading muted", True))
        return column(*map(self._deck, found or []))

    def _deck(self, deck: Deck) -> QWidget:
        name, question = deck["name"], tr("Remove the deck {name}", name=deck["name"])
        size = tr_count("{count} card", "{count} cards", deck["cards"])
        used = tr_count("{count} alarm", "{count} alarms", len(deck["alarms"])) * bool(deck["alarms"])
        about = column(label(name, "large"), label(alarm_words.joined(size, used), "small muted"), gap=0)

        def ask() -> None:
            text = tr("To get it back, you would add its file again.")
            remove = partial(self.home.ask, requests.RemoveDeck(name=name), self._take_removal)
            self.pages.open(
                YesPage(self.pages, f"{question}?", [text], tr("Keep it"), tr("Remove it"), remove)
            )

        look = Button(tr("Look at it"), partial(self._show, name), name=tr("Look at {name}", name=name))
        return panel((about, 1), look, Button(tr("Remove…"), ask, "red", name=question), is_row=True)

    def _show(self, name: str) -> None:
        def offer(lines: list[str]) -> None:
            if page in self.pages.stack:
                page.offer({line: line for line in lines})

        self.pages.open(page := ChoicePage(self.pages, name, self.home.say))
        self.home.read(lambda: [_line(*card) for deck in decks.listed(name) for card in deck.cards()], offer)

    def _add(self, path: str) -> None:
        self.home.say(tr("Reading…"))
        self.home.work(partial(client.ask, requests.AddDeck(path=path)), self._take_addition)

    def _take_addition(self, added: AddedDeck) -> None:
        self._examples = "\n".join(_line(**one) for one in added["examples"])
        done = tr("Added the deck {name}.", name=added["name"])
        self.home.say(" ".join((done, *(note.for_window() for note in added["notes"]))))
        self._load()
        self._then()

    def _take_removal(self, removed: RemovedDeck) -> None:
        self._examples, done = "", tr("Removed the deck {name}.", name=removed["name"])
        self.home.say(" ".join((done, *(note.for_window() for note in removed["notes"]))))
        self._load()


def choose_deck(pages: Pages, chosen: str | None, accept: Callable[[str], object]) -> None:
    def offer(found: list[Deck]) -> None:
        if page in pages.stack:
            page.offer({"": tr("All decks")} | {one["name"]: one["name"] for one in found}, chosen or "")

    pages.open(page := ChoicePage(pages, tr("Deck"), accept))
    pages.models.home.ask(queries.Decks(), offer)


def _line(question: str, answer: str) -> str:
    return f"{question}  →  {answer}"
