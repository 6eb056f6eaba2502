from tests.games.bots.duel import look_ahead, play_with


def play(game):
    depth = max(4, game.strength.depth + 1)
    return play_with(game, lambda board, random: look_ahead(board, depth, random))
