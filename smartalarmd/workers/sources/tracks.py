"""Plays through a source once: chooses the first track, and passes over those that cannot be used."""

import contextlib
import itertools
from collections.abc import Iterable, Iterator

from smartalarmd.messages import Message, verbatim
from smartalarmd.sound.address import is_address, shown
from smartalarmd.workers.sources import decoder, playlists
from smartalarmd.workers.sources.level import levelled
from smartalarmd.workers.sources.pcm import BLOCKS_PER_SECOND, Block, Unusable

_OPENING_SECONDS = 10
_FEW_TRACKS = 24
_DEEPEST_PLAYLIST = 2
_MOST_MIRRORS = 5
_NOTHING = Message("sound.neither")


def play(source: str, number: int) -> Iterator[Block]:
    """Give the source's sound, from the track with this number on. Raises Unusable if it has none."""
    if is_address(source) or (tracks := playlists.local_tracks(source)) is None:
        return _play_track(source)
    if not tracks:
        raise Unusable(Message("sound.no_music"))
    # Missing tracks are left out first, so that each morning still begins with another.
    return _play_each(_in_order(playlists.present(tracks) or tracks, number))


def _in_order(tracks: list[str], number: int) -> list[str]:
    """If a broken track simply gave way to the next, that one would open two mornings in a row."""
    if len(tracks) <= _FEW_TRACKS:
        tracks = list(filter(_seems_usable, tracks)) or tracks
    first = number % len(tracks)
    if len(tracks) > _FEW_TRACKS and not _seems_usable(tracks[first]):
        first = (first + len(tracks) // 2) % len(tracks)  # There is no time to try them all.
    return tracks[first:] + tracks[:first]


def _seems_usable(track: str) -> bool:
    with contextlib.suppress(Unusable):
        return is_address(track) or next(decoder.decode(track), None) is not None
    return False


def _play_each(tracks: Iterable[str], depth: int = 0) -> Iterator[Block]:
    has_played, first_problem = False, None
    for track in tracks:
        try:
            for block in _play_track(track, depth):
                has_played = True
                yield block
        except Unusable as problem:
            first_problem = first_problem or Message(
                "sound.track_problem", track=shown(track), problem=problem
            )
    if not has_played:
        raise Unusable(Message("sound.no_track_plays", first_problem=first_problem))


def _play_track(track: str, depth: int = 0) -> Iterator[Block]:
    if not is_address(track):
        yield from _from_first_sound(levelled(decoder.decode(track)))
        return
    from smartalarmd.workers.sources.radio import Download  # It takes memory, and only a radio needs it.

    with contextlib.closing(Download(track)) as download:
        mirrors = playlists.radio_tracks(download.peek, download.name)
        try:
            if mirrors is None:
                yield from _from_first_sound(levelled(decoder.decode(download)))
                return
        except Unusable as problem:
            cause = _NOTHING if isinstance(problem, decoder.NotSound) else verbatim(problem)
            raise Unusable(download.failure or cause) from None
    if depth == _DEEPEST_PLAYLIST or not mirrors:
        raise Unusable(_NOTHING)
    yield from _play_each(mirrors[:_MOST_MIRRORS], depth + 1)


def _from_first_sound(blocks: Iterator[Block]) -> Iterator[Block]:
    """Leave out the silence with which a track opens, so that the alarm is heard on time."""
    opening = itertools.islice(blocks, _OPENING_SECONDS * BLOCKS_PER_SECOND)
    if (first := next((block for block in opening if block.is_audible), None)) is None:
        raise Unusable(Message("sound.silent", opening_seconds=_OPENING_SECONDS))
    yield first
    yield from blocks
