"""A line that is typed on a screen that has no pages, such as the settings."""

from smartalarm_games.game import Input, Text, pressed
from smartalarm_games.window import clipboard
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages.screen_keys import ScreenKeys

_FIELD = Box(160, 170, 960, 76)
_PROBLEM = Box(160, 254, 960, 64)
_KEYS = Box(160, 330, 960, 376)


class TypingDialog:
    """The text starts out selected, so typing replaces it. Right or a click keeps it, to add to its end."""

    def __init__(self, title: str, help: str, text: str) -> None:
        self.title, self.help, self.typed = title, help, Typed(text, is_suggested=bool(text))
        self._keys = ScreenKeys(self.typed, self._paste)

    def handle(self, input: Input) -> None:
        """Enter and Escape are left to the screen that shows it."""
        name, typed = pressed(input), self.typed
        if isinstance(input, Text):
            typed.type(name)
        elif name in ("right", "field"):
            typed.is_suggested = False
        elif name in ("backspace", "erase") and typed.is_suggested:
            typed.suggest("")
        elif name == "backspace":
            typed.erase()
        elif key := next((key for key in self._keys.within(_KEYS) if key.name == name), None):
            key.press()

    def draw(self, canvas: Canvas, problem: str) -> None:
        canvas.text(self.title, (640, 64), theme.HEADING, bold=True)
        canvas.text(self.help, (640, 122), 24, theme.MUTED)
        canvas.hotspot(_FIELD, "field")
        color, text = theme.RED if problem else theme.ACCENT, self.typed.text
        is_selected = self.typed.is_suggested and bool(text)
        widgets.text_field(canvas, _FIELD, text, size=34, outline=color, is_selected=is_selected)
        note = problem or "Leave it empty for the usual value."
        widgets.paragraph(canvas, _PROBLEM, note, theme.RED if problem else theme.MUTED)
        for key in self._keys.within(_KEYS):
            fill, ink = (theme.ACCENT, theme.BACKGROUND) if key.is_lit else (theme.RAISED, theme.TEXT)
            widgets.button(canvas, key.box, key.label, key.name, size=key.size, fill=fill, ink=ink)
        widgets.footer(canvas, [("Enter", "Save", "enter"), ("Esc", "Cancel", "escape")])

    def _paste(self) -> None:
        if copied := clipboard.line():
            self.typed.type(copied)
