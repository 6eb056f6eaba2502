"""Doctor's findings in the window's own words, since doctor's advice names commands and flags."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from smartalarmd.protocol.replies import Finding

# A fault is "silent" if no alarm is heard, a "risk" if one may not be, and otherwise a "note".
Level = Literal["silent", "risk", "note", "fine"]
Mend = Literal["install", "start", "uncap", "settings", "phone"]

BUTTONS: dict[Mend, str] = {
    "install": "Install the service",
    "start": "Start it",
    "uncap": "They are speakers",
    "settings": "Open settings",
    "phone": "See the phone",
}
_ORDER = ("silent", "risk", "note", "fine")
_HARMLESS: tuple[str, ...] = (
    "display",
    "notifications",
    "sound file",
    "zone",
    "settings",
    "days off",
    "calendar end",
    "playlist",
    "phone",
)
_FOR_A_TERMINAL = re.compile(r"`|(?<![\w-])--\w|\w = |\bsudo\b|\bdaemon\b|uncapped_outputs|keep_awake")


class Remark(NamedTuple):
    """One finding. `subject` is what the mend applies to, such as the name of an output."""

    level: Level
    text: str
    advice: str = ""
    mend: Mend | None = None
    subject: str = ""


class _Words(NamedTuple):
    text: str
    advice: str = ""
    mend: Mend | None = None


_NO_SERVICE = _Words(
    "Nothing rings after the computer restarts.",
    "The service starts Smart Alarm in the background whenever you log in.",
    "install",
)
# The key is a finding's code if it has one, and otherwise its check.
_FAULTS = {
    "daemon": _Words("Smart Alarm is not running in the background.", "No alarm rings until it is.", "start"),
    "service": _NO_SERVICE,
    "no_service": _NO_SERVICE,
    "battery": _Words("The battery may not last until the ring.", "Plug it in."),
    "start": _NO_SERVICE,
    "no_manager": _NO_SERVICE._replace(
        advice="This computer cannot run the service, so open Smart Alarm after each restart.", mend=None
    ),
    "stopped": _Words(
        "The service is installed, but is not running.", "Nothing rings after a crash.", "start"
    ),
    "service setup": _Words(
        "The service starts another copy of Smart Alarm.", "Install it again to use this copy.", "install"
    ),
    "installation": _Words("A part of Smart Alarm cannot start.", "Install Smart Alarm again."),
    "wake": _Words("The computer may be asleep when the alarm is due.", "Leave it open and awake."),
    "sound": _Words(
        "The sound may not be heard.", "Check that the speaker is connected, and stay logged in."
    ),
    "sound file": _Words(
        "The alarm's music may not play.", "A built-in tone plays in its place. Choose the sound again."
    ),
    "volume": _Words("The volume cannot be turned up for the alarm.", "Leave the sound on, and loud enough."),
    "no_streams": _Words("Other sound gets louder with the alarm.", "Stop your music before you sleep."),
    "headphones": _Words(
        "It plays on headphones, so it is kept quiet.",
        "Unplug them. If they are really speakers, say so, and they get the full volume.",
        "uncap",
    ),
    "display": _Words("The game's window could not open.", "The alarm still sounds. Log out and in again."),
    "notifications": _Words("Notifications cannot be shown.", "A missed alarm shows only in the history."),
    "zone": _Words(
        "Alarms stay in one time zone when you travel.", "The service follows the computer's zone."
    ),
    "store": _Words(
        "There is trouble with the saved alarms.", "Check your alarms, and that the disk has room."
    ),
    "settings": _Words(
        "The settings have a mistake.", "It is passed over, and alarms still ring.", "settings"
    ),
    "days off": _Words("Some days off could not be read.", "Alarms ring on those days.", "settings"),
    "calendars": _Words(
        "A calendar cannot be read in full, so its rings may be out of date.",
        "Check your shifts yourself. Open it in the list to see why, and when it was last read.",
    ),
    "doubtful_days": _Words("Some listed days may not be days off.", "Alarms ring on those days."),
    "no_days_off": _Words("The alarm skips days off, but none are set.", "Name your country.", "settings"),
}
# The phone's codes have a table of their own, because they are common words that another check may use.
_PHONE_FAULTS = {
    "left_out": _Words("The phone does not back up the next ring.", "That alarm leaves the phone out."),
    "too_far": _Words(
        "The phone does not back up the next ring yet.", "Have the computer on in the three days before it."
    ),
    "waiting": _Words("The phone does not back up the next ring yet.", "Its message is still being sent."),
    "failed": _Words(
        "The phone does not back up the next ring.", "Check the network. The alarm itself still rings."
    ),
    "uncancelled": _Words(
        "The phone may go off when it should not.", "A message could not be cancelled. Check the network."
    ),
}
# A check that is not here says it well enough itself.
_FINE = {
    "daemon": "Smart Alarm is running in the background.",
    "service": "The service is running.",
    "start": "Smart Alarm starts by itself.",
    "installation": "Every part that a ring needs can start.",
    "display": "The game can be played.",
    "store": "The alarms are saved.",
    "zone": "Alarms follow the computer's time zone.",
}


def plain(text: str) -> str:
    """The sentences of a message that can be understood without a terminal."""
    return " ".join(part for part in re.split(r"(?<=\.) ", text) if not _FOR_A_TERMINAL.search(part))


def cause_in(printed: str) -> str:
    """Why one of our commands has failed, from what it printed. It is empty if that cannot be told."""
    _, found, cause = printed.partition("Error: ")
    return plain(" ".join(cause.split())) if found and "Traceback" not in printed else ""


def remarks(findings: Sequence[Finding]) -> list[Remark]:
    """The gravest come first. Findings that have one cause are said once."""
    return sorted(dict.fromkeys(map(remark, findings)), key=lambda one: _ORDER.index(one.level))


def remark(finding: Finding) -> Remark:
    check, detail = finding["check"], plain(finding["detail"])
    if finding["ok"]:
        return Remark("fine", _FINE.get(check) or detail or f"The {check} check found no fault.")
    level: Level = "silent" if finding["fatal"] else "note" if check in _HARMLESS else "risk"
    if finding.get("code") == "unchecked":
        return Remark(level, f"The {check} check could not be made.", "Check again in a moment.")
    other = _Words(detail or f"The {check} check found a fault.")
    if check == "phone":
        return Remark(level, *_PHONE_FAULTS.get(finding.get("code", ""), other)._replace(mend="phone"))
    words = _FAULTS.get(finding.get("code", check), other)
    if check == "sound" and detail:  # Its own sentence names the output.
        words = words._replace(text=detail)
    return Remark(level, *words, subject=finding.get("subject", ""))
