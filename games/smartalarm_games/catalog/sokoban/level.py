"""A warehouse, and the ways through it."""

from collections import deque
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property

Cell = tuple[int, int]  # row, column
STEPS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def beside(cell: Cell, direction: str, distance: int = 1) -> Cell:
    down, across = STEPS[direction]
    return cell[0] + distance * down, cell[1] + distance * across


def routes(start: Cell, free: Set[Cell]) -> dict[Cell, tuple[str, ...]]:
    """A shortest walk to every cell that can be reached."""
    found: dict[Cell, tuple[str, ...]] = {start: ()}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for direction in STEPS:
            if (neighbour := beside(cell, direction)) in free and neighbour not in found:
                found[neighbour] = (*found[cell], direction)
                queue.append(neighbour)
    return found


def region(start: Cell, free: Set[Cell]) -> frozenset[Cell]:
    """The cells that can be reached."""
    found, pending = {start}, [start]
    while pending:
        row, column = pending.pop()
        for cell in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
            if cell in free and cell not in found:
                found.add(cell)
                pending.append(cell)
    return frozenset(found)


@dataclass(frozen=True)
class Level:
    walls: frozenset[Cell]
    floor: frozenset[Cell]
    goals: frozenset[Cell]
    boxes: frozenset[Cell]
    player: Cell

    @cached_property
    def live(self) -> frozenset[Cell]:
        """Where a box, alone in the warehouse, can still be pushed to a goal."""
        found, pending = set(self.goals), list(self.goals)
        while pending:
            box = pending.pop()
            for direction in STEPS:
                pulled = beside(box, direction)
                if pulled not in found and {pulled, beside(pulled, direction)} <= self.floor:
                    found.add(pulled)
                    pending.append(pulled)
        return frozenset(found)

    def stuck(self, boxes: frozenset[Cell]) -> frozenset[Cell]:
        """Boxes that plainly cannot reach a goal. Subtler dead ends go unnoticed."""

        def jammed(row: int, column: int) -> bool:
            # Nothing can move in a full square of two by two.
            return any(
                all(
                    cell in boxes or cell not in self.floor
                    for cell in ((other_row, column), (row, other_column), (other_row, other_column))
                )
                for other_row in (row - 1, row + 1)
                for other_column in (column - 1, column + 1)
            )

        return frozenset(box for box in boxes - self.goals if box not in self.live or jammed(*box))
