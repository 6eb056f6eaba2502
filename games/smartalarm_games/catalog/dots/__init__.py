"""Dots and Boxes: draw lines, and keep the boxes that you close."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.dots.rules import OPTIONS, Dots
from smartalarm_games.catalog.duel.turns import PLAYERS
from smartalarmd.messages.language import _

GAME = declare(Dots, _("Dots and Boxes"), _("Close more boxes than the computer"), PLAYERS, *OPTIONS)
