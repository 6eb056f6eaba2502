"""The rule for one kind of shift."""

from functools import partial

from smartalarm_home.kit.binding import shown_if
from smartalarm_home.kit.controls import Button, stepper
from smartalarm_home.kit.layouts import Grid
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import TextPage
from smartalarm_home.pages.calendars.draft import RotaDraft
from smartalarm_home.pages.editor.dial import time_dial
from smartalarm_home.pages.editor.draft import TypedTime
from smartalarmd.core.alarms.records import ShiftRule
from smartalarmd.features.rota import rules
from smartalarmd.messages import words
from smartalarmd.messages.language import tr

# These are the minutes that minus and plus step through. Below the first come the events' own reminders.
_STOPS = [60 * stop for stop in (0, 5, 10, 15, 20, 30, 45, *range(60, 181, 15), *range(240, 721, 60))]


def stepped_lead(lead: float | None, by: int) -> float | None:
    now = -1 if lead is None else lead
    return next((stop for stop in _STOPS[::by] if (stop - now) * by > 0), now if by > 0 else None)


def describe_lead(lead: float | None) -> str:
    if lead is None:
        return tr("At its own reminders")
    return tr("{span} before", span=words.span(lead)) if lead else tr("As it starts")


class RulePage(Page):
    def __init__(self, pages: Pages, draft: RotaDraft, title: str) -> None:
        super().__init__(pages)
        rule, self.heading = rules.rule_for(title, draft.filters.rules), title
        self._kind = "usual" if not rule else "time" if rule.at else "off" if rule.before is None else "lead"
        self._lead = rule.before if rule and rule.before is not None else rules.USUAL_LEAD
        typed = TypedTime(str(rule.at) if rule and rule.at else "06:00")
        kinds = {
            "lead": tr("Some time before it"),
            "time": tr("At a time of day"),
            "off": tr("No ring"),
            "usual": tr("No rule"),
        }

        def button(kind: str) -> Button:
            return Button(
                kinds[kind], partial(setattr, self, "_kind", kind), is_on=lambda: self._kind == kind
            )

        def step(by: int) -> None:
            self._lead = stepped_lead(self._lead, by) or 0

        def ask() -> None:
            pages.open(
                TextPage(
                    pages,
                    tr("How long before"),
                    words.span(self._lead),
                    lambda text: setattr(self, "_lead", rules.read_lead(text)),
                )
            )

        def done() -> None:
            new = ShiftRule(title, self._lead if self._kind == "lead" else None)
            if self._kind == "time":
                new = rules.read_rule(
                    title, f"{when.local:%H:%M}" if (when := typed.read()) else f"{typed.text}?"
                )
            draft.set_rule(
                rule.words if rule and self._kind == "usual" else title,
                None if self._kind == "usual" else new,
            )
            self.leave()

        lead = shown_if(
            stepper(tr("It rings"), lambda: describe_lead(self._lead), step, ask),
            lambda: self._kind == "lead",
        )
        dial = shown_if(time_dial(self, tr("Time"), typed), lambda: self._kind == "time")
        self.build(Grid(map(button, kinds), 2), lead, dial, confirm=(tr("Done"), done))
