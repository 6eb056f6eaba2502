"""Mistakes in the settings."""

from smartalarmd.messages.catalogue import Plural, Wording, _

WORDING = {
    "bad_language": _("{value} is not one of {known:commas} or system."),
    "stalled": _("{config_file} does not answer, so a change to it does not count yet."),
    "unreadable": _("Cannot read {config_file}: {value}."),
    "would_weaken": _("That would weaken every alarm."),
    "not_put_back": _("The setting could not be put back. {cause}"),
    "bad_interface": _('{value} must be "window" or "terminal".'),
    "bad_clock": _('{value} must be "12h", "24h" or "locale".'),
    "belongs_in_defaults": _("{name} belongs under [defaults]."),
    "no_such_setting": _("There is no setting {name}. {suggestion}"),
    "too_large": _("{path} is larger than {largest} KiB, the most that is read."),
    "mistake": Wording(
        _("{path}, line {line}: {error}"), window=_("The settings file, line {line}: {error}")
    ),
    "belongs_at_top": _("{name} belongs at the top of the file, above [defaults]."),
    "bad_value": Wording(_("Bad {name}: {cause}"), window="{cause}"),
    "set_twice": _("{key} is set twice, and the first holds."),
    "more_mistakes": Plural("{path} has {count} more mistake.", "{path} has {count} more mistakes."),
    "not_toml": Wording("{path}: {cause}.", window=_("The settings file: {cause}.")),
    "mend_first": _("Nothing was changed, because {path} must be mended first: {error}."),
    "cannot_change": _("Cannot change {path}: {strerror}."),
    "bad_holidays": _("Bad holidays: {problems}"),
    "not_a_list": _('{typed} is not a list such as ["one", "two"].'),
}
