import math
from collections import deque

from smartalarm_games.catalog.snake.board import DIRECTIONS, OPPOSITES, inside, neighbor
from smartalarm_games.game import Key

LOOK_SECONDS = 0.05
EAGLE_BERTH = 1.4


def play(game):
    while game.outcome != "won":
        if game.phase in ("start", "lost"):
            yield Key("space")
        direction = best_direction(game)
        if direction != game.heading or game.phase != "running":
            yield Key(direction)
        head = game.board.head
        yield LOOK_SECONDS
        while game.moving and game.board.head == head and not game.blocked:
            yield LOOK_SECONDS


def best_direction(game):
    """The first move of the shortest safe way to the food, or else of the longest safe way."""
    board, food = game.board, game.board.food
    eagles = flown([(eagle.position, eagle.pace) for eagle in game.eagles], board.head, 1 - game.stride)
    queue, seen, first = deque([(board.head, 0, None, eagles)]), {board.head}, None
    while queue:
        cell, steps, first, eagles = queue.popleft()
        if cell == food:
            break
        for direction in DIRECTIONS:
            target = neighbor(cell, direction)
            if target in seen or not inside(target) or target in board.walls:
                continue
            if board.cells[target] > steps + 1 or (not steps and direction == OPPOSITES[board.facing]):
                continue
            later = flown(eagles, target, 1)
            if all(math.dist(position, target) > EAGLE_BERTH for position, _ in later):
                seen.add(target)
                queue.append((target, steps + 1, first or direction, later))
    return first or next(
        way
        for way in DIRECTIONS
        if way != OPPOSITES[board.facing] and neighbor(board.head, way) not in board.walls
    )


def flown(eagles, prey, steps):
    """Where the eagles will be, since they fly straight at the head."""
    result = []
    for (x, y), pace in eagles:
        share = pace * steps / max(0.5, math.dist((x, y), prey))
        result.append(((x + (prey[0] - x) * share, y + (prey[1] - y) * share), pace))
    return result
