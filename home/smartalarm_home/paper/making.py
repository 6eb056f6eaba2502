"""Making a card. Its codes are handed over first, so that no card exists whose codes nobody got."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from smartalarmd import client
from smartalarmd.protocol import DaemonDown, Refused, requests
from smartalarmd.protocol.replies import NewCard


def draft(name: str, size: str, replace: bool = False) -> NewCard:
    """Codes for a card that does not exist yet. It is refused if that card could not be made."""
    return client.ask(requests.NewCard(name=name, size=size, replace=replace, dry_run=True))


def keep(card: NewCard, size: str, replace: bool = False) -> None:
    client.ask(requests.NewCard(name=card["name"], size=size, replace=replace, codes=card["codes"]))


def save(path: Path, pdf: bytes, then_keep: Callable[[], None]) -> None:
    """Write a new file that only its owner can read. It is taken away again if the card is refused."""
    try:
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
    except FileExistsError:
        raise Refused("home.card_file_exists", path=path) from None
    except OSError as error:
        raise _unwritable(path, error) from None
    try:
        with open(descriptor, "wb") as file:
            file.write(pdf)
            file.flush()
            os.fsync(descriptor)
        then_keep()
    except DaemonDown:
        raise  # The daemon may have stored the card before it went, so the codes must stay.
    except (OSError, Refused) as error:
        path.unlink()
        raise _unwritable(path, error) if isinstance(error, OSError) else error from None


def _unwritable(path: Path, error: OSError) -> Refused:
    return Refused("home.card_not_written", path=path, strerror=error.strerror)


def rows(codes: Mapping[str, str]) -> list[list[tuple[str, str]]]:
    """The grid, row by row, with each place beside its code."""
    by_number: dict[int, list[tuple[str, str]]] = {}
    for place, code in codes.items():
        by_number.setdefault(int(place[1:]), []).append((place, code))
    return [sorted(by_number[number]) for number in sorted(by_number)]
