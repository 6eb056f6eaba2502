"""Wordle: guess the five-letter word."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.wordle.rules import Wordle
from smartalarmd.messages.language import _

GAME = declare(Wordle, "Wordle", _("Guess the five-letter word"), terminal=True)
