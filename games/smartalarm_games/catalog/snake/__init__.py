"""Snake: eat, grow, and keep clear of the edge, your body and the eagles."""

from smartalarm_games.catalog.common.declare import declare
from smartalarm_games.catalog.snake.rules import Snake
from smartalarmd.messages.language import _

GAME = declare(Snake, "Snake", _("Steer a growing snake to the apples"))
