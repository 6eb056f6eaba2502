"""Sets a puzzle: a figure, cut down to suit the difficulty, with one piece spoiled."""

from collections import Counter
from functools import cache
from random import Random
from typing import NamedTuple

from smartalarm_games.catalog.spot import circles, flaws, tilings
from smartalarm_games.catalog.spot.pieces import Figure, Piece, fitted, is_within

WIDTH, HEIGHT = 1130, 504
SCENES = ("buttons", "spiral", "rosettes", "monsters", "twelve-pointed stars", "eight-pointed stars")
# A flaw can be seen only beside enough perfect pieces of the same kind.
FEWEST_PEERS = 8
TRIES_TO_SHIFT = 200
# The light must show enough pieces to compare.
FEWEST_LIT = 5


class Grade(NamedTuple):
    """How many finds win at one difficulty, how strong a flaw is, and how large each figure is.

    `buttons` and `rosettes` are rows and columns. `spiral` is each spiral's arms, and the beads on an arm.
    `lit_share` is the share of the pieces that can be seen at once.
    """

    finds: int
    strength: float
    buttons: tuple[int, int]
    spiral: tuple[int, int]
    rosettes: tuple[int, int]
    monsters_height: float
    stars_height: float
    lit_share: float = 1 / 6


GRADES = (
    Grade(3, 1.0, (3, 7), (8, 2), (1, 2), 9, 12, lit_share=1),
    Grade(5, 0.85, (4, 9), (12, 2), (1, 3), 9, 15),
    Grade(5, 0.65, (5, 11), (16, 2), (2, 4), 10, 18),
    Grade(6, 0.5, (7, 15), (14, 3), (2, 5), 11.4, 22),
    Grade(7, 0.38, (9, 20), (18, 3), (3, 7), 12, 27),
)


class Puzzle(NamedTuple):
    """A figure, with the index of its flawed piece and of the piece where the cursor starts."""

    pieces: Figure
    flawed: int
    start: int


@cache
def sound_figure(scene: str, grade: Grade) -> Figure:
    if scene == "buttons":
        # The buttons are made smaller, so that one has room to be out of place.
        figure = tuple(button.resized(0.85) for button in circles.buttons(*grade.buttons))
    elif scene == "spiral":
        # The panel is over twice as wide as it is high, so it takes two.
        arms, beads = grade.spiral
        one = circles.spiral(arms, beads, hole=(1 + 5.4 / arms) ** (1 - beads), fullness=0.82)
        apart = 1.15 * max(abs(bead.center) + bead.radius for bead in one)
        figure = tuple(bead.moved(side) for side in (-apart, apart) for bead in one)
    elif scene == "rosettes":
        grid = circles.buttons(*grade.rosettes)
        figure = tuple(piece for place in grid for piece in tilings.rosette(6.6 * place.center))
    elif scene == "monsters":
        frame = grade.monsters_height * WIDTH / HEIGHT, grade.monsters_height
        inside = [piece for piece in tilings.monsters() if is_within(piece, *frame)]
        kinds = Counter(piece.kind for piece in inside)
        figure = tuple(piece for piece in inside if kinds[piece.kind] > 1)  # A lone one would look odd.
    else:
        tiling = tilings.twelve_pointed_stars if scene == "twelve-pointed stars" else tilings.eight_pointed
        frame = grade.stars_height * WIDTH / HEIGHT, grade.stars_height
        figure = tuple(piece for piece in tiling(10) if piece.kind == "star" and is_within(piece, *frame))
    return fitted(figure, WIDTH, HEIGHT)


def lit_from(figure: Figure, index: int, grade: Grade) -> list[int]:
    """The pieces that the light shows when it is on that piece, nearest first."""
    here = figure[index].center
    nearest = sorted(range(len(figure)), key=lambda other: round(abs(figure[other].center - here), 3))
    return nearest[: max(FEWEST_LIT, round(grade.lit_share * len(figure)))]


def set_puzzle(scene: str, grade: Grade, random: Random) -> Puzzle:
    figure = sound_figure(scene, grade)
    start = min(range(len(figure)), key=lambda index: abs(figure[index].center))
    # The flaw starts in the dark, so that it cannot be found at a glance.
    in_view = lit_from(figure, start, grade) if grade.lit_share < 1 else [start]
    candidates = [index for index in _noticeable(figure) if index not in in_view]
    # Only a circle can be moved out of place, because tiles have no room between them.
    if not figure[0].corners and random.random() < 1 / 3:
        for index in random.choices(candidates, k=TRIES_TO_SHIFT):
            moved = flaws.shifted(figure[index], grade.strength, random)
            if _has_room(moved, figure[:index] + figure[index + 1 :]):
                return Puzzle(_replaced(figure, index, moved), index, start)
    index, flaw = random.choice(candidates), random.choice((flaws.shrunk, flaws.squashed, flaws.dented))
    return Puzzle(_replaced(figure, index, flaw(figure[index], grade.strength, random)), index, start)


def _replaced(figure: Figure, index: int, piece: Piece) -> Figure:
    return *figure[:index], piece, *figure[index + 1 :]


def _noticeable(figure: Figure) -> list[int]:
    """The pieces that have enough peers, less the spiral's smallest beads."""
    peers = Counter(piece.kind for piece in figure)
    largest = {kind: max(piece.radius for piece in figure if piece.kind == kind) for kind in peers}
    return [
        index
        for index, piece in enumerate(figure)
        if peers[piece.kind] >= FEWEST_PEERS and piece.radius > 0.6 * largest[piece.kind]
    ]


def _has_room(circle: Piece, others: Figure) -> bool:
    """A piece that covered another would make both look flawed."""
    apart = (abs(circle.center - other.center) > circle.radius + other.radius for other in others)
    return is_within(circle, WIDTH, HEIGHT) and all(apart)
