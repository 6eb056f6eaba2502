"""Connect Four: drop discs until four are in a row."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.connect4.rules import ConnectFour
from smartalarm_games.catalog.duel.turns import PLAYERS
from smartalarmd.messages.language import _

GAME = declare(ConnectFour, _("Connect Four"), _("Line up four discs before the computer does"), PLAYERS)
