"""The gallery of Spot's figures."""

import subprocess
import sys
from random import Random

import pygame
import pytest
from pytest import approx

from smartalarm_games.catalog.spot.gallery import EXHIBITS, GALLERY
from smartalarm_games.game import Key, Pick, Setup, Text
from smartalarm_games.window.game_screen import GameScreen
from tests.games.drawing import SMALL, click, draw, text_faults


@pytest.fixture
def screen():
    return GameScreen(GALLERY, GALLERY.make(Random(0), Setup(alarm=False)))


def press(screen, action, times=1):
    return [screen.handle(Key(action)) for _ in range(times)]


def pixels(screen):
    return pygame.image.tobytes(draw(screen).surface, "RGB")


def test_buttons_gain_and_lose_a_row_and_a_column_down_to_one(screen):
    assert len(screen.game.figure) == 100
    press(screen, "up")
    assert len(screen.game.figure) == 121
    assert press(screen, "down", 11) == [True] * 10 + [False]
    assert len(screen.game.figure) == 1


def test_up_scales_the_spiral_and_down_undoes_it_exactly(screen):
    press(screen, "right")
    before, picture = screen.game.figure, pixels(screen)
    press(screen, "up")
    assert [bead.center for bead in screen.game.figure] == approx([1.1 * bead.center for bead in before])
    assert [bead.radius for bead in screen.game.figure] == approx([1.1 * bead.radius for bead in before])
    press(screen, "up", 12)
    assert pixels(screen) != picture
    press(screen, "down", 13)
    assert screen.game.figure == before
    assert pixels(screen) == picture


def test_the_arrows_go_round_six_still_figures(screen):
    titles = []
    for _ in EXHIBITS:
        titles.append(screen.title)
        assert text_faults(screen, SMALL) == []
        assert pixels(screen) == pixels(screen)
        assert not screen.animating
        assert screen.game.outcome == "playing"
        press(screen, "right")
    assert len(set(titles)) == 6
    press(screen, "left")
    assert screen.title == titles[-1]


def test_the_mouse_chooses_and_resizes(screen):
    assert click(screen, "Fewer")
    assert len(screen.game.figure) == 81
    assert click(screen, "Monsters")
    assert screen.title == "Smart Alarm: Gallery: Monsters"
    assert not click(screen, "Monsters")


def test_input_that_does_nothing_is_not_play(screen):
    press(screen, "left")
    idle = [Key("up"), Key("down"), Key("left", False), Key("enter"), Text("x"), Pick((6,)), Pick((-1,))]
    assert not any(map(screen.handle, idle))


def test_it_loads_without_pygame():
    program = "import sys; from smartalarm_games import registry as r; print(r.gallery().name, *sys.modules)"
    name, *modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert name == "gallery"
    assert "pygame" not in modules
