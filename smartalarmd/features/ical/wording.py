"""Why an event or a calendar gives no ring."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "stored_event": _("A stored event"),
    "all_day": _("it lasts all day (for days off, name the file in the holidays setting)"),
    "no_reminder": _("it has no audio or display reminder, and no time before its start was given"),
    "rings_too_often": _("it would ring more than {most_a_day} times in a day."),
    "cancelled": _("it is cancelled"),
    "declined": _("the calendar's owner declined it"),
    "past": _("it has no ring ahead"),
    "replaced": _("the file has it twice, or has a newer version of it"),
    "second_half": _("it goes on with the shift that ends at midnight"),
    "task": _("it is a task, not an event"),
    "note": _("it is a note, not an event"),
    "busy_times": _("it is a list of busy times, not an event"),
    "change_not_followed": _("a change to one of its days is not followed, because {flaw}"),
    "not_utf_8": _("{name} is not UTF-8, so some letters cannot be read. Have it saved as UTF-8."),
    "not_a_calendar": _("{name} is not an iCalendar file: it does not begin with BEGIN:VCALENDAR."),
    "cut_short": _("{name} does not end with END:VCALENDAR, so it may have been cut short."),
    "slow_rule": _("{what} has a rule that takes too long to follow."),
    "unknown_zone": _("the time zone {name} is not known"),
    "repeats_too_often": _("it repeats more than {most_a_day} times a day, which is too often for an alarm"),
    "no_trigger": _("it has no TRIGGER"),
    "not_followed": _("{what} cannot be followed: {error}"),
    "flaw_in_event": _("{name}, event {title}: {flaw}."),
    "no_start": _("it has no start"),
    "bad_frequency": _("its rule needs a FREQ, and an INTERVAL of at least 1"),
    "bad_rule": _("its RRULE cannot be read"),
    "bad_property": _("its {key} cannot be read"),
    "bad_reminder": _("one of its reminders does not ring, because {flaw}"),
    "it": _("it"),
}
