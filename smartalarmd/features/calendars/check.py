"""Whether the followed calendars are up to date."""

from dataclasses import dataclass

from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.features.calendars import news
from smartalarmd.features.calendars.service import troubles
from smartalarmd.messages import Message, sentences
from smartalarmd.runtime.engine import Engine


@dataclass(eq=False)
class CalendarChecks:
    engine: Engine

    async def calendars(self, facts: Facts) -> Finding | None:
        if problems := troubles(self.engine):
            fix = Message("calendars.check_your_shifts")
            return {**bad("calendars", sentences(problems), fix), "code": "calendars"}
        state = self.engine.snapshot()
        if not (
            reads := [one.followed.read_at or 0 for one in state.listed() if one.followed and one.enabled]
        ):
            return None
        return good("calendars", Message("calendars.are_fresh", span=state.now - min(reads)))

    async def calendar_end(self, facts: Facts) -> Finding | None:
        state = self.engine.snapshot()
        ends = (news.running_out(one, state.now, state.agenda.place) for one in state.listed() if one.enabled)
        fix = Message("calendars.get_newer_shifts")
        return bad("calendar end", detail, fix, "note") if (detail := sentences(ends)) else None
