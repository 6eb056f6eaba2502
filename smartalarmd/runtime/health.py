"""When the daemon asks whether it will ring: for `doctor`, as an alarm is set, and some hours ahead."""

import asyncio
import itertools
import logging
import os
import time
from collections.abc import Sequence

from smartalarmd import checks
from smartalarmd.checks import Check, audio, installation, machine
from smartalarmd.checks.finding import Facts, Finding, can_silence, unchecked
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.alarms.schedule import DAY, HOUR
from smartalarmd.core.ring.desired import Notification
from smartalarmd.core.slot import Slot
from smartalarmd.desktop import Desktop
from smartalarmd.messages import Message, sentences, words
from smartalarmd.messages.language import tr
from smartalarmd.platform.process import in_background
from smartalarmd.runtime.engine import REPAIR, Engine, Update
from smartalarmd.runtime.feature import Feature
from smartalarmd.storage import paths

log = logging.getLogger(__name__)

# The checks run this long before an alarm. The longer lead falls in the evening before.
LEADS = (2 * HOUR, 10 * HOUR)
# After a boot or a resume, the sound server may need this long to come up.
_SETTLE_SECONDS = 10
_FRESH_SECONDS = 30
_QUICK_SECONDS = 10
_REPAIR_NEWS = 3 * DAY
_WAKES_AHEAD = 4 * DAY
_QUICK_CHECKS: tuple[Check, ...] = (
    machine.service,
    machine.battery,
    machine.store,
    machine.settings,
    audio.sound_folder,
    audio.playlist,
    installation.folders,
)
# These are the faults that the user has been told about already.
_WARNED: Slot[list[str]] = Slot("warned", list[str], [])
_MOST_WARNED = 50
_TOLD_EACH_TIME = ("installation", "battery", "calendars", "phone")


