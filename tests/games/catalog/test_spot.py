"""Spot's puzzles, rules and view."""

import statistics
from itertools import combinations
from random import Random

import pygame
import pytest

from smartalarm_games.catalog.spot import GAME
from smartalarm_games.catalog.spot.painter import Painter
from smartalarm_games.catalog.spot.puzzle import GRADES, HEIGHT, SCENES, WIDTH, set_puzzle, sound_figure
from smartalarm_games.catalog.spot.rules import PAUSE_SECONDS
from smartalarm_games.game import Key, Pick, Setup, Text
from smartalarm_games.window import theme
from smartalarm_games.window.canvas import Canvas
from smartalarm_games.window.game_screen import GameScreen
from tests.games import bots
from tests.games.bots.spot import find_flaw, routes
from tests.games.drawing import draw

every_scene = pytest.mark.parametrize("scene", SCENES)
every_grade = pytest.mark.parametrize("grade", GRADES, ids="12345")


def new_game(seed=0, **setup):
    return GAME.make(Random(seed), Setup(**setup))


def light(game, index):
    """Click the piece if it is in the dark, and return the click that would pick it."""
    if index not in game.lit:
        assert game.handle(Pick((index,)))
        game.tick(1)
    return Pick((index,))


def find(game):
    assert game.handle(light(game, find_flaw(game.pieces)))
    game.tick(1)


def miss(game):
    spared = [find_flaw(game.pieces), *game.misses]
    assert game.handle(light(game, next(i for i in range(len(game.pieces)) if i not in spared)))


def painted(figure):
    canvas = Canvas(pygame.Surface((1280, 800)))
    Painter(theme.STAGE).draw(canvas, figure)
    return canvas.surface


@every_scene
@every_grade
def test_one_piece_is_flawed_and_not_in_colour(scene, grade):
    sound = sound_figure(scene, grade)
    for seed in range(8):
        pieces, flawed, start = set_puzzle(scene, grade, Random(seed))
        assert [i for i, piece in enumerate(pieces) if piece != sound[i]] == [flawed] != [start]
        assert (pieces[flawed].color, pieces[flawed].tone) == (sound[flawed].color, sound[flawed].tone)
        assert find_flaw(pieces) == flawed
        points = [point for piece in pieces for point in piece.outline or [piece.center]]
        assert all(abs(p.real) < WIDTH / 2 + 1 and abs(p.imag) < HEIGHT / 2 + 1 for p in points)


@pytest.mark.parametrize("scene", ["buttons", "spiral"])
@every_grade
def test_some_circles_are_out_of_place_and_none_covers_another(scene, grade):
    sound, shifts = sound_figure(scene, grade), 0
    for seed in range(12):
        pieces, flawed, _ = set_puzzle(scene, grade, Random(seed))
        shifts += pieces[flawed].center != sound[flawed].center
        assert all(abs(a.center - b.center) > a.radius + b.radius for a, b in combinations(pieces, 2))
    assert shifts


@every_scene
def test_at_difficulty_2_a_flaw_changes_a_large_patch(scene):
    sound = painted(sound_figure(scene, GRADES[1]))
    for seed in range(8):
        flawed = painted(set_puzzle(scene, GRADES[1], Random(seed)).pieces)
        alike = pygame.mask.from_threshold(flawed, (0, 0, 0), (100, 100, 100, 255), sound).count()
        assert 1280 * 800 - alike > 400


@every_scene
@every_grade
def test_the_arrows_reach_every_piece(scene, grade):
    pieces, _, start = set_puzzle(scene, grade, Random(1))
    assert len(routes(pieces, start)) == len(pieces)


@pytest.mark.parametrize("difficulty", [2, 3])
def test_nothing_of_the_flaw_shows_until_the_light_moves(difficulty):
    for seed in range(3):
        game = new_game(seed, difficulty=difficulty, alarm=False)
        for _ in range(5):
            sound = sound_figure(game.scene, GRADES[difficulty - 1])
            assert all(seen in (piece, piece.unlit()) for seen, piece in zip(game.shown, sound, strict=True))
            find(game)


def test_a_perfect_search_takes_half_a_minute_or_more():
    """This player never errs. A click and a look take 1.5 seconds, and each look is at an unseen piece."""
    times = []
    for seed in range(20):
        game, random, seconds = new_game(seed), Random(seed), 0
        while game.outcome == "playing":
            flaw, unseen = find_flaw(game.pieces), set(range(len(game.pieces))) - game.lit
            while flaw in unseen:
                light(game, random.choice(sorted(unseen)))
                unseen -= game.lit
                seconds += 1.5
            find(game)
            seconds += 1.5 + PAUSE_SECONDS
        times.append(seconds)
    assert 30 < statistics.median(times) <= max(times) < 180


