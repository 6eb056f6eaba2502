"""Kill the daemon 1,000 times while it writes. From the project's root: python -m bench.kills [KILLS]"""

import contextlib
import sys

from tests.daemon.stores.kills import kill_during_writes
from tests.harness.user import User


def main() -> None:
    kills = int(sys.argv[1]) if sys.argv[1:] else 1000
    with contextlib.closing(User()) as user:
        for done, acknowledged in enumerate(kill_during_writes(user, kills, seed=1), 1):
            if done % 25 == 0 or done == kills:
                print(f"{done} kills, {acknowledged} acknowledged changes, none lost", flush=True)


if __name__ == "__main__":
    main()
