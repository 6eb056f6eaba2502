"""Whether the alarm will be seen."""

from collections.abc import Sequence

from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.desktop.session import SCREEN_SOURCES
from smartalarmd.messages import Message
from smartalarmd.platform import commands, process


async def display(facts: Facts) -> Finding:
    if facts.config.interface == "terminal":
        return good("display", Message("checks.no_window_wanted"))
    if await _works_on_some_screen(facts, commands.python("smartalarm_games.ring", "--probe")):
        return good("display", Message("checks.window_opens"))
    fix = Message("checks.show_the_desktop")
    detail = Message("checks.no_display")
    return bad("display", detail, fix, "note")


async def notifications(facts: Facts) -> Finding:
    if await _works_on_some_screen(facts, process.worker("notifier", "--probe")):
        return good("notifications", Message("checks.can_notify"))
    detail = Message("checks.cannot_notify")
    return bad("notifications", detail, Message("checks.start_notifier"), "note")


async def _works_on_some_screen(facts: Facts, probe: Sequence[str]) -> bool:
    tried = []
    for attempt in range(SCREEN_SOURCES):
        if (environment := await facts.session.for_screen(attempt)) not in tried:
            tried.append(environment)
            if await process.succeeds(probe, environment, seconds=5):
                return True
    return False
