"""Turns SDL's keyboard events into inputs, whatever the layout."""

import string
import unicodedata

import pygame

from smartalarm_games.game import Input, Key, Text


def _scancode(name: str) -> int:
    return int(getattr(pygame, f"KSCAN_{name.upper()}"))


# Each of these keys has an action of the same name.
PLAIN_KEYS = ("up", "left", "down", "right", "backspace", "space", "tab", "escape", "pageup", "pagedown")
FUNCTION_KEYS = tuple(f"f{number}" for number in range(1, 13))
WASD = {"w": "up", "a": "left", "s": "down", "d": "right"}
ALIASES = WASD | {"return": "enter", "kp_enter": "enter", "delete": "backspace"}
ACTIONS = {_scancode(name): ALIASES.get(name, name) for name in (*PLAIN_KEYS, *FUNCTION_KEYS, *ALIASES)}
KEYPAD = {_scancode(f"kp_{digit}"): digit for digit in string.digits} | {pygame.KSCAN_KP_MINUS: "-"}
QWERTY_LETTERS = {_scancode(letter): letter for letter in string.ascii_lowercase}
SHORTCUT_MODIFIERS = pygame.KMOD_CTRL | pygame.KMOD_LALT | pygame.KMOD_GUI
# An event holds 31 bytes of text, and a character takes up to four.
FULL_PIECE_BYTES = 28


class Keyboard:
    """Reads movement from a key's position and typing from its text, and drops auto-repeat."""

    def __init__(self) -> None:
        self._held: set[int] = set()
        # This is the key that just went down, whose text may follow.
        self._awaiting_text: int | None = None
        # This is the key that made the last text, for as long as it stays down.
        self._typing: int | None = None
        self._latin_layout = True
        # A text field sets this. WASD then do not move, and letters of any script are typed as they are.
        self.is_verbatim = False
        # This is what an input method holds. Until it is typed, the keys belong to the input method.
        self.composition = ""

    def translate(self, event: pygame.Event) -> list[Input]:
        if event.type == pygame.KEYDOWN:
            return self._press(event.scancode, event.mod)
        if event.type == pygame.KEYUP:
            return self._release(event.scancode)
        if event.type == pygame.TEXTINPUT:
            self.composition = ""
            return self._type(event.text)
        if event.type == pygame.TEXTEDITING:
            self._compose(event.text, event.start, event.length)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.composition = ""
        return []

    def _compose(self, text: str, start: int, length: int) -> None:
        # On Linux a long composition comes in pieces, each of which starts where the last one ended.
        is_full = len(self.composition.encode()) >= FULL_PIECE_BYTES
        is_next_piece = is_full and start == len(self.composition) and length == len(text) > 0
        self.composition = self.composition + text if is_next_piece else text
        if text:
            self._typing = None  # What the input method types next is no auto-repeat.

    def _press(self, scancode: int, modifiers: int) -> list[Input]:
        if scancode in self._held:
            return []
        self._held.add(scancode)
        self._awaiting_text = scancode
        if modifiers & SHORTCUT_MODIFIERS or self.composition:
            return []
        if scancode in KEYPAD:
            # The keypad is read by position, because with Num Lock off it sends no text.
            return [Text(KEYPAD[scancode])]
        if self.is_verbatim and scancode in QWERTY_LETTERS:
            return []
        return [Key(ACTIONS[scancode])] if scancode in ACTIONS else []

    def _release(self, scancode: int) -> list[Input]:
        self._held.discard(scancode)
        if scancode == self._typing:
            self._typing = None
        return [Key(ACTIONS[scancode], down=False)] if scancode in ACTIONS else []

    def _type(self, text: str) -> list[Input]:
        scancode, self._awaiting_text = self._awaiting_text, None
        if scancode is None and self._typing is not None:
            # Text with no key press before it, while a key is held, is auto-repeat.
            return []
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
            # Several characters at once were pasted, and a game must be typed.
            return []
        return [Text(str(int(text)) if text.isdecimal() else text)]
