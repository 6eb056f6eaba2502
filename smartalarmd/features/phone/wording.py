"""What is said about the phone."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "example": _("It looks like https://ntfy.sh/your-topic."),
    "bad_letters": _("A topic's address is one word of at most {longest:,} plain letters, digits and signs."),
    "bad_topic_name": _("A topic's name has 1 to 64 letters, digits, hyphens and underscores."),
    "bad_token": _("A token is one word of plain letters and digits, which begins with tk_."),
    "half_an_address": _("The address needs both a server and a topic."),
    "not_an_address": _("That is not the address of a topic."),
    "check_network": Wording(
        _("Check the network. `alarm phone test` tries the server now."),
        window=_("Check the network. The alarm itself still rings."),
        action="phone",
        button=_("See the phone"),
    ),
    "may_ring": _("The phone may still ring, because a cancellation or a move has not got through."),
    "being_tried": Wording(
        _("Check the network. It is being tried again."), action="phone", button=_("See the phone")
    ),
    "undo_setting_up": _("Took back setting up the phone."),
    "undo_turning_off": _("Took back turning the phone off."),
    "not_set_up": _("No phone is set up."),
    "nothing_changed": _("{cause} Nothing was changed."),
    "set_it_up": Wording(_("Run `alarm phone setup`."), window=""),
    "next_ring": _("The next ring, {when},"),
    "this_ring": _("This ring"),
    "waiting": _("{ring} is not covered yet: its message is on the way to the server."),
    "is_off": _("No phone is set up as a backup."),
    "left_out": _("{ring} is not covered, because its phone backup is turned off."),
    "too_far": _(
        "{ring} is too far ahead to be covered yet. It will be if this machine is on and online in "
        "the three days before."
    ),
    "failed": _("{ring} is not covered. {problem} It is being tried again."),
    "limit_used_up": _("{ring} is not covered, because the day's limit of messages is used up."),
    "no_ring": _("The phone is set up, and no alarm is due."),
    "went_out": _("{ring} is covered: the phone's message went out {when}."),
    "later_ones_wait": _("The day's limit of messages keeps some later ones waiting."),
    "early": _(
        "{ring} is covered: the phone may go off early, at {time:clock}, because its message is not "
        "moved yet."
    ),
    "covered": _("{ring} is covered: unless it is answered, the phone goes off at {time:clock}."),
    "slow_clock": _("This machine's clock is {lead:span} slow, by the server's."),
    "fast_clock": _("This machine's clock is {lead:span} fast, by the server's."),
    "would_weaken": _("That would weaken the phone's backup."),
    "not_ntfy": _("The server did not answer as an ntfy server does."),
    "too_far_for_server": _("The server will not hold a message for so long. Is this machine's clock right?"),
    "server_limit": _("The server's limit of messages for today is used up."),
    "bad_login": _("The server does not accept the token or the password."),
    "topic_refused": _("The server refuses this topic. It may need a token that can both read and write."),
    "no_such_topic": _("There is no such topic there, or the server is older than ntfy 2.16."),
    "too_many_requests": _("The server has had too many requests from this network."),
    "redirected": _("The server points to another address. Use that one, which may begin with https://."),
    "crowded_topic": _("The topic holds too many other messages. Use one of its own."),
    "cannot_hold": _("The server does not hold a message for later, so it cannot be a backup."),
    "cannot_cancel": _(
        "The server cannot cancel a message, so the phone would go off after you are up. It needs "
        "ntfy 2.16 or later."
    ),
    "cannot_replace": _(
        "The server cannot replace a message, so the phone would go off after you are up. It needs "
        "ntfy 2.16 or later."
    ),
}
