"""How late the sound is while the daemon is kept busy with long requests."""

import contextlib
import json
import os
import signal
import threading
import time
from datetime import date, timedelta
from datetime import time as clock

from bench.peers import desktop, lateness_ms, spread
from smartalarmd.core.alarms.change import LAST_ID, Change
from smartalarmd.core.alarms.records import Alarm, Cycle, Entry
from smartalarmd.storage.store import Store
from tests.harness.ntfy import Ntfy

RINGS = 100_000
LEAD_SECONDS = 5
NEXT = {"command": "next", "count": 10_000, "skipped": True}


def crowd(alarms, paused_until, now):
    change = Change(values={LAST_ID: alarms})
    for number in range(1, alarms + 1):
        rule = Cycle(clock(number // 60, number % 60), date(1970, 1, 5), (True,) * 7)
        change.alarms[number] = Alarm(number, f"uid{number}", rule, armed_at=now, paused_until=paused_until)
    for due in range(int(now) - 3600 * RINGS, int(now), 3600):
        change.record(Entry(1, "Work", f"@{due}", due, "won", "the game was won", due + 60, 0, "math", 2, 50))
    return change


def fill(user, alarms, paused_until):
    user.data.mkdir(parents=True)
    with contextlib.closing(Store(str(user.data / "alarms.db"))) as store:
        store.write(crowd(alarms, paused_until, time.time()))
    user.configure('interface = "terminal"\nmax_alarms = 2000')


def keep_asking(user, request, until, waits):
    """Long replies are not parsed, because that would hold up this process's own ears."""
    with user.connect() as connection:
        connection.settimeout(120)
        while time.time() < until:
            began = time.time()
            connection.sendall(json.dumps(request).encode() + b"\n")
            start = chunk = connection.recv(1 << 16)
            while chunk and not chunk.endswith(b"\n"):
                chunk = connection.recv(1 << 16)
            assert not start.startswith(b'{"ok":false'), start
            waits.append((began, 1000 * (time.time() - began)))
            time.sleep(0.005)


def ring_during(user, audio, requests):
    """The sound's lateness, and the longest wait for a ping from the warm-up until just after the start."""
    due = user.add(f"+{LEAD_SECONDS}s", "--fade", "0s", "--game", "random", "--difficulty", "auto")
    pings = []
    jobs = [({"command": "ping"}, pings), *((request, []) for request in requests)]
    threads = [threading.Thread(target=keep_asking, args=(user, r, due + 0.5, waits)) for r, waits in jobs]
    for thread in threads:
        thread.start()
    late = lateness_ms(audio.ears, due)
    for thread in threads:
        thread.join()
    user.ask("stop", phrase=user.ask("ring")["phrase"])
    audio.ears.wait_for_silence()
    return late, max(wait for began, wait in pings if began + wait / 1000 > due - 2 and began < due + 0.3)


def measure(user, audio, cases, rounds):
    for title, requests in cases.items():
        late, pings = zip(*(ring_during(user, audio, requests) for _ in range(rounds)), strict=True)
        print(f"| {title} | {spread(late)} | {max(pings):.0f} ms | {os.getloadavg()[0]:.1f} |", flush=True)


def main(rounds=3):
    print("| Meanwhile | Due time to first sound | Slowest ping | Load |\n|---|---|---|---|")
    with desktop() as (user, audio):
        fill(user, 30, date.today() + timedelta(3653))
        user.start_daemon()
        cases = {
            "Nothing": [],
            "Four `next --count 10000 --skipped`, with 30 alarms paused for ten years": [NEXT] * 4,
            "`history` and `stats` of it all": [{"command": "history"}, {"command": "stats", "days": 36500}],
        }
        measure(user, audio, cases, rounds)
    with desktop() as (user, audio):
        fill(user, 1000, date(2200, 1, 1))
        user.start_daemon()
        path = str(user.write("export.json", json.dumps(user.ask("export"))))
        reads = [{"command": "list"}, {"command": "export"}, NEXT]
        writes = [{"command": "pause", "until": "2200-01-01"}, {"command": "import", "path": path}]
        cases = {
            "`list`, `export` and `next`, with 1,000 alarms paused until 2200": reads,
            "`pause` and `import` of those 1,000": writes,
        }
        measure(user, audio, cases, rounds)
    with desktop() as (user, audio), contextlib.closing(Ntfy(user)) as ntfy:
        fill(user, 1000, date.today() + timedelta(2))
        user.ask("set_up_phone", url=ntfy.url)
        ntfy.process.send_signal(signal.SIGSTOP)
        measure(user, audio, {"The phone's server hangs, with 1,000 daily alarms": []}, rounds)
