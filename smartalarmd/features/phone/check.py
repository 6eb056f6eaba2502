"""Whether the phone backs up the next ring."""

from dataclasses import dataclass

from smartalarmd.checks.finding import Facts, Finding, bad, good
from smartalarmd.features.phone.report import report as report_of
from smartalarmd.features.phone.service import PhoneBackup
from smartalarmd.runtime.engine import Engine

_FIX = "Check the network. `alarm phone test` tries the server now."


@dataclass(eq=False)
class PhoneCheck:
    engine: Engine
    backup: PhoneBackup

    async def phone(self, facts: Facts) -> Finding | None:
        await self.backup.refresh()
        report = report_of(self.engine, self.backup)
        if report["cover"] in ("waiting", "failed"):
            return {**bad("phone", report["detail"], _FIX), "code": report["cover"]}
        if report["uncancelled"] and report["problem"]:
            detail = "The phone may still ring, because a cancellation or a move has not got through."
            detail += f" {report['problem']}"
            return {
                **bad("phone", detail, "Check the network. It is being tried again."),
                "code": "uncancelled",
            }
        return {**good("phone", report["detail"]), "code": report["cover"]} if report["enabled"] else None
