"""Whether the days off could be read, and whether any are in doubt."""

from dataclasses import dataclass

from smartalarmd.checks.finding import Facts, Finding, bad
from smartalarmd.features.days_off import rules
from smartalarmd.features.days_off.service import DAYS_OFF, DayFinder
from smartalarmd.messages import words
from smartalarmd.runtime.engine import Engine


@dataclass(eq=False)
class DaysOffCheck:
    engine: Engine
    finder: DayFinder

    async def days_off(self, facts: Facts) -> Finding | None:
        engine = self.engine
        if problems := self.finder.problems():
            fix = "Until it is mended, alarms ring on any day off that could not be read."
            return bad("days off", " ".join(problems), fix)
        doubtful = rules.doubtful(
            engine.recall(DAYS_OFF).listed, engine.recall(rules.MARKS), engine.snapshot().today
        )
        if doubtful and (facts.is_thorough or facts.options.skip_holidays):
            first, count = doubtful[0], len({day.date for day in doubtful})
            detail = (
                f"Alarms ring on {words.count(count, 'day')} in the coming year that may be off. "
                f"The first is {words.quoted(first.name)} on {first.date}: {first.reason}."
            )
            fix = (
                "See `alarm holidays`. Choose with `alarm holidays off DAY` or `alarm holidays working DAY`."
            )
            return {**bad("days off", detail, fix), "code": "doubtful_days"}
        if facts.options.skip_holidays and not (facts.config.holidays or engine.agenda.place.days_off):
            fix = 'Set holidays = "US", or the like.'
            return {
                **bad("days off", "An alarm skips days off, but there are no days off to skip.", fix),
                "code": "no_days_off",
            }
        return None
