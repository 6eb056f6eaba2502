"""Cutting iCalendar text into its parts, without reading their values.

The library reads a whole file or none of it, and takes long over lines that no alarm needs.
With the text cut up first, a flaw stays inside its event, and a past event is never read.
"""

import functools
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from smartalarmd.messages import NOTHING, Message
from smartalarmd.protocol import Refused
from smartalarmd.storage import textfile

_NAME = re.compile(r"([A-Za-z0-9-]+) *(?=[;:])")
_PARAMETERS = re.compile(r'(?:"[^"]*"|[^":])*(?=:)')
_FOLD = r"[\r\n][\r\n]*[ \t]"  # With a plain first character, the search is several times quicker.
_ESCAPE = re.compile(r"\\([\\;,nN])")
# These cannot be inside each other, so the start of one ends the one before, even if its END is missing.
_OUTER = ("VEVENT", "VTODO", "VJOURNAL", "VFREEBUSY", "VTIMEZONE")


@dataclass
class Part:
    """What lies between a BEGIN and its END. `lines` has the rest of each line, by the line's name."""

    kind: str
    lines: dict[str, list[str]] = field(default_factory=dict)
    parts: list["Part"] = field(default_factory=list)

    def value(self, name: str) -> str:
        """The first value of that name, as plain text."""
        if name not in self.lines:
            return ""
        line = self.lines[name][0]
        parameters = _PARAMETERS.match(line)
        value = line[parameters.end() + 1 :] if parameters else line.partition(":")[2]
        return _ESCAPE.sub(lambda found: "\n" if found[1] in "nN" else found[1], value).strip()

    def codes(self, name: str) -> list[str]:
        """Every value of a time, rule or number. Case does not matter, and Exchange adds spaces."""
        return list(filter(None, map(code_of, self.lines[name]))) if name in self.lines else []

    def code(self, name: str) -> str:
        return code_of(self.lines[name][0]) if name in self.lines else ""

    @functools.cached_property
    def title(self) -> str:
        return " ".join(self.value("SUMMARY").split())

    @functools.cached_property
    def events_by_day(self) -> dict[str, list["Part"]]:
        """A calendar's events, by the date on which they start as it is written."""
        found: dict[str, list[Part]] = {}
        for event in self.of_kind("VEVENT"):
            found.setdefault(event.code("DTSTART")[:8], []).append(event)
        return found

    def of_kind(self, kind: str) -> list["Part"]:
        return [part for part in self.parts if part.kind == kind]

    def written(self) -> Iterator[str]:
        yield f"BEGIN:{self.kind}"
        yield from (name + line for name, lines in self.lines.items() for line in lines)
        for part in self.parts:
            yield from part.written()
        yield f"END:{self.kind}"


def code_of(line: str) -> str:
    return "".join(line.rpartition(":")[2].split()).upper().strip(",;")


def decode(data: bytes, name: str | Message) -> str:
    """The text of a calendar. A byte that is no character spoils only the word that it is in."""
    textfile.check_size(data, name)
    encoding = json.detect_encoding(data)
    if encoding.startswith("utf-8"):  # Programs fold lines by bytes, even in the middle of a character.
        data = re.sub(_FOLD.encode(), b"", data)
    return data.decode(encoding, "replace")


def caution(text: str, name: str | Message) -> Message:
    """What to say if `decode` has met bytes that are no characters."""
    problem = Message("ical.not_utf_8", name=name)
    return problem if "\N{REPLACEMENT CHARACTER}" in text else NOTHING


def is_calendar(text: str) -> bool:
    return bool(re.search(r"(?:^|[\r\n])[\ufeff \t]*BEGIN: *VCALENDAR", text, re.IGNORECASE))


def calendars(text: str, name: str | Message) -> list[Part]:
    """Every calendar in the text. Lines that have no name, or are outside any calendar, say nothing."""
    found: list[Part] = []
    opened: list[Part] = []
    for line in re.sub(_FOLD, "", text.strip()).replace("\r", "\n").replace("\ufeff", "").split("\n"):
        if not (line and (match := _NAME.match(line))):
            continue
        key, rest = match[1].upper(), line[match.end() :]
        if key == "BEGIN":
            part = Part(code_of(rest))
            if part.kind == "VCALENDAR":
                if opened:  # The calendar before this one was cut short.
                    break
                found.append(part)
                opened = [part]
            elif part.kind in _OUTER and found:
                found[-1].parts.append(part)
                opened = [*(outer for outer in opened[:1] if outer is found[-1]), part]
            elif opened:
                # Only the parts of a zone and the reminders matter, and neither has parts of its own.
                del opened[2:]
                opened[-1].parts.append(part)
                opened.append(part)
        elif key == "END":
            kinds, kind = [part.kind for part in opened], code_of(rest.rstrip("\x1a\0"))
            if kind in kinds:
                del opened[kinds.index(kind) :]
        elif opened:
            opened[-1].lines.setdefault(key, []).append(rest)
    if not found:
        raise Refused("ical.not_a_calendar", name=name)
    if opened:
        raise Refused("ical.cut_short", name=name)
    return found
