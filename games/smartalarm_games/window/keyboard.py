"""Turns SDL's keyboard events into inputs, whatever the layout."""

import string
import unicodedata

import pygame

from smartalarm_games.game import Input, Key, Text


def _scancode(name: str) -> int:
    code: int = getattr(pygame, f"KSCAN_{name.upper()}")
    return code


ACTIONS = {
    _scancode(name): action
    for action, names in {
        "up": ("up", "w"),
        "left": ("left", "a"),
        "down": ("down", "s"),
        "right": ("right", "d"),
        "enter": ("return", "kp_enter"),
        "backspace": ("backspace", "delete"),
        "space": ("space",),
        "tab": ("tab",),
        "escape": ("escape",),
        "pageup": ("pageup",),
        "pagedown": ("pagedown",),
        **{f"f{number}": (f"f{number}",) for number in range(1, 13)},
    }.items()
    for name in names
}
KEYPAD = {_scancode(f"kp_{digit}"): digit for digit in string.digits} | {pygame.KSCAN_KP_MINUS: "-"}
QWERTY_LETTERS = {_scancode(letter): letter for letter in string.ascii_lowercase}
SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI


class Keyboard:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._awaiting_text: int | None = None  # the key that just went down
        self._typing: int | None = None  # the key that made the last text, while it stays down
        self._latin_layout = True
        self.is_verbatim = False  # for a text field: no letter moves, and any script is typed as it is

    def translate(self, event: pygame.Event) -> list[Input]:
        if event.type == pygame.KEYDOWN:
            return self._press(event.scancode, event.mod)
        if event.type == pygame.KEYUP:
            return self._release(event.scancode)
        if event.type == pygame.TEXTINPUT:
            return self._type(event.text)
        return []

    def _press(self, scancode: int, modifiers: int) -> list[Input]:
        if scancode in self._held:
            return []
        self._held.add(scancode)
        self._awaiting_text = scancode
        if modifiers & SHORTCUT_MODIFIERS:
            return []
        if scancode in KEYPAD:
            # Read here because with Num Lock off no text follows.
            return [Text(KEYPAD[scancode])]
        if self.is_verbatim and scancode in QWERTY_LETTERS:
            return []
        if self.is_verbatim and scancode == pygame.KSCAN_TAB and modifiers & pygame.KMOD_SHIFT:
            return [Key("backtab")]
        return [Key(ACTIONS[scancode])] if scancode in ACTIONS else []

    def _release(self, scancode: int) -> list[Input]:
        self._held.discard(scancode)
        if scancode == self._typing:
            self._typing = None
        return [Key(ACTIONS[scancode], down=False)] if scancode in ACTIONS else []

    def _type(self, text: str) -> list[Input]:
        scancode, self._awaiting_text = self._awaiting_text, None
        if scancode is None and self._typing is not None:
            return []  # auto-repeat, which SDL sends as text alone
        self._typing = scancode if scancode in self._held else None
        if not text or scancode in KEYPAD:
            return []
        if self.is_verbatim:
            return [Text(text)]
        if unicodedata.category(text[0])[0] in "LM":
            self._latin_layout = unicodedata.name(text[0], "").startswith("LATIN")
        # Greek and Hebrew have punctuation on some letter keys, so the layout decides, not the character.
        if not self._latin_layout and scancode in QWERTY_LETTERS:
            return [Text(QWERTY_LETTERS[scancode])]
        if len(text) > 1:
            return []  # pasted
        return [Text(str(int(text)) if text.isdecimal() else text)]
