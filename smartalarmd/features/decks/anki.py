"""Notes from an Anki package. Its templates say which fields are asked, and which answer."""

import contextlib
import json
import re
import sqlite3
import sys
import tempfile
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from smartalarmd.features.decks.rules import Note, has_cloze, text_of
from smartalarmd.protocol import Refused

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

# The newest comes first. Beside a newer one, the oldest is a decoy with one card.
COLLECTIONS = ("collection.anki21b", "collection.anki21", "collection.anki2")
MOST_UNZIPPED = 200 * 2**20
_REFERENCE = re.compile(r"\{\{([^#/^!{}][^{}]*)\}\}")


class NoteType(NamedTuple):
    """A template has the text of a card's front, and that of its back."""

    fields: list[str]
    templates: list[tuple[str, str]]


def read(archive: zipfile.ZipFile, name: str) -> Iterator[Note]:
    """Only the collection is unpacked, so pictures and sounds cost nothing."""
    member = next(one for one in COLLECTIONS if one in archive.namelist())
    too_large = Refused("tables.too_large_unzipped", name=name, most=MOST_UNZIPPED // 2**20)
    if archive.getinfo(member).file_size > MOST_UNZIPPED:
        raise too_large
    try:
        with archive.open(member) as packed, tempfile.NamedTemporaryFile() as file:
            source = zstd.ZstdFile(packed) if member.endswith("b") else packed
            while chunk := source.read(2**20):
                if file.tell() + file.write(chunk) > MOST_UNZIPPED:
                    raise too_large
            file.flush()
            with contextlib.closing(sqlite3.connect(f"file:{file.name}?immutable=1", uri=True)) as collection:
                collection.create_collation("unicase", lambda one, other: (one > other) - (one < other))
                yield from _notes(collection)
    except (
        zipfile.BadZipFile,
        zstd.ZstdError,
        zlib.error,
        sqlite3.Error,
        EOFError,
        RuntimeError,
        ValueError,
    ):
        raise Refused("decks.damaged", name=name) from None


def _notes(collection: sqlite3.Connection) -> Iterator[Note]:
    types, ordinals = _note_types(collection), defaultdict(list)
    for note, ordinal in collection.execute("SELECT nid, ord FROM cards ORDER BY ord"):
        ordinals[note].append(ordinal)
    for note, type_id, joined in collection.execute("SELECT id, mid, flds FROM notes ORDER BY id"):
        values, kind = joined.split("\x1f"), types.get(type_id)
        if cloze := next(filter(has_cloze, values), None):
            yield Note(cloze, "", True)
        elif kind and kind.templates:
            fields = dict(zip(kind.fields, values, strict=False))
            wanted = (kind.templates[one] for one in ordinals[note] or [0] if one < len(kind.templates))
            yield from (_filled(template, fields) for template in wanted)
        else:
            yield Note(values[0], "".join(values[1:2]), True)


def _filled(template: tuple[str, str], fields: dict[str, str]) -> Note:
    """The answer is the first field with words that only the back shows. Others are examples and notes."""
    front, back = ([one.strip().split(":") for one in _REFERENCE.findall(side)] for side in template)
    asked = dict.fromkeys(field for *filters, field in front if not {"type", "hint"} & set(filters))
    rest = [fields.get(field, "") for *_, field in (*front, *back) if field not in asked]
    typed = [fields.get(field, "") for *filters, field in front if "type" in filters]
    shown = [
        fields.get(field, "") for *filters, field in back if field not in asked and "hint" not in filters
    ]
    answer = next((one for one in (*typed, *shown) if text_of(one, True)), "".join(rest))
    return Note("<br>".join(fields.get(field, "") for field in asked), answer, True)


def _note_types(collection: sqlite3.Connection) -> dict[int, NoteType]:
    if not collection.execute("SELECT 1 FROM sqlite_master WHERE name = 'templates'").fetchall():
        models = json.loads(collection.execute("SELECT max(models) FROM col").fetchone()[0] or "{}")
        return {
            int(number): NoteType(
                [field["name"] for field in model.get("flds", ())],
                [(one.get("qfmt", ""), one.get("afmt", "")) for one in model.get("tmpls", ())],
            )
            for number, model in models.items()
        }
    types: dict[int, NoteType] = defaultdict(lambda: NoteType([], []))
    for number, field in collection.execute("SELECT ntid, name FROM fields ORDER BY ntid, ord"):
        types[number].fields.append(field)
    for number, config in collection.execute("SELECT ntid, config FROM templates ORDER BY ntid, ord"):
        front, rest = _first_text(config)
        types[number].templates.append((front, _first_text(rest)[0]))
    return types


def _first_text(message: bytes) -> tuple[str, bytes]:
    """The first field of a Protocol Buffers message, and the rest. Its length has 7 bits in a byte."""
    end = next((at for at in range(1, len(message)) if message[at] < 128), 0) + 1
    length = sum((byte & 127) << 7 * place for place, byte in enumerate(message[1:end]))
    return message[end : end + length].decode(errors="replace"), message[end + length :]
