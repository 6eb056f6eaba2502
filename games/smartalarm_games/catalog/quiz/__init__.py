"""Quiz: answer your own flash cards."""

from collections.abc import Sequence

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.quiz.rules import Quiz
from smartalarm_games.game import BadOption, Option
from smartalarmd.messages import Message, words
from smartalarmd.messages.language import _, tr
from smartalarmd.storage import decks


def _check_deck(name: str) -> Sequence[str]:
    if not decks.listed(name):
        raise BadOption(Message("decks.no_such_deck", name=words.quoted(name)))
    return ()


_DECK = Option("deck", "DECK", tr("The deck that the quiz asks from."), _check_deck)
GAME = declare(Quiz, _("Quiz"), _("Answer your own flash cards (see `alarm deck`)"), _DECK, terminal=True)
