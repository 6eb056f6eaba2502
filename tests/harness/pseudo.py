"""Draws every screen in a made-up language whose words are long, and prints what does not fit.

It is a program of its own, because some texts are translated as they are imported.
"""

import contextlib
import math
import os
import re
import runpy
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random

import polib

from smartalarmd.messages import language

# German is about a third longer than English.
LONGER, FILLER = 0.4, "ñ"


def lengthened(text):
    def longer(word):
        return word[0] + FILLER * math.ceil(LONGER * len(word[1] or "") - 0.5)

    return text if "qwerty" in text else re.sub(r"\{[^{}]*\}|`[^`]*`|/\w+|([A-Za-z]+)", longer, text)


def speak(folder):
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for entry in runpy.run_path(str(Path(__file__).parents[2] / "scripts/translations"))["template"]():
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(map(lengthened, (entry.msgid, entry.msgid_plural))))
        else:
            entry.msgstr = lengthened(entry.msgid)
        catalogue.append(entry)
    os.mkdir(f"{folder}/xx")
    catalogue.save_as_mofile(f"{folder}/xx/messages.mo")
    language.FOLDER, language.system, language.setting = folder, "xx", ""
    assert language.tr("Snooze") == f"Snooze{2 * FILLER}"


def game_screens():
    """Each game as a bot plays it, and after a minute of stray keys."""
    from smartalarm_games import registry
    from smartalarm_games.game import Key, Setup, Text
    from smartalarm_games.window.free_play import FreePlay
    from tests.games import bots
    from tests.harness import decks

    keys = [*map(Key, ("up", "left", "space", "enter", "tab")), *map(Text, "ae1?")]
    with decks.stored():
        for info in (*registry.installed(), registry.gallery()):
            random, seen = Random(0), set()
            played, mashed = (info.make(Random(0), Setup(alarm=alarm)) for alarm in (False, True))
            moves = iter(()) if info.name == registry.GALLERY else bots.moves(info.name, played)
            strays = (move for _ in range(100) for move in (random.choice(keys), 0.6))
            for game, steps in (
                (played, iter(partial(language.in_english, next, moves, None), None)),
                (mashed, strays),
            ):
                for move in steps:
                    bots.make_move(game, move)
                    if (state := re.sub(r"\d+|\b[A-Z]+\b", "", f"{game.outcome} {game.message}")) not in seen:
                        seen.add(state)
                        yield info.name, FreePlay(info, Setup(), lambda _: None, game)


def ring_screens():
    from bench.screens import SCREENS, staged
    from smartalarm_games.game import Key
    from smartalarm_games.ring.no_card import NoCardDialog

    with staged() as stage:
        stage.session.ring["switch_at"] = 0
        for name, make, inputs in SCREENS:
            screen = make(stage)
            screen.handle(inputs[0] if inputs[0] == Key("f4") else Key("nothing"))
            yield name, screen
    yield "no card", NoCardDialog()


def games():
    from tests.games.drawing import SMALL, text_faults

    for screens in (game_screens, ring_screens):
        for name, screen in screens():
            yield from (
                f"{name}: {fault}" for fault in text_faults(screen, SMALL) if "too small" not in fault
            )


def home():
    from tests.harness.home import set_alarms
    from tests.harness.user import User
    from tests.home import tour

    tour.QApplication(["smartalarm", "-platform", "offscreen"])
    tour.Visitor.in_english = lambda self, name: name.replace(FILLER, "")
    with contextlib.closing(User()) as user:
        user.spare_idle_workers()
        user.start_daemon()
        set_alarms(user)
        with tour.visiting(user) as visitor:
            visitor.resize(640, 480)
            for page in tour.WAYS:
                visitor.visit(page)
                yield from (f"{page}: {fault}" for fault in visitor.faults())


if __name__ == "__main__":
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    with tempfile.TemporaryDirectory() as temporary:
        speak(temporary)
        print(*dict.fromkeys({"games": games, "home": home}[sys.argv[1]]()), "done", sep="\n")
