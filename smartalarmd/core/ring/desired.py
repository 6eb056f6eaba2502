"""What should be heard and seen, derived from the ring, the time and the player's latest moves."""

import math
from dataclasses import dataclass, replace

from smartalarmd.core.ring.state import Phase, Ring
from smartalarmd.messages import words
from smartalarmd.messages.language import tr
from smartalarmd.options.kinds import ERRAND, NO_GAME
from smartalarmd.sound import tones

# Children are started this many seconds ahead, so that even on a busy machine they begin on the instant.
WARM_UP = 4.0
# A move keeps the sound low for this long. A move in the terminal is a whole line, which takes longer.
LOW_SECONDS = {"window": 8, "terminal": 30}
MOVE_EXTENDS_ROUND = 30
# After this many seconds of play with no progress, moves count for nothing until there is some.
PATIENCE = {"window": 90, "terminal": 120}
# However long someone plays, a round ends at this many times its usual length.
LONGEST_ROUND = 3
SWITCH_AFTER = 90
# Someone who opens the lid long after the alarm may be in a meeting. So a late ring shows its window for this
# long before it makes any sound, and each move buys as long again.
LATE_RING_SILENCE = 20


@dataclass(frozen=True)
class Activity:
    """What the player has been doing. It is not stored, so after a restart the alarm is simply loud.

    `first_move` is in the game that is owed. `summoned` says that the window has been asked for,
    and `summons` counts the requests, so that each one raises the window again.

    `stalled` is the seconds of play since the last progress.

    `terminals` are those that were opened for this ring. `terminal_used` is when one of them was
    last opened or played in, or None once their hold on the window has lapsed.
    """

    first_move: float | None = None
    last_move: float = -math.inf
    low_until: float = -math.inf
    terminals: frozenset[object] = frozenset()
    terminal_used: float | None = None
    summoned: bool = False
    summons: int = 0
    stalled: float = 0

    def after_move(self, front: str, now: float, is_progress: bool) -> "Activity":
        """While patience lasts, a move keeps the sound low, delays the harsh one and extends the round."""
        if is_progress:
            stalled = 0.0
        elif self.last_move == -math.inf:
            stalled = self.stalled
        else:  # A long pause was not play.
            stalled = self.stalled + min(now - self.last_move, MOVE_EXTENDS_ROUND)
        if stalled > PATIENCE[front]:
            return replace(self, stalled=stalled)
        return replace(self, stalled=stalled, last_move=now, low_until=now + LOW_SECONDS[front])

    def shifted(self, seconds: float) -> "Activity":
        first_move = self.first_move and self.first_move + seconds
        return replace(
            self,
            first_move=first_move,
            last_move=self.last_move + seconds,
            low_until=self.low_until + seconds,
            terminal_used=self.terminal_used and self.terminal_used + seconds,
        )

    @property
    def keeps_window_away(self) -> bool:
        return bool(self.terminals) and self.terminal_used is not None

    def carried_over(self, before: Ring | None, ring: Ring | None, now: float) -> "Activity":
        """What still counts after the ring has changed."""
        if not (ring and before and ring.id == before.id):
            return Activity()
        kept = self
        if ring.serial != before.serial:
            kept = replace(kept, first_move=None)
        # A swap earns no new patience, or swapping again and again would keep the sound low.
        if ring.phase is not before.phase or ring.finished > before.finished:
            kept = replace(kept, stalled=0)
        if ring.phase is not before.phase:
            kept = replace(kept, summoned=False, low_until=-math.inf, last_move=-math.inf)
        # A terminal may have been forgotten, so it must be in use to keep a new round from its window.
        calls_again = (ring.since, ring.members) != (before.since, before.members)
        is_idle = self.terminal_used is None or now - self.terminal_used > LOW_SECONDS["terminal"]
        if not ring.owes_game or (ring.phase is Phase.RINGING and calls_again and is_idle):
            kept = replace(kept, terminal_used=None)
        return kept


@dataclass(frozen=True)
class Sound:
    """What should be heard from `start` on. It is low while someone plays, and harsh once it escalates.

    It is `everywhere` when it is harsh, and also when the microphone has not heard it.
    """

    start: float
    source: str
    volume: int
    fade: float
    output: str | None
    low: bool = False
    harsh: bool = False
    other_outputs: tuple[str | None, ...] = ()
    track: int = 0
    everywhere: bool = False


@dataclass(frozen=True)
class Notification:
    """Unless it `is_quiet` it is critical, so that it is still there when the sleeper looks."""

    title: str
    body: str
    buttons: tuple[tuple[str, str], ...] = ()  # Each is an action and its label.
    at: float = 0
    is_quiet: bool = False


