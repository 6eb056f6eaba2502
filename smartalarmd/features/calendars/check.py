"""Whether the followed calendars are up to date."""

from dataclasses import dataclass

from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.features.calendars import news
from smartalarmd.features.calendars.service import troubles
from smartalarmd.messages import words
from smartalarmd.runtime.engine import Engine


@dataclass(eq=False)
class CalendarChecks:
    engine: Engine

    async def calendars(self, facts: Facts) -> Finding | None:
        if problems := troubles(self.engine):
            fix = "Check your shifts yourself. `alarm calendar refresh` tries again."
            return {**bad("calendars", " ".join(problems), fix), "code": "calendars"}
        state = self.engine.snapshot()
        if not (
            reads := [one.followed.read_at or 0 for one in state.listed() if one.followed and one.enabled]
        ):
            return None
        return good(
            "calendars", f"Every followed calendar was read in the last {words.span(state.now - min(reads))}."
        )

    async def calendar_end(self, facts: Facts) -> Finding | None:
        state = self.engine.snapshot()
        ends = (news.running_out(one, state.now, state.agenda.place) for one in state.listed() if one.enabled)
        fix = "Get the newer shifts, and follow the calendar that has them with `alarm calendar add`."
        return bad("calendar end", detail, fix) if (detail := " ".join(filter(None, ends))) else None
