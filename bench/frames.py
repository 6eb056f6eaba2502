"""How long each game and screen takes to tick and draw a frame at 1280 by 800."""

import itertools
import os
import statistics
import time
from random import Random

import pygame

from bench import screens
from smartalarm_games import registry
from smartalarm_games.game import Setup
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.free_play import FreePlay
from tests.games import bots

MOVES = 600
FEWEST_FRAMES = 300
FRAMES_AT_FIRST = 60


def frame(screen, surface, dt):
    """What one frame costs, in milliseconds of this thread's own CPU time."""
    began = time.thread_time()
    screen.tick(dt)
    screen.draw(Canvas(surface))
    return 1000 * (time.thread_time() - began)


def game_frames(info, surface):
    """A bot wins some games in 50 frames, which is too few for a 99th percentile, so it plays again."""
    costs, seeds = [], itertools.count(1)
    while len(costs) < FEWEST_FRAMES:
        costs += frames_of_one_game(info, surface, next(seeds))
    return costs


def frames_of_one_game(info, surface, seed):
    screen = FreePlay(info, Setup(), lambda _: None, info.make(Random(seed), Setup(alarm=False)))
    costs = []
    for move in itertools.islice(bots.moves(info.name, screen.game), MOVES):
        is_wait = isinstance(move, float)
        if not is_wait:
            bots.make_move(screen, move)
        costs += [frame(screen, surface, dt) for dt in ([move] if is_wait else [0] * 5)]
    return costs


def screen_frames(screen, inputs, surface):
    costs = [frame(screen, surface, 1 / 60) for _ in range(FRAMES_AT_FIRST)]
    for input in inputs:
        screen.handle(input)
        costs += [frame(screen, surface, 1 / 60) for _ in range(5)]
    return costs


def report(name, costs):
    slow = statistics.quantiles(costs, n=100, method="inclusive")[-1]
    print(f"| {name} | {statistics.median(costs):.1f} ms | {slow:.1f} ms | {max(costs):.1f} ms |", flush=True)


def main():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    pygame.display.init()  # The dawn hides the pointer.
    surface = pygame.Surface((1280, 800))
    print("| Game or screen | Median frame | 99th percentile | Slowest |\n|---|---|---|---|")
    for info in registry.installed():
        report(info.name, game_frames(info, surface))
    with screens.staged() as stage:
        for name, make, inputs in screens.SCREENS:
            report(name, screen_frames(make(stage), inputs, surface))
