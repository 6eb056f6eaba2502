"""Othello: trap the other side's discs to flip them."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.duel.turns import PLAYERS
from smartalarm_games.catalog.othello.rules import Othello
from smartalarmd.messages.language import _

GAME = declare(Othello, "Othello", _("Trap and flip the computer's discs"), PLAYERS)
