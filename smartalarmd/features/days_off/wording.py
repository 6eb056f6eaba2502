"""What is said about days off."""

from smartalarmd.messages.catalogue import Plural, Wording, _

WORDING = {
    "ring_until_mended": Wording(
        _("Until it is mended, alarms ring on any day off that could not be read."),
        action="days_off",
        button=_("See the days off"),
    ),
    "doubtful": Plural(
        "Alarms ring on {count} day in the coming year that may be off. The first is {name} on "
        "{date}: {reason}.",
        "Alarms ring on {count} days in the coming year that may be off. The first is {name} on "
        "{date}: {reason}.",
    ),
    "choose": Wording(
        _("See `alarm holidays`. Choose with `alarm holidays off DAY` or `alarm holidays working DAY`."),
        window="",
        action="days_off",
        button=_("See the days off"),
    ),
    "name_a_country": Wording(
        _("Name your country with `alarm config set holidays COUNTRY`."),
        window=_("Name your country."),
        action="days_off",
        button=_("See the days off"),
    ),
    "none_to_skip": _("An alarm skips days off, but there are no days off to skip."),
    "under_a_lock": _("it became a day off while an alarm was locked"),
    "undo_unmark": _("Took back unmarking {key}."),
    "bad_state": _("A day is marked as off or working, or as none to take its mark back."),
    "no_mark": _("{key} has no mark."),
    "undo_off": _("Took back marking {key} as off."),
    "undo_working": _("Took back marking {key} as working."),
    "ambiguous_source": _("Several sources are called {typed}. Give the whole path."),
    "in_the_past": _("{day} is in the past."),
    "see_marks": Wording(_("`alarm holidays` lists the marks."), window=""),
    "not_a_day": _("{typed} is not a date, a source or the name of a listed day. {suggestion}"),
    "see_names": Wording(_("`alarm holidays --all` lists the names."), window=""),
    "make_up_day": _("it is a make-up working day"),
    "observance": _("it is an observance"),
    "regional": _("it is not off everywhere"),
    "partly": _("it may be a half day, or its date may change"),
    "its_regions": _("It has {regions:commas}."),
    "no_such_region": _("{country} has no region {region}. {suggestion}"),
    "no_such_place": _("There is no country or region {typed}. {suggestion}"),
    "several_places": _("Several regions are called {typed}. Give one of their codes: {codes:commas}."),
    "has_regions": _(
        "{place} has only the days off that the whole country shares. Name your region to get its own too: "
        "{regions:commas}."
    ),
    "unreached": _("{source} could not be read. {cause}"),
    "range_backwards": _("The last day of a range must not come before its first."),
    "range_too_long": _("A range has at most {days} days."),
    "estimate": _("the date is an estimate"),
    "no_such_country": _('There is no country {code}. Give its name, or a code such as "US" or "DE-BY".'),
    "many_work": _("many people work on it"),
    "offices_only": _("it may close only the state's offices"),
    "marked": _("marked by you"),
    "stalled": _("{files:or} does not answer. The days off that were found before still count."),
    "old_days_count": _("It will be tried again, and the days off that were found before still count."),
    "tried_again": _("It will be tried again."),
    "unsaid": _("the file does not say that it is off"),
    "no_leave": _("it does not look like leave"),
    "timed": _("it is part of a long event that has times"),
    "tentative": _("it is not confirmed"),
    "more_problems": Plural("There is {count} more.", "There are {count} more."),
    "event_of_file": _("{path}, event {title}"),
}
