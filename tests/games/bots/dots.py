from tests.games.bots.duel import look_ahead, play_with


def choose(board, random):
    """Any safe line will do until few are left, and the chains have taken shape."""
    _, lack_two = board.lattice.nearly_closed(board.free)
    safe = (board.free & ~board.lattice.around(lack_two)).bit_count()
    return look_ahead(board, 1 if safe > 6 else 8, random, most_nodes=4000)


def play(game):
    return play_with(game, choose)
