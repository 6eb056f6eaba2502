"""Why an alarm cannot be changed, and notes on a change."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "has_failed": _("{who} has failed ({faults}), and will not ring again until it is set anew."),
    "follow_again": Wording(
        _("Follow it with other filters, with `alarm calendar add`."),
        window=_("Follow it with other filters."),
    ),
    "time_passed": _("its time has passed"),
    "copy_is_off": _("The copy is turned off, because {why_off}."),
    "add_next_only": Wording(_("Add --next-only to move one ring."), window=""),
    "give_another_time": Wording(
        _("Give it another with `alarm edit {id} --time WHEN`."), window=_("Give it another.")
    ),
    "calendar_not_copied": _("A followed calendar cannot be copied, since it would ring twice."),
    "time_taken": _("another alarm rings at that time"),
    "too_many": Wording(
        _("There are {count} alarms, the most allowed. Delete one, or raise max_alarms."),
        window=_("There are {count} alarms, the most allowed. Delete one."),
    ),
    "nothing_to_change": _("Say what to change."),
    "times_from_calendar": _("Its times come from the calendar that it follows."),
    "its_time_has_passed": _("Its time has passed."),
    "try_changes": Wording(_("Try --time 07:45 or --game wordle."), window=""),
    "timer_repeats": _("A timer rings once, so it cannot repeat."),
    "fixed_copy": _("{who} is a fixed copy of a calendar. It gets no new shifts, and runs out {when}."),
    "edit_calendar": Wording(
        _("Change it with `alarm calendar edit {id}`."),
        window=_("Open it in the list to change it."),
    ),
    "followed_already": _("Calendar {id} ({name}) follows that already."),
    "win_early": Wording(
        _(
            "The alarm can still be made louder, harder or earlier. If you are up already, win its game "
            "now with `alarm dismiss --early {id}`."
        ),
        window=_("The alarm can still be made louder, harder or earlier."),
        action="play_early",
        button=_("I am up"),
    ),
    "not_over": _("{who} has rung and is not over yet."),
    "locked": _("{who} is locked until it rings, in {span:span}."),
    "try_starting": Wording(_("Try --starting {first_possible}."), window=_("Choose its first day.")),
    "no_time_left": _("It has no time left to keep."),
    "needs_first_day": _("{cycle} needs the first of its days on."),
    "give_own_time": Wording(
        _("Give it a time of its own with --time."), window=_("Give it a time of its own.")
    ),
    "move_one_or_all": Wording(
        _("Add --next-only to move one, or --repeat to replace them all, or import it again with --before."),
        window="",
    ),
    "give_one": Wording(_("Give it one with --time."), window=_("Give it one.")),
    "first_day_without_repeat": _("Only an alarm that repeats has a first day."),
    "is_imported": _("An imported alarm follows its calendar."),
    "several_rings": _("It has several rings, which follow its calendar."),
    "past_in_zone": _("In {zone} that time is past."),
    "past_here": _("In this zone that time is past."),
    "give_another": Wording(_("Give another with --time."), window=_("Give another.")),
    "add_repeat": Wording(_("Add --repeat, such as --repeat 4on4off."), window=""),
    "needs_time_of_day": _("It repeats, so give a time of day."),
    "or_next_only": Wording(_("Or add --next-only or --repeat once."), window=""),
    "skipped": _("skipped by you"),
    "won_early": _("already won"),
    "paused": _("paused until {paused_until}"),
    "day_off": _("day off: {days_off}"),
    "rang_in_other_zone": _("it rang less than 12 hours before, in another time zone"),
    "use_skip": Wording(
        _("To leave a ring out, use `alarm skip {id}`."), window=_("To leave a ring out, skip it.")
    ),
    "edit_or_off": Wording(_("For a one-off, use `alarm edit` or `alarm off`."), window=""),
    "no_skip": _("{who} has no skip to undo."),
    "try_tomorrow": _("Try 'tomorrow {clock}'."),
    "move_too_late": _("That is not before the ring after it."),
    "pause_not_ahead": _("{until} is not in the future. Give the day on which it should ring again."),
    "pause_needs_day": _("Only a running timer can be paused with no day on which to ring again."),
    "add_until": Wording(_("For an alarm, add --until, such as --until monday."), window=""),
    "pause_backwards": _("The day on which it rings again must come after the first day of the pause."),
    "booking_too_long": _("A pause that is booked ahead lasts at most {days} days."),
    "not_a_timer": _("{who} is no timer."),
    "one_off_paused": _("Only a repeating alarm can be paused."),
    "no_ring_ahead": _("{who} has no ring ahead."),
    "move_has_passed": _("The next ring is today, and {clock} has passed."),
    "move_kept": _("The moved ring is kept, and rings {when}."),
    "move_left_out": _("The moved ring that was due {when} is left out: {reason}."),
    "move_dropped": _("The moved ring that was due {when} is dropped."),
    "no_such_alarm": _("There is no alarm {quoted}."),
    "see_list": Wording(_("`alarm list` shows them all."), window=""),
    "ambiguous_name": _("The name {quoted} is ambiguous: use one of the ids {ids:commas}."),
    "clash": _("{who} already rings {when}. Edit it, or pick another time."),
    "with_check": _("an awake check {span:span} after it or a win"),
    "without_check": _("no awake check"),
    "with_lock": _("locked for the last {span:span}"),
    "without_lock": _("no lock"),
    "strict_means": _(
        "Strict: no snooze, one minute of hush; it rings until won, for up to {longest_ring:span}."
    ),
    "strict_also_means": _("A longer stop phrase only after {phrase_after:span}; {check}; {lock}."),
    "strict_needs_game": _("A strict alarm needs a game."),
    "choose_game": Wording(
        _("Choose one with --game, or add --no-strict."), window=_("Choose one, or make it not strict.")
    ),
    "keeps_both": _("It is no longer strict, but keeps its awake check and its lock."),
    "keeps_check": _("It is no longer strict, but keeps its awake check."),
    "keeps_lock": _("It is no longer strict, but keeps its lock."),
    "not_for_timers": _('"{label}" is for alarms, and a timer does not have it.'),
    "use_nap": Wording(_("`alarm nap` sets an alarm by its length."), window=""),
    "strict_has_no_snooze": _("It is strict, so it still has no snooze."),
    "length_without_snoozes": _("It still has no snoozes, so their length has no effect."),
    "is_off": _("the alarm is off"),
}
