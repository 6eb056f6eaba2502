"""What changes with a thousand alarms and ten years of history, and after a thousand rings."""

import contextlib
import json
import signal
import time

from bench import probes
from bench.peers import desktop
from smartalarmd.core.alarms.change import Change
from smartalarmd.core.alarms.records import Entry
from smartalarmd.storage.store import Store
from tests.harness import wait_for
from tests.harness.user import User

ALARMS = 1000
RINGS_A_DAY = 3
RUNS = 21
DAY = 86400


@contextlib.contextmanager
def conversation(user):
    with user.connect() as connection, connection.makefile() as replies:

        def ask(command, **arguments):
            connection.sendall(json.dumps({"command": command, **arguments}).encode() + b"\n")
            return json.loads(replies.readline())["result"]

        yield ask


def fill(user):
    user.start_daemon()
    with conversation(user) as ask:
        for number in range(ALARMS - RUNS):
            ask(
                "add",
                when=time.strftime("%T", time.localtime(time.time() + 3600 + 60 * number)),
                repeat="daily",
            )
    user.kill_daemon(signal.SIGTERM)
    wait_for(lambda: not user.processes("smartalarmd"), "the daemon to end")
    change, now = Change(), time.time()
    for number in range(1, 3653 * RINGS_A_DAY):
        due = now - number * DAY / RINGS_A_DAY
        change.record(
            Entry(1, "Work", f"@{due:.0f}", due, "won", "the game was won", due + 60, 0, "math", 2, 50)
        )
    with contextlib.closing(Store(str(user.data / "alarms.db"))) as store:
        store.write(change)


def size():
    with contextlib.closing(User()) as small, contextlib.closing(User()) as large:
        small.add("12:34:56")
        fill(large)
        print("| | One alarm | 1,000 alarms, ten years of history |\n|---|---|---|")
        for user in (small, large):
            user.alarm("list")

        def restart(user):
            user.kill_daemon()
            began = time.perf_counter()
            user.alarm("next", "--count", "1")
            return 1000 * (time.perf_counter() - began)

        print(
            "| Start-up to the first answer | {:.0f} ms | {:.0f} ms |".format(*map(restart, (small, large)))
        )
        for title, arguments in (
            ("add", lambda run: ("add", f"2090-01-01 7:{run:02}:01")),
            ("status", lambda _: ["status"]),
        ):
            actions = [lambda run, user=user, of=arguments: user.alarm(*of(run)) for user in (small, large)]
            print("| `alarm {}` | {:.0f} ms | {:.0f} ms |".format(title, *probes.median_ms(actions, RUNS)))


def endurance(rings):
    """Each is a real stored ring with sound, a window and a notice, ended by its phrase once it is heard."""
    print("| After | Memory | Descriptors | Children |\n|---|---|---|---|")
    with desktop() as (user, audio):
        pid = user.start_daemon().pid
        with conversation(user) as ask:
            for number in range(1, rings + 1):
                ask("add", when="+0.01s")
                wait_for(lambda: ask("status")["state"] == "ringing", "the ring")
                audio.ears.wait_for_sound()
                ask("stop", phrase=ask("ring")["phrase"])
                del audio.ears.blocks[:]
                if number in (10, rings // 10, rings // 2, rings):
                    time.sleep(3)
                    children = len(user.processes("smartalarm")) - 1
                    memory, descriptors = probes.resident_mib(pid), probes.descriptors(pid)
                    print(f"| {number} rings | {memory:.1f} MiB | {descriptors} | {children} |", flush=True)
