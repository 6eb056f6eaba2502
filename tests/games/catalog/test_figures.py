"""The geometry of Spot's figures."""

import cmath
import math
from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
from pytest import approx

from smartalarm_games.catalog.spot import circles, tilings
from smartalarm_games.catalog.spot.pieces import regular, toward

TILINGS = {
    "rosette": tilings.rosette(),
    "monsters": tilings.monsters(),
    "twelve": tilings.twelve_pointed(2),
    "eight": tilings.eight_pointed(2),
}


def edges(piece):
    return list(pairwise([*piece.outline, piece.outline[0]]))


def cross(a, b):
    return (a.conjugate() * b).imag


def area(piece):
    return abs(sum(cross(a, b) for a, b in edges(piece))) / 2


def overlap(first, second):
    """Whether two polygons share more than their borders."""
    if abs(first.center - second.center) > first.radius + second.radius:
        return False
    first, second = first.resized(0.999), second.resized(0.999)
    return (
        first.contains(second.center)
        or second.contains(first.center)
        or any(
            cross(b - a, c - a) * cross(b - a, d - a) < 0 and cross(d - c, a - c) * cross(d - c, b - c) < 0
            for a, b in edges(first)
            for c, d in edges(second)
        )
    )


def of_kind(figure, kind):
    return [piece for piece in figure if piece.kind == kind]


def has(points, wanted):
    return any(abs(point - wanted) < 1e-4 for point in points)


def test_the_overlap_check_tells_touching_from_overlapping():
    square = regular("square", "", 0, 4, 45)
    assert [overlap(square, square.moved(step)) for step in (0, 0.9 + 0.2j, 1)] == [True, True, False]


@pytest.mark.parametrize("name", TILINGS)
def test_no_tiles_overlap(name):
    assert not any(overlap(*pair) for pair in combinations(TILINGS[name], 2))


def test_a_rosette_is_ten_pentagons_around_a_decagon():
    decagon, *pentagons = tilings.rosette()
    assert len(decagon.corners) == 10
    assert has(decagon.outline, toward(18, 1.61803))
    assert [piece.center for piece in pentagons] == approx([toward(36 * k, 2.22703) for k in range(10)], 1e-5)
    for k, pentagon in enumerate(pentagons):
        assert len(pentagon.corners) == 5
        assert has(pentagon.corners, toward(36 * k, 0.85065))


def test_the_monsters_have_their_tile_counts_and_unit_edges():
    figure = TILINGS["monsters"]
    assert Counter((piece.kind, len(piece.corners)) for piece in figure) == {
        ("decagon", 10): 10,
        ("fused pair", 16): 5,
        ("star", 10): 6,
        ("pentagon", 5): 125,
    }
    assert all(abs(a - b) == approx(1) for piece in figure for a, b in edges(piece))


def test_the_monsters_stars_have_tips_of_36_degrees_and_fill_their_holes():
    figure = TILINGS["monsters"]
    corners = [point for piece in of_kind(figure, "pentagon") for point in piece.outline]
    for star in of_kind(figure, "star"):
        tip, after, *_, before = star.outline
        assert math.degrees(cmath.phase((before - tip) / (after - tip))) == approx(36)
        assert all(has(corners, point) for point in star.outline)


@pytest.mark.parametrize(
    ("name", "tips", "radius", "step"),
    [("twelve", 12, 1.93185, toward(15, 2 + 3**0.5)), ("eight", 8, 1.84776, toward(22.5, 2 + 2**0.5))],
)
def test_stars_stand_on_their_lattice(name, tips, radius, step):
    stars = of_kind(TILINGS[name], "star")
    assert len(stars) == 25
    assert all(list(map(abs, star.corners)) == approx([radius, 1] * tips, 1e-5) for star in stars)
    assert all(has(star.corners, radius) for star in stars)
    centers = [star.center for star in stars]
    assert all(has(centers, step * toward(turn)) for turn in range(0, 360, 720 // tips))


def test_the_gaps_between_twelve_pointed_stars_are_14_unit_triangles_each():
    gaps = of_kind(TILINGS["twelve"], "gap")
    assert len(gaps) == 14 * 25
    assert all([abs(a - b) for a, b in edges(gap)] == approx([1, 1, 1]) for gap in gaps)
    assert sum(map(area, TILINGS["twelve"])) == approx(25 * (2 + 3**0.5) ** 2 * 3**0.5 / 2)


def test_the_gaps_between_eight_pointed_stars_are_squares():
    gaps = of_kind(TILINGS["eight"], "gap")
    assert Counter(round(area(gap), 6) for gap in gaps) == {1: 50, 4: 25}
    assert all([abs(a - b) ** 2 for a, b in edges(gap)] == approx([area(gap)] * 4) for gap in gaps)
    assert sum(map(area, TILINGS["eight"])) == approx(25 * (2 + 2**0.5) ** 2)


@pytest.mark.parametrize("name", ["twelve", "eight"])
def test_stars_and_gaps_cover_every_point_once(name):
    random = Random(0)
    for _ in range(200):
        point = complex(random.uniform(-3, 3), random.uniform(-3, 3))
        assert sum(piece.contains(point) for piece in TILINGS[name]) == 1


def test_button_colours():
    figure = circles.buttons(10, 10)
    rows = ["".join(piece.color[0] for piece in figure[first : first + 10]) for first in range(0, 100, 10)]
    assert rows[:5] == ["rgggrgggrg", "bybrbybrby", "byrybyryby", "grgggrgggr", "rybyrybyry"]
    assert rows[9] == "gggrgggrgg"
    assert (figure[0].center, figure[-1].center) == (-4.5 + 4.5j, 4.5 - 4.5j)


def test_a_button_nests_until_it_is_under_a_pixel():
    assert circles.nested_radii(4.5) == approx([4.5, 3, 2, 4 / 3])
    assert circles.nested_radii(1) == [1]
    assert circles.nested_radii(0.99) == []


def test_the_spiral_has_28_arms_of_32_that_bend_45_degrees():
    figure = circles.spiral()
    assert len(figure) == 28 * 32
    for number in range(28):
        arm = figure[32 * number : 32 * (number + 1)]
        assert arm[0].center / figure[0].center == approx(toward(360 * number / 28))
        assert math.degrees(cmath.phase(arm[-1].center / arm[0].center)) == approx(45)
        assert [bead.tone for bead in arm] == approx([k / 31 for k in range(32)])


@pytest.mark.parametrize("figure", [circles.buttons(10, 10), circles.spiral()], ids=["buttons", "spiral"])
def test_no_circles_overlap(figure):
    assert all(abs(a.center - b.center) > a.radius + b.radius for a, b in combinations(figure, 2))
