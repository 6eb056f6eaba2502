"""Scrabble: make a word worth enough points."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.scrabble.rules import Scrabble
from smartalarmd.messages.language import _

GAME = declare(Scrabble, "Scrabble", _("Make a word worth enough points"), terminal=True)
