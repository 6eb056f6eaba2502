"""Kill the daemon again and again while it writes."""

import contextlib

from tests.daemon.storage.stores.kills import kill_during_writes
from tests.harness.user import User


def main(kills):
    with contextlib.closing(User()) as user:
        for done, acknowledged in enumerate(kill_during_writes(user, kills, seed=1), 1):
            if done % 100 == 0 or done == kills:
                print(f"{done} kills, {acknowledged} acknowledged changes, none lost", flush=True)
