"""What German costs beside English, and what the largest deck costs."""

import contextlib
import time

from bench import probes
from tests.harness.decks import write_package
from tests.harness.home import set_alarms
from tests.harness.user import User

CARDS = 50_000


def main():
    with contextlib.closing(User()) as user:
        set_alarms(user)
        listings = [lambda _, code=code: user.alarm("list", env={"LANGUAGE": code}) for code in ("en", "de")]
        english, german = probes.median_ms(listings, 41)
        ratio = german / english
        print(
            f"`alarm list` takes {english:.0f} ms in English and {german:.0f} in German: {ratio:.2f} times."
        )
    with contextlib.closing(User()) as user:
        user.env["LANGUAGE"] = "de"
        user.alarm("add", "in 15 Stunden")
        time.sleep(3)
        print(f"The idle daemon has {probes.resident_mib(pid := user.status()['pid']):.1f} MiB in German.")
        pairs = [(f"<b>question</b> number {number}", f"answer&nbsp;{number}") for number in range(CARDS)]
        files = [
            user.write("text.csv", "".join(f"{question},{answer}\n" for question, answer in pairs)),
            write_package(user.home / "package.apkg", [(1, pair, [0]) for pair in pairs], is_new=True),
        ]
        for file in files:
            began = time.perf_counter()
            assert user.json("deck", "add", file)["cards"] == CARDS
            print(f"{CARDS} cards are added from {file.name} in {time.perf_counter() - began:.1f} s.")
        print(f"The daemon then has {probes.resident_mib(pid):.1f} MiB.")
        plays = [lambda _, game=game: user.alarm("play", game, "--terminal") for game in ("math", "quiz")]
        print(
            "Math and the quiz show their first question after {:.0f} and {:.0f} ms.".format(
                *probes.median_ms(plays, 9)
            )
        )
