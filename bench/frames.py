"""How long each game takes to tick and draw a frame at 1280 by 800, as its test bot plays it."""

import contextlib
import itertools
import statistics
import time
from random import Random

import pygame

from bench import probes
from smartalarm_games import registry
from smartalarm_games.game import Setup
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.free_play import FreePlay
from tests.games import bots
from tests.harness.screen import Screen
from tests.harness.user import User

MOVES = 600


def measure(info):
    """The median and the 99th percentile, in milliseconds of this thread's own CPU time."""
    surface = pygame.Surface((1280, 800))
    screen = FreePlay(info, Setup(), lambda _: None, info.make(Random(1), Setup(alarm=False)))
    costs = []
    for move in itertools.islice(bots.moves(info.name, screen.game), MOVES):
        is_wait = isinstance(move, float)
        if not is_wait:
            bots.make_move(screen, move)
        for dt in [move] if is_wait else [0] * 5:
            began = time.thread_time()
            screen.tick(dt)
            screen.draw(Canvas(surface))
            costs.append(1000 * (time.thread_time() - began))
    return statistics.median(costs), statistics.quantiles(costs, n=100, method="inclusive")[-1]


def main():
    print("| Game | Median frame | 99th percentile |\n|---|---|---|")
    for info in registry.installed():
        print("| {} | {:.1f} ms | {:.1f} ms |".format(info.name, *measure(info)))
    print(f"\nThe home window, left alone, uses {still_share():.1%} of a core.")


def still_share():
    with contextlib.closing(User()) as user:
        screen = Screen(user)
        user.add("in 9h")
        pid = user.start("alarm", "home").pid
        screen.wait_for_title("Home")
        time.sleep(3)
        before = probes.cpu_seconds(pid)
        time.sleep(10)
        return (probes.cpu_seconds(pid) - before) / 10
