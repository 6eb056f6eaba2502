"""What is said about followed calendars."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "get_newer_shifts": Wording(
        _("Get the newer shifts, and follow the calendar that has them with `alarm calendar add`."),
        window=_("Get the newer shifts, and follow the calendar that has them."),
    ),
    "check_your_shifts": Wording(
        _("Check your shifts yourself. `alarm calendar refresh` tries again."),
        window=_("Check your shifts yourself. Open the calendar in the list to read it again."),
    ),
    "are_fresh": _("Every followed calendar was read in the last {span:span}."),
    "too_large": _("It is larger than {most_bytes} MB."),
    "too_slow": _("It did not arrive within {fetch_seconds} seconds."),
    "no_such_file": _("There is no such file or folder."),
    "changed_meanwhile": _("It was being changed while it was read."),
    "reading_failed": _("Reading it failed ({strerror})."),
    "wrong_charset": _("The server says that it is in {charset}, which it is not."),
    "empty_folder": _("The folder has no .ics files."),
    "not_a_file": _("It is not an ordinary file."),
    "private_folder": _("The system keeps the service out of {folder}, so move it elsewhere."),
    "see_list": Wording(_("`alarm calendar list` shows them all."), window=""),
    "no_such_calendar": _("There is no calendar {reference}."),
    "too_many_filters": _("A filter takes at most {most_filters} values."),
    "name_not_address": _("Give the calendar's id or name, and not its address."),
    "not_added": _("The calendar could not be read, so it was not added. {cause}"),
    "undo_accepting": _("Took back accepting the loss of shifts."),
    "label": _("Calendar {id} ({name})"),
    "unread_events": _("{who} cannot read {named:semicolons}. Any rings that it had are kept."),
    "keeps_rings": _("It keeps its rings as they were {age:span} ago."),
    "accept_loss": Wording(
        _("If they are really gone, run `alarm calendar refresh {id} --accept`."),
        window=_("If they are really gone, accept that on the calendar's page."),
    ),
    "unread_event": _("{name}, because {reason}"),
    "no_ring_ahead": _("{who} has no ring ahead."),
    "runs_out": _("{who} runs out {when}."),
    "unreadable": _("{who} could not be read."),
    "and_more": _("and {count} more"),
    "lost_shifts": _("{who} has lost most of its coming shifts."),
    "shifts_gone": _("Most of its coming shifts are gone."),
    "the_calendar": _("The calendar"),
    "cannot_match": _("{text} Until then, a title cannot be matched."),
    "other_files_followed": _("{problem} The folder's other files are followed."),
}
