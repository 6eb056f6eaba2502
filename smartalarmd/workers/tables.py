"""Reads a spreadsheet, in CSV, xlsx or ods, into rows of cells."""

import csv
import io
import re
import resource
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from xml.etree import ElementTree

from smartalarmd.messages import Message
from smartalarmd.protocol import Refused
from smartalarmd.storage import textfile

MOST_UNZIPPED = 60 * 2**20
MOST_CELLS = 2_000_000
_MOST_MEMORY = 2**30
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
Rows = list[list[str]]
_Merge = tuple[tuple[int, int], tuple[int, int]]


def is_zip(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(data: bytes, name: str | Message) -> dict[str, Rows]:
    """The rows of each visible sheet, by its name. A date or a time is given in ISO 8601."""
    textfile.check_size(data, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refused("tables.old_or_locked", name=name)
    return dict(_sheets(data, name)) if is_zip(data) else {"": of_text(textfile.decode(data, name), name)}


def of_text(text: str, name: str | Message, separator: str = "") -> Rows:
    """A title above the header would mislead `csv.Sniffer`, so the separator is the one that splits most."""

    def split(some: str, separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(some), delimiter=separator, skipinitialspace=separator != "\t")

    if declared := re.match(r'"?sep=(.)"?\n', text):
        text, separator = text[declared.end() :], declared[1]
    try:
        start = text[:100_000]
        separator = separator or max(
            "\t;,",
            key=lambda one: (
                sum(len(row) > 1 for row in split(start, one)) + sum(map(len, split(start, one))) / 1e6
            ),
        )
        if text.count(separator) + text.count("\n") > MOST_CELLS:
            raise Refused("tables.too_many_cells", name=name, most=MOST_CELLS)
        return [[cell.strip() for cell in row] for row in split(text, separator)]
    except csv.Error:
        raise Refused("tables.unreadable", name=name) from None


def unzipped(data: bytes, name: str | Message, most: int = MOST_UNZIPPED) -> zipfile.ZipFile:
    """`zipfile` never gives more than a member's stated size, so the sum of those is a true limit."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except zipfile.BadZipFile:
        raise Refused("tables.unreadable", name=name) from None
    if sum(member.file_size for member in archive.infolist()) > most:
        raise Refused("tables.too_large_unzipped", name=name, most=most // 2**20)
    return archive


def _sheets(data: bytes, name: str | Message) -> Iterator[tuple[str, Rows]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with suppress(ValueError, OSError):  # The reader makes room for every cell up to the last that is used.
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    archive, cells = unzipped(data, name), 0
    try:
        merges = _survey(archive, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata:
            if about.visible == SheetVisibleEnum.Visible:
                sheet = book.get_sheet_by_name(about.name)
                if (cells := cells + (sheet.total_height + 1) * (sheet.total_width + 1)) > MOST_CELLS:
                    raise Refused("tables.too_many_cells", name=name, most=MOST_CELLS)
                rows = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
                yield about.name, _filled(rows, sheet.merged_cell_ranges or merges.get(about.name, []))
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError, RuntimeError, ValueError):
        raise Refused("tables.unreadable", name=name) from None


def _survey(archive: zipfile.ZipFile, name: str | Message) -> dict[str, list[_Merge]]:
    """Refuse a cell that is far out. Return the merged cells of an ods, which the reader does not give."""
    merges: dict[str, list[_Merge]] = {}
    for member in archive.namelist():
        content = archive.read(member)
        if member.startswith("xl/worksheets/") and (
            used := re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', content)
        ):
            letters = max((column for column, _ in used), key=lambda column: (len(column), column))
            width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
            if width * max(int(row) for _, row in used) > MOST_CELLS:
                raise Refused("tables.too_many_cells", name=name, most=MOST_CELLS)
        elif member == "content.xml":
            for _, table in ElementTree.iterparse(io.BytesIO(content)):
                if table.tag == f"{_ODS}table":
                    merges[table.get(f"{_ODS}name", "")] = _ods_merges(table, name)
                    table.clear()
    return merges


def _ods_merges(table: ElementTree.Element, name: str | Message) -> list[_Merge]:
    merges, top, width = [], 0, 0
    for row in table.iter(f"{_ODS}table-row"):
        left, height = 0, int(row.get(f"{_ODS}number-rows-repeated", 1))
        for cell in row:
            down, across = (int(cell.get(f"{_ODS}number-{what}-spanned", 1)) for what in ("rows", "columns"))
            if down * across > 1:
                merges.append(((top, left), (top + down - 1, left + across - 1)))
            left += int(cell.get(f"{_ODS}number-columns-repeated", 1))
            if len(cell) and (width := max(width, left)) * (top + height) > MOST_CELLS:
                raise Refused("tables.too_many_cells", name=name, most=MOST_CELLS)
        top += height
    return merges


def _filled(rows: Rows, merges: list[_Merge]) -> Rows:
    """Each cell of a merged range gets the value of its first."""
    for (top, left), (bottom, right) in merges:
        if top < len(rows) and left < len(rows[top]):
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [rows[top][left]] * len(row[left : right + 1])
    return rows


def _text(value: object) -> str:
    match value:
        case datetime() if value.time() != time():
            return f"{value:%Y-%m-%d %H:%M}"
        case date():
            return f"{value:%Y-%m-%d}"
        case time():
            return _text(timedelta(hours=value.hour, minutes=value.minute, seconds=value.second))
        case timedelta():  # A time is stored as a fraction of a day, and may fall just short of its minute.
            return "{:02}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
        case float() if value.is_integer():
            return str(int(value))
    return str(value).strip()
