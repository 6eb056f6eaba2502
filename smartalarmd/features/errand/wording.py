"""What is said about the errand and its cards."""

from smartalarmd.messages.catalogue import Wording, _

WORDING = {
    "add_replace": Wording(
        _("To give it new codes, add --replace. The old paper then stops working."), window=""
    ),
    "harder_games": _("{who} will ring with a chain of harder games instead, until you make a card."),
    "needs_name": _("A card needs a name. Name it after the room where it will hang, such as Kitchen."),
    "long_name": _("A card's name has at most {longest_name} characters."),
    "ring_not_over": _("Cards cannot be changed until the ring with the errand is over."),
    "exists": _("There is already a card {name}."),
    "no_such_card": _("There is no card {name}."),
    "other_cards": _("{who} will ask for a code from {names:or} instead."),
    "locked": _("{who} has an errand, so the cards are locked until it rings, in {span}."),
    "see_list": Wording(_("`alarm card list` shows them all."), window=""),
    "codes_not_repeated": _("The card {name} was made, and its codes cannot be given again."),
    "bad_size": _("A card's size is {sizes:or}, not {size}."),
    "bad_codes": Wording(
        _("`codes` must be those that a dry run gave for a card of this size."),
        window=_("The codes must be those that a dry run gave for a card of this size."),
    ),
    "undo_making": _("Took back making the card {name}."),
    "undo_removal": _("Took back the removal of the card {name}."),
    "type_the_code": _("Type the code first."),
    "make_again": Wording(_("If you lack them, make it again with `replace`."), window=""),
    "there_was_no_card": _("there was no card"),
    "needs_card": _("An errand needs a card, and there is none."),
    "make_card": Wording(_("Make a card with `alarm card new Kitchen`."), window=_("Make a card first.")),
}
