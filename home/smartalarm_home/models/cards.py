"""The errand's cards, as the home window lists, makes and removes them."""

import itertools
import os
import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from smartalarm_home.models.home import HomeModel
from smartalarm_home.paper import making
from smartalarmd.messages import Message
from smartalarmd.protocol import Refused, queries, requests
from smartalarmd.protocol.replies import Card, NewCard, RemovedCard


class CardShelf:
    """`cards` is None until the daemon has answered. No method waits for it."""

    def __init__(self, home: HomeModel) -> None:
        self._home = home
        self.cards: list[Card] | None = None
        self._is_busy = False  # With this, a double click makes only one card.
        self.refresh()

    def refresh(self) -> None:
        self._home.background.send(queries.Cards(), self._take, self._home.say_refusal)

    def save(
        self, name: str, folder: Path, pdf: Callable[[Mapping[str, str]], bytes], then: Callable[[], None]
    ) -> None:
        """Make a full card, as a new PDF file in the folder."""

        def make() -> str:
            card, path = making.draft(name, "full"), _free_path(folder, name)
            making.save(path, pdf(card["codes"]), partial(making.keep, card, "full"))
            return f"Saved as {short_path(path)}. Print it, and then delete the file."

        self._make(make, then)

    def draft_small(self, name: str, show: Callable[[NewCard], None]) -> None:
        """Get codes to copy by hand. There is no such card until `keep_small`."""
        request = requests.NewCard(name=name, size="small", dry_run=True)
        self._home.background.send(request, show, self._home.say_refusal)

    def keep_small(self, card: NewCard, then: Callable[[], None]) -> None:
        def make() -> str:
            making.keep(card, "small")
            return f"Made the card {card['name']}. Hang it far from your bed."

        self._make(make, then)

    def remove(self, name: str, then: Callable[[], None]) -> None:
        def removed(reply: RemovedCard) -> None:
            self.refresh()
            then()
            self._home.say(
                " ".join((f"Removed the card {reply['name']}.", *map(Message.for_window, reply["notes"])))
            )

        self._home.background.send(requests.RemoveCard(name=name), removed, self._home.say_refusal)

    def _make(self, make: Callable[[], str], then: Callable[[], None]) -> None:
        def made(news: str) -> None:
            self._is_busy = False
            self.refresh()
            then()
            self._home.say(news)

        def refused(refusal: Refused) -> None:
            self._is_busy = False
            self._home.say_refusal(refusal)

        if not self._is_busy:
            self._is_busy = True
            self._home.say("Making the card…")
            self._home.background.work(make, made, refused)

    def _take(self, cards: list[Card]) -> None:
        self.cards = cards


def short_path(path: Path) -> str:
    return str("~" / path.relative_to(Path.home()) if path.is_relative_to(Path.home()) else path)


def _free_path(folder: Path, name: str) -> Path:
    stem = re.sub(r"[/\\:`]", " ", name).strip(". ") + " card"
    paths = (folder / f"{stem}{f' {number}' * (number > 1)}.pdf".strip() for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))
