"""Reads a file of cards, and stores it as a deck."""

import contextlib
import itertools
import os
import sqlite3
import zipfile
from collections.abc import Iterable

from smartalarmd.features.decks import anki, lists, rules
from smartalarmd.messages import Message
from smartalarmd.protocol import Json, Refused
from smartalarmd.storage import decks, textfile
from smartalarmd.workers import tables

_SHOWN = 3


def add(path: str, name: str, separator: str) -> Json:
    file = os.path.basename(path)
    cards, left_out = rules.cards_of(_notes(path, file, separator))
    notes = [Message(code, count=left_out[why]) for why, code in _LEFT_OUT.items() if left_out[why]]
    if not cards:
        raise Refused("decks.no_cards", name=file, left_out=notes)
    try:
        decks.write(name, [decks.Card(*card) for card in cards])
    except (OSError, sqlite3.Error) as error:
        raise Refused("decks.not_stored", cause=getattr(error, "strerror", error)) from None
    examples = [{"question": question, "answer": answer} for question, answer in cards[:_SHOWN]]
    return {
        "name": name,
        "cards": len(cards),
        "left_out": left_out.total(),
        "examples": examples,
        "notes": notes,
    }


_LEFT_OUT: dict[rules.LeftOut, str] = {
    "media": "decks.need_media",
    "incomplete": "decks.incomplete",
    "too_long": "decks.too_long",
}


def _notes(path: str, file: str, separator: str) -> Iterable[rules.Note]:
    data = textfile.read_bytes(path)
    if tables.is_zip(data):
        with contextlib.suppress(zipfile.BadZipFile):  # A package may be larger than what has been read.
            if set((archive := zipfile.ZipFile(path)).namelist()) & set(anki.COLLECTIONS):
                return anki.read(archive, file)
        if file.lower().endswith((".apkg", ".colpkg")):
            raise Refused("decks.damaged", name=file)
    if tables.is_zip(data) or file.lower().endswith((".xls", ".xlsx")):
        return itertools.chain.from_iterable(map(lists.of_rows, tables.read(data, file).values()))
    return lists.of_text(textfile.decode(data, file), file, separator)
