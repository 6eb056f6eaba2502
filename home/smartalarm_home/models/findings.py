"""Doctor's findings, in the form in which the pages show them."""

from collections.abc import Sequence
from typing import NamedTuple

from smartalarmd.messages import NOTHING
from smartalarmd.messages.catalogue import Action, action_of
from smartalarmd.protocol.findings import GRAVEST_FIRST, Finding, Severity


class Remark(NamedTuple):
    """One finding. `subject` is what the `mend` applies to, such as the name of an output."""

    level: Severity
    text: str
    advice: str = ""
    mend: Action | None = None
    button: str = ""
    subject: str = ""


def remarks(findings: Sequence[Finding]) -> list[Remark]:
    """The gravest come first. Of the faults that have the same advice, the first stands for all."""
    firsts = {one["fix"] or one["detail"]: one for one in reversed(findings)}
    kept = (remark(one) for one in findings if firsts[one["fix"] or one["detail"]] is one)
    return sorted(kept, key=lambda one: GRAVEST_FIRST.index(one.level))


def remark(finding: Finding) -> Remark:
    text, fix = finding["detail"].for_window(), finding["fix"] or NOTHING
    mend, button = action_of(fix) or (None, "")
    return Remark(finding["severity"], text, fix.for_window(), mend, button, fix.values.get("output", ""))
