"""The guide: its steps on the left, and the present one on the right."""

import contextlib
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from smartalarm_games import registry
from smartalarm_games.game import GameInfo
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Home
from smartalarm_home.models.guide import STEPS, GuideModel, Step
from smartalarm_home.models.health import HealthModel
from smartalarm_home.models.home import HomeModel
from smartalarm_home.models.settings import SettingsModel
from smartalarm_home.pages import prose
from smartalarm_home.pages.guide_steps import GuideSteps
from smartalarm_home.pages.page import BODY, CONFIRM, Control, Page, Pages
from smartalarm_home.pages.page_screen import PageScreen

_NAMES: dict[Step, str] = {
    "service": "The service",
    "sound": "The sound",
    "game": "A game",
    "wake": "Waking",
    "phone": "Your phone",
    "answer": "Will it ring?",
}
_LIST = BODY._replace(width=280)
_PANEL = Box(BODY.x + 304, BODY.y, BODY.width - 304, BODY.height)
_TEXT = Box(_PANEL.x + 32, _PANEL.y + 96, _PANEL.width - 64, 336)
_BUTTONS = _TEXT._replace(y=_PANEL.bottom - 100, height=72)


@contextlib.contextmanager
def guide_screen(wake: Callable[[], None]) -> Iterator[PageScreen]:
    with (
        contextlib.closing(HomeModel(wake)) as home,
        contextlib.closing(HealthModel(wake)) as health,
        contextlib.closing(SettingsModel(wake, [])) as settings,
    ):
        yield PageScreen(
            GuidePage(Pages(home, Home()), GuideModel(home, health, settings), registry.installed())
        )


class GuidePage(Page):
    advice = "This takes about a minute. You can skip any step, and open the guide again from the settings."

    def __init__(self, pages: Pages, guide: GuideModel, games: Sequence[GameInfo]) -> None:
        super().__init__(pages)
        self.guide, self._steps = guide, GuideSteps(pages, guide, games)
        self._update()

    def tick(self) -> None:
        self.guide.update()
        self._update()

    def controls(self) -> Iterator[Control]:
        view, guide = self._steps.view(), self.guide
        actions = [
            Control(name, _BUTTONS.cell(0, index, 1, 3, 12), label, partial(self._press, press))
            for index, (name, label, press) in enumerate(view.actions)
        ]
        if guide.step == STEPS[-1]:
            way_on = Control("confirm", CONFIRM, "Finish", self.close, size=theme.BODY)
        else:
            label = "Next" if view.is_settled else "Skip"
            way_on = Control("confirm", CONFIRM, label, partial(self._press, guide.go_on), size=theme.BODY)
        first, *rest = [way_on, *actions] if view.is_settled else [*actions, way_on]
        yield first._replace(is_lit=view.is_settled or bool(actions))
        yield from rest
        for index, step in enumerate(STEPS):
            box, press = _LIST.cell(index, 0, len(STEPS), 1, 12), partial(guide.go_to, step)
            paint = partial(self._paint, step)
            yield Control(f"step {step}", box, _NAMES[step], partial(self._press, press), paint=paint)

    def hints(self) -> list[widgets.Hint]:
        return [("Esc", "Leave the guide", "escape")]

    def draw(self, canvas: Canvas) -> None:
        view = self._steps.view()
        canvas.text("Welcome to Smart Alarm", (BODY.x, 60), theme.HEADING, align="left", bold=True)
        canvas.box(_PANEL, theme.PANEL)
        canvas.text(
            view.question, (_TEXT.x, _PANEL.y + 52), 36, align="left", bold=True, max_width=_TEXT.width
        )
        prose.draw(canvas, _TEXT, view.text)

    def _press(self, press: Callable[[], object]) -> None:
        press()
        self.focus = ""  # The focus goes to the first control, which is the likeliest one to be wanted next.
        self._update()

    def _update(self) -> None:
        """The heading is the window's title, which a screen reader speaks."""
        number = STEPS.index(self.guide.step) + 1
        self.heading = f"Guide, step {number} of {len(STEPS)}: {self._steps.view().question}"

    def _paint(self, step: Step, canvas: Canvas, box: Box) -> None:
        is_present, middle = step == self.guide.step, (box.x + 38, box.center[1])
        canvas.box(box, theme.RAISED if is_present else theme.BACKGROUND)
        if self.guide.is_done(step):
            canvas.circle(middle, 19, theme.GREEN)
            widgets.tick_mark(canvas, middle, 18, theme.BACKGROUND)
        else:
            canvas.circle(middle, 19, theme.ACCENT if is_present else theme.OUTLINE, stroke=3)
            canvas.text(str(STEPS.index(step) + 1), middle, theme.SMALL, bold=True)
        ink = theme.TEXT if is_present else theme.MUTED
        canvas.text(_NAMES[step], (box.x + 74, middle[1]), 26, ink, align="left", bold=is_present)
