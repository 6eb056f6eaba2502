"""Changing one setting in the file. Its comments, its order and its line endings stay as they are."""

import contextlib
import fcntl
import json
import os
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Iterator
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from smartalarmd.core.settings import Config
from smartalarmd.messages import language, words
from smartalarmd.options import record as options
from smartalarmd.protocol import BadInput, Refused
from smartalarmd.storage import paths, settings
from smartalarmd.storage.textfile import read_text
from smartalarmd.text import values
from smartalarmd.text.repeat import as_stored

_DEFAULTS = (*options.NAMES, "repeat")
_LISTS = ("holidays", "uncapped_outputs")
SourceCheck = Callable[[tuple[str, ...]], None]
KEYS = (*settings.NAMES, *_DEFAULTS)


def write(
    key: str, typed: str | None, check_days_off: SourceCheck = lambda sources: None
) -> tuple[str | None, str | None]:
    """Check and write a value, or with None take it out. Return its TOML before and after, if it has any.

    `key` is a setting, or an option such as `defaults.volume` or `volume`.
    """
    section, name = place_of(key)
    value = None if typed is None else _for_the_file(section, name, values.text(typed), check_days_off)
    return _put(paths.config_file(), section, name, value)


def restore(path: str, key: str, value: str | None) -> None:
    """Put back the TOML that `write` has replaced."""
    _put(path, *place_of(key), None if value is None else tomlkit.value(value))


def _put(path: str, section: str, name: str, value: object) -> tuple[str | None, str | None]:
    if value is None and not os.path.exists(path):
        return None, None
    with _editing(path) as document:
        entries, before = _entries_of(document, section, name), _toml_of(document, section, name)
        for table, spelling in entries[value is not None :]:
            del table[spelling]
        if value is None:
            return before, None
        if entries:
            table, spelling = entries[0]
            table[spelling] = value
        elif tables := _tables(document, "hooks" if name in settings.HOOKS else section):
            tables[0][name] = value
        else:
            document.update({section: {name: value}} if section else {name: value})
        return before, _toml_of(document, section, name)


def _toml_of(document: tomlkit.TOMLDocument, section: str, name: str) -> str | None:
    found = (table[spelling] for table, spelling in _entries_of(document, section, name))
    return next((tomlkit.item(value).as_string() for value in found if not isinstance(value, dict)), None)


def place_of(key: str) -> tuple[str, str]:
    """The section and the name of a setting. The section is "defaults", or empty for the top of the file."""
    section, _, name = settings.canonical(key).rpartition(".")
    if name in _DEFAULTS and section in ("", "defaults"):
        return "defaults", name
    if name in settings.NAMES and section in ("", "hooks"):
        return "", name
    raise BadInput("settings.no_such_setting", name=words.quoted(key), suggestion=values.nearest(name, KEYS))


def _for_the_file(section: str, name: str, typed: str, check_days_off: SourceCheck) -> object:
    """The checked value, with the type that a person would give it in the file."""
    value: object = typed
    if name in (*_LISTS, *settings.HOOKS) and typed.startswith("["):
        # A shell command may begin with a bracket too, so only a hook may fail to be a list.
        try:
            value = tomllib.loads(f"value = {typed}")["value"]
        except ValueError:
            if name in _LISTS:
                raise BadInput("settings.not_a_list", typed=words.quoted(typed)) from None
    config = settings.with_setting(Config(), section, name, value)
    read = getattr(config.defaults if name in options.NAMES else config, name)
    if name == "holidays":
        check_days_off(read)
    if name == "clock":
        return read or "locale"
    if isinstance(read, bool) or typed == str(read):
        return read
    # The file must mean the same in every language.
    if name == "repeat":
        return as_stored(typed)
    is_length = (
        isinstance(read, int | float) and language.spoken() != language.ENGLISH and not values.is_off(typed)
    )
    return values.write_span(read) if is_length and not typed.rstrip("% ").isdecimal() else value


def _tables(document: tomlkit.TOMLDocument, section: str) -> list[Any]:
    found = (table for key, table in document.items() if section and settings.canonical(key) == section)
    return [table for table in found if isinstance(table, dict)]


def _entries_of(document: tomlkit.TOMLDocument, section: str, name: str) -> list[tuple[Any, str]]:
    """Each table that holds the setting, and how it is spelled there."""
    tables = _tables(document, section) if section else [document, *_tables(document, "hooks")]
    return [(table, key) for table in tables for key in table if settings.canonical(key) == name]


@contextlib.contextmanager
def _editing(path: str) -> Iterator[tomlkit.TOMLDocument]:
    path = os.path.realpath(path)  # A link into someone's dotfiles must stay a link.
    try:
        with _locked(os.path.dirname(path)):
            before, encoding, newline = _read(path)
            document = tomlkit.parse(before)
            yield document
            after = tomlkit.dumps(document)
            if after != before:
                tomllib.loads(after)  # A file that the daemon could not read is never written.
                _replace(path, after.replace("\n", newline).encode(encoding))
    except (TOMLKitError, tomllib.TOMLDecodeError) as error:
        raise BadInput("settings.mend_first", path=path, error=error) from None
    except OSError as error:
        raise Refused("settings.cannot_change", path=path, strerror=error.strerror) from None


@contextlib.contextmanager
def _locked(folder: str) -> Iterator[None]:
    """Two changes at once would otherwise lose one of them."""
    os.makedirs(folder, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _read(path: str) -> tuple[str, str, str]:
    """The text of the file, its encoding and its line ending."""
    if not os.path.exists(path):
        return "", "utf-8", "\n"
    text = read_text(path)
    # Opening it for writing makes a read-only file a refusal. A rename alone would not notice.
    with open(path, "r+b") as file:
        data = file.read()
    encoding = json.detect_encoding(data)
    newline = "\r\n" if "\r\n" in data.decode(encoding) else "\n"
    return text.removesuffix("\n") + "\n" if text else "", encoding, newline


def _replace(path: str, data: bytes) -> None:
    """The daemon may read the file at any moment, so it is made whole under another name first."""
    descriptor, unfinished = tempfile.mkstemp(dir=os.path.dirname(path), prefix=".config-")
    try:
        with open(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(descriptor)
        with contextlib.suppress(FileNotFoundError):
            shutil.copymode(path, unfinished)
        os.replace(unfinished, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.unlink(unfinished)
