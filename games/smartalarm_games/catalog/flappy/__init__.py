"""Flappy Clock: fly a clock between the bars and collect hammers."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.flappy.rules import Flappy
from smartalarmd.messages.language import _

GAME = declare(Flappy, _("Flappy Clock"), _("Fly a clock between the bars and collect hammers"))
