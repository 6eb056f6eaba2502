"""Where things are kept. Paths are plain strings, because importing pathlib would slow every command."""

import os
from collections.abc import Iterator

_LONGEST_SOCKET_PATH = 100  # A socket's address holds 104 bytes on macOS and 108 on Linux.


def xdg_home(variable: str, default: str) -> str:
    chosen = os.environ.get(variable, "")
    return chosen if os.path.isabs(chosen) else os.path.join(os.path.expanduser("~"), default)


def config_home() -> str:
    return xdg_home("XDG_CONFIG_HOME", ".config")


def data_home() -> str:
    return xdg_home("XDG_DATA_HOME", ".local/share")


def config_file() -> str:
    return os.path.join(config_home(), "smartalarm", "config.toml")


def data_dir() -> str:
    return os.path.join(data_home(), "smartalarm")


def store_file() -> str:
    return os.path.join(data_dir(), "alarms.db")


def last_settings_file() -> str:
    return os.path.join(data_dir(), "last-settings.toml")


def language_file() -> str:
    return os.path.join(data_dir(), "language")


def last_resort_script() -> str:
    return os.path.join(data_dir(), "last-resort", "sound.sh")


def stand_in_file() -> str:
    """The last resort stands in for the daemon for as long as this file has its process id."""
    return os.path.join(data_dir(), "last-resort", "waiting")


def no_service_file() -> str:
    """It is there once the user has removed the service."""
    return os.path.join(data_dir(), "no-service")


def log_file() -> str:
    return os.path.join(data_dir(), "daemon.log")


def socket_paths() -> list[str]:
    return list(each_socket_path())


def each_socket_path() -> Iterator[str]:
    """Where the daemon listens, in the order in which to try them.

    Both follow from the store and not from XDG_RUNTIME_DIR, so ssh and cron find the same daemon.
    The second serves when the first is too long, has been removed, or is on a disk that takes no writes.
    """
    directory = os.path.realpath(data_dir())
    beside_store = os.path.join(directory, "daemon.sock")
    if len(os.fsencode(beside_store)) <= _LONGEST_SOCKET_PATH:
        yield beside_store
    yield f"/tmp/smartalarm-{os.getuid()}/{store_number():08x}.sock"


def store_number() -> int:
    """It tells a user's stores apart where their paths are too long for that."""
    import zlib  # A command seldom gets this far.

    return zlib.crc32(os.fsencode(os.path.realpath(data_dir())))


def spare_lock() -> str:
    return f"/tmp/smartalarm-{os.getuid()}/stores.lock"


def is_ours(path: str) -> bool:
    try:
        return os.lstat(path).st_uid == os.getuid()
    except OSError:
        return False


def make_private(directory: str) -> None:
    os.makedirs(directory, mode=0o700, exist_ok=True)
    status = os.stat(directory)
    if status.st_uid != os.getuid():
        raise PermissionError(f"{directory} belongs to another user")
    if status.st_mode & 0o077:
        os.chmod(directory, 0o700)


def make_private_unlinked(directory: str) -> None:
    if os.path.islink(directory):
        raise PermissionError("its directory is a link, which anyone may have put there")
    make_private(directory)
