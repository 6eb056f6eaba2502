"""One bot per game, in a module of the game's name.

Its `play(game)` yields an input to press it, or a number to let that many seconds pass.
It reads only what a player could see.
"""

from importlib import import_module

from smartalarm_games.game import Key, Text

LONGEST_GAME_SECONDS = 600
SECONDS_PER_INPUT = 0.001


def typing(text):
    return [*map(Text, text), Key("enter")]


def moves(name, game):
    """The bot's moves until the game is won. The caller makes each before asking for the next."""
    elapsed = 0
    for move in import_module(f"tests.games.bots.{name}").play(game):
        if game.outcome == "won":
            return
        # Inputs are charged too, so that a bot that never waits cannot loop for ever.
        elapsed += move if isinstance(move, float) else SECONDS_PER_INPUT
        assert elapsed < LONGEST_GAME_SECONDS, f"the bot is stuck at: {game.status}"
        yield move


def make_move(player, move):
    """`player` is a game, or a screen that holds one."""
    if isinstance(move, float):
        player.tick(move)
    else:
        player.handle(move)


def win(name, game):
    for move in moves(name, game):
        make_move(game, move)
