"""How often the board games' computer is beaten, and how long it takes to answer.

From the project's root: .venv/bin/python -m bench.opponents
"""

import statistics
import time
from random import Random

from smartalarm_games import registry
from smartalarm_games.game import DIFFICULTIES, Key, Pick, Setup
from tests.games.bots.duel import FRAME, PONDER, look_ahead, place_of

NAMES = ("connect4", "othello", "dots")
KEYS = [*map(Key, ["up", "down", "left", "right", "space", "enter", "backspace", "tab"])]


def at_random(position, random):
    return random.choice(position.moves())


def four_turns_ahead(position, random):
    return look_ahead(position, 4, random)


class Table:
    """Plays alarms' games at one difficulty, and keeps the cost of the computer's replies."""

    def __init__(self, info, difficulty):
        self.info, self.setup = info, Setup(difficulty)
        self.longest_reply = 0
        self.busiest_ticks = []

    def win_rate(self, choose, games):
        return statistics.mean(self._wins(choose, seed) for seed in range(games))

    def _wins(self, choose, seed):
        game, random = self.info.make(Random(seed), self.setup), Random(f"player {seed}")
        while not game.over:
            if game.thinking:
                self._await_reply(game)
            else:
                game.tick(PONDER)
                game.handle(Pick(place_of(game, choose(game.position, random))))
        return game.outcome == "won"

    def _await_reply(self, game):
        before, costs = game.moves_made, []
        while game.moves_made == before:
            began = time.thread_time()
            game.tick(FRAME)
            costs.append(time.thread_time() - began)
        self.longest_reply = max(self.longest_reply, len(costs) * FRAME)
        self.busiest_ticks.append(max(costs))


def mashing_wins(info, seed):
    """Whether a minute of random keys, ten a second, stops an alarm of difficulty 2."""
    game, random = info.make(Random(seed), Setup()), Random(f"player {seed}")
    for _ in range(600):
        game.handle(random.choice(KEYS))
        for _ in range(6):
            game.tick(FRAME)
    return game.outcome == "won"


def main(random_games=200, careful_games=40, minutes=200):
    print("| Game | Difficulty | Random play wins | Four turns ahead wins | Longest reply | Busiest tick |")
    print("|---|---|---|---|---|---|")
    for info in map(registry.load, NAMES):
        for difficulty in DIFFICULTIES:
            table = Table(info, difficulty)
            careless = table.win_rate(at_random, random_games)
            careful = table.win_rate(four_turns_ahead, careful_games)
            reply, tick = 1000 * table.longest_reply, 1000 * statistics.median(table.busiest_ticks)
            print(
                f"| {info.title} | {difficulty} | {careless:.1%} | {careful:.0%}",
                f"| {reply:.0f} ms | {tick:.1f} ms |",
                flush=True,
            )
    print()
    for info in map(registry.load, NAMES):
        wins = sum(mashing_wins(info, seed) for seed in range(minutes))
        print(f"{info.title}: random keys won {wins} of {minutes} minutes", flush=True)
