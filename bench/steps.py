"""The longest that each request keeps the event loop, in processor time, which load changes little."""

import asyncio
import json
import tempfile
import time
from dataclasses import replace
from datetime import date
from pathlib import Path

from bench.busy import NEXT, crowd
from smartalarmd.protocol import wire
from smartalarmd.runtime import turns
from smartalarmd.server import encoding
from tests.daemon.world import LOOP, World


async def longest_step_ms(world, request):
    async def serve():
        reply = await world.reply(**request, token=str(time.time()))
        await turns.collect(map(len, encoding.pieces(reply, wire.encoder(False))))

    task, longest = asyncio.create_task(serve()), 0
    while not task.done():
        began = time.thread_time()
        await asyncio.sleep(0)
        longest = max(longest, time.thread_time() - began)
    task.result()
    return 1000 * longest


def main():
    with tempfile.TemporaryDirectory() as folder:
        world, file = World(Path(folder, "alarms.db")), Path(folder, "export.json")
        world.config = replace(world.config, max_alarms=2000)
        world.engine.commit(crowd(1000, date(2200, 1, 1), world.clock.time))
        file.write_text(json.dumps(world.ask("export")))
        turns.keep_collections_short()  # The daemon does so too, once it has started.
        print("| Request | Longest step |\n|---|---|")
        for request in (
            NEXT,
            {"command": "list"},
            {"command": "export"},
            {"command": "history"},
            {"command": "stats", "days": 36500},
            {"command": "add", "when": "18:00", "repeat": "daily", "options": {"zone": "UTC"}},
            {"command": "test", "options": {"game": "random", "difficulty": "auto"}},
            {"command": "pause", "until": "2199-01-01"},
            {"command": "import", "path": str(file)},
        ):
            took = LOOP.run_until_complete(longest_step_ms(world, request))
            print(f"| `{request['command']}` | {took:.0f} ms |", flush=True)
