"""Math: solve a few sums in your head."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.math.rules import Math
from smartalarmd.messages.language import _

GAME = declare(Math, _("Math"), _("Solve a few sums in your head"), terminal=True)
