"""The kinds of value that an option can have. Each knows how people type it."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple

from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput
from smartalarmd.sound import tones
from smartalarmd.sound.address import is_address, shown
from smartalarmd.text import values
from smartalarmd.text.typed import normalise, phrase

LONGEST_CHAIN = 10
NO_GAME = "none"
ERRAND = "errand"
QUIZ = "quiz"
WORD_GAMES = ("scrabble", "wordle", "words")
REFLEX_GAMES = ("flappy", "runner", "snake", "tetris")


class Kind(NamedTuple):
    """`metavar` stands for the value in a command's help.

    `read` gives the value that was meant, or raises BadInput. `write` gives a form that it reads back.
    `limits` are the lowest and the highest number, in seconds for a length of time.
    """

    metavar: str
    read: Callable[[object], Any]
    write: Callable[[Any], Any] = lambda value: value
    limits: tuple[int, int] | None = None


def whole(low: int, high: int) -> Kind:
    return Kind("N", values.whole(low, high), limits=(low, high))


def span(low: int, high: int) -> Kind:
    """A length of time, which is held in seconds."""
    return Kind(
        "SPAN",
        values.span(low, high),
        lambda value: None if value is None else values.write_span(value),
        (low, high),
    )


def _read_percent(typed: object) -> int:
    return values.whole(1, 100)(phrase(typed).removesuffix("%") if isinstance(typed, str) else typed)


def _read_difficulty(typed: object) -> int | str:
    return "auto" if normalise(str(typed)) == "auto" else values.whole(1, 5, or_auto=True)(typed)


def _read_games(typed: object) -> str:
    names = normalise(values.text(typed)).replace(",", " ").split()
    if not 1 <= len(names) <= LONGEST_CHAIN:
        raise BadInput("typed.bad_chain", longest_chain=LONGEST_CHAIN)
    if len(names) > 1 and any(map(values.is_off, names)):
        raise BadInput("typed.none_in_chain", no_game=NO_GAME)
    return ",".join(names)


def _read_sound(typed: object) -> str:
    if normalise(text := values.text(typed)) in tones.NAMES:
        return normalise(text)
    if is_address(address := text.strip()):
        if any(map(words.is_control, address)) or not address.partition("://")[2].strip("/"):
            raise BadInput("typed.half_an_address", text=words.quoted(shown(text)))
        return address.replace(" ", "%20")
    if not os.path.isabs(path := os.path.expanduser(text)):
        raise BadInput("typed.not_a_sound", typed=words.quoted(shown(text)), tones=tones.NAMES)
    return path


def _read_output(typed: object) -> str:
    if not (name := values.text(typed).strip()) or any(map(words.is_control, name)):
        cause = Message("typed.bad_output", typed=words.quoted(typed))
        raise BadInput(cause, advice=Message("typed.use_off"))
    return name


def _read_zone(typed: object) -> str:
    import difflib  # The command line imports this module for its help, and should not wait for these.
    import zoneinfo

    known = {name.lower(): name for name in zoneinfo.available_timezones() - {"localtime"}}
    wanted = normalise(values.text(typed)).replace(" ", "_")
    if wanted in known:
        return known[wanted]
    # Etc/GMT+1 is an hour behind UTC, the opposite of what someone who types UTC+1 means.
    cities = {name.rpartition("/")[2]: name for name in sorted(known) if "gmt" not in name}
    close = difflib.get_close_matches(wanted[:100].rpartition("/")[2], list(cities), n=1)
    example = known[cities[close[0]]] if close else "Europe/Paris"
    raise BadInput(
        "typed.bad_zone", typed=words.quoted(typed), advice=Message("typed.try_zone", example=example)
    )


SWITCH = Kind("", values.switch)
PERCENT = Kind("PERCENT", _read_percent, limits=(1, 100))
DIFFICULTY = Kind("LEVEL", _read_difficulty, limits=(1, 5))
GAMES = Kind("GAME", _read_games)
SOUND = Kind("SOUND", _read_sound)
OUTPUT = Kind("NAME", _read_output)
DECK = Kind("DECK", lambda typed: values.read_name(typed) or None)
ZONE = Kind("ZONE", _read_zone)
