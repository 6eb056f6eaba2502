"""What is said about an import or an export."""

from smartalarmd.messages.catalogue import Plural, Wording, _

WORDING = {
    "bad_format": _("The format is json or ics."),
    "json_has_no_events": _("This is JSON, which has no events to ring before."),
    "from_needs_dry_run": _("Only a dry run can start from another time."),
    "drop_before": Wording(_("--before is for a calendar."), window=""),
    "add_dry_run": Wording(_("--from goes with --dry-run."), window=""),
    "unknown_format": _("{name} is neither exported JSON nor iCalendar."),
    "empty": _("{name} is empty."),
    "too_many_in_file": Wording(
        _("{name} has more than {most} alarms, the most that max_alarms allows."),
        window=_("{name} has more than {most} alarms, the most allowed."),
    ),
    "too_many": _("That would make more than {most} alarms. Nothing was imported."),
    "here_already": _("it is alarm {id}, which is here already"),
    "for_alarms": Plural("For alarm {ids:commas}:", "For alarms {ids:commas}:"),
    "radio_lacks_password": _("{who} plays a built-in tone, because an export has no radio's password."),
    "followed_here": _("it is calendar {id}, which is followed here"),
    "bad_kind": _('"kind" must be once, at, cycle or listed.'),
    "not_an_export": _('{name} is not an export of Smart Alarm: it lacks "format": "{format}".'),
    "other_version": _("{name} has version {version}, and only {other_version} can be read."),
    "needs_alarms": Wording(
        _('{name} must have a list of "alarms", with no more than max_alarms ({most}).'),
        window=_("{name} must have a list of no more than {most} alarms."),
    ),
    "key_twice": _("an object has the same key twice"),
    "no_such_key": _("there is no key {unknown}. {suggestion}"),
    "bad_local_time": _("{value} must be like 2027-01-04T07:30:00, up to the year {last_year}."),
    "bad_instant": _("{value} is not a number of seconds since 1970."),
    "bad_days": _("{value} must be a 1 for each day on and a 0 for each day off."),
    "bad_move": _("a ring can be moved only to a single time."),
    "not_json": _("{name} is not valid JSON: {error}."),
    "not_text": _("{value} is not text."),
    "wrong_kind": _("{value} is not a {kind}."),
    "key_missing": _('"{key}" is missing.'),
    "in_key": _('in "{key}", {error}'),
    "same_uid": _("it has the same uid as an earlier one."),
    "bad_alarm": _("{name}, alarm {number} of {count}: {error}"),
    "bad_months": _('a cycle of months has "days": "1".'),
    "cycle_needs_name": _('a cycle that is not of seven days needs a "name".'),
}
