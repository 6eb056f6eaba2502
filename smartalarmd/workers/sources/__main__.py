"""Prints, as JSON, why a sound cannot be used, or null if it can.

The sound is named on stdin, because a radio's address may hold a password, which `ps` would show.
"""

import json
import os
import sys

from smartalarmd.workers.sources import check

if __name__ == "__main__":
    print(json.dumps(check(json.load(sys.stdin)["sound"])), flush=True)
    os._exit(0)  # The decoder's thread may still be waiting for a radio.
