"""What the board games' bots share: looking ahead, and steering the cursor to the chosen move."""

from random import Random

from smartalarm_games.catalog.duel.search import Search, Strength
from smartalarm_games.game import Key

FRAME = 1 / 60
PONDER = 1.0


def look_ahead(position, depth, random, most_nodes=10**9):
    search = Search(position, Strength(depth, 0.5), random, most_nodes)
    search.step()
    return search.best


def place_of(game, move):
    return next((row, moves.index(move)) for row, moves in enumerate(game.layout) if move in moves)


def keys_for(game, move):
    row, place = place_of(game, move)
    while game.cursor[0] != row:
        yield Key("down" if game.cursor[0] < row else "up")
    while game.cursor[1] != place:
        yield Key("right" if game.cursor[1] < place else "left")
    yield Key("space")


def play_with(game, choose):
    random = Random(0)
    while True:
        if game.over:
            yield 3.0
            yield Key("space")
        elif game.thinking:
            yield FRAME
        else:
            yield PONDER
            yield from keys_for(game, choose(game.position, random))


def await_reply(game):
    while game.thinking:
        game.tick(FRAME)
    return game
