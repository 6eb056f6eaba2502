"""Spot: find the one flawed piece in a figure."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.spot.rules import Spot
from smartalarmd.messages.language import _

GAME = declare(Spot, _("Spot"), _("Find the flawed piece in a figure"))
