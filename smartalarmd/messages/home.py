"""What only the home window refuses."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "no_tray": _(
        "This desktop has no tray, so there is nowhere to show the icon. "
        "GNOME gets one from its AppIndicator extension."
    ),
    "only_stricter": _("The alarm is locked, so it can only be made louder, harder or earlier."),
    "not_an_address": _("An address begins with http:// or https://."),
    "card_not_written": _("{path} cannot be written, so no card was made: {strerror}."),
    "card_file_exists": _("{path} exists already, so no card was made. Choose another file."),
}
