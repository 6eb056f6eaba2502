"""What is said about spreadsheets, and about entries that give no ring."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "no_dates": _(
        "{name} is neither an iCalendar file nor a rota: it does not begin with BEGIN:VCALENDAR, "
        "and has no row or column of dates."
    ),
    "needs_person": _("The sheet has the shifts of several people."),
    "no_such_person": _("The sheet does not name {person}."),
    "several_people": _("Several people in the sheet fit {person}."),
    "choose_person": Wording(_("Choose one with --person: {people:semicolons}."), window=_("Choose yours.")),
    "needs_month": _("The sheet does not say which month or year it is for."),
    "wrong_weekdays": _("The days of the week in the sheet do not fit {month}."),
    "choose_month": Wording(
        _("Give it with --month, such as --month {example}."), window=_("Choose its month.")
    ),
    "needs_order": _("In the sheet, {example} may have the day first or the month first."),
    "choose_order": Wording(
        _("Say which with --date-order dmy or --date-order mdy."), window=_("Say which.")
    ),
    "no_such_date": _("The sheet has the date {text}, which does not exist."),
    "day_off": _("it is a day off"),
    "turned_off": _("its rule turns it off"),
    "no_hours": Wording(
        _("it has no hours (give it a time with --shift)"),
        window=_("it has no hours, and no rule gives it a time"),
    ),
    "filtered": _("the filters leave it out"),
}
