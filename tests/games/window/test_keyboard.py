import pygame
import pytest

from smartalarm_games.game import Key, Text
from smartalarm_games.window.keyboard import Keyboard


def down(scancode, mod=0):
    return pygame.Event(pygame.KEYDOWN, scancode=scancode, mod=mod)


def up(scancode):
    return pygame.Event(pygame.KEYUP, scancode=scancode, mod=0)


def text(text):
    return pygame.Event(pygame.TEXTINPUT, text=text)


def tap(scancode, character):
    return [down(scancode), text(character), up(scancode)]


def inputs(*events):
    keyboard = Keyboard()
    return [input for event in events for input in keyboard.translate(event)]


def typed(*events):
    return "".join(input.text for input in inputs(*events) if isinstance(input, Text))


def test_azerty_moves_by_position_and_types_by_label():
    assert inputs(*tap(pygame.KSCAN_W, "z")) == [Key("up"), Text("z"), Key("up", down=False)]
    assert typed(*tap(pygame.KSCAN_M, ",")) == ","


def test_a_non_latin_layout_types_the_latin_letter_of_each_key():
    assert typed(*tap(pygame.KSCAN_F, "φ"), *tap(pygame.KSCAN_Q, ";"), *tap(pygame.KSCAN_B, "لا")) == "fqb"
    assert typed(*tap(pygame.KSCAN_3, "٣")) == "3"


@pytest.mark.parametrize("with_num_lock", [[text("7")], []])
def test_the_keypad_types_once(with_num_lock):
    assert (
        typed(down(pygame.KSCAN_KP_7), *with_num_lock, up(pygame.KSCAN_KP_7), *tap(pygame.KSCAN_1, "1"))
        == "71"
    )


def test_a_held_key_does_not_repeat():
    held = [down(pygame.KSCAN_W), text("w"), down(pygame.KSCAN_W), text("w"), text("w")]
    assert inputs(*held) == [Key("up"), Text("w")]
    assert typed(*held, up(pygame.KSCAN_W), *tap(pygame.KSCAN_W, "w")) == "ww"


def test_overlapping_keys_all_type():
    assert typed(down(pygame.KSCAN_O), text("o"), down(pygame.KSCAN_K), text("k"), up(pygame.KSCAN_O)) == "ok"


def test_an_on_screen_keyboard_types_but_a_paste_does_not():
    assert typed(text("o"), text("o"), text("pasted")) == "oo"


def test_the_desktops_shortcuts_are_not_input():
    assert inputs(down(pygame.KSCAN_TAB, pygame.KMOD_LALT), down(pygame.KSCAN_F4, pygame.KMOD_LALT)) == []


def test_function_keys_and_escape_arrive_by_name():
    assert inputs(down(pygame.KSCAN_F12), down(pygame.KSCAN_ESCAPE)) == [Key("f12"), Key("escape")]
