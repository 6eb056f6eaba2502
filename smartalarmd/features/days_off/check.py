"""Whether the days off could be read, and whether any are in doubt."""

from dataclasses import dataclass

from smartalarmd.checks.finding import Facts, Finding, bad
from smartalarmd.features.days_off import rules
from smartalarmd.features.days_off.service import DAYS_OFF, DayFinder
from smartalarmd.messages import Message, sentences, words
from smartalarmd.runtime.engine import Engine


@dataclass(eq=False)
class DaysOffCheck:
    engine: Engine
    finder: DayFinder

    async def days_off(self, facts: Facts) -> Finding | None:
        engine = self.engine
        if problems := self.finder.problems():
            fix = Message("days_off.ring_until_mended")
            return bad("days off", sentences(problems), fix, "note")
        doubtful = rules.doubtful(
            engine.recall(DAYS_OFF).listed, engine.recall(rules.MARKS), engine.snapshot().today
        )
        if doubtful and (facts.is_thorough or facts.options.skip_holidays):
            first, count = doubtful[0], len({day.date for day in doubtful})
            detail = Message(
                "days_off.doubtful",
                count=count,
                name=words.quoted(first.name),
                date=first.date,
                reason=first.reason,
            )
            fix = Message("days_off.choose")
            return {**bad("days off", detail, fix, "note"), "code": "doubtful_days"}
        if facts.options.skip_holidays and not (facts.config.holidays or engine.agenda.place.days_off):
            fix = Message("days_off.name_a_country")
            return {
                **bad("days off", Message("days_off.none_to_skip"), fix, "note"),
                "code": "no_days_off",
            }
        return None
