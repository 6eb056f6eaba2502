"""Reading single values as people type them, in flags, settings and imports."""

import unicodedata
from collections.abc import Callable, Iterable

from smartalarmd.messages import NOTHING, Message, words
from smartalarmd.messages.words import is_control
from smartalarmd.protocol import BadInput
from smartalarmd.text.spans import parse_span
from smartalarmd.text.typed import normalise, phrase

LONGEST_NAME = 200
_OFF = ("off", "no", "none", "false", "never")
HOUR = 3600


def is_off(value: object) -> bool:
    return value is None or value is False or (isinstance(value, str) and phrase(value) in _OFF)


def nearest(word: str, known: Iterable[str]) -> Message:
    """A sentence that suggests the likeliest of `known`, or nothing."""
    import difflib  # Only a mistake needs it, so commands do not wait for it.

    close = difflib.get_close_matches(word[:100].lower(), list(known), n=1)
    return Message("typed.did_you_mean", word=close[0]) if close else NOTHING


def text(value: object) -> str:
    if not isinstance(value, str):
        raise BadInput("typed.not_text", value=words.quoted(value))
    if any(unicodedata.category(char) == "Cs" or char == "\0" for char in value):
        raise BadInput("typed.not_utf_8", value=words.quoted(value))
    return value


def whole(low: int, high: int, or_auto: bool = False) -> Callable[[object], int]:
    def read(value: object) -> int:
        typed = phrase(str(value))
        if not (typed.isdecimal() and len(typed) < 10 and low <= int(typed) <= high):
            if or_auto:
                raise BadInput("typed.not_whole_or_auto", value=words.quoted(value), low=low, high=high)
            raise BadInput("typed.not_whole", value=words.quoted(value), low=low, high=high)
        return int(typed)

    return read


def span(low: float, high: float) -> Callable[[object], float]:
    def read(value: object) -> float:
        seconds = parse_span(str(value))
        if not low <= seconds <= high:
            raise BadInput("typed.span_out_of_range", value=words.quoted(value), low=low, high=high)
        return int(seconds) if seconds == int(seconds) else seconds

    return read


def switch(value: object) -> bool:
    if not is_off(value) and normalise(str(value)) not in ("true", "on", "yes"):
        raise BadInput("typed.not_true_or_false", value=words.quoted(value))
    return not is_off(value)


def read_name(value: object) -> str:
    name = text(value).strip()
    length = len(name)
    if length <= 4 * LONGEST_NAME:
        # An accented letter or a Hangul syllable is one character, even when it arrives in parts.
        length = min(length, len(unicodedata.normalize("NFC", name)))
    if length > LONGEST_NAME:
        raise BadInput("typed.long_name", longest_name=LONGEST_NAME, length=length)
    if any(map(is_control, name)):
        raise BadInput("typed.bad_name", name=words.quoted(name))
    return name


def as_name(title: str) -> str:
    """What someone else has written, cut to what `read_name` allows."""
    return "".join(char for char in title[:LONGEST_NAME] if not is_control(char)).strip()


def write_span(seconds: float) -> str:
    for unit, length in (("h", HOUR), ("m", 60)):
        if seconds and seconds % length == 0:
            return f"{int(seconds // length)}{unit}"
    return f"{seconds:f}".rstrip("0").removesuffix(".") + "s"
