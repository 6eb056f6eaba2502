"""Will it ring? The checks and the mends take seconds, so they run on other threads."""

import json
import time

from smartalarm_home.models import alarm_words, findings
from smartalarm_home.models.findings import Remark
from smartalarm_home.models.home import HomeModel
from smartalarmd import client, platform
from smartalarmd.messages import Message
from smartalarmd.messages.language import tr
from smartalarmd.protocol import Refused, queries
from smartalarmd.protocol.findings import Severity, bad
from smartalarmd.protocol.replies import Finding

# The checks start several programs, so a window that is left open repeats them seldom.
_FRESH_SECONDS = 15 * 60
# The daemon mends these faults of the phone by itself, and no event says when, so they are checked sooner.
_PASSING_SECONDS = {"waiting": 10, "failed": 60, "uncancelled": 60}
_DOWN = bad("daemon", Message("checks.not_running"), Message("checks.start_daemon"), "silent")


class HealthModel:
    """`remarks` is None until the first answer. It `is_outdated` from `expire` until the next one.

    `mended` is the remark that was mended last. `problem` says why that failed.
    """

    def __init__(self, home: HomeModel) -> None:
        self.remarks: list[Remark] | None = None
        self.mended: Remark | None = None
        self.problem = ""
        self.is_outdated = True
        self._found: list[Finding] = []
        self.is_checking = self.is_mending = False
        self._home = home
        self._checked_for: object = None
        self._checked_at = 0.0

    def update(self) -> None:
        """Check again if the answer is old, or if something that it rests on has changed."""
        home = self._home
        first = min((one for one in home.alarms if one["next"]), key=alarm_words.order, default=None)
        failing = [number for number, calendar in home.calendars.items() if calendar["problem"]]
        basis = home.is_connected, failing, first and {**first, "name": ""}
        is_stale = basis != self._checked_for or time.time() - self._checked_at > self.fresh_seconds
        if is_stale and home.is_loaded and not (self.is_checking or self.is_mending):
            self._checked_for, self.is_checking, self._checked_at = basis, True, time.time()
            home.background.work(_examine, self._take, self._take_refusal)

    @property
    def fresh_seconds(self) -> float:
        code = next((one.get("code", "") for one in self._found if one["check"] == "phone"), "")
        return _PASSING_SECONDS.get(code, _FRESH_SECONDS)

    def about(self, *checks: str) -> list[Remark]:
        return findings.remarks([one for one in self._found if one["check"] in checks])

    def expire(self) -> None:
        """Have `update` check again, even if a check is under way, since that one began too early."""
        self._checked_for, self.is_outdated = None, True

    @property
    def worst(self) -> Remark | None:
        return self.remarks[0] if self.remarks and self.remarks[0].level != "fine" else None

    @property
    def answer(self) -> tuple[Severity | None, str]:
        """How grave things are, and the answer in a few words. It promises no more than was checked."""
        level = self.worst.level if self.worst else "fine"
        if self.remarks is None:
            return None, tr("Will it ring? Checking…")
        if level == "silent":
            return level, tr("It will not ring")
        if not self._home.next_to_ring:
            return None, tr("No alarm is set")
        return level, tr("It may not ring") if level == "risk" else tr("Ready to ring")

    def mend(self, remark: Remark) -> None:
        def finish(refusal: Refused | None) -> None:
            self.is_mending, self.problem = False, refusal.message.for_window() if refusal else ""
            self.expire()
            self._home.reconnect()
            self._home.say(self.problem, is_bad=True)

        if not self.is_mending:
            self.is_mending, self.mended, self.problem = True, remark, ""
            self._home.background.work(lambda: _mend(remark), finish, finish)

    def _take(self, found: list[Finding]) -> None:
        self.remarks, self.is_checking = findings.remarks(found), False
        self._found, self.is_outdated = found, self._checked_for is None
        if not self.worst:
            self.problem = ""

    def _take_refusal(self, refusal: Refused) -> None:
        self.remarks = [Remark("risk", tr("The checks could not be made."), refusal.message.for_window())]
        self._found, self.is_checking, self.is_outdated = [], False, self._checked_for is None


def _examine() -> list[Finding]:
    # This does not start the daemon, because someone may just have stopped it on purpose.
    return client.ask_if_running(queries.Doctor()) or [_DOWN]


def _mend(remark: Remark) -> None:
    from smartalarmd.client import service  # The window is drawn sooner without these.
    from smartalarmd.client.settings import change_setting
    from smartalarmd.storage import settings

    if remark.mend == "uncap":
        outputs = [*settings.load().uncapped_outputs, remark.subject]
        change_setting("uncapped_outputs", json.dumps(outputs, ensure_ascii=False))
    elif remark.mend == "start" and not platform.service().is_installed():
        client.ask(queries.Ping())
    elif remark.mend == "start":
        service.start(platform.service())
    else:
        service.install(platform.service())
