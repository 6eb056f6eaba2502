"""Magic Square: make every line add up."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.magic.rules import Magic
from smartalarmd.messages.language import _

GAME = declare(Magic, _("Magic Square"), _("Make every line add up"), terminal=True)
