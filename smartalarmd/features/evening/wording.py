"""What is said at bedtime, and to whoever is up early."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "rings": _("{who} rings {when}, in {left:span}."),
    "ready": _("The checks found nothing that would silence it. Sleep well."),
    "at_risk": _("It may not be heard."),
    "silent": _("It will not be heard."),
    "plug_in": _("The battery should last, but plug it in to be sure."),
    "open_lid": _("Open the lid. A shut one muffles the speakers, and may put the computer back to sleep."),
    "offer": _("{who} rings {when}. Win its game now, and it stays silent."),
}
