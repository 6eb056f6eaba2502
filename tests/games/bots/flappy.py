from smartalarm_games.catalog.flappy.course import BAR_WIDTH
from smartalarm_games.catalog.flappy.rules import RADIUS
from smartalarm_games.game import Key

# A human pace: twenty looks a second, and five taps at most.
LOOK_SECONDS = 0.05
LOOKS_PER_TAP = 4
HALF_A_JUMP = 25


def play(game):
    while game.outcome != "won":
        clock, course = game.clock, game.course
        ahead = [bars for bars in course.bars if bars.x + BAR_WIDTH / 2 + RADIUS > clock.x]
        ahead += [hammer for hammer in course.hammers if hammer.x > clock.x]
        target = min(ahead, key=lambda thing: thing.x)
        if game.waiting or clock.y + clock.vy * LOOK_SECONDS > target.y + HALF_A_JUMP:
            yield Key("up")
            yield from [LOOK_SECONDS] * LOOKS_PER_TAP
        else:
            yield LOOK_SECONDS
