"""Notes from a text file or a spreadsheet: CSV, and the exports of Anki and Quizlet."""

import csv
import io
import re
from collections.abc import Iterator

from smartalarmd.features.decks.rules import Note, has_cloze
from smartalarmd.protocol import Refused
from smartalarmd.text.names import plain

_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "pipe": "|", "colon": ":"}
_SEPARATORS = ("\t", " - ", " – ", " = ", "|", ";", ",", "=", ":", "-")
_HEADER = re.compile(r"#(separator|html|tags|columns|notetype|deck|\w+ column):(.*)", re.IGNORECASE)
_QUESTION = re.compile(
    "front|question|term|word|prompt|frage|vorderseite|begriff|wort|pregunta|palabra|recto|mot"
)
_ANSWER = re.compile(
    "back|answer|definition|meaning|translation|antwort|ruckseite|ubersetzung|respuesta|traduccion|reponse|verso|traduction"
)
_LANGUAGE = re.compile(
    "english|englisch|ingles|anglais|german|deutsch|aleman|allemand|spanish|spanisch|espanol|espagnol|french|franzosisch"
    "|frances|francais|italian|portuguese|dutch|japanese|chinese|korean|russian|greek|latin|arabic|hindi|en|de|es|fr"
)
_SAMPLE = 200


def of_text(text: str, name: str, separator: str = "") -> Iterator[Note]:
    """Quizlet lets its user choose what stands between the sides and between the cards."""
    headers = {}
    while header := _HEADER.match(text):
        headers[header[1].lower()], text = header[2].strip(" "), text[header.end() + 1 :]
    if excel := re.match(r"sep=(.)\n", text):
        headers["separator"], text = excel[1], text[excel.end() :]
    separator = separator or headers.get("separator", "")
    separator = _NAMED.get(separator.lower(), separator)
    if "\n" not in text.strip() and text.count(";") > 1 and separator != ";":
        text = text.replace(";", "\n")
    rows = _rows(
        text, separator or _separator(text, name), is_quizlet=not (headers or name.lower().endswith(".csv"))
    )
    if not headers.keys() - {"separator"}:
        return of_rows(rows)
    others = {value for key, value in headers.items() if key.endswith(" column")}
    fields = ([cell for column, cell in enumerate(row, 1) if str(column) not in others] for row in rows)
    return _notes(list(fields), headers["html"].lower() == "true" if "html" in headers else None)


def of_rows(rows: list[list[str]]) -> Iterator[Note]:
    """The first two columns count, unless a heading names others. One that only numbers the rows does not."""
    rows = [row for row in rows if any(cell.strip() for cell in row)]
    for number, row in enumerate(rows[:5]):
        if columns := _named_columns([plain(cell) for cell in row]):
            return _notes([[*(line[at] for at in columns if at < len(line))] for line in rows[number + 1 :]])
    used = [
        at
        for at in range(max(map(len, rows[:_SAMPLE]), default=0))
        if any(row[at:] and row[at] for row in rows)
    ]
    if len(used) > 2 and all(row[used[0] :] and row[used[0]].isdecimal() for row in rows[1:]):
        del used[0]
    return _notes([[row[at] for at in used if at < len(row)] for row in rows])


def _named_columns(cells: list[str]) -> list[int]:
    def named(pattern: re.Pattern[str]) -> list[int]:
        return [at for at, cell in enumerate(cells) if pattern.fullmatch(cell)]

    languages = named(_LANGUAGE)
    found = [*(named(_QUESTION) or languages)[:1], *(named(_ANSWER) or languages[not named(_QUESTION) :])[:1]]
    return found if len(found) == 2 else []


def _notes(rows: list[list[str]], is_html: bool | None = None) -> Iterator[Note]:
    for row in filter(any, rows):
        front, back = [*row, ""][:2]
        yield Note(next(filter(has_cloze, row), front), back, is_html)


def _separator(text: str, name: str) -> str:
    """It is the one that most lines have. A comma or a semicolon in a sentence has a space after it."""
    lines = [line for line in re.sub(r'"(?:[^"]|"")*"', "", text[:50_000]).split("\n") if line.strip()][
        :_SAMPLE
    ]

    def fit(separator: str) -> tuple[bool, bool, bool]:
        count, tight = (
            sum(bool(re.search(one, line)) for line in lines)
            for one in (re.escape(separator), rf"{re.escape(separator)}\S")
        )
        return (
            count > 0.6 * len(lines),
            separator in _SEPARATORS[:7],
            tight > 0.6 * count or separator == "\t",
        )

    best = max(_SEPARATORS, key=fit)
    if not fit(best)[0] and not has_cloze(text):
        raise Refused("decks.no_separator", name=name)
    return best if fit(best)[0] else "\t"


def _rows(text: str, separator: str, is_quizlet: bool) -> list[list[str]]:
    """Quizlet quotes nothing, so there a second separator belongs to the answer."""
    plain_rows = [line.split(separator, 1 if separator != "\t" else -1) for line in text.split("\n")]
    if len(separator) > 1 or (
        is_quizlet and not re.search(rf'(^|{re.escape(separator)})"', text, re.MULTILINE)
    ):
        return plain_rows
    try:
        return list(
            csv.reader(
                io.StringIO(text), delimiter=separator, skipinitialspace=separator not in " \t", strict=True
            )
        )
    except csv.Error:  # A quotation mark is then part of a card.
        return plain_rows
