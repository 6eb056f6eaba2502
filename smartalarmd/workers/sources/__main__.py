"""Prints, as JSON, why a sound cannot be used, or null if it can.

With --count it prints how many tracks of a playlist are there, and how many it lists.
The sound is named on stdin, because a radio's address may hold a password, which `ps` would show.
"""

import json
import os
import sys

from smartalarmd.workers.sources import check, playlists

if __name__ == "__main__":
    sound = json.load(sys.stdin)["sound"]
    if "--count" in sys.argv:
        tracks = playlists.local_tracks(sound) or []
        print(json.dumps([len(playlists.present(tracks)), len(tracks)]), flush=True)
    else:
        print(json.dumps(check(sound)), flush=True)
    os._exit(0)  # The decoder's thread may still be waiting for a radio.
