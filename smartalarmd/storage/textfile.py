"""Reading a text file as any editor may have saved it."""

import json
import os

from smartalarmd.messages import Message
from smartalarmd.protocol import Refused

LARGEST_FILE = 20 * 1024 * 1024


def read_text(path: str) -> str:
    return decode(read_bytes(path), path)


def read_bytes(path: str) -> bytes:
    """At most one byte more than is allowed, which is enough for `check_size`."""
    try:
        # Opening a named pipe would otherwise wait for a writer.
        with open(path, "rb", opener=lambda name, flags: os.open(name, flags | os.O_NONBLOCK)) as file:
            os.set_blocking(file.fileno(), True)
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise Refused("store.cannot_read", file=path, strerror=error.strerror) from None
    except ValueError:
        raise Refused("store.bad_file_name", path=repr(path)) from None


def check_size(data: bytes, name: str | Message) -> None:
    if len(data) > LARGEST_FILE:
        raise Refused("store.file_too_large", name=name)


def decode(data: bytes, name: str | Message) -> str:
    check_size(data, name)
    encoding = json.detect_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _with_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise Refused("store.bad_encoding", name=name, line=line, upper=encoding.upper()) from None
    return _with_newlines(text).lstrip("\ufeff").removesuffix("\x1a")


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
