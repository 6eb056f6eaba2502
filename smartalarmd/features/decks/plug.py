"""Plugs the decks into the daemon."""

from dataclasses import replace

from smartalarmd.core.alarms.change import Change
from smartalarmd.core.ring.state import FALLBACK_GAME, Ring
from smartalarmd.features.decks import handlers
from smartalarmd.messages import Message
from smartalarmd.options.kinds import QUIZ
from smartalarmd.protocol import Refused
from smartalarmd.runtime.feature import Feature, Host
from smartalarmd.storage import decks


def start(host: Host) -> Feature:
    host.engine.choose_only(lambda game: game != QUIZ or bool(decks.listed()))
    return Feature(check_game=_check_game, check_option=_check_option, complete_ring=_with_math_for_no_deck)


def _check_game(name: str) -> None:
    if name == QUIZ and not decks.listed():
        raise Refused("decks.none", advice=Message("decks.add_one"))


def _check_option(name: str, value: object) -> None:
    if name == "deck" and value:
        handlers.find(str(value))


def _with_math_for_no_deck(ring: Ring, _: Change) -> Ring:
    if QUIZ not in ring.chain[ring.finished :] or decks.listed(ring.options.deck):
        return ring
    chain = tuple(FALLBACK_GAME if game == QUIZ else game for game in ring.chain)
    return replace(ring, chain=chain, serial=ring.serial + (ring.game == QUIZ))
