"""Reads packs of levels in the XSB and SOK formats."""

import codecs
import contextlib
import functools
import json
import re
import textwrap
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from typing import NamedTuple

from smartalarm_games.catalog.sokoban.level import Cell, Level, region
from smartalarm_games.game import BadOption
from smartalarmd.messages.language import tr

LARGEST_FILE = 5_000_000
LONGEST_SIDE = 64
MOST_CHECKED, MOST_SQUARES_CHECKED = 1000, 100_000
LONGEST_TITLE = 60
WALL, PLAYER, BOX, GOAL, FLOOR = "#", "@+pP", "$*bB", ".+*PB", " -_"
SQUARES = WALL + PLAYER + BOX + GOAL + FLOOR
ROW = re.compile(rf"[{re.escape(SQUARES)}0-9()|]*[{re.escape(SQUARES)})|]")
# A line with a wall at each end and no word between them is a row with a typing mistake, and not a title.
MISTYPED_ROW = re.compile(r"(?!.*[^\W\d_]{3})[ _-]*\d*#.*#")
COMMENT_END = re.compile(r"[ \t]{0,40}comment[-_]end", re.IGNORECASE)
FIELD = re.compile(r"([A-Za-z][A-Za-z -]*):\s*(.*)")


class BadLevel(ValueError):
    """One level cannot be played. The message says why."""


class Entry(NamedTuple):
    """A playable level. `number` is its place in the file, where bad levels count too."""

    number: int
    title: str
    level: Level


class Pack:
    """The levels of a file. Each is checked only when it is wanted, since a file may have 50,000."""

    def __init__(self, text: str) -> None:
        self._drafts = _drafts(text)
        self.size = len(self._drafts)

    def entry(self, number: int) -> Entry | None:
        """None if there is no such level, or it is bad."""
        with contextlib.suppress(BadLevel):
            if 1 <= number <= self.size:
                draft = self._drafts[number - 1]
                return Entry(number, _tidied(draft.title), _level(draft.rows))
        return None

    def after(self, number: int, step: int = 1) -> Entry | None:
        """The next playable level, or with a step of -1 the one before. After the last comes the first."""
        numbers = ((number - 1 + step * count) % self.size + 1 for count in range(1, self.size + 1))
        return next(filter(None, map(self.entry, numbers)), None)

    def faults(self) -> list[str]:
        """A sentence about each bad level among the first."""
        found, squares = [], 0
        for number, draft in enumerate(self._drafts[:MOST_CHECKED], 1):
            try:
                level = _level(draft.rows)
            except BadLevel as fault:
                title, facts = _tidied(draft.title), {"number": number, "line": draft.line, "fault": fault}
                found.append(
                    tr('Level {number} "{title}", at line {line}, is skipped: {fault}.', title=title, **facts)
                    if title
                    else tr("Level {number}, at line {line}, is skipped: {fault}.", **facts)
                )
            else:
                if (squares := squares + len(level.walls) + len(level.floor)) > MOST_SQUARES_CHECKED:
                    break
        return found


@dataclass(slots=True)
class _Draft:
    """The rows of a level as they stand in the file, before they are checked."""

    line: int
    title: str
    rows: list[str] = field(default_factory=list)


def read_pack(path: str) -> Pack:
    """Raises `BadOption` unless at least one level can be played."""
    try:
        file = Path(path)
        if file.stat().st_size > LARGEST_FILE or not file.is_file():
            most = LARGEST_FILE // 10**6
            raise BadOption(tr("{path} must be a text file of at most {most} MB.", path=path, most=most))
        data = file.read_bytes()
    except OSError as error:
        raise BadOption(tr("Cannot read {path}: {reason}.", path=path, reason=error.strerror)) from error
    pack = _pack_of(data)
    if not pack.after(0):
        problem = tr("{path} has no playable level in XSB or SOK format.", path=path)
        raise BadOption("\n".join([problem, *pack.faults()]))
    return pack


@functools.lru_cache(maxsize=1)
def _pack_of(data: bytes) -> Pack:
    """The file is read once for its warnings, and again to be played."""
    return Pack(_decoded(data))


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError:
        # Many old packs are in Latin-1, in which every byte is a valid character.
        return data.removeprefix(codecs.BOM_UTF8).decode("latin-1")


