"""A calendar's source and hours, as people type and read them. No message quotes a secret address."""

import re
from datetime import datetime, time
from pathlib import PurePath
from urllib.parse import unquote, urlsplit

from smartalarmd.messages import Message, words
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.protocol import BadInput
from smartalarmd.protocol.replies import Calendar
from smartalarmd.text import times, values
from smartalarmd.text.spans import parse_span
from smartalarmd.text.typed import phrase

_SCHEMES = ("http", "https", "webcal", "webcals")
_LONGEST_SOURCE = 4000


def read_source(typed: str) -> str:
    """An absolute path, or an address."""
    source = typed.strip()
    if len(source) > _LONGEST_SOURCE or any(map(words.is_control, source)):
        raise BadInput("typed.source_too_long")
    if is_path(source):
        return source
    try:
        parts = urlsplit(source)
        if parts.scheme == "file" and is_path(parts.path):
            return read_source(unquote(parts.path))
        if parts.scheme in _SCHEMES and parts.hostname and parts.port != 0:
            return parts.geturl()
    except ValueError:
        pass
    raise BadInput("typed.not_a_source")


def is_path(source: str) -> bool:
    return source.startswith("/")


def shown_source(source: str) -> str:
    return source if is_path(source) else f"{urlsplit(source).scheme}://{urlsplit(source).hostname}/…"


def default_name(source: str) -> str:
    name = PurePath(source).stem if is_path(source) else urlsplit(source).hostname
    return (name or "Calendar")[: values.LONGEST_NAME]


def read_hours(typed: str) -> tuple[time, time]:
    ends = re.split(r" ?(?:[-\N{EN DASH}]|\bto\b|\band\b) ?", phrase(typed))
    problem, advice = Message("typed.not_two_times", typed=words.quoted(typed)), Message("typed.try_hours")
    if len(ends) != 2 or not all(map(times.is_time, ends)):
        raise BadInput(problem, advice=advice)
    try:
        first, last = ((datetime.min + times.since_midnight(end)).time() for end in ends)
    except BadInput as error:
        raise BadInput(
            "typed.bad_hours", typed=words.quoted(typed), cause=error.cause, advice=advice
        ) from None
    return first, last


def rule(calendar: "Calendar") -> str:
    """Sentences that say when a calendar rings."""
    before, matches, between, first_of_day = (
        calendar["before"],
        calendar["matches"],
        calendar["between"],
        calendar["first_of_day"],
    )
    seconds = None if before is None else parse_span(before)
    if seconds is None:
        each = _("It rings at the reminders of each event{which}.")
        first = _("It rings at the reminders of each day's first event{which}.")
    elif seconds:
        each = _("It rings {span} before each event{which}.")
        first = _("It rings {span} before each day's first event{which}.")
    else:
        each = _("It rings at the start of each event{which}.")
        first = _("It rings at the start of each day's first event{which}.")
    which = tr(" with {words} in its title", words=tr(" or ").join(map(words.quoted, matches))) * bool(
        matches
    )
    if between:
        pairs = (tuple(map(words.clock, read_hours(one))) for one in between.split(" or "))
        hours = (tr("between {first} and {last}", first=start, last=end) for start, end in pairs)
        which += tr(" that starts {between}", between=tr(" or ").join(hours))
    rings = translate(first if first_of_day else each).format(span=words.span(seconds or 0), which=which)
    own = [f"{name}: {describe_rule(typed)}." for name, typed in calendar["shifts"].items()]
    person = [tr("It takes the shifts of {person}.", person=calendar["person"])] if calendar["person"] else []
    return " ".join((rings, *own, *person))


def describe_rule(typed: str) -> str:
    """A shift's rule in words, from the form in which the daemon writes it."""
    if typed == "off":
        return tr("no ring")
    if ":" in typed:
        return tr("at {time}", time=words.clock(time.fromisoformat(typed)))
    return (
        tr("{span} before", span=words.span(seconds))
        if (seconds := parse_span(typed))
        else tr("as it starts")
    )


def age(read_at: str | None) -> str:
    """How old a calendar's rings are, counted from the last time that it was read."""
    if read_at is None:
        return tr("of unknown age")
    seconds = datetime.now().timestamp() - datetime.fromisoformat(read_at).timestamp()
    return tr("under a minute old") if seconds < 60 else tr("{span} old", span=words.span(seconds))
