"""The screens that `bench frames` measures besides the games. To measure another, add a row to SCREENS."""

import contextlib
import os
import time
from types import SimpleNamespace
from unittest import mock

from smartalarm_games import registry
from smartalarm_games.arcade import ArcadeScreen
from smartalarm_games.dawn import DawnScreen
from smartalarm_games.game import Key, Text
from smartalarm_games.models import errand
from smartalarm_games.models.ring import WindowSession
from smartalarm_games.ring.challenge import Challenge
from smartalarm_games.ring.check import AwakeCheck
from smartalarm_games.ring.plain import PlainRing
from smartalarm_games.window.game_screen import GameScreen
from tests.harness import wait_for
from tests.harness.user import User

BROWSING = [Key(action) for action in ("tab", "down", "right", "down", "up", "left")] * 5
TYPING = [*map(Text, "123456"), *[Key("backspace")] * 6] * 2

# Each row has a name, a function that makes the screen from the stage, and the inputs to give the screen.
SCREENS = [
    ("ring: game", lambda stage: Challenge(stage.session), TYPING),
    (
        "ring: giving up",
        lambda stage: Challenge(stage.session),
        [Key("f4"), *map(Text, "i am wide awake now")],
    ),
    ("ring: awake check", lambda stage: AwakeCheck(stage.session), TYPING),
    ("ring: good morning", lambda stage: stage.won.morning(), BROWSING),
    ("ring: no game", lambda stage: PlainRing(stage.session), BROWSING),
    ("ring: errand", lambda stage: GameScreen(errand.INFO, errand.Errand()), TYPING),
    ("the dawn", lambda stage: DawnScreen(time.time(), time.time() + 60), TYPING),
    ("the arcade", lambda stage: ArcadeScreen(stage.games, lambda _: {"best": 12}), BROWSING),
]


@contextlib.contextmanager
def staged():
    """What the screens are made from: a real daemon, and a ring before and after its win."""
    with contextlib.closing(User()) as user:
        user.add("+1s", "--name", "Flight", "--game", "math", "--check", "5m")
        user.wait_until("ringing")
        with mock.patch.dict(os.environ, user.env, clear=True):
            session, winner = WindowSession(print), WindowSession(print)
            for each in (session, winner):
                each.update(each.ring)
            won = Challenge(winner)
            user.ask("won", ticket=user.ask("ring")["ticket"])
            wait_for(lambda: winner.refresh(is_shown=True) and winner.event["ending"])
            yield SimpleNamespace(
                session=session,
                won=won,
                games=[*registry.installed(), registry.gallery()],
            )
