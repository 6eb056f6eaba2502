"""Whether the phone backs up the next ring."""

from dataclasses import dataclass

from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.features.phone.report import report as report_of
from smartalarmd.features.phone.service import PhoneBackup
from smartalarmd.messages import Message, sentences
from smartalarmd.runtime.engine import Engine

_FIX = Message("phone.check_network")


@dataclass(eq=False)
class PhoneCheck:
    engine: Engine
    backup: PhoneBackup

    async def phone(self, facts: Facts) -> Finding | None:
        await self.backup.refresh()
        report = report_of(self.engine, self.backup)
        if report["cover"] in ("waiting", "failed"):
            return {**bad("phone", report["detail"], _FIX, "note"), "code": report["cover"]}
        if report["uncancelled"] and report["problem"]:
            detail = Message("phone.may_ring")
            fix = Message("phone.being_tried")
            return {
                **bad("phone", sentences([detail, report["problem"]]), fix, "note"),
                "code": "uncancelled",
            }
        return {**good("phone", report["detail"]), "code": report["cover"]} if report["enabled"] else None