@dataclass(frozen=True)
class Desired:
    """What the desktop should be doing. Unless something happens, it holds until `look_again`.

    With `keep_window`, a window that is open lives on unseen, so that its game is not lost.
    """

    sound: Sound | None = None
    window: bool = False
    notification: Notification | None = None
    stay_awake: bool = False
    look_again: float = math.inf
    keep_window: bool = False


def ends_at(ring: Ring, activity: Activity) -> float:
    """When the phase is over. A round does not end under the hands of someone who is playing."""
    if ring.phase is not Phase.RINGING:
        return ring.deadline
    latest = ring.deadline + (LONGEST_ROUND - 1) * ring.options.ring
    if ring.give_up_at and ring.since < ring.give_up_at:
        latest = min(latest, ring.give_up_at)
    return min(max(ring.deadline, activity.last_move + MOVE_EXTENDS_ROUND), latest)


def sounds_from(ring: Ring, activity: Activity) -> float:
    """When the sound of a round begins, or begins again."""
    is_playing = ring.why_late and activity.low_until > -math.inf
    return max(ring.since, ring.quiet_until, activity.last_move + LATE_RING_SILENCE if is_playing else 0)


def desired(ring: Ring | None, activity: Activity, now: float) -> Desired:
    """`ring` may be one that is about to begin, and then its `since` is still ahead."""
    if ring is None:
        return Desired()
    end = ends_at(ring, activity)
    changes = [end - WARM_UP, end, ring.phrase_at or end]
    sound = None
    if ring.phase is Phase.RINGING:
        options, start = ring.options, sounds_from(ring, activity)
        harsh_at = math.inf if options.escalate is None else max(start, activity.last_move) + options.escalate
        changes += [start - WARM_UP, start, activity.low_until, harsh_at]
        if now >= start - WARM_UP:
            low = now < activity.low_until
            harsh = max(now, start) >= harsh_at and not low
            sound = Sound(start, options.sound, options.volume, options.fade, options.output, low, harsh)
            everywhere = harsh or (ring.unheard_at is not None and options.escalate is not None)
            sound = replace(sound, other_outputs=ring.other_outputs, track=ring.track, everywhere=everywhere)
    elif ring.phase is Phase.ASKING:
        everywhere = ring.unheard_at is not None and ring.options.escalate is not None
        sound = Sound(ring.since, tones.CHECK, ring.options.volume, 0, ring.options.output, low=True)
        sound = replace(sound, other_outputs=ring.other_outputs, everywhere=everywhere)
    by_itself = ring.phase in (Phase.RINGING, Phase.ASKING) and ring.interface == "window"
    window = activity.summoned or (by_itself and not activity.keeps_window_away)
    keep_window = ring.phase in (Phase.SNOOZED, Phase.RESTING) and not activity.keeps_window_away
    look_again = min((instant for instant in changes if instant > now), default=math.inf)
    return Desired(sound, window, _notification(ring), ring.phase is not Phase.EARLY, look_again, keep_window)


def _notification(ring: Ring) -> Notification | None:
    if ring.phase is Phase.ASKING:
        has_window = ring.interface == "window"
        if has_window:
            body = tr("Type the number in the window within a minute, or the alarm rings again.")
        else:
            body = tr("Answer with `alarm dismiss` within a minute, or the alarm rings again.")
        show = (("play", tr("I am up")),) if has_window else ()
        return Notification(tr("Smart Alarm: are you still up?"), body, show, ring.since)
    if ring.phase is not Phase.RINGING:
        return None
    members = [member for member in ring.members if member.timer or not ring.is_timer][:3]
    who = ", ".join(
        member.name or tr("Your timer") if member.timer else words.label(member.alarm, member.name)
        for member in members
    )
    is_plain, has_window = ring.game == NO_GAME, ring.interface == "window"
    how = "" if has_window else tr(", with `alarm dismiss` in a terminal")
    buttons = [("stop", tr("Stop"))] if is_plain else [("play", tr("Play"))] * has_window
    buttons += [("snooze", tr("Snooze"))] * bool(ring.snoozes_left)
    if is_plain:
        body = tr("{who}: press Enter to stop it{how}.", who=who, how=how)
    elif ring.game == ERRAND:
        body = tr("{who}: fetch the code from your card to stop it{how}.", who=who, how=how)
    else:
        body = tr("{who}: win {game} to stop it{how}.", who=who, game=words.games(ring.game), how=how)
    title = tr("Smart Alarm: time is up") if ring.is_timer else tr("Smart Alarm: time to wake up")
    return Notification(title, body, tuple(buttons), ring.since)
