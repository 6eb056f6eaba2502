"""Reads a phrase in the user's own language, by rewriting it into the English that the grammar reads.

A language's words are in its `times.toml`, whose head explains the format. English is tried first, so
whatever the program itself writes means the same in every language.
"""

import functools
import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeVar

from smartalarmd.messages import Message, language, words
from smartalarmd.protocol import BadInput
from smartalarmd.text.names import plain
from smartalarmd.text.typed import phrase

T = TypeVar("T")
Kind = Literal["when", "date", "range", "span", "repeat"]

# A country is left out if it writes the year first, or uses both orders, as Canada and Panama do.
_DAY_FIRST = (
    "AD AE AR AT AU BD BE BF BG BI BJ BO BR CD CG CH CI CL CM CO CR CU CY CZ DE DK DO DZ EC EE EG ES FI "
    "FR GA GB GF GN GP GQ GR GT HN HR HT ID IE IL IN IS IT LI LU MA MC MG ML MQ MT MU MX MY NC NE NG NI "
    "NL NO NZ PE PF PK PL PT PY RE RO RS RU SG SI SK SN SV TD TG TH TN TR UA UY VE VN"
)
_SHORTHANDS = {
    "<N>": r"(?<!\d[.,:/-])(?<!\d)\d\d?",
    "<DAY>": f"(?:{'|'.join(words.DAYS).upper()})",
    "<MONTH>": f"(?:{'|'.join(words.MONTHS).upper()})",
    "<UNIT>": "(?:SECONDS|MINUTES|HOUR|DAYS|WEEKS)",
}
# These follow each language's own steps. They see only English, so no language has to repeat them.
_LAST_STEPS: tuple[dict[str, Any], ...] = (
    {"kinds": "when span", "unclear": [r"\d+\.[0-5]\d HOUR", r"\d+\.\d{3} <UNIT>"]},
    {
        "kinds": "when",
        # The last number may be a month or a year, and not the hour.
        "unclear": [r"(?:ON|THE) <N> <N>$", r"<MONTH>,? OF <N>", r"<MONTH>,? \d\d$"],
        "rules": [
            [r"AT(?: AT)+", "AT"],
            [r"^(?=.*AT \d)(.*?)(?:AT )?MIDDAY", r"\1AFTERNOON"],
            [r"(?:AT )?MIDDAY", "AT NOON"],
            [r"(MORNING|AFTERNOON|EVENING|NIGHT)(.*) \1", r"\1\2"],
            [r"TODAY(.*) NIGHT", r"TONIGHT\1"],
            [r"TODAY EVENING(?=.*MIDNIGHT)", "TONIGHT"],
            [r"(<DAY>,? <N>)\.?(?=,? (?:AT|<N>:\d\d))", r"\1TH"],
            [r"(<N>)\.(?=,? AT)", r"\1TH"],
        ],
    },
    {
        "kinds": "when date range",
        "rules": [
            [r"(ON|THE) (<N>\.\d\d?)(?![.:])", r"\1 \2."],
            [r"(ON|THE) (<N>)\.?(?![^ ,])(?! (?:OF )?<MONTH>)", r"\1 \2TH"],
        ],
    },
    {
        "kinds": "date range",
        "rules": [[r"ON|THE|OF", ""], [r"(<DAY>,? <N>|<N>(?=\.))\.?(?=$| TO)", r"\1TH"]],
    },
    {
        "kinds": "range",
        "rules": [
            [r"^(<N>)(?:TH)? TO (<N>([./]\d[\d./]*))$", r"\1\3 TO \2"],
            [
                r"^((?:<DAY>,? )?<N>)(?:TH)? TO ((?:<DAY>,? )?<N>(?:TH|\.)? (<MONTH>.*))$",
                r"\1 \3 TO \2",
            ],
        ],
    },
    {"kinds": "range", "unclear": [r"^(?:<DAY>,? )?<N>TH TO .*\d[./-]\d+"]},
)


def read(text: str, kind: Kind, grammar: Callable[[str, bool], T]) -> T:
    """Give the grammar the text as it is, and if that fails, in English. Its flag says which it has."""
    typed = phrase(text)
    if kind in ("when", "date", "range"):
        _refuse(_language().get("unlike_english", ()), plain(typed))
    try:
        return grammar(typed, False)
    except BadInput as error:
        if not (steps := _language().get("steps")):
            raise
        spaced = re.sub(r"(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)|(?<=\d\.)(?=[a-z])", " ", plain(typed))
        english = functools.reduce(functools.partial(_apply, kind), (*steps, *_LAST_STEPS), spaced)
        if english != english.upper():  # A word is left over.
            raise (_quoting(text, error) if english != english.lower() else error) from None
    try:
        return grammar(english.lower(), english.lower() != typed)
    except BadInput as error:
        raise _quoting(text, error) from None


def date_order() -> str:
    """It is `dmy` or `mdy`, or empty if the user's locale does not settle what `3/1` means."""
    if not (region := language.region()):
        return str(_language().get("date_order", ""))
    if region == "US":
        return "mdy" if language.spoken() == language.ENGLISH else ""
    return "dmy" if region in _DAY_FIRST.split() else ""


def _language() -> Mapping[str, Any]:
    path = None if language.spoken() == language.ENGLISH else language.file("times.toml")
    return _load(path) if path else {}


@functools.lru_cache(maxsize=1)
def _load(path: str) -> Mapping[str, Any]:
    import tomllib

    try:
        with open(path, "rb") as file:
            return tomllib.load(file)
    except (OSError, ValueError):  # An upgrade may be under way, and English is still read.
        return {}


def _apply(kind: Kind, text: str, step: Mapping[str, Any]) -> str:
    if kind not in step.get("kinds", kind).split():
        return text
    _refuse(step.get("unclear", ()), text)
    if table := dict(enumerate(step.get("numbers", ()))) | step.get("words", {}):
        text = _look_up(table, text)
    for pattern, replacement in step.get("rules", ()):
        text = " ".join(re.sub(_whole_words(pattern), replacement, text).split())
    return text


def _look_up(table: Mapping[Any, str], text: str) -> str:
    """Replace each spelling with its key, the longest first. A hyphen may stand for a space."""
    meanings = {one: str(key) for key, spellings in table.items() for one in spellings.split("|")}
    spaced = text.replace("-", " ")
    if not (found := sorted((one for one in meanings if one in spaced), key=len, reverse=True)):
        return text
    pattern = "|".join("[ -]".join(map(re.escape, one.split())) for one in found)
    replaced = re.sub(_whole_words(pattern), lambda match: meanings[match[0].replace("-", " ")], text)
    return " ".join(replaced.split())


def _refuse(patterns: list[str], text: str) -> None:
    if any(re.search(_whole_words(pattern), text) for pattern in patterns):
        raise BadInput("typed.two_readings")


def _whole_words(pattern: str) -> str:
    for shorthand, meaning in _SHORTHANDS.items():
        pattern = pattern.replace(shorthand, meaning)
    return rf"(?!(?<=\w)\w)(?:{pattern})(?!(?<=\w)\w)"


def _quoting(text: str, error: BadInput) -> BadInput:
    """The same refusal, which quotes no words but the user's own."""
    if error.cause.code == "typed.not_a_day":
        return BadInput("typed.unread_words")
    if quoted := {name: words.quoted(text) for name in ("shown", "text") if name in error.cause.values}:
        return BadInput(Message(error.cause.code, **error.cause.values | quoted), advice=error.advice)
    return error
