"""What the daemon asks about a sound."""

from smartalarmd.messages import Message
from smartalarmd.workers.sources import check, playlists


def problem(sound: str) -> Message | None:
    return check(sound)


def count_tracks(playlist: str) -> list[int]:
    """How many of its tracks are there, and how many it lists."""
    tracks = playlists.local_tracks(playlist) or []
    return [len(playlists.present(tracks)), len(tracks)]
