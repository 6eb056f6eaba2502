from dataclasses import replace

from smartalarm_games.catalog.sokoban.solver import solve
from smartalarm_games.game import Key


def play(game):
    seen = replace(game.level, player=game.position.player, boxes=game.position.boxes)
    for direction in solve(seen, most_work=1_000_000):
        yield Key(direction)
        yield Key(direction, down=False)
