"""What only the command line refuses."""

from smartalarmd.messages.catalogue import _

WORDING = {
    "nowhere_to_show_codes": _("There is nowhere to show the codes, so no card was made."),
    "no_such_file": _("Cannot use {full}: there is no such file."),
    "no_such_source": _(
        "There is no such file or folder. An address begins with https://, http:// or webcal://."
    ),
    "text_as_source": _("That is a calendar's text. To follow it, give its address or its path."),
    "errand_needs_ring": _("The errand needs a ring, which asks for a code from your card."),
    "arcade_needs_window": _("The arcade needs a window. Name a game instead, such as `alarm play math`."),
    "game_needs_window": _("{title} needs a window. `alarm games` shows those that play in a terminal."),
    "no_such_game_option": _("{title} has no --{name}."),
    "make_card_and_test": _(
        "Make a card with `alarm card new Kitchen`, and try it with `alarm test --game errand`."
    ),
    "no_window": _("There is no window to play in: {error}."),
    "no_desktop": _("There is no desktop to open a window on. Is DISPLAY or WAYLAND_DISPLAY set?"),
    "no_qt": _(
        "The window needs Qt, which could not be started: {error}. The other commands work without it."
    ),
    "qt_lacks": _(
        "The window needs libraries that are missing. On Debian or Ubuntu, run: sudo apt install {packages}"
    ),
    "empty_url": _("The URL is empty. Give a topic's address, or leave it out to use ntfy.sh."),
    "empty_token": _("The token is empty. Leave --token out if the topic needs none."),
    "cannot_ask": _("Nothing was sent, because there is no terminal to ask in."),
    "nothing_sent": _("Nothing was sent."),
    "add_yes": _("Add --yes to agree, or give the URL of a topic."),
    "own_server": _("For a server of your own, run `alarm phone setup URL`."),
    "ended_meanwhile": _("The ring has ended meanwhile, so there is nothing to stop."),
    "left_as_it_was": _("The alarm is left as it was."),
    "check_comes": _("The game is won. The awake check comes in {left}."),
    "nothing_typed": _("Nothing was typed, so the alarm goes on."),
    "check_ended": _("The awake check has ended meanwhile. `alarm status` says how things stand."),
    "input_ended": _("The input ended before the game was won, so the alarm stands."),
    "number_not_typed": _("The number was not typed, so the awake check goes on."),
    "came_due": _("An alarm has come due meanwhile. Run `alarm dismiss` again."),
    "missed": _("The ring ended unwon, as missed."),
    "left_unwon": _("The game was left unwon."),
    "other_zone": _("That is by the machine's clock: {here} in this shell's TZ. --zone pins it."),
    "bad_game_option": _("Bad --{name}: {error}"),
}
