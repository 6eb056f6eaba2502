"""Getting a followed calendar's bytes. No message here may quote the address, which is a secret."""

import contextlib
import email.message
import hashlib
import os
import signal
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from smartalarmd import platform
from smartalarmd.messages import Message, words
from smartalarmd.protocol import Refused
from smartalarmd.text.calendars import is_path

MOST_BYTES = 20 * 2**20
FETCH_SECONDS = 45  # Outlook can take 20 seconds to begin.
# Some of Outlook's servers answer only a browser.
_BROWSER = (
    "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
)
_TOO_LARGE = Message("calendars.too_large", most_bytes=MOST_BYTES // 2**20)


@dataclass(frozen=True)
class Fetched:
    """`files` is None if the source still has the known version. Only a folder's files have names."""

    version: tuple[str, ...]
    files: dict[str, bytes] | None = field(default=None, repr=False)


def fetch(source: str, known: tuple[str, ...]) -> Fetched:
    def give_up(*_: object) -> None:
        raise Refused("calendars.too_slow", fetch_seconds=FETCH_SECONDS)

    # A socket's own time-out would never stop a server that sends a byte now and then.
    signal.signal(signal.SIGALRM, give_up)
    signal.alarm(FETCH_SECONDS)
    try:
        return _from_disk(Path(source), known) if is_path(source) else _from_server(urlsplit(source), known)
    except OSError as error:
        if isinstance(error, PermissionError) and (folder := platform.service().private_folder(source)):
            raise Refused("calendars.private_folder", folder=folder) from None
        raise Refused("calendars.reading_failed", strerror=error.strerror) from None
    finally:
        signal.alarm(0)


def _from_server(address: SplitResult, known: tuple[str, ...]) -> Fetched:
    from smartalarmd.workers import http  # A file needs no HTTP library.

    conditions = zip(("If-None-Match", "If-Modified-Since"), known, strict=False)
    headers = {"User-Agent": f"{_BROWSER} {http.AGENT}", "Accept": "text/calendar, text/csv;q=0.9, */*;q=0.5"}
    headers |= {"Accept-Encoding": "gzip"} | {name: value for name, value in conditions if value}
    visit, scheme = (
        http.Visit(FETCH_SECONDS + 1, is_secret=True),
        "http" if address.scheme == "http" else "https",
    )
    try:
        reply, _ = visit.get(address._replace(scheme=scheme).geturl(), headers)
    except http.Unreachable as failure:
        # `webcal:` does not say which it means, and a port of its own may speak only plain http.
        if not (address.scheme == "webcal" and address.port not in (None, 443) and failure.lacks_tls):
            raise
        reply, _ = visit.get(address._replace(scheme="http").geturl(), headers)
    data = bytearray()
    with contextlib.closing(reply), http.failing_plainly():
        if reply.status == HTTPStatus.NOT_MODIFIED and any(known):
            return Fetched(known)
        for piece in reply.stream():
            data += piece
            if len(data) > MOST_BYTES:
                raise Refused(_TOO_LARGE)
    tag, modified = reply.headers.get("ETag", ""), reply.headers.get("Last-Modified", "")
    # A date counts whole seconds, so it cannot show a second change within the one that is running.
    version = tag, "" if modified == reply.headers.get("Date") else modified
    return Fetched(version, {"": _as_utf_8(bytes(data), reply.headers.get("Content-Type", ""))})


def _as_utf_8(data: bytes, content_type: str) -> bytes:
    (header := email.message.Message())["Content-Type"] = content_type
    # UTF-8 is left as it is, because a line may be folded in the middle of a character.
    if (charset := header.get_content_charset("utf-8")) in ("utf-8", "utf8") or data.startswith(
        b"PK\x03\x04"
    ):
        return data
    try:
        return data.decode(charset).encode()
    except (LookupError, UnicodeError):
        raise Refused("calendars.wrong_charset", charset=words.quoted(charset)) from None


def _from_disk(source: Path, known: tuple[str, ...]) -> Fetched:
    if not source.exists():
        raise Refused("calendars.no_such_file")
    paths = _calendar_files(source)
    if not paths:
        raise Refused(
            Message("calendars.empty_folder") if source.is_dir() else Message("calendars.not_a_file")
        )
    if (version := _version(paths)) == known:
        return Fetched(known)
    if sum(path.stat().st_size for path in paths.values()) > MOST_BYTES:
        raise Refused(_TOO_LARGE)
    files = {name: path.read_bytes() for name, path in paths.items()}
    if _version(_calendar_files(source)) != version:
        raise Refused("calendars.changed_meanwhile")
    return Fetched(version, files)


def _calendar_files(source: Path) -> dict[str, Path]:
    """Hidden files are passed over, because programs that sync keep their drafts in them."""
    if not source.is_dir():
        return {"": source} if source.is_file() else {}

    def fail(error: OSError) -> None:
        raise error

    found = {}
    for folder, inner, names in os.walk(source, onerror=fail):
        inner[:] = [name for name in inner if not name.startswith(".")]
        for path in (Path(folder, name) for name in names if not name.startswith(".")):
            if path.suffix.lower() == ".ics" and path.is_file():
                found[os.fsencode(path.relative_to(source)).decode(errors="backslashreplace")] = path
    return dict(sorted(found.items()))


def _version(paths: dict[str, Path]) -> tuple[str, ...]:
    stats = ((name, path.stat()) for name, path in paths.items())
    marks = [(name, stat.st_ino, stat.st_size, stat.st_ctime_ns) for name, stat in stats]
    return (hashlib.sha256(repr(marks).encode()).hexdigest(),)
