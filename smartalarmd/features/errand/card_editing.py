"""Making and removing cards, neither of which may be a way out of an errand."""

from smartalarmd.core.alarms import guards
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.features.errand import cards
from smartalarmd.features.errand.cards import Card, Cards
from smartalarmd.messages import words
from smartalarmd.options.kinds import ERRAND
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.text import values
from smartalarmd.text.typed import normalise

# The name must fit in the ring's title, and on the paper.
LONGEST_NAME = 40


def read_name(typed: str) -> str:
    name = values.read_name(typed)
    if not normalise(name):
        raise BadInput("A card needs a name. Name it after the room where it will hang, such as Kitchen.")
    if len(normalise(name)) > LONGEST_NAME:
        raise BadInput(f"A card's name has at most {LONGEST_NAME} characters.")
    return name


def errands(state: Snapshot) -> list[Alarm]:
    """The alarms that have an errand. Each may ask for any card."""
    return [alarm for alarm in state.listed() if ERRAND in alarm.options.game.split(",")]


def check_changeable(state: Snapshot) -> None:
    """A card that was made in bed would be within reach, and one that was removed would spare the walk."""
    ring = state.ring
    ringing = any(guards.is_ringing(alarm, ring) for alarm in errands(state))
    if ringing or (ring and ring.is_real and ERRAND in ring.chain):
        raise Refused("Cards cannot be changed until the ring with the errand is over.")
    for alarm in errands(state):
        following = state.agenda.next_occurrence(alarm)
        if following and guards.is_locked(alarm, following, state.now):
            who, span = words.label(alarm.id, alarm.name), words.span(following.due - state.now)
            raise Refused(f"{who} has an errand, so the cards are locked until it rings, in {span}.")


def making_room(state: Snapshot, stored: Cards, name: str, may_replace: bool) -> Cards:
    """The cards that stay beside a new one of this name."""
    check_changeable(state)
    if (old := cards.find(stored, name)) and not may_replace:
        advice = "To give it new codes, add --replace. The old paper then stops working."
        raise Refused(f"There is already a card {words.quoted(old.name)}.", advice=advice)
    return tuple(card for card in stored if card is not old)


def remove(state: Snapshot, stored: Cards, name: str) -> tuple[Card, Cards]:
    """The card of this name, and those that are left without it."""
    if (card := cards.find(stored, name)) is None:
        raise Refused(f"There is no card {words.quoted(name)}.", advice="`alarm card list` shows them all.")
    check_changeable(state)
    return card, tuple(other for other in stored if other is not card)


def notes_on_removal(state: Snapshot, left: Cards) -> list[str]:
    """What each alarm with an errand will ring with, now that only these cards are left."""
    instead = (
        f"will ask for a code from {' or '.join(card.name for card in left)} instead"
        if left
        else "will ring with a chain of harder games instead, until you make a card"
    )
    return [f"{words.label(alarm.id, alarm.name)} {instead}." for alarm in errands(state)]
