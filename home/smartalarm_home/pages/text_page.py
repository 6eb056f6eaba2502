"""Typing a line of text, with keys on the screen for a mouse or a finger."""

from collections.abc import Callable, Iterator

from smartalarm_games.window.kit import Box
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.screen_keys import ScreenKeys
from smartalarmd.protocol import BadInput

_KEYBOARD = Box(BODY.x, 244, BODY.width, 416)


class TextPage(Page):
    """`accept` takes the text. If it raises BadInput, the page stays and says why."""

    typed: Typed
    focus = "field"

    def __init__(
        self, pages: Pages, heading: str, typed: Typed, accept: Callable[[str], object], advice: str = ""
    ) -> None:
        super().__init__(pages)
        self.heading, self.typed, self._accept, self.advice = heading, typed, accept, advice
        self._keys = ScreenKeys(typed, self.paste, starts_capital=not (typed.text or typed.is_secret))

    def controls(self) -> Iterator[Control]:
        yield self.field(BODY._replace(height=104), self._finish)
        for key in self._keys.within(_KEYBOARD):
            yield Control(key.name, key.box, key.label, key.press, key.is_lit, key.size)
        yield self.confirm("Done", self._finish)

    def _finish(self) -> None:
        try:
            self._accept(self.typed.text)
        except BadInput as error:
            self.home.say_refusal(error)
        else:
            self.close()