def _drafts(text: str) -> list[_Draft]:
    """A board's title is a `Title:` just under it, or else the last line of text above it."""
    drafts: list[_Draft] = []
    heading = ""
    in_board = under_board = in_comment = False
    text = re.sub(r"\r+\n", "\n", text).replace("\r", "\n").replace("\xa0", " ")
    lines, has_comments = text.split("\n"), COMMENT_END.search(text)
    comment_ends = {n for n, line in enumerate(lines if has_comments else (), 1) if COMMENT_END.match(line)}
    last_end = max(comment_ends, default=0)
    for number, line in enumerate(lines, 1):
        row, words = line.partition(";")[0].expandtabs().rstrip(), line.strip("; \t")
        if in_comment:
            in_comment = number not in comment_ends
        elif WALL in row and (ROW.fullmatch(row) or MISTYPED_ROW.fullmatch(row)):
            if not in_board:
                drafts.append(_Draft(number, heading))
            drafts[-1].rows.append(row)
            heading, in_board, under_board = "", True, True
        else:
            in_board = False
            if not words:
                under_board = False
            elif not (named := FIELD.fullmatch(words)) or named[1].lower() == "level":
                heading = words if any(map(str.isalnum, words)) else heading
            elif named[1].lower() == "comment":
                in_comment = not named[2] and number < last_end
            elif named[1].lower() == "title" and under_board:
                drafts[-1].title = named[2]
            elif named[1].lower() == "title":
                heading = named[2]
    # A single line such as ######## is a divider in the text, and not a level.
    return [draft for draft in drafts if len(draft.rows) > 1 or "|" in draft.rows[0]]


def _tidied(title: str) -> str:
    title = " ".join("".join(c if c.isprintable() else " " for c in title).split())
    if len(title) > 1 and title[0] == title[-1] and title[0] in "'\"":
        title = title[1:-1]
    return title if len(title) <= LONGEST_TITLE else title[: LONGEST_TITLE - 1] + "…"


def _expanded(row: str) -> str:
    """Undoes run-length coding: `3#` is `###`, and `2(#-)` is `#-#-`."""
    groups, counts = [""], []
    for digits, symbol in re.findall(r"([0-9]*)([^0-9])", row):
        if len(digits) > 2 or len(groups[-1]) > LONGEST_SIDE * (LONGEST_SIDE + 1):
            raise BadLevel(tr("it is larger than {side} by {side}", side=LONGEST_SIDE))
        if symbol == "(":
            groups.append("")
            counts.append(int(digits or 1))
        elif symbol == ")" and counts:
            repeated = groups.pop() * counts.pop()
            groups[-1] += repeated
        else:
            groups[-1] += symbol * int(digits or 1)
    if counts:
        raise BadLevel(tr("a bracket is not closed"))
    return groups[0]


def _level(coded: list[str]) -> Level:
    rows = textwrap.dedent("\n".join(_expanded(row).removesuffix("|") for row in coded).replace("|", "\n"))
    grid = [row.rstrip(FLOOR) for row in rows.split("\n")]
    height, width = len(grid), max(map(len, grid))
    if max(height, width) > LONGEST_SIDE:
        raise BadLevel(tr("it is larger than {side} by {side}", side=LONGEST_SIDE))
    if unknown := sorted(set("".join(grid)) - set(SQUARES)):
        raise BadLevel(tr("{symbol} is not a Sokoban square", symbol=repr(unknown[0])))

    def cells(symbols: str) -> frozenset[Cell]:
        return frozenset((r, c) for r, row in enumerate(grid) for c, at in enumerate(row) if at in symbols)

    walls, players, boxes, goals = map(cells, (WALL, PLAYER, BOX, GOAL))
    if len(players) != 1:
        raise BadLevel(tr("it needs one player and has {players}", players=len(players)))
    if len(boxes) != len(goals):
        raise BadLevel(
            tr("its boxes ({boxes}) and goals ({goals}) differ in number", boxes=len(boxes), goals=len(goals))
        )
    if boxes == goals:
        raise BadLevel(tr("it has no box to move"))
    [player] = players
    inside = region(player, set(product(range(height), range(width))) - walls)
    if any(row in (0, height - 1) or column in (0, width - 1) for row, column in inside):
        raise BadLevel(tr("its wall has a gap"))
    # Some levels wall a box in on its goal as decoration, so that is allowed.
    if (boxes ^ goals) - inside:
        raise BadLevel(tr("a box or a goal is out of reach"))
    return Level(walls, inside | goals, goals, boxes, player)
