"""A radio's bytes, for the decoder. FFmpeg opens no connection itself, so every one is verified."""

import io
from collections.abc import Iterator

from smartalarmd.messages import NOTHING, Message, verbatim
from smartalarmd.sound.address import shown
from smartalarmd.workers import http
from smartalarmd.workers.sources.pcm import Unusable

ANSWER_SECONDS = 10
_PIECE = 4096
_OGG_HEADER, _OGG_FLAGS, _OGG_BEGINS = 27, 5, 2


class Download:
    """One reply, as a file that FFmpeg can read. It has `name` so that the parts of an HLS list are found.

    A failure ends the file and is kept as `failure`, because FFmpeg would hide an exception.
    """

    def __init__(self, address: str, visit: http.Visit | None = None) -> None:
        self._visit = visit or http.Visit(ANSWER_SECONDS, is_secret=shown(address) != address)
        self._unread, self.failure = b"", NOTHING
        self._parts: list[Download] = []
        try:
            self._reply, self.name = self._visit.get(address)
        except http.Failed as failure:
            raise Unusable(failure.reason) from None

    def peek(self, size: int) -> bytes:
        """That many bytes, or fewer at the end."""
        while len(self._unread) < size and (more := self._receive()):
            self._unread += more
        return self._unread[:size]

    def read(self, size: int) -> bytes:
        self.peek(1)
        data, self._unread = self._unread[:size], self._unread[size:]
        return data

    def close(self) -> None:
        for download in (*self._parts, self):
            download._reply.close()

    def open_part(self, address: str, flags: int, options: dict[str, str]) -> "Download | io.BytesIO":
        """FFmpeg calls this for each list and each piece of an HLS stream."""
        try:
            if address.startswith("crypto"):
                raise Unusable(Message("sound.encrypted"))
            self._parts = [*self._parts[-8:], part := Download(address, self._visit)]
        except Unusable as problem:
            self.failure = verbatim(problem)
            return io.BytesIO()
        return part

    def _receive(self) -> bytes:
        try:
            with http.failing_plainly():
                return self._reply.read1(_PIECE, decode_content=True)
        except http.Failed as failure:
            self.failure = failure.reason
            return b""


class OggLink:
    """One song of an Ogg radio. FFmpeg cannot follow a change of rate, so each is decoded on its own."""

    def __init__(self, download: Download) -> None:
        self._download, self._page_left, self._has_sound = download, 0, False

    def read(self, size: int) -> bytes:
        if not self._page_left:
            header = self._download.peek(_OGG_HEADER)
            if len(header) < _OGG_HEADER or not header.startswith(b"OggS"):
                return self._download.read(1)  # The next page is looked for byte by byte.
            if (begins := header[_OGG_FLAGS] & _OGG_BEGINS) and self._has_sound:
                return b""
            self._has_sound |= not begins
            lengths = self._download.peek(_OGG_HEADER + header[-1])[_OGG_HEADER:]
            self._page_left = _OGG_HEADER + len(lengths) + sum(lengths)
        data = self._download.read(min(size, self._page_left))
        self._page_left -= len(data)
        return data


def songs(download: Download) -> Iterator[Download | OggLink]:
    if download.peek(4) != b"OggS":
        yield download
    while download.peek(4) == b"OggS":
        yield OggLink(download)
