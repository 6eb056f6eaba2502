"""Between the engine and the desktop: what a step should cause, and what the desktop reports back."""

import contextlib
import logging
from datetime import datetime

from smartalarmd import messages
from smartalarmd.core.advance import entries_of
from smartalarmd.core.alarms.records import Entry
from smartalarmd.core.ring import state as events
from smartalarmd.core.ring.desired import Notification
from smartalarmd.desktop import Desktop
from smartalarmd.faults import contained
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.protocol import Refused
from smartalarmd.runtime.engine import Engine, Update

log = logging.getLogger(__name__)

_MOST_LISTED = 5


class Effects:
    """It follows the engine, and drives the desktop, the hooks and the machine's sleep."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._last_test = ""
        self._announced_faults: set[int] = set()
        self._is_checking = False
        self.desktop = Desktop(engine, self._act, engine.config)
        self.desktop.power.timer.on_verdict = self.desktop.power.on_change = engine.reconcile
        if engine.store.repair:
            self.desktop.announce(
                Notification(tr("Smart Alarm: the store was damaged"), str(engine.store.repair))
            )

    def observe(self, update: Update) -> None:
        result, ring = update.result, self._engine.ring
        was_checking = self._is_checking
        self._is_checking = bool(ring and ring.phase is events.Phase.CHECKING)
        if (self._is_checking and not was_checking) or any(ended.outcome == "won" for ended in result.ended):
            self.desktop.window.release()
        self.desktop.converge(update.desired)
        with contained("Planning the machine's sleep"):
            self._plan_power(update)
        self._announce_faults()

        for begun in result.begun:
            log.info("Alarm %s rings", begun.members[0].alarm)
        missed = list(result.missed)
        for ended in result.ended:
            log.info("The ring ended as %s: %s", ended.outcome, ended.reason)
            if ended.outcome == "missed":
                missed += entries_of(ended, update.now)
        with contained("Starting the hooks"):
            self._run_hooks(update, missed)
        if missed:
            self.desktop.announce(self._missed_notification(missed, update.now))

    def _announce_faults(self) -> None:
        agenda = self._engine.agenda
        for alarm_id in agenda.faults.keys() - self._announced_faults:
            log.error("%s", problem := agenda.describe_fault(alarm_id))
            self.desktop.announce(Notification(tr("Smart Alarm: an alarm is set aside"), str(problem)))
        self._announced_faults = set(agenda.faults)

    def _run_hooks(self, update: Update, missed: list[Entry]) -> None:
        begun, ring = list(update.result.begun), self._engine.ring
        if ring and ring.is_test and ring.id != self._last_test:
            self._last_test = ring.id
            begun.append(ring)
        for one in begun:
            self.run_hook("on_ring", one.members[0], game=",".join(one.chain))
        for ended in update.result.ended:
            if ended.outcome != "missed" and not ended.ring.members[0].timer:  # A timer wakes nobody.
                over = ended.ring
                details = {
                    "outcome": ended.outcome,
                    "reason": ended.reason.in_english(),
                    "snoozes": str(over.snoozes),
                }
                self.run_hook("on_wake", over.members[0], game=",".join(over.games_played), **details)
        # After a fortnight switched off, one message for each alarm is enough.
        for entry in {entry.alarm: entry for entry in missed}.values():
            details = {
                "outcome": entry.outcome,
                "reason": entry.reason.in_english(),
                "snoozes": str(entry.snoozes),
            }
            self.run_hook("on_missed", entry, game=entry.game or "", **details)

    def run_hook(self, name: str, about: events.Member | Entry, **details: str) -> None:
        config = self._engine.config()
        if command := getattr(config, name):
            due = datetime.fromtimestamp(int(about.due), self._engine.agenda.place.zone).isoformat()
            details |= {"event": name[3:], "id": str(about.alarm or ""), "name": about.name, "due": due}
            variables = {f"ALARM_{key.upper()}": value for key, value in details.items()}
            self.desktop.hooks.run(name, command, variables, config.hook_timeout)

    def _plan_power(self, update: Update) -> None:
        ring, config, power = self._engine.ring, self._engine.config(), self.desktop.power
        # An inhibitor can be refused or overruled, so a snooze gets a wake too.
        is_silent = ring and ring.is_real and ring.phase is not events.Phase.RINGING
        instants = (update.next_due, ring.deadline if ring and is_silent else None)
        due = min(filter(None, instants), default=None)
        is_test = ring is not None and not ring.is_real
        power.plan(due, update.desired.stay_awake, config.wake, config.keep_awake, is_test)
        shown = self._engine.coming or ring  # A screen takes a moment to come on.
        power.light_screen(shown is not None and shown.phase in (events.Phase.RINGING, events.Phase.ASKING))

    def _missed_notification(self, missed: list[Entry], now: float) -> Notification:
        zone = self._engine.agenda.place.zone
        lines = []
        for entry in sorted(missed, key=lambda entry: -entry.due)[:_MOST_LISTED]:
            when = messages.moment(entry.due, now, zone)
            lines.append(f"{messages.label(entry.alarm, entry.name)}, {when}: {entry.reason}.")
        if len(missed) > _MOST_LISTED:
            lines.append(tr("`alarm history` has the rest."))
        title = tr_count(
            "Smart Alarm: {count} missed alarm", "Smart Alarm: {count} missed alarms", len(missed)
        )
        return Notification(title, "\n".join(lines))

    def _act(self, action: str) -> None:
        engine = self._engine
        engine.reconcile()
        if engine.ring is None:
            return
        with contextlib.suppress(Refused):  # The ring may have moved on since the button was drawn.
            match action:
                case "snooze":
                    engine.apply(events.Snooze())
                case "stop" if engine.ring.game == NO_GAME:
                    engine.apply(events.Won())
                case "crash":
                    engine.apply(events.Crash())
                case "play" if engine.ring.interface == "window" and not self._is_checking:
                    engine.summon_window()
                case "unlocked":
                    engine.note_presence("window", is_move=False)
