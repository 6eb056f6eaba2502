"""The parts that many messages are made of."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "verbatim": "{text}",
    "marked": "{text:marked}",
    "sentences": "{parts}",
    "as_clause": "{reason:clause}",
    "alarm": _("Alarm {id}"),
    "named_alarm": _("Alarm {id} ({name})"),
    "timer": _("Timer {id}"),
    "named_timer": _("Timer {id} ({name})"),
    "test": _("The test alarm"),
    "named_test": _("The test alarm ({name})"),
    "today": _("today ({when:day}) at {when:clock}"),
    "tomorrow": _("tomorrow ({when:day}) at {when:clock}"),
    "on_day": _("on {when:day} at {when:clock}"),
    "on_day_of_year": _("on {when:day} {when:year} at {when:clock}"),
}
