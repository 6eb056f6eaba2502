"""Making and removing cards, neither of which may be a way out of an errand."""

from smartalarmd.core.alarms import guards
from smartalarmd.core.alarms.records import Alarm
from smartalarmd.core.alarms.snapshot import Snapshot
from smartalarmd.features.errand import cards
from smartalarmd.features.errand.cards import Card, Cards
from smartalarmd.messages import Message, words
from smartalarmd.options.kinds import ERRAND
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.text import values
from smartalarmd.text.typed import normalise

# The name must fit in the ring's title, and on the paper.
LONGEST_NAME = 40


def read_name(typed: str) -> str:
    name = values.read_name(typed)
    if not normalise(name):
        raise BadInput("errand.needs_name")
    if len(normalise(name)) > LONGEST_NAME:
        raise BadInput("errand.long_name", longest_name=LONGEST_NAME)
    return name


def errands(state: Snapshot) -> list[Alarm]:
    """The alarms that have an errand. Each may ask for any card."""
    return [alarm for alarm in state.listed() if ERRAND in alarm.options.game.split(",")]


def check_changeable(state: Snapshot) -> None:
    """A card that was made in bed would be within reach, and one that was removed would spare the walk."""
    ring = state.ring
    ringing = any(guards.is_ringing(alarm, ring) for alarm in errands(state))
    if ringing or (ring and ring.is_real and ERRAND in ring.chain):
        raise Refused("errand.ring_not_over")
    for alarm in errands(state):
        following = state.agenda.next_occurrence(alarm)
        if following and guards.is_locked(alarm, following, state.now):
            who, span = alarm.label, words.span(following.due - state.now)
            raise Refused("errand.locked", who=who, span=span)


def making_room(state: Snapshot, stored: Cards, name: str, may_replace: bool) -> Cards:
    """The cards that stay beside a new one of this name."""
    check_changeable(state)
    if (old := cards.find(stored, name)) and not may_replace:
        advice = Message("errand.add_replace")
        raise Refused("errand.exists", name=words.quoted(old.name), advice=advice)
    return tuple(card for card in stored if card is not old)


def remove(state: Snapshot, stored: Cards, name: str) -> tuple[Card, Cards]:
    """The card of this name, and those that are left without it."""
    if (card := cards.find(stored, name)) is None:
        raise Refused("errand.no_such_card", name=words.quoted(name), advice=Message("errand.see_list"))
    check_changeable(state)
    return card, tuple(other for other in stored if other is not card)


def notes_on_removal(state: Snapshot, left: Cards) -> list[Message]:
    """What becomes of each alarm with an errand."""
    labels, names = [one.label for one in errands(state)], [card.name for card in left]
    if names:
        return [Message("errand.other_cards", who=who, names=names) for who in labels]
    return [Message("errand.harder_games", who=who) for who in labels]
