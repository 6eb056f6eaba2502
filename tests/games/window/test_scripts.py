"""Other scripts, and input methods."""

import shutil
import subprocess

import pygame
import pytest

from smartalarm_games.game import Text
from smartalarm_games.window import lettering
from smartalarm_games.window.keyboard import Keyboard
from tests.harness import unavailable


@pytest.mark.parametrize("character", "朝صבस⏰")
def test_other_scripts_come_from_the_systems_fonts(character):
    installed = shutil.which("fc-list") and subprocess.getoutput(f"fc-list :charset={ord(character):x}")
    if not installed:
        unavailable("needs the fonts that .ci/run installs")

    def pixels(text):
        return [
            pygame.image.tobytes(piece, "RGBA") for piece, _ in lettering.pieces(text, 30, False, (9, 9, 9))
        ]

    assert pixels(character) not in ([], pixels("\U0010fffd"))


def test_enter_belongs_to_the_input_method_while_it_composes():
    keyboard = Keyboard()
    keyboard.is_verbatim = True
    keyboard.translate(pygame.Event(pygame.TEXTEDITING, text="あさ", start=0, length=2))
    assert keyboard.translate(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_RETURN, mod=0)) == []
    assert keyboard.translate(pygame.Event(pygame.TEXTINPUT, text="朝")) == [Text("朝")]
    assert not keyboard.composition
