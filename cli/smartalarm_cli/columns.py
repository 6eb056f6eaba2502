"""Text laid out in a terminal's columns, where a character may take none, one or two."""

from collections.abc import Sequence

SCREEN = 80
_GAP = "  "


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from unicodedata import category, east_asian_width

    seen = (char for char in text if category(char) not in ("Mn", "Me", "Cf"))
    # The selector U+FE0F turns the narrow symbol before it into a wide emoji.
    return sum(1 + (east_asian_width(char) in "WF") for char in seen) + text.count("\ufe0f")


def widths(heading: Sequence[str], rows: Sequence[Sequence[str]]) -> dict[int, int]:
    """The width of each column, by its index. Columns with nothing in them are left out."""
    used = (index for index in range(len(heading)) if any(row[index] for row in rows))
    return {index: max(width(row[index]) for row in (heading, *rows)) for index in used}


def narrowed(wanted: dict[int, int], flexible: Sequence[int]) -> dict[int, int]:
    """Take from the widest of the flexible columns until a line fits the screen."""
    given = dict(wanted)
    for _ in range(sum(given.values()) + len(_GAP) * (len(given) - 1) - SCREEN):
        given[max(flexible, key=lambda index: given.get(index, 0))] -= 1
    return given


def line(row: Sequence[str], given: dict[int, int]) -> str:
    cells = []
    for index, room in given.items():
        cell = row[index] if width(row[index]) <= room else _start(row[index], room - 1) + "…"
        cells.append(padded(cell, room))
    return _GAP.join(cells).rstrip()


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def wrapped(text: str, indent: int) -> list[str]:
    """The text as indented lines that fit the screen. `textwrap` would count every character as one."""
    lines = []
    while text:
        part = _start(text, SCREEN - indent)
        if part != text and text[len(part)] != " ":
            part = part.rpartition(" ")[0] or part
        lines.append(" " * indent + part)
        text = text[len(part) :].lstrip()
    return lines


def _start(text: str, room: int) -> str:
    """As much of the text as fits."""
    for end, char in enumerate(text):
        if (room := room - width(char)) < 0:
            return text[:end]
    return text
