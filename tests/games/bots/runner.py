from smartalarm_games.catalog.runner.rules import JUMP_SECONDS, PACE, TOP_SPEED
from smartalarm_games.game import Key

LOOK_SECONDS = 0.1


def play(game):
    while game.outcome != "won":
        player = game.player
        ahead = [wall.left + wall.width / 2 - player.x for wall in game.walls_in_sight if not wall.passed]
        if player.speed < TOP_SPEED:
            yield Key("right")
        elif (
            ahead and not player.airborne and ahead[0] < TOP_SPEED * PACE * (JUMP_SECONDS + LOOK_SECONDS) / 2
        ):
            yield Key("up")
        yield LOOK_SECONDS
