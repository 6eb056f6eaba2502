"""What is said about decks."""

from smartalarmd.messages.catalogue import Plural, Wording, _

WORDING = {
    "none": _("The quiz needs a deck of your own cards."),
    "add_one": Wording(_("Add one with `alarm deck add FILE`."), window=_("Add one under Decks.")),
    "no_such_deck": _("There is no deck {name}."),
    "known": _("The decks are {names:commas}."),
    "needs_name": _("A deck needs a name, such as Spanish."),
    "name_taken": _("There is a deck {name} already."),
    "replace_it": Wording(
        _("Add --replace to put this one in its place, or give it another --name."), window=""
    ),
    "would_weaken": _("An alarm asks from this deck."),
    "math_instead": _("{who} will ring with Math instead."),
    "too_many": _("A deck has at most {most} cards."),
    "damaged": _("{name} is damaged, or is not an Anki package."),
    "no_separator": Wording(
        _("It is not clear what parts a question from its answer in {name}. Say so with --separator."),
        window=_("It is not clear what parts a question from its answer in {name}. Put a tab between them."),
    ),
    "no_cards": _("{name} has no card with both a question and an answer in words. {left_out}"),
    "not_stored": _("The deck could not be stored: {cause}."),
    "need_media": Plural(
        "{count} card needs a picture or a sound, and is left out.",
        "{count} cards need a picture or a sound, and are left out.",
    ),
    "incomplete": Plural(
        "{count} card lacks a question or an answer, and is left out.",
        "{count} cards lack a question or an answer, and are left out.",
    ),
    "too_long": Plural(
        "{count} card is too long for the screen, and is left out.",
        "{count} cards are too long for the screen, and are left out.",
    ),
}
