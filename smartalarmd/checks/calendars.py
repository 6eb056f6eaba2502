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


async def calendar_copy(facts: Facts) -> Finding | None:
    fix = "Follow the calendar itself with `alarm calendar add`, and delete the copy."
    return bad("calendar copy", " ".join(facts.calendar_copies), fix) if facts.calendar_copies else None
