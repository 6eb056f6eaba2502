"""The guide: its steps on the left, and the present one on the right."""

from functools import partial

from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.controls import Button, label
from smartalarm_home.kit.layouts import Grid, column, panel, rebuilt, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.models import first_run
from smartalarm_home.pages.guide.model import STEPS, GuideModel, Step
from smartalarm_home.pages.guide.steps import GuideSteps
from smartalarmd.messages.language import tr

_NAMES: dict[Step, str] = {
    "service": tr("The service"),
    "sound": tr("The sound"),
    "game": tr("A game"),
    "wake": tr("Waking"),
    "phone": tr("Your phone"),
    "tray": tr("The tray"),
    "answer": tr("Will it ring?"),
}


def open_guide(pages: Pages) -> None:
    first_run.mark_offered()
    pages.open_with_settings(GuidePage)


class GuidePage(Page):
    advice = tr(
        "This takes about a minute. You can skip any step, and open the guide again from the settings."
    )

    def __init__(self, pages: Pages) -> None:
        super().__init__(pages)
        self.heading = tr("Welcome to Smart Alarm")
        self.guide = guide = GuideModel(pages.models)
        self._steps = steps = GuideSteps(pages, guide)
        present = rebuilt(lambda: (guide.step, steps.view().shown), lambda _: self._present())
        self.build(row(column(*map(self._step_button, STEPS), None, gap=6), (present, 1), gap=20))
        # From here on, the heading is only the window's title, which a screen reader speaks.
        self.heading = lambda: tr(
            "Guide, step {number} of {count}: {question}",
            number=STEPS.index(guide.step) + 1,
            count=len(STEPS),
            question=steps.view().question,
        )

    def tick(self) -> None:
        self.guide.phone.update()

    def seconds_to_refresh(self) -> float:
        return 1 if self.home.live.is_previewing else super().seconds_to_refresh()

    def _step_button(self, step: Step) -> Button:
        guide = self.guide

        def text() -> str:
            return f"{'✓' if guide.is_done(step) else STEPS.index(step) + 1}   {_NAMES[step]}"

        return Button(
            text, partial(guide.go_to, step), "step", name=_NAMES[step], is_on=lambda: guide.step == step
        )

    def _present(self) -> QWidget:
        """The focus goes to the first button, which is the likeliest one to be wanted next."""
        view, guide = self._steps.view(), self.guide
        actions = list(view.actions.items())
        if guide.step == STEPS[-1]:
            way_on = tr("Finish"), self.pages.show_list
        else:
            way_on = tr("Next") if view.is_settled else tr("Skip"), guide.go_on
        ordered = [way_on, *actions] if view.is_settled else [*actions, way_on]
        is_lit = view.is_settled or bool(actions)
        buttons = [
            Button(text, press, "main" * (is_lit and not n)) for n, (text, press) in enumerate(ordered)
        ]
        self.first = buttons[0]
        self.window().setFocus() if self.isVisible() else None
        return panel(
            label(view.question, "large"), *(label(*line) for line in view.text), None, Grid(buttons, 3)
        )
