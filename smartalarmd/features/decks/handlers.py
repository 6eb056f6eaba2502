"""Adding, listing and removing decks."""

import os
from datetime import datetime
from pathlib import PurePath

from smartalarmd.core.alarms.records import Alarm
from smartalarmd.messages import Message, words
from smartalarmd.options.kinds import QUIZ
from smartalarmd.platform import jobs
from smartalarmd.protocol import BadInput, Refused, queries, replies, requests
from smartalarmd.server.context import Context
from smartalarmd.storage import decks
from smartalarmd.text import values
from smartalarmd.text.typed import normalise

_WORKER_SECONDS = 25


def find(name: str) -> decks.Deck:
    if not (found := decks.listed(name) if name.strip() else []):
        known = [one.name for one in decks.listed()]
        advice = Message("decks.known", names=known) if known else Message("decks.add_one")
        raise BadInput("decks.no_such_deck", name=words.quoted(name), advice=advice)
    return found[0]


@requests.AddDeck.handler
async def add(context: Context, request: requests.AddDeck) -> replies.AddedDeck:
    path = values.text(request.path)
    name = values.read_name(request.name or values.as_name(PurePath(path).stem))
    if not name or values.is_off(name):
        raise BadInput("decks.needs_name")
    if decks.listed(name):
        if not request.replace:
            raise Refused("decks.name_taken", name=words.quoted(name), advice=Message("decks.replace_it"))
        _check_may_change(context, name)
    job, separator = "smartalarmd.features.decks.worker:add", request.separator or ""
    added: replies.AddedDeck = await jobs.run(job, _WORKER_SECONDS, path=path, name=name, separator=separator)
    return added


@queries.Decks.handler
async def list_(context: Context, request: queries.Decks) -> list[replies.Deck]:
    zone = context.engine.agenda.place.zone
    return [
        replies.Deck(
            name=deck.name,
            cards=deck.size,
            added=datetime.fromtimestamp(deck.added, zone).isoformat(timespec="seconds"),
            alarms=[alarm.id for alarm in _asking_from(context, deck.name)],
        )
        for deck in decks.listed()
    ]


@requests.RemoveDeck.handler
async def remove(context: Context, request: requests.RemoveDeck) -> replies.RemovedDeck:
    deck = find(request.name)
    _check_may_change(context, deck.name)
    os.unlink(deck.path)
    bereft = (one for one in _asking_from(context, deck.name) if not decks.listed(one.options.deck))
    return {"name": deck.name, "notes": [Message("decks.math_instead", who=one.label) for one in bereft]}


def _asking_from(context: Context, name: str) -> list[Alarm]:
    quizzes = (one for one in context.engine.snapshot().listed() if QUIZ in one.options.game.split(","))
    return [one for one in quizzes if normalise(one.options.deck or name) == normalise(name)]


def _check_may_change(context: Context, name: str) -> None:
    context.engine.snapshot().check_may_weaken(_asking_from(context, name), Message("decks.would_weaken"))
