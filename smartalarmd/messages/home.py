"""What only the home window refuses."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "folder_unreadable": _("{name} cannot be opened: {strerror}."),
    "folder_gone": _("That folder is gone. Choose another."),
    "nothing_to_paste": _("There is nothing to paste. Copy the calendar's address first."),
    "not_an_address": _("An address begins with http:// or https://."),
    "card_not_written": _("{path} cannot be written, so no card was made: {strerror}."),
    "card_file_exists": _("{path} exists already, so no card was made. Choose another file."),
}
