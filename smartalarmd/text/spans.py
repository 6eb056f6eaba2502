"""Lengths of time, as people type them."""

import re

from smartalarmd.messages import Message, words
from smartalarmd.protocol import BadInput
from smartalarmd.text import local
from smartalarmd.text.numbers import in_figures

_LONGEST_SPAN = 3650 * 86400
_EXAMPLES = Message("typed.try_spans")
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 3600),
    **dict.fromkeys(("d", "day", "days"), 86400),
    **dict.fromkeys(("w", "week", "weeks"), 7 * 86400),
}
_AMOUNT = re.compile(r"(\d+(?:[.,]\d+)?) ?([a-z]*)(?:,? and |,? |,)?")
_IN_FIGURES = (
    (r"(?<=[a-z\d])-(?=[a-z])", " "),
    (r"^(?:an? )?half (?:of )?(?:an? )?", "0.5 "),
    (r"^(?:a |1 )?quarter (?:of )?(?:an? )?", "0.25 "),
    (r"^3 quarters (?:of )?an? ", "0.75 "),
    (r"^(\d+) and a quarter ", r"\1.25 "),
    (r"^(\d+) and a half ", r"\1.5 "),
    (r"^an? ", "1 "),
    (r"^(\d+) ?([a-z]+) and a half$", r"\1.5 \2"),
    (r"^(\d+) ?([a-z]+) and a quarter$", r"\1.25 \2"),
)


def parse_span(text: str) -> float:
    """Return the seconds in a text such as `20s`, `1h30m`, `1h30`, `90 minutes` or `1.5 hours`."""
    try:
        return local.read(text, "span", lambda typed, _: seconds_in(typed, text))
    except BadInput as error:
        if error.cause.code != "typed.two_readings":
            raise
        raise BadInput("typed.not_a_span", shown=words.quoted(text), advice=_EXAMPLES) from None


def seconds_in(english: str, text: str) -> float:
    """Read a length of time that is normalised and in English. A refusal quotes `text`."""
    rest = in_figures(english)
    for spoken, figures in _IN_FIGURES:
        rest = re.sub(spoken, figures, rest)
    shown = words.quoted(text)
    problem = BadInput("typed.not_a_span", shown=shown, advice=_EXAMPLES)
    if not rest:
        raise problem
    if re.search(r"\d,\d{3}", rest):
        raise BadInput("typed.comma_in_span", shown=shown, advice=_EXAMPLES)
    total = 0.0
    previous: int | None = None
    while rest:
        if not (match := _AMOUNT.match(rest)):
            raise problem
        amount, rest = float(match[1].replace(",", ".")), rest[match.end() :]
        if match[2]:
            unit = _UNITS.get(match[2])
        elif previous and previous in (60, 3600):
            unit = previous // 60
        elif previous is None and not rest and amount:
            raise BadInput(
                "typed.span_lacks_unit", shown=shown, advice=Message("typed.try_units", match=match[1])
            )
        else:
            unit = None if amount else 1
        if unit is None or (previous is not None and unit >= previous):
            raise problem
        total, previous = total + amount * unit, unit
    if total > _LONGEST_SPAN:
        raise BadInput("typed.span_too_long", shown=shown, advice=_EXAMPLES)
    return round(total, 3)  # Without rounding, 1.1h would be slightly more than 3960 s.
