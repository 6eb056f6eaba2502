"""The sentences about a ring that the window and the terminal share."""

import time
from datetime import datetime

from smartalarmd.messages import words
from smartalarmd.messages.language import tr, tr_count
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.protocol.replies import Event, Ring

PHRASE_PROMPT = tr("Type this to stop the alarm: ")
PHONE_MAY_RING = tr("Your phone may still ring: its backup is not cancelled yet.")


def time_now() -> str:
    return words.clock(datetime.now().replace(second=0))


def name(ring: Ring) -> str:
    """The names of the alarms that ring, or else the kind of thing that rings."""
    names = dict.fromkeys(alarm["name"] for alarm in ring["alarms"] if alarm["name"])
    return ", ".join(names) or (tr("Timer") if ring["is_timer"] else tr("Alarm"))


def note(ring: Ring, news: str) -> str:
    """The line under the name. A test always says that it is one."""
    return "  ·  ".join(filter(None, (tr("This is a test") * ring["is_test"], news)))


def plain_prompt(ring: Ring) -> str:
    return tr("{name}. Press Enter to stop it", name=name(ring))


def check_prompt(ring: Ring, was_wrong: bool = False) -> str:
    opening = tr("Not quite. ") * was_wrong
    return opening + tr("Are you still up? Type {number} and press Enter", number=ring["check_code"])


def strictness(ring: Ring) -> str:
    """Say what a strict ring lacks, so that nobody looks for it. The text is empty for any other ring."""
    if not ring["is_strict"] or ring["phase"] == "early":
        return ""
    if ring["phrase"] or not ring["phrase_at"]:
        return tr("Strict: no snooze")
    return tr("Strict: no snooze. Emergency stop in {span}", span=words.span(ring["phrase_at"] - time.time()))


def position(ring: Ring) -> str:
    """Say which of the ring's games this is. The text is empty if there is only one."""
    return (
        tr("Game {number} of {total}", number=ring["position"], total=ring["games"])
        if ring["games"] > 1
        else ""
    )


def lateness(ring: Ring) -> str:
    """Say when a late ring was due, and why it rings now. The text is empty for one that is on time."""
    if not (ring["lateness"] and ring["phase"] == "ringing"):
        return ""
    return str(ring["lateness"])


def silence(ring: Ring) -> str:
    """Say why nothing is heard, and for how long. The text is empty while the alarm sounds."""
    now = time.time()
    if ring["phase"] == "early":
        due = datetime.fromisoformat(ring["due"])
        when = words.moment(due, datetime.now(due.tzinfo))
        if ring["game"] == NO_GAME:
            return tr("Stop to use up the ring {when}", when=when)
        return tr("Win to use up the ring {when}", when=when)
    if ring["phase"] == "snoozed":
        return tr("Snoozed: rings again in {span}", span=words.span(ring["until"] - now))
    if ring["phase"] == "resting":
        return tr("Resting: rings again in {span}", span=words.span(ring["until"] - now))
    return (
        tr("Silent for {span}", span=words.span(ring["quiet_until"] - now))
        if ring["quiet_until"] > now
        else ""
    )


def morning_facts(ring: Ring, event: Event) -> list[str]:
    ending, status, facts = event["ending"], event["status"], []
    if ring["is_test"]:
        facts.append(tr("That was a test, so it is not in the history."))
    elif ending and ending["took"]:
        facts.append(tr("You were up in {span}.", span=words.span(ending["took"])))
    if ending and ending["streak"] and not ring["is_test"]:
        facts.append(
            tr_count("Streak: {count} win in a row.", "Streak: {count} wins in a row.", ending["streak"])
        )
    if status["next"]:
        due = datetime.fromisoformat(status["next"])
        facts.append(tr("The next alarm is {when}.", when=words.moment(due, datetime.now(due.tzinfo))))
    else:
        facts.append(tr("No other alarm is set."))
    if ending and ending["check_at"] and (left := ending["check_at"] - time.time()) > 0:
        facts.append(tr("Stay near: the awake check comes in {span}.", span=words.span(left)))
    if event["phone_may_ring"]:
        facts.append(PHONE_MAY_RING)
    return facts


def greeting() -> str:
    hour = datetime.now().hour
    return tr("Good morning") if hour < 12 else tr("Good afternoon") if hour < 18 else tr("Good evening")
