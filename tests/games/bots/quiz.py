"""It knows the deck."""

from smartalarm_games.game import Text
from smartalarmd.storage import decks
from tests.games.bots import typing


def play(game):
    known = {question: answer for deck in decks.listed() for question, answer in deck.cards()}
    while game.outcome != "won":
        answer = known[game.card.question]
        yield from (
            [Text(str(game.choices.index(answer) + 1))] if game.choices else typing(answer.split(";")[0])
        )
