"""Words: find the words inside a long word."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.words.rules import Words
from smartalarmd.messages.language import _

GAME = declare(Words, _("Words"), _("Find the words inside a long word"), terminal=True)
