"""Decks for the quiz, and Anki's packages as Anki lays them out."""

import contextlib
import json
import os
import sqlite3
import tempfile
import zipfile
from pathlib import Path
from unittest import mock

from smartalarmd.features.decks.anki import zstd
from smartalarmd.storage import decks

WORDS = {
    "the dog": "el perro",
    "the tree": "el árbol",
    "tomorrow": "mañana",
    "the car": "el coche; el carro",
    "the bed": "la cama",
    "to sleep": "dormir",
    "the clock": "el reloj",
    "the light": "la luz",
}
SAYINGS = {
    "A quien madruga…": "God helps whoever gets up early",
    "Más vale tarde…": "It is better late than never",
    "Del dicho al hecho…": "It is easier said than done",
    "Ojos que no ven…": "Out of sight is out of mind",
    "No hay mal que…": "Every cloud has a silver lining",
}
CSV = "".join(f"{question},{answer}\n" for question, answer in WORDS.items())
# Each has its fields, and the front and the back of each of its cards.
NOTE_TYPES = {
    1: (["Front", "Back"], [("{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}"), ("{{Back}}", "{{Front}}")]),
    2: (["Text", "Extra"], [("{{cloze:Text}}", "{{cloze:Text}}{{Extra}}")]),
    3: (["Number", "Sound", "Word", "Meaning"], [(" " * 200 + "{{Word}}", "{{Word}}{{Sound}}{{Meaning}}")]),
}


@contextlib.contextmanager
def stored(cards=WORDS | SAYINGS):
    """This process has one deck meanwhile."""
    with tempfile.TemporaryDirectory() as folder, mock.patch.dict(os.environ, {"XDG_DATA_HOME": folder}):
        os.mkdir(f"{folder}/smartalarm")
        decks.write("Spanish", [decks.Card(*card) for card in cards.items()])
        yield


def write_package(path, notes, is_new):
    """Each note has its type, its fields, and the numbers of its cards."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        if is_new:
            package.writestr("collection.anki2", _collection([(1, ["Please update", "Anki"], [0])], False))
            package.writestr("collection.anki21b", zstd.compress(_collection(notes, True)))
        else:
            package.writestr("collection.anki2", _collection(notes, False))
    return path


def _collection(notes, is_new):
    with tempfile.TemporaryDirectory() as folder:
        with contextlib.closing(sqlite3.connect(path := Path(folder, "collection"))) as file, file:
            file.executescript(
                "CREATE TABLE col (models); CREATE TABLE notes (id, mid, flds); CREATE TABLE cards (nid, ord)"
            )
            for number, (kind, fields, cards) in enumerate(notes):
                file.execute("INSERT INTO notes VALUES (?, ?, ?)", (number, kind, "\x1f".join(fields)))
                file.executemany("INSERT INTO cards VALUES (?, ?)", [(number, card) for card in cards])
            (_write_new_types if is_new else _write_old_types)(file)
        return path.read_bytes()


def _write_old_types(file):
    models = {
        number: {
            "flds": [{"name": one} for one in fields],
            "tmpls": [{"qfmt": q, "afmt": a} for q, a in cards],
        }
        for number, (fields, cards) in NOTE_TYPES.items()
    }
    file.execute("INSERT INTO col VALUES (?)", [json.dumps(models)])


def _write_new_types(file):
    def text(tag, value):
        length = [len(value)] if len(value) < 128 else [128 | len(value) % 128, len(value) // 128]
        return bytes([tag, *length]) + value.encode()

    file.create_collation("unicase", lambda one, other: 0)
    file.executescript(
        "CREATE TABLE fields (ntid, ord, name COLLATE unicase); CREATE TABLE templates (ntid, ord, config)"
    )
    for number, (fields, cards) in NOTE_TYPES.items():
        file.executemany("INSERT INTO fields VALUES (?, ?, ?)", [(number, *one) for one in enumerate(fields)])
        configs = [(number, at, text(10, front) + text(18, back)) for at, (front, back) in enumerate(cards)]
        file.executemany("INSERT INTO templates VALUES (?, ?, ?)", configs)
