"""Which tracks a folder or a playlist holds."""

import codecs
import functools
import itertools
import os
import re
import stat
import unicodedata
from collections import deque
from collections.abc import Callable
from urllib.parse import unquote, urljoin

from smartalarmd.messages import Message
from smartalarmd.sound.address import PLAYLIST_ENDINGS, is_address
from smartalarmd.workers.sources.pcm import Unusable

LARGEST_PLAYLIST = 4 * 1024 * 1024
# These bounds let the music start on time, even if the folder is a whole disk.
_MOST_NAMES = 20_000
_DEEPEST = 8
_OTHER_ENDINGS = (".xspf", ".asx", ".wax", ".wpl")
_OTHER_FORMAT = Message("sound.other_playlist")
_OTHER_TAG = re.compile(r"<(asx|smil|playlist)\b", re.IGNORECASE)
_LIST_BEGINS = re.compile(r"#|\[playlist\]|https?://|[\w./%-]+\s", re.IGNORECASE)
_LARGEST_RADIO_LIST = 64 * 1024
_MUSIC_ENDINGS = (
    *(".aac", ".aif", ".aifc", ".aiff", ".caf", ".flac", ".m4a", ".m4b", ".m4r", ".mka"),
    *(".mp2", ".mp3", ".mp4", ".oga", ".ogg", ".opus", ".wav", ".webm", ".wma"),
)


def local_tracks(path: str) -> list[str] | None:
    """The tracks of a folder or a playlist, or None if the path is neither."""
    try:
        mode = os.stat(path).st_mode
        if stat.S_ISDIR(mode):
            return _in_folder(path)
        if path.lower().endswith(_OTHER_ENDINGS):
            raise Unusable(_OTHER_FORMAT)
        if not (stat.S_ISREG(mode) and path.lower().endswith(PLAYLIST_ENDINGS)):
            return None
        with open(path, "rb") as file:
            entries = _entries(file.read(LARGEST_PLAYLIST))
    except OSError as error:
        raise Unusable.because_of(error) from None
    _names_in.cache_clear()
    return list(dict.fromkeys(_locate(entry, os.path.dirname(path)) for entry in entries))


def present(tracks: list[str]) -> list[str]:
    return [track for track in tracks if is_address(track) or os.path.exists(track)]


def radio_tracks(peek: Callable[[int], bytes], address: str) -> list[str] | None:
    """The addresses in a playlist that a radio sends, or None if it sends sound or HLS.

    Such a playlist may not name a local file.
    """
    opening = _text(peek(256)).lstrip()
    if not "".join(opening.split()).isprintable() or not _LIST_BEGINS.match(f"{opening}\n"):
        if opening.startswith("<") and _OTHER_TAG.search(opening):
            raise Unusable(_OTHER_FORMAT)
        return None
    if b"#EXT-X-" in (content := peek(_LARGEST_RADIO_LIST)):
        return None
    return [track for entry in _entries(content) if is_address(track := urljoin(address, entry))]


def _in_folder(top: str) -> list[str]:
    tracks, names_left = [], _MOST_NAMES
    folders, visited = deque([(top, 0)]), set()
    while folders and names_left:
        folder, depth = folders.popleft()
        if (real := os.path.realpath(folder)) in visited:  # Links can lead round in a circle.
            continue
        visited.add(real)
        try:
            with os.scandir(folder) as listing:
                entries = list(itertools.islice(listing, names_left))
        except OSError:
            if folder == top:
                raise
            continue
        names_left -= len(entries)
        for entry in entries:
            if entry.name.startswith("."):
                continue
            if entry.name.lower().endswith(_MUSIC_ENDINGS):
                tracks.append(entry.path)
            elif depth < _DEEPEST and os.path.isdir(entry):
                folders.append((entry.path, depth + 1))
    return sorted(tracks)


def _entries(content: bytes) -> list[str]:
    lines = [line.strip() for line in re.split(r"[\r\n]+", _text(content).strip())]
    if lines[0].lower() == "[playlist]":
        lines = [found[1] for line in lines if (found := re.match(r"(?i)file\d+\s*=\s*(.*)", line))]
    entries = (line.strip('"') for line in lines if not line.startswith("#") and "\0" not in line)
    return list(itertools.islice(filter(None, entries), _MOST_NAMES))


def _text(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", "replace")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        return content.decode("cp1252", "replace")  # M3U is older than UTF-8, and Windows writes it so.


def _locate(entry: str, folder: str) -> str:
    if is_address(entry):
        return entry
    if entry.lower().startswith("file:"):
        entry = unquote(re.sub(r"(?i)^file:(//(localhost)?)?", "", entry), errors="surrogateescape")
    if os.path.exists(as_written := os.path.join(folder, entry)):
        return as_written
    # Windows writes backslashes, and VLC escapes even a relative path as if it were an address.
    for name in dict.fromkeys((entry.replace("\\", "/"), unquote(entry))):
        parts = name.split("/")
        # A list from another machine has that machine's folders in front, so ever shorter ends are tried.
        places = (
            (top, parts[cut:]) for cut in range(len(parts)) for top in (folder, os.path.dirname(folder))
        )
        for top, rest in itertools.chain([("/", parts)] * name.startswith("/"), places):
            if found := _find(top, rest):
                return found
    return as_written


def _find(folder: str, parts: list[str]) -> str | None:
    for part in filter(None, parts):
        if (name := part if part in (".", "..") else _names_in(folder).get(_folded(part))) is None:
            return None
        folder = os.path.join(folder, name)
    return folder


@functools.cache
def _names_in(folder: str) -> dict[str, str]:
    try:
        return {_folded(name): name for name in os.listdir(folder)}
    except OSError:
        return {}


def _folded(name: str) -> str:
    """A Mac writes an accent apart from its letter, and neither it nor Windows minds the case."""
    return unicodedata.normalize("NFC", name).casefold()
