"""Tetris: fit the falling pieces into full rows."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.tetris.rules import Tetris
from smartalarmd.messages.language import _

GAME = declare(Tetris, "Tetris", _("Fit the falling pieces into full rows"))
