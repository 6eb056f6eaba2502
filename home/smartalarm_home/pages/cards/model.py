"""The errand's cards, as the home window lists, makes and removes them."""

import itertools
import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from smartalarm_home.models.home import HomeModel
from smartalarm_home.paper import making
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.protocol import queries, requests
from smartalarmd.protocol.replies import Card, NewCard, RemovedCard


class CardShelf:
    """`cards` is None until the daemon has answered."""

    def __init__(self, home: HomeModel) -> None:
        self._home = home
        self.cards: list[Card] | None = None
        self.refresh()

    def refresh(self) -> None:
        self._home.ask(queries.Cards(), partial(setattr, self, "cards"))

    def save(self, name: str, folder: Path, then: Callable[[], None]) -> None:
        """Make a full card, as a new PDF file in the folder."""

        def make() -> str:
            from smartalarm_home.paper import sheet  # It loads pygame, which the window must not wait for.

            card, path = making.draft(name, "full"), _free_path(folder, name)
            making.save(path, sheet.pdf(card["name"], card["codes"]), partial(making.keep, card, "full"))
            return tr("Saved as {path}. Print it, and then delete the file.", path=short_path(path))

        self._make(make, then)

    def draft_small(self, name: str, show: Callable[[NewCard], None]) -> None:
        """Get codes to copy by hand. There is no such card until `keep_small`."""
        self._home.ask(requests.NewCard(name=name, size="small", dry_run=True), show)

    def keep_small(self, card: NewCard, then: Callable[[], None]) -> None:
        def make() -> str:
            making.keep(card, "small")
            return tr("Made the card {name}. Hang it far from your bed.", name=card["name"])

        self._make(make, then)

    def remove(self, name: str) -> None:
        def removed(reply: RemovedCard) -> None:
            self.refresh()
            news = tr("Removed the card {name}.", name=reply["name"])
            self._home.say(" ".join((news, *map(Message.for_window, reply["notes"]))))

        self._home.ask(requests.RemoveCard(name=name), removed)

    def _make(self, make: Callable[[], str], then: Callable[[], None]) -> None:
        def made(news: str) -> None:
            self.refresh()
            then()
            self._home.say(news)

        if not self._home.unanswered:  # A double click makes only one card.
            self._home.say(tr("Making the card…"))
            self._home.work(make, made)


def short_path(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def _free_path(folder: Path, name: str) -> Path:
    stem = tr("{name} card", name=re.sub(r"[/\\:`]", " ", name).strip(". "))
    paths = (folder / f"{stem}{f' {number}' * (number > 1)}.pdf".strip() for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))
