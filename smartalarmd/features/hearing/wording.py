"""What is said about listening for our own sound."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "heard": _("Heard: the microphone picked up the signal from {output}."),
    "not_heard": _("Not heard: the microphone did not pick up the signal from {output}."),
    "unknown": _("Unknown: {cause}"),
    "turn_it_up": _("See that the speaker is switched on and turned up, or choose another output."),
    "by_ear": Wording(
        _("Check it by ear, with `alarm sounds play chimes`."),
        window=_("Play the sound, and listen yourself."),
    ),
    "no_output": _("No output could be made ready for the signal."),
    "headphones": _("{output} is headphones, which a microphone cannot hear."),
    "no_microphone": _("There is no microphone that can be used. A Bluetooth one is never opened."),
    "muted": _("The microphone is muted."),
    "silent": _("The microphone gives only silence. It may be switched off, or not allowed."),
    "cut_short": _("The recording was cut short."),
    "failed": _("The signal could not be played or recorded: {cause}"),
}
