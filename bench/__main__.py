"""From the project's root: .venv/bin/python -m bench [PART...]"""

import argparse
import compileall
import os
import platform
from pathlib import Path

from bench import (
    busy,
    calendars,
    frames,
    growth,
    hearing,
    home,
    kills,
    languages,
    opponents,
    peers,
    recovery,
    sound,
    steps,
)
from tests.harness import decks

PARTS = {
    "peers": lambda asked: peers.main(asked.rounds),
    "sound": lambda asked: sound.main(asked.rings),
    "hearing": lambda _: hearing.main(),
    "languages": lambda _: languages.main(),
    "frames": lambda _: decks.stored()(frames.main)(),
    "home": lambda _: home.main(),
    "opponents": lambda _: opponents.main(),
    "recovery": lambda _: recovery.main(),
    "growth": lambda _: growth.size(),
    "busy": lambda asked: busy.main(asked.rounds),
    "calendars": lambda _: calendars.main(),
    "steps": lambda _: steps.main(),
    "rings": lambda asked: growth.endurance(asked.count),
    "kills": lambda asked: kills.main(asked.count),
}

parser = argparse.ArgumentParser(
    prog="python -m bench", description="Measure Smart Alarm. All of it takes an hour."
)
parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)} (default: all)")
parser.add_argument(
    "--rounds", type=int, default=3, help="rings of each alarm clock, a minute each (default: 3)"
)
parser.add_argument("--rings", type=int, default=30, help="for each row of the part sound (default: 30)")
parser.add_argument("--count", type=int, default=1000, help="of rings and of kills (default: 1000)")
asked = parser.parse_args()
if unknown := set(asked.parts) - set(PARTS):
    parser.error(f"there is no part {unknown.pop()}")

for package in ("smartalarmd", "cli", "games", "home"):  # as an installation would be
    compileall.compile_dir(package, quiet=1)
model = next((line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line), ":")
print(f"{model.partition(':')[2].strip()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for part in asked.parts or PARTS:
    print(f"\n## {part} (load {os.getloadavg()[0]:.1f})\n", flush=True)
    PARTS[part](asked)
