"""Decodes one file or one radio, a little at a time, with FFmpeg."""

import contextlib
import os
import stat
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any

import av
from av.container import InputContainer

from smartalarmd.messages import Message
from smartalarmd.workers.sources.mp4 import Shortened
from smartalarmd.workers.sources.pcm import BLOCK_FRAMES, RATE, Unusable

if TYPE_CHECKING:
    from smartalarmd.workers.sources.radio import Download

# FFmpeg also knows formats that name other files and addresses. A local file must not be one of those.
_FORMATS = "aac,aiff,asf,caf,flac,matroska,mov,mp3,ogg,w64,wav"
_FILE_OPTIONS = {
    "format_whitelist": _FORMATS,
    "protocol_whitelist": "file",
    # Without these, FFmpeg copies the index of an M4A file, or reads all its fragments before it starts.
    "advanced_editlist": "0",
    "fflags": "+ignidx",
}
_RADIO_OPTIONS = {
    "format_whitelist": f"{_FORMATS},hls,mpegts",
    # FFmpeg may open nothing by itself, and must ask us again for each part of an HLS stream.
    "protocol_whitelist": "none",
    "http_persistent": "0",
    "http_multiple": "0",
    # By default FFmpeg listens for seconds before it gives the first sample.
    "probesize": "8192",
    "analyzeduration": "200000",
}
# PyAV 18, the last for Python 3.11, refuses a tag that is not UTF-8 unless it is told. 19 has no such option.
_ANY_TAGS: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__.startswith("18.") else {}
_MOST_BAD_PACKETS = 100


class NotSound(Unusable):
    """The content was read, but it is in no format of sound."""

    def __init__(self) -> None:
        super().__init__(Message("sound.not_sound"))


def decode(track: "str | Download") -> Generator[av.AudioFrame, None, None]:
    """Give a file or a radio as stereo floats, one block at a time. Raises Unusable."""
    blocks = av.AudioFifo()
    try:
        for frame in _converted(_of_file(track) if isinstance(track, str) else _of_radio(track)):
            frame.pts = None
            blocks.write(frame)
            yield from blocks.read_many(BLOCK_FRAMES)
        if not blocks.samples_written:
            raise NotSound
        if rest := blocks.read():
            yield rest
    except OSError as error:
        raise Unusable.because_of(error) if isinstance(track, str) else NotSound() from None
    except (av.FFmpegError, ValueError):
        raise NotSound from None


def _of_radio(download: "Download") -> Iterator[av.AudioFrame]:
    from smartalarmd.workers.sources.radio import songs

    # FFmpeg knows an HLS list only by the ending of its name, which an address need not have.
    hls: dict[str, Any] = {"format": "hls", "io_open": download.open_part}
    how = hls if download.peek(7) == b"#EXTM3U" else {}
    for song in songs(download):
        with av.open(song, "r", options=_RADIO_OPTIONS, **how, **_ANY_TAGS) as container:
            yield from _frames(container)


def _of_file(track: str) -> Iterator[av.AudioFrame]:
    if not stat.S_ISREG((facts := os.stat(track)).st_mode):  # Opening a pipe would wait for ever.
        raise Unusable(Message("sound.not_a_file"))
    if not facts.st_size:
        raise Unusable(Message("sound.empty"))
    with (
        Shortened(track) as file,
        av.open(file, "r", options=_FILE_OPTIONS, **_ANY_TAGS) as music,
    ):
        yield from _frames(music)


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    """Pass over damaged packets, since a radio is joined in the middle of one and old files have a few."""
    if not container.streams.audio:
        raise NotSound
    stream, bad_packets = container.streams.audio[0], 0
    for packet in container.demux(stream):
        bad_packets += 1
        with contextlib.suppress(av.InvalidDataError):
            yield from stream.decode(packet)
            bad_packets = 0
        if bad_packets > _MOST_BAD_PACKETS:
            raise NotSound


def _converted(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """A radio may change its rate or its channels between songs, and a resampler takes only one form."""
    form, resampler = None, av.AudioResampler()
    for frame in frames:
        if form != (form := (frame.format.name, frame.layout.name, frame.sample_rate)):
            resampler = av.AudioResampler("flt", "stereo", RATE)
        yield from resampler.resample(frame)
    if form:
        yield from resampler.resample(None)
