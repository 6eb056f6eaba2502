"""What is wrong with a time, a repeat, a length or an option as it was typed."""

from smartalarmd.messages.catalogue import Plural, Wording, _

WORDING = {
    "week_or_month": _(
        "that may mean weeks or months, so write '{day}/{weeks}' or '{nth} {day} of the month'"
    ),
    "no_day_left": _("no day is left"),
    "bad_shift_rule": _(
        "Cannot read the rule {typed}. Give words of the title and then a length, a time or off, "
        "such as early=90m, late=09:30 or study=off."
    ),
    "bad_month": _("Cannot read the month {typed}. Try 2027-03 or 'March 2027'."),
    "bad_date_order": _("The order of a date is dmy for the day first, or mdy for the month first."),
    "bad_output": _("{typed} is not the name of an output."),
    "bad_zone": _("{typed} is not an IANA time zone."),
    "bad_chain": _("Name 1 to {longest_chain} games, such as wordle or math,wordle."),
    "none_in_chain": _("{no_game} means that there is no game, so it cannot be part of a chain."),
    "not_a_sound": _(
        "{typed} is neither a tone ({tones:commas}), the full path of a file or a folder, nor an "
        "http(s) address."
    ),
    "try_zone": _("Try {example}."),
    "half_an_address": _("{text} is not a whole address."),
    "use_off": _("Use off for the default one."),
    "back_at_default": _("{why}, so its {name} setting is back at the default, {default}."),
    "no_such_option": _("There is no option {name}. {suggestion}"),
    "snoozes_while_off": Plural(
        "Snoozing is turned off, so there cannot be {count} snooze.",
        "Snoozing is turned off, so there cannot be {count} snoozes.",
    ),
    "never_off": Wording(
        _("Bad {name}: {why}, so this cannot be off."), window=_("{why}, so this cannot be off.")
    ),
    "bad_value": Wording(_("Bad {name}: {cause}"), window="{cause}"),
    "always_a_difficulty": _("Every game has a difficulty"),
    "never_silent": _("An alarm is never silent"),
    "always_a_length": _("A round of ringing always has a length"),
    "not_a_source": _(
        "A calendar's source is the full path of a file or a folder, or an address that begins with "
        "https://, http:// or webcal://."
    ),
    "not_two_times": _("{typed} is not two times of day."),
    "try_hours": _("Try 04:00-10:00."),
    "source_too_long": _("A calendar's source is one line of at most 4,000 characters."),
    "bad_hours": _("{typed} is not two times of day: {cause}."),
    "no_such_date": _("there is no such date"),
    "year_out_of_range": _("the year is not between 1970 and {last_year}"),
    "day_or_month": _("the day and the month could be either way round"),
    "short_year": _("the year could be first or last, so it needs four digits"),
    "not_a_date": _("it is not a date"),
    "bad_date": _("Cannot use {text}: {cause}."),
    "other_weekday": _("{day} is a {title}"),
    "try_dates": _("Try 2027-01-04, '4 Jan' or mon."),
    "try_repeats": _(
        "Try daily, weekdays, mon,wed, mon-fri, once, monthly, every 4 days, 4on4off or mon-fri/2."
    ),
    "zero_interval": _("the interval is at least 1"),
    "long_cycle": _("a cycle has at most {longest_cycle} days"),
    "empty_run": _("each run needs at least one day"),
    "bad_weeks": _("the number of weeks goes from 1 to 52"),
    "bad_repeat": _("Cannot repeat {text}: {cause}."),
    "too_far_apart": _("the rings are at most {most_months} years apart"),
    "not_a_day": _("{part} is not a day"),
    "day_or_week": _("that could be every other day or every other week"),
    "try_spans": _("Try 30s, 5m or 1h30m."),
    "not_a_span": _("{shown} is not a length of time."),
    "comma_in_span": _("{shown} has a comma that could mean thousands or decimals."),
    "span_too_long": _("{shown} is more than ten years."),
    "span_lacks_unit": _("{shown} needs a unit."),
    "try_units": _("Try {match}s, {match}m or {match}h."),
    "half_is_ambiguous": _("in some countries that is half past {half}, and in others an hour earlier"),
    "needs_am_or_pm": _("that could be the evening or the early morning, so it needs am or pm"),
    "wrong_part_of_day": _("that is not in the {part_of_day}"),
    "too_many_minutes": _("minutes go up to 59"),
    "needs_whole_hour": _("past and to need a whole hour"),
    "not_a_time": _("it is not a time"),
    "short_minutes": _("minutes need two digits"),
    "short_time": _("a time that starts with 0 needs four digits"),
    "too_many_seconds": _("seconds go up to 59"),
    "bad_hour_of_twelve": _("with am or pm, hours go from 1 to 12"),
    "past_midnight": _("a day ends at 24:00"),
    "did_you_mean": _("Did you mean {word}?"),
    "not_text": _("{value} must be text."),
    "not_utf_8": _("{value} is not valid UTF-8 text."),
    "not_true_or_false": _("{value} must be true or false."),
    "long_name": _("A name has at most {longest_name} characters, and this has {length}."),
    "bad_name": _("A name is one line with no control characters, unlike {name}."),
    "not_whole": _("{value} must be a whole number from {low} to {high}."),
    "span_out_of_range": _("{value} must be from {low:span} to {high:span}."),
    "not_whole_or_auto": _("{value} must be a whole number from {low} to {high}, or auto."),
    "days_with_time": _("the days of a repeating alarm are set apart from its time"),
    "try_times": _("Try 07:30, 7am, 'tomorrow 7:30', '4 Jan 7:30' or 'in 20m'."),
    "try_iso": _("Try 2027-01-04T07:30."),
    "tomorrow_is_today": _('It is past midnight, so "tomorrow" is the coming morning.'),
    "iso_out_of_range": _("{shown} is not in the years 1970 to {last_year}."),
    "time_or_span": _("that could be a time of day or a length of time"),
    "no_time_of_day": _("it has no time of day"),
    "which_hour": _("either number could be the hour"),
    "in_the_past": _("it is in the past"),
    "bad_time": _("Cannot ring at {text}: {reason:clause}."),
    "not_iso": _("{shown} is not an ISO 8601 time."),
    "no_time_at_all": _("that is no time at all"),
    "use_repeat": Wording(_("They go after --repeat."), window=""),
}
