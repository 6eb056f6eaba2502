"""Files that cannot be read or written, and repairs of the store."""

from smartalarmd.messages.catalogue import Plural, _

WORDING = {
    "cannot_read": _("Cannot read {file}: {strerror}."),
    "takes_no_writes": _("The store takes no writes ({cause}). Alarms still ring."),
    "read_only": _("it is read-only"),
    "was_restored": _("was restored from the copy"),
    "was_reset": _("was reset"),
    "rings_again": _("it rings again to be safe"),
    "history_damaged": Plural(
        "The history of {count} ring was damaged, with {restored} restored from the copy.",
        "The history of {count} rings was damaged, with {restored} restored from the copy.",
    ),
    "was_missing": _("it was missing"),
    "record_damaged": _("{what} was damaged ({cause}), and {outcome}."),
    "ids_recounted": _("The count of the alarms' ids was wrong, and was worked out again."),
    "set_aside": _("has no good copy. It is set aside and will not ring"),
    "live_ring": _("The live ring"),
    "stored_value": _("The stored value {name}"),
    "nothing_lost": _("No alarm was lost."),
    "value_damaged": _("The stored value {name} was damaged, and {outcome}."),
    "all_restored": _("Everything was restored from the last good copy."),
    "original_kept_as": _("The store as it was is kept as {kept}."),
    "vanished": _("The store vanished while the daemon ran."),
    "damaged_meanwhile": _("The store was damaged while the daemon ran. It is kept as {kept}."),
    "held_restored": _("What the daemon held was restored."),
    "held_restored_in_part": _("What the daemon held was restored, but for some of the history."),
    "cannot_open": _("Cannot open {path}: {error}."),
    "unreadable": _("Cannot read {path}: {error}."),
    "cannot_write": _("Nothing was changed. Cannot write to {path}: {error}."),
    "text_kept_as": _("The text of what was set aside is in {readable}."),
    "replaced_meanwhile": _(
        "Another store, such as a backup, was put in place while the daemon ran. It is not in use, "
        "and is kept as {kept}. To use it, stop the daemon and rename it to alarms.db."
    ),
    "older_than_copy": _("{path} is older than its copy, as after a restored backup, and is in use."),
    "cannot_write_back": _("Cannot write back {path}: {error}."),
    "damaged": _("The store was damaged ({damage})."),
    "kept_as": _("It is kept as {kept}."),
    "no_good_copy": _("There was no good copy, so set your alarms again."),
    "ringing_from_copy": _("The disk takes no writes, so the alarms ring from the copy."),
    "more_in_log": _("The daemon's log lists more."),
    "newer_kept_as": _(
        "The newer one is kept as {kept}. To use it, stop the daemon and rename it to alarms.db."
    ),
    "too_new": _(
        "{path} is from a newer Smart Alarm (format {version}; this one reads up to {count}). It has "
        "been left untouched. Upgrade Smart Alarm."
    ),
    "file_too_large": _("{name} is larger than 20 MiB, the most that is read."),
    "bad_file_name": _("Cannot read {path}: no file can have that name."),
    "bad_encoding": _("{name}, line {line}: this is not {upper}. Save it as UTF-8."),
}
