"""Killing a real daemon while it writes, and comparing what is left with what it had acknowledged."""

import json
import threading
from random import Random

from tests.harness import wait_for

_MOST_ALARMS = 12


def kill_during_writes(user, kills, seed):
    """Yields, after each kill that lost nothing, how many changes have been acknowledged so far."""
    rng, acknowledged = Random(seed), 0
    names, unanswered, last_id = {}, {}, 0
    for done in range(kills + 1):
        daemon = user.start("smartalarmd")
        with wait_for(lambda: connected(user), "the daemon") as connection, connection.makefile() as replies:

            def ask(connection=connection, replies=replies, **request):
                connection.sendall(json.dumps(request).encode() + b"\n")
                if not (line := replies.readline()).endswith("\n"):
                    raise ConnectionResetError
                assert json.loads(line)["ok"], line
                return json.loads(line)["result"]

            stored = {alarm["id"]: alarm["name"] for alarm in ask(command="list")}
            assert stored in (names, unanswered), f"after kill {done}"
            assert not list(user.data.glob("*damaged*")), f"after kill {done}"
            names, last_id = stored, max([last_id, *stored])
            if done:
                yield acknowledged
            if done == kills:
                return
            # Reseeded, since how many changes come before a kill differs from run to run.
            rng.seed(f"{seed} {done}")
            killer = threading.Timer(rng.uniform(0, 0.08), daemon.kill)
            try:
                while True:
                    request, unanswered = _next_change(rng, names, last_id + 1)
                    ask(**request)
                    names, last_id, acknowledged = unanswered, max([last_id, *unanswered]), acknowledged + 1
                    if killer.ident is None:
                        killer.start()
            except ConnectionError:
                daemon.wait()
                # A child that was forked just before the kill holds the socket until it runs its program.
                wait_for(lambda: not user.processes("bin/smartalarmd"), "the socket to close")


def connected(user):
    try:
        return user.connect()
    except OSError:
        return None


def _next_change(rng, names, new_id):
    """A request, and the alarms' names once it is carried out."""
    name, kind = f"{rng.getrandbits(64):x}", rng.choice(["add", "name", "name", "delete"])
    if not names or (kind == "add" and len(names) < _MOST_ALARMS):
        return {"command": "add", "when": f"in {100_000 + 10 * new_id}m", "name": name}, names | {
            new_id: name
        }
    alarm = rng.choice(sorted(names))
    if kind == "delete":
        return {"command": "delete", "alarm": alarm}, {n: text for n, text in names.items() if n != alarm}
    return {"command": "name", "alarm": alarm, "name": name}, names | {alarm: name}
