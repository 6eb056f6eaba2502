"""What the voice says, and what is said when there is none."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "says": _("It is {now:clock}. {names:commas}"),
    "none": _("This computer has no voice, so the alarm rings without speaking."),
    "install": _("Install the package espeak-ng."),
}
