"""A screen that shows one page at a time, and passes it the input."""

from smartalarm_games.game import TITLE_PREFIX, Input, Pick, Text, pressed
from smartalarm_games.window.kit import Box, Canvas, Point, theme, widgets
from smartalarm_games.window.screen import Destination, Quit
from smartalarm_home.pages.page import Page, Pages, draw_control

_NEWS = Box(48, 668, 1184, 56)


class PageScreen:
    """It can be run again after it has led to a game, and is then as it was left."""

    is_typing = True

    def __init__(self, first: Page) -> None:
        self.pages: Pages = first.pages
        self.pages.open(first)
        self._home = first.home

    @property
    def page(self) -> Page:
        return self.pages.stack[-1]

    @property
    def title(self) -> str:
        return f"{TITLE_PREFIX}{self._place}{'. ' * bool(self._home.news)}{self._home.news}"

    @property
    def _place(self) -> str:
        return self.page.heading

    @property
    def animating(self) -> bool:
        return self.page.is_animating

    @property
    def result(self) -> Destination | None:
        return self.pages.destination

    def tick(self, dt: float) -> None:
        self._home.deliver()
        self.page.tick()

    def handle(self, input: Input) -> None:
        if not (name := pressed(input)):
            return
        page = self.page
        if isinstance(input, Text):
            # A space comes as a key and then as text. Only the text acts, so the next page gets none of it.
            if input.text == " " and not page.takes_space:
                page.focused().press()
            else:
                page.type(input.text)
        elif name == "f8" and self._home.offer:
            self._home.take_offer()
        elif name == "enter":
            page.focused().press()
        elif name.startswith("control:"):
            page.click(name.removeprefix("control:"))
        else:
            page.key(name)

    def pick(self, position: Point) -> Pick | None:
        return None

    def close(self) -> None:
        self.pages.destination = Quit()

    def draw(self, canvas: Canvas) -> None:
        page = self.page
        page.draw(canvas)
        focused = page.focused()
        for control in page.controls():
            draw_control(canvas, control, control.name == focused.name)
        if self._home.news:
            news, ink = self._home.news, theme.YELLOW if self._home.is_bad_news else theme.GREEN
            # Long news is smaller throughout. Otherwise its last line alone would shrink, past reading.
            size = min(
                theme.SMALL, theme.SMALL * 1.9 * _NEWS.width // (1 + canvas.measure(news, theme.SMALL))
            )
            widgets.paragraph(canvas, _NEWS, news, ink, max(16, size))
        else:
            widgets.paragraph(canvas, _NEWS, focused.help or page.advice, theme.MUTED)
        offer = [("F8", self._home.offer, "f8")] if self._home.offer else []
        widgets.footer(canvas, [*offer, *page.hints()])
