"""Making, listing and removing the errand's cards."""

from datetime import datetime
from random import SystemRandom

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.ring import state as events
from smartalarmd.features.errand import card_editing, cards, rules
from smartalarmd.features.errand.cards import CARDS
from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput, Refused, queries, replies, requests
from smartalarmd.server.context import ON_RETRY, ON_UNDO, Commit, Context
from smartalarmd.storage import codec


@requests.NewCard.handler
async def new_card(context: Context, request: requests.NewCard) -> replies.NewCard:
    name, state, rng = card_editing.read_name(request.name), context.engine.snapshot(), SystemRandom()
    if request.size not in cards.SIZES:
        raise BadInput("errand.bad_size", sizes=list(cards.SIZES), size=words.quoted(request.size))
    if request.codes is not None and not cards.are_sound(request.codes, request.size):
        raise BadInput("errand.bad_codes")
    others = card_editing.making_room(state, context.engine.recall(CARDS), name, request.replace)
    codes = request.codes or cards.new_codes(request.size, rng)
    if not request.dry_run:
        made = cards.new_card(name, codes, state.now, rng)
        change = _change(context, (*others, made), Message("errand.undo_making", name=name))
        # What is committed as the reply goes to disk, so it must not hold the codes.
        context.commit(change, {"name": name, "has_codes": request.codes is not None})
    return {"name": name, "codes": codes}


async def _repeat_new_card(context: Context, receipt: dict[str, str | bool]) -> replies.NewCard:
    if not receipt["has_codes"]:
        cause = Message("errand.codes_not_repeated", name=words.quoted(receipt["name"]))
        raise Refused(cause, advice=Message("errand.make_again"))
    return {"name": str(receipt["name"]), "codes": {}}


ON_RETRY[requests.NewCard.verb] = _repeat_new_card


@queries.Cards.handler
async def list_cards(context: Context, request: queries.Cards) -> list[replies.Card]:
    state = context.engine.snapshot()
    alarms, zone = [alarm.id for alarm in card_editing.errands(state)], state.agenda.place.zone
    return [
        replies.Card(
            name=card.name,
            places=len(card.hashes),
            made=datetime.fromtimestamp(card.made, zone).isoformat(timespec="seconds"),
            alarms=alarms,
        )
        for card in context.engine.recall(CARDS)
    ]


@requests.RemoveCard.handler
async def remove_card(context: Context, request: requests.RemoveCard) -> replies.RemovedCard:
    state = context.engine.snapshot()
    card, left = card_editing.remove(state, context.engine.recall(CARDS), request.name)
    reply = replies.RemovedCard(name=card.name, notes=card_editing.notes_on_removal(state, left))
    return context.commit(_change(context, left, Message("errand.undo_removal", name=card.name)), reply)


def _change(context: Context, new: cards.Cards, what: Message) -> Change:
    return Change(values={CARDS: new}) | context.undo_step_for(CARDS.name, context.engine.recall(CARDS), what)


async def _undo(context: Context, before: object, commit: Commit) -> None:
    card_editing.check_changeable(context.engine.snapshot())
    # A card that is still here keeps its record of the places that have been asked for since.
    current = {card.salt: card for card in context.engine.recall(CARDS)}
    earlier = codec.decode(CARDS.kind, before)
    commit(Change(values={CARDS: tuple(current.get(card.salt, card) for card in earlier)}))


ON_UNDO[CARDS.name] = _undo


@requests.TryCode.handler
async def try_code(context: Context, request: requests.TryCode) -> replies.Tried:
    (engine := context.engine).check_ticket(request.ticket)
    live, first_move = engine.live_ring(), engine.activity.first_move
    if not request.code.strip():
        raise BadInput("errand.type_the_code")
    is_right = bool(live.asks) and cards.is_right(engine.recall(cards.CARDS), *live.asks[0], request.code)
    reply: replies.Tried = {"right": is_right}
    engine.apply(
        events.Code(is_right, first_move and engine.clock.now() - first_move), context.receipt(reply)
    )
    if is_right and engine.ring and engine.ring.owes_game:
        engine.note_presence("window", is_move=False, is_progress=True)
    return reply


@requests.Walk.handler
async def walk(context: Context, request: requests.Walk) -> None:
    context.engine.check_ticket(request.ticket)
    context.apply(events.Walk())


@requests.NoCard.handler
async def no_card(context: Context, request: requests.NoCard) -> None:
    (engine := context.engine).check_ticket(request.ticket)
    context.apply(
        events.NoCard(rules.stand_ins(engine.live_ring(), engine.config().choices(engine.choices())))
    )
