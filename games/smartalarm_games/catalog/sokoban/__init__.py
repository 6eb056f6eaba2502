"""Sokoban: push every box onto a goal."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.sokoban.pack import read_pack
from smartalarm_games.catalog.sokoban.rules import Sokoban
from smartalarm_games.game import Option
from smartalarmd.messages.language import _

LEVELS = Option(
    "levels", "FILE", _("Play the levels of an XSB or SOK pack."), lambda path: read_pack(path).faults()
)
GAME = declare(Sokoban, "Sokoban", _("Push every box onto a goal"), LEVELS)