def test_a_habitual_key_or_a_double_click_in_the_dark_costs_nothing():
    game = new_game()
    find(game)
    assert not any(map(game.handle, [Key("space"), Key("enter")]))
    dark = Pick((max(set(range(len(game.pieces))) - game.lit - {find_flaw(game.pieces)}),))
    assert [game.handle(dark), game.handle(dark), game.finds, game.misses] == [True, False, 1, []]


def test_five_finds_win_and_each_is_in_another_figure():
    game, scenes = new_game(), set()
    for _ in range(5):
        assert game.outcome == "playing"
        scenes.add(game.scene)
        find(game)
    assert (game.status, len(scenes), game.saved["best"]) == ("Spot won: 5 of 5 found", 5, 5)


def test_a_wrong_pick_costs_a_find_and_ends_the_run():
    game = new_game()
    find(game)
    miss(game)
    assert game.finds == 0
    miss(game)
    assert game.finds == 0
    find(game)
    assert (game.finds, game.saved["best"]) == (1, 1)


def test_three_misses_give_the_flaw_away_for_nothing():
    game = new_game()
    pieces = game.pieces
    for _ in range(3):
        miss(game)
    assert game.revealed == find_flaw(pieces)
    assert not game.handle(Pick((game.revealed,)))
    game.tick(3)
    assert (game.finds, game.misses, game.revealed) == (0, [], None)
    assert game.pieces != pieces


def test_a_double_click_counts_once():
    game = new_game()
    right = light(game, find_flaw(game.pieces))
    assert [game.handle(right), game.handle(right), game.finds] == [True, False, 1]
    game.tick(1)
    miss(game)
    assert not game.handle(Key("enter"))
    assert len(game.misses) == 1


@pytest.mark.parametrize("difficulty", [1, 2])
def test_stepping_through_every_piece_does_not_win(difficulty):
    for seed in range(5):
        game = new_game(seed, difficulty=difficulty)
        for step in range(600):
            game.handle(Pick((step % len(game.pieces),)))
            game.tick(0.3)
        assert game.outcome == "playing"


def test_input_that_does_nothing_is_not_play():
    game = new_game()
    moved = [game.handle(Key("left")) for _ in range(30)]
    assert moved[0]
    assert not moved[-1]
    assert not any(map(game.handle, [Text("x"), Text(" "), Key("tab"), Pick((-1,)), Pick((999,))]))


@pytest.mark.parametrize("difficulty", [2, 5])
def test_the_mouse_alone_wins(difficulty):
    screen = GameScreen(GAME, new_game(difficulty=difficulty))
    assert screen.pick((theme.STAGE.x + 1, theme.STAGE.y + 1)) is None
    for _ in range(screen.game.progress.goal):
        center = screen.game.pieces[find_flaw(screen.game.pieces)].center
        for _ in ("light it", "pick it"):
            assert screen.handle(screen.pick(Painter(theme.STAGE).to_canvas(center)))
            screen.tick(1)
    assert screen.game.outcome == "won"


def test_the_screen_animates_only_while_something_moves():
    screen = GameScreen(GAME, new_game())
    assert not screen.animating
    for move in bots.moves("spot", screen.game):
        bots.make_move(screen, move)
        assert screen.animating == isinstance(move, Key)


def test_the_kept_picture_is_redrawn_for_a_new_figure_or_size():
    screen = GameScreen(GAME, new_game())
    for size in [(800, 600), (1000, 700)]:
        draw(screen)
        screen.handle(light(screen.game, find_flaw(screen.game.pieces)))
        screen.tick(1)
        draw(screen)
        kept, fresh = (draw(each, size).surface for each in (screen, GameScreen(GAME, screen.game)))
        assert pygame.image.tobytes(kept, "RGB") == pygame.image.tobytes(fresh, "RGB")


@pytest.mark.parametrize("scene", SCENES)
def test_the_figure_fills_the_panel_with_large_pieces(scene):
    figure = sound_figure(scene, GRADES[1])
    across = [piece.center.real + side * piece.radius for piece in figure for side in (-1, 1)]
    assert max(across) - min(across) > 0.75 * WIDTH and min(piece.radius for piece in figure) > 25
