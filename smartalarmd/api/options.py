"""The options of an alarm, and the one place that reads them: for flags, settings and imports."""

import difflib
import os
import unicodedata
import zoneinfo
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from smartalarmd.api import tones, words
from smartalarmd.api.protocol import BadInput
from smartalarmd.api.spans import parse_span
from smartalarmd.api.typed import normalise, phrase

LONGEST_NAME = 200
LONGEST_CHAIN = 10
_OFF = ("off", "no", "none", "false", "never")
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
HOUR = 3600


@dataclass(frozen=True)
class Options:
    """Lengths of time are in seconds, and None is off."""

    game: str = "math"
    difficulty: int | str = 2
    zone: str | None = None
    sound: str = tones.DEFAULT
    volume: int = 80
    fade: float = 20
    output: str | None = None
    escalate: float | None = 60
    snoozes: int = 1
    snooze: float = 300
    ring: float = 300
    rest: float = 300
    retries: int = 2
    check: float | None = None
    lock: float | None = None
    skip_holidays: bool = False


def is_off(value: object) -> bool:
    return value is None or value is False or (isinstance(value, str) and phrase(value) in _OFF)


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the likeliest of `known`, or nothing."""
    close = difflib.get_close_matches(word[:100].lower(), list(known), n=1)
    return f" Did you mean {close[0]}?" if close else ""


def text(value: object) -> str:
    if not isinstance(value, str):
        raise BadInput(f"{words.quoted(value)} must be text.")
    if any(unicodedata.category(char) == "Cs" or char == "\0" for char in value):
        raise BadInput(f"{words.quoted(value)} is not valid UTF-8 text.")
    return value


def whole(low: int, high: int, also: str = "") -> Callable[[object], int]:
    def read(value: object) -> int:
        typed = phrase(str(value))
        if not (typed.isdecimal() and len(typed) < 10 and low <= int(typed) <= high):
            raise BadInput(f"{words.quoted(value)} must be a whole number from {low} to {high}{also}.")
        return int(typed)

    return read


def span(low: float, high: float) -> Callable[[object], float]:
    def read(value: object) -> float:
        seconds = parse_span(str(value))
        if not low <= seconds <= high:
            raise BadInput(f"{words.quoted(value)} must be from {words.span(low)} to {words.span(high)}.")
        return int(seconds) if seconds == int(seconds) else seconds

    return read


def switch(value: object) -> bool:
    if not is_off(value) and normalise(str(value)) not in ("true", "on", "yes"):
        raise BadInput(f"{words.quoted(value)} must be true or false.")
    return not is_off(value)


def read_name(value: object) -> str:
    name = text(value).strip()
    length = len(name)
    if length <= 4 * LONGEST_NAME:
        # An accented letter or a Hangul syllable is one character, even when it arrives in parts.
        length = min(length, len(unicodedata.normalize("NFC", name)))
    if length > LONGEST_NAME:
        raise BadInput(f"A name has at most {LONGEST_NAME} characters, and this has {length}.")
    if any(map(is_control, name)):
        raise BadInput(f"A name is one line with no control characters, unlike {words.quoted(name)}.")
    return name


def is_control(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") or char in _BIDI_CONTROLS


def _game(value: object) -> str:
    names = normalise(text(value)).replace(",", " ").split()
    if not 1 <= len(names) <= LONGEST_CHAIN:
        raise BadInput(f"Name 1 to {LONGEST_CHAIN} games, such as wordle or math,wordle.")
    return ",".join(names)


def _difficulty(value: object) -> int | str:
    return "auto" if normalise(str(value)) == "auto" else whole(1, 5, ", or auto")(value)


def _volume(value: object) -> int:
    return whole(1, 100)(phrase(value).removesuffix("%") if isinstance(value, str) else value)


def _output(value: object) -> str:
    if not (name := text(value).strip()) or any(map(is_control, name)):
        raise BadInput(f"{words.quoted(value)} is not the name of an output. Use off for the default one.")
    return name


def _zone(value: object) -> str:
    known = {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime"}}
    typed = normalise(text(value)).replace(" ", "_")
    if typed in known:
        return known[typed]
    # Etc/GMT+1 is an hour behind UTC, the opposite of what someone who types UTC+1 means.
    cities = {name.rpartition("/")[2]: name for name in sorted(known) if "gmt" not in name}
    close = difflib.get_close_matches(typed[:100].rpartition("/")[2], list(cities), n=1)
    example = known[cities[close[0]]] if close else "Europe/Paris"
    raise BadInput(f"{words.quoted(value)} is not an IANA time zone. Try {example}.")


def _sound(value: object) -> str:
    if normalise(typed := text(value)) in tones.NAMES:
        return normalise(typed)
    if not os.path.isabs(path := os.path.expanduser(typed)):
        tone_names = ", ".join(tones.NAMES)
        raise BadInput(f"{words.quoted(typed)} is neither a tone ({tone_names}) nor the full path of a file.")
    return path


_DEFAULTS = Options()
# Each option's reader, and what `off` makes of it.
_READERS: dict[str, tuple[Callable[[object], Any], object]] = {
    "game": (_game, _DEFAULTS.game),
    "difficulty": (_difficulty, _DEFAULTS.difficulty),
    "zone": (_zone, None),
    "sound": (_sound, _DEFAULTS.sound),
    "volume": (_volume, _DEFAULTS.volume),
    "fade": (span(0, HOUR), 0),
    "output": (_output, None),
    "escalate": (span(0, HOUR), None),
    "snoozes": (whole(0, 100), 0),
    "snooze": (span(1, 2 * HOUR), _DEFAULTS.snooze),
    "ring": (span(1, 2 * HOUR), _DEFAULTS.ring),
    "rest": (span(0, 2 * HOUR), 0),
    "retries": (whole(0, 100), 0),
    "check": (span(1, 6 * HOUR), None),
    "lock": (span(1, 24 * HOUR), None),
    "skip_holidays": (switch, False),
}
NAMES = tuple(_READERS)


def read_option(name: str, value: object) -> Any:
    if name not in _READERS:
        raise BadInput(f"There is no option {words.quoted(name)}.{nearest(name, NAMES)}")
    read, cleared = _READERS[name]
    try:
        return cleared if is_off(value) else read(value)
    except BadInput as cause:
        raise BadInput(f"Bad {name.replace('_', '-')}: {cause}") from None


def read_options(typed: Mapping[str, object]) -> dict[str, Any]:
    return {name: read_option(name, value) for name, value in typed.items()}


def as_typed(options: Options) -> dict[str, Any]:
    """The options in the form that `read_options` reads."""
    spans = ("fade", "escalate", "snooze", "ring", "rest", "check", "lock")
    return {
        name: write_span(value) if name in spans and value is not None else value
        for name, value in vars(options).items()
    }


def write_span(seconds: float) -> str:
    for unit, length in (("h", HOUR), ("m", 60)):
        if seconds and seconds % length == 0:
            return f"{int(seconds // length)}{unit}"
    return f"{seconds:f}".rstrip("0").removesuffix(".") + "s"
