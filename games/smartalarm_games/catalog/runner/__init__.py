"""Runner: run through the night and jump the walls."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.runner.rules import Runner
from smartalarmd.messages.language import _

GAME = declare(Runner, _("Runner"), _("Run through the night and jump the walls"))
