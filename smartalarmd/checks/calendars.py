"""Whether the followed calendars are up to date."""

from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.text import words


async def calendars(facts: Facts) -> Finding | None:
    if facts.calendar_problems:
        fix = "Check your shifts yourself. `alarm calendar refresh` tries again."
        return {**bad("calendars", " ".join(facts.calendar_problems), fix), "code": "calendars"}
    if facts.calendar_age is None:
        return None
    return good(
        "calendars", f"Every followed calendar was read in the last {words.span(facts.calendar_age)}."
    )


async def calendar_end(facts: Facts) -> Finding | None:
    fix = "Get the newer shifts, and follow the calendar that has them with `alarm calendar add`."
    return bad("calendar end", " ".join(facts.calendar_ends), fix) if facts.calendar_ends else None