class Health:
    """It gathers the facts for the checks, and warns ahead of an alarm about what has newly broken."""

    def __init__(
        self, engine: Engine, desktop: Desktop, features: Sequence[Feature], is_supervised: bool
    ) -> None:
        self._engine, self._desktop = engine, desktop
        self._of_features = [check for feature in features for check in feature.checks]
        self._quick = [*_QUICK_CHECKS, *(check for feature in features for check in feature.quick_checks)]
        self._is_supervised = is_supervised
        self._battery: object = None
        self._recent: dict[Check, tuple[object, float, Finding | None]] = {}
        self._looked_for: tuple[float, float] | None = None

    async def examine(self) -> list[Finding]:
        first = self._engine.agenda.first_due()
        return await checks.run_all(
            self._facts(first[0][0] if first else None, is_thorough=True), self._of_features
        )

    async def when_set(self, alarm: Alarm) -> list[Finding]:
        """The quick checks. They never raise, because the stored alarm would then look refused."""
        try:
            facts = self._facts(alarm)
            quick = [checks.run(check, facts, _QUICK_SECONDS) for check in self._quick]
            slow = [self._lately(check, facts) for check in (machine.wake, audio.sound)]
            findings = [finding for finding in await asyncio.gather(*quick, *slow) if finding]
            self._note_told(findings, facts)
        except Exception as error:
            log.warning("The quick checks failed: %r", error)
            return [unchecked("quick", error)]
        return findings

    async def threats_to(self, alarm: Alarm) -> list[Finding]:
        return await threats(self._facts(alarm, is_thorough=True), self._grave)

    @property
    def _grave(self) -> list[Check]:
        return [one for one in (*checks.CHECKS, *self._of_features) if can_silence(checks.name_of(one))]

    def observe(self, update: Update) -> None:
        if update.next_due is None or self._engine.ring:
            return
        lead = next((lead for lead in LEADS if update.next_due - update.now <= lead), None)
        if lead and (update.next_due, lead) != self._looked_for:
            self._looked_for = update.next_due, lead
            in_background(self._warn_of_breakage(self._looked_for))
        if (battery := self._desktop.power.battery) != self._battery:
            self._battery = battery
            in_background(self._warn_of_battery())

    async def _warn_of_breakage(self, reason: tuple[float, float]) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        first = self._engine.agenda.first_due()
        if reason == self._looked_for and first and not self._engine.ring:
            facts = self._facts(first[0][0], is_thorough=True)
            found = await threats(facts, grave := self._grave)
            self._announce(
                tr("Smart Alarm: something has broken"),
                first[0][0],
                facts,
                found,
                list(map(checks.name_of, grave)),
            )

    async def _warn_of_battery(self) -> None:
        """A cable may be pulled at any hour, so this does not wait for the next round of checks."""
        if first := self._engine.agenda.first_due():
            found = await checks.run(machine.battery, facts := self._facts(first[0][0]))
            # The drain varies, so only plugging it in lets the warning come again.
            if found is None or not found["ok"]:
                self._announce(
                    tr("Smart Alarm: plug it in"), first[0][0], facts, [found] if found else [], ["battery"]
                )

    def _announce(
        self, title: str, alarm: Alarm, facts: Facts, found: list[Finding], examined: list[str]
    ) -> None:
        if news := self._note_told(found, facts, examined):
            left = words.span((facts.due or 0) - self._engine.clock.now())
            lines = [tr("{who} is due in {span}.", who=alarm.label, span=left)]
            lines += [f"{finding['detail']} {finding['fix']}" for finding in news]
            log.warning("%s", " ".join(lines))
            self._desktop.announce(Notification(title, "\n".join(lines)))

    def _note_told(self, found: list[Finding], facts: Facts, examined: Sequence[str] = ()) -> list[Finding]:
        """Return the faults that are new to the user. A fault is forgotten once its own check passes."""
        faults = {_key(one, facts): one for one in found if not one["ok"]}
        passed = {*examined, *(one["check"] for one in found)} - {one["check"] for one in faults.values()}
        told = [key for key in self._engine.recall(_WARNED) if key.partition(":")[0] not in passed]
        self._engine.remember(_WARNED, list(dict.fromkeys([*told, *faults]))[-_MOST_WARNED:])
        return [finding for key, finding in faults.items() if key not in told]

    async def _lately(self, check: Check, facts: Facts) -> Finding | None:
        """A run of commands shares one result of a slow check."""
        stamp = facts.config, facts.options.output, _sound_devices(facts)
        before = self._recent.get(check)
        if before is None or before[0] != stamp or time.monotonic() - before[1] > _FRESH_SECONDS:
            before = self._recent[check] = (
                stamp,
                time.monotonic(),
                await checks.run(check, facts, _QUICK_SECONDS),
            )
        return before[2]

    def _facts(self, alarm: Alarm | None, is_thorough: bool = False) -> Facts:
        engine, config = self._engine, self._engine.config()
        occurrence = alarm and engine.agenda.next_occurrence(alarm)
        last_due, repair = None, engine.recall(REPAIR)
        if is_thorough:
            horizon = engine.clock.now() + _WAKES_AHEAD
            soon = itertools.takewhile(lambda pair: pair[1].due < horizon, engine.agenda.coming())
            last_due = max((occurrence.due for _, occurrence in soon if not occurrence.skipped), default=None)
        followed = [one.followed for one in engine.agenda.alarms.values() if one.followed and one.enabled]
        return Facts(
            session=self._desktop.session,
            config=config,
            options=alarm.options if alarm else config.defaults,
            due=occurrence.due if occurrence else None,
            last_due=last_due,
            is_running=True,
            is_supervised=self._is_supervised,
            can_wake=None if is_thorough else self._desktop.power.timer.works,
            files=tuple(filter(os.path.isabs, (*config.holidays, *(one.source for one in followed)))),
            store_news=self._store_news(),
            is_store_whole=not (self._store_trouble() or (repair and repair.has_gaps)),
            is_thorough=is_thorough,
        )

    def _store_trouble(self) -> Message:
        engine = self._engine
        if engine.write_failure or not os.access(paths.data_dir(), os.W_OK):
            cause = engine.write_failure or Message("store.read_only")
            return Message("store.takes_no_writes", cause=cause)
        return sentences(map(engine.agenda.describe_fault, engine.agenda.faults))

    def _store_news(self) -> Message | None:
        if trouble := self._store_trouble():
            return trouble
        engine = self._engine
        repair = engine.recall(REPAIR)
        return repair.text if repair and engine.clock.now() - repair.at < _REPAIR_NEWS else None


async def threats(facts: Facts, grave: Sequence[Check]) -> list[Finding]:
    """The faults that these checks find. They take turns, so that the user feels no load."""
    found = [await checks.run(check, facts) for check in grave]
    problems = {finding["check"]: finding for finding in found if finding and not finding["ok"]}
    # A fault that only follows from another one is left out.
    if "sound" in problems and problems["sound"]["fatal"]:
        problems.pop("volume", None)
    if (
        "service" in problems
        and "start" in problems
        and problems["service"]["fix"] == problems["start"]["fix"]
    ):
        del problems["start"]
    return list(problems.values())


def _key(finding: Finding, facts: Facts) -> str:
    """A fault is told once while it lasts, but a grave one is told again for every occurrence.

    A finding's code stands for its words, which may count the hours or the charge.
    """
    key = f"{finding['check']}: {finding.get('code') or finding['detail'].in_english()}"
    return f"{key} {facts.due}" if finding["fatal"] or finding["check"] in _TOLD_EACH_TIME else key


def _sound_devices(facts: Facts) -> list[int]:
    """Changes when a sound server or a card comes or goes."""
    runtime = facts.session.for_sound().get("XDG_RUNTIME_DIR", "")
    places = (f"{runtime}/pulse/native", f"{runtime}/pipewire-0", "/dev/snd")
    return [os.stat(place).st_ctime_ns for place in places if os.path.exists(place)]
