from smartalarm_games.catalog.magic.squares import lines
from smartalarm_games.game import Pick, Text


def deduce(game):
    """A gap that is alone in its line, and the number that it needs."""
    for line in lines(game.size):
        gaps = [cell for cell in line if not game.at(cell)]
        if len(gaps) == 1:
            return gaps[0], game.target - sum(map(game.at, line))
    raise AssertionError(f"this square needs a guess: {game.grid}")


def play(game):
    while game.outcome != "won":
        cell, number = deduce(game)
        yield Pick(cell)
        yield Text(str(number)) if number < 10 else Pick((number,))
