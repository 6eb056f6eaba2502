"""Reading a process's costs from /proc, and timing commands."""

import os
import statistics
import time
from pathlib import Path


def resident_mib(pid):
    lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith("Rss:")) / 1024


def wake_ups(pid):
    """Each time that one of its threads has gone to sleep, it has first been woken."""
    lines = (
        line
        for task in Path(f"/proc/{pid}/task").iterdir()
        for line in (task / "status").read_text().splitlines()
    )
    return sum(int(line.split()[1]) for line in lines if line.startswith("voluntary_ctxt_switches"))


def descriptors(pid):
    return len(os.listdir(f"/proc/{pid}/fd"))


def cpu_seconds(pid):
    return (
        sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir())
        / 1e9
    )


def median_ms(actions, runs=21):
    """Of each action, taken in turns so that all meet the same load. Each is given the run's number."""
    times = [[] for _ in actions]
    for run in range(runs):
        for action, taken in zip(actions, times, strict=True):
            began = time.perf_counter()
            action(run)
            taken.append(1000 * (time.perf_counter() - began))
            time.sleep(0.05)
    return [statistics.median(taken) for taken in times]
