"""Why a request cannot be read or answered."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "lacks_password": _("{sound} lacks its password."),
    "give_whole_address": _("Give the whole address."),
    "cannot_ring_with": _("Cannot ring with {path}: {problem}."),
    "no_such_output": _("There is no output {wanted} now. There are: {names:commas}."),
    "the_games_are": _("The games are {games:commas}."),
    "no_such_game": _("There is no game {name}. {suggestion}"),
    "kind_text": _("text"),
    "kind_number": _("a whole number"),
    "kind_boolean": _("true or false"),
    "kind_object": _("an object"),
    "kind_array": _("an array"),
    "no_such_command": _("There is no command {verb}."),
    "wrong_kind": Wording(
        _("`{name}` must be {wanted:or}, not {value}."), window=_("{name} must be {wanted:or}, not {value}.")
    ),
    "not_an_object": _('A request is an object, such as {{"version": 1, "command": "status"}}.'),
    "too_deep": _("The request is nested too deeply."),
    "other_protocol": _("This daemon speaks protocol {version}, not {other_version}."),
    "lacks_argument": Wording(_("The request lacks `{name}`."), window=_("The request lacks {name}.")),
    "not_json": _("The request is not JSON, or is nested too deeply."),
    "default_game": _("It is the default game in {config_file}."),
    "bad_action": _("The action is on, off, toggle or delete, not {action}."),
    "needs_alarms": _("Give the id or the name of each alarm."),
    "count_out_of_range": _("The count goes from 1 to {max_rings_per_next:,}, so not {count}."),
    "count_not_positive": _("The count must be a positive number, not {count}."),
    "watching_already": _("This connection is watching already."),
    "cannot_listen": _("Cannot listen on {failures}."),
    "stalled": _("No whole request came within {stall_seconds} s. End it with a newline."),
    "too_large": _("The request is larger than 1 MiB."),
    "daemon_failed": _("The daemon failed ({error})."),
}
