from tests.games.bots.duel import look_ahead, play_with

SOLVABLE_EMPTIES = 8


def play(game):
    def choose(board, random):
        empties = game.size**2 - sum(game.scores)
        depth = empties if empties <= SOLVABLE_EMPTIES else min(4, game.strength.depth + 1)
        return look_ahead(board, depth, random)

    return play_with(game, choose)
