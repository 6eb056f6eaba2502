"""Ringing after a length of time."""

from typing import Any

import click

from smartalarm_cli import render
from smartalarm_cli.option_flags import TakesOff, chosen, name_flag, ring_flags, sound_flags
from smartalarm_cli.parameters import alarm_argument, json_option
from smartalarmd.client import ask
from smartalarmd.messages.language import tr
from smartalarmd.protocol import BadInput, requests
from smartalarmd.text.spans import parse_span


@click.command(cls=TakesOff)
@click.argument("typed", nargs=-1, required=True, metavar="SPAN [NAME]")
@name_flag
@sound_flags
@json_option
def timer(typed: tuple[str, ...], name: str | None, as_json: bool, **flags: Any) -> None:
    """Start a timer. It has no game, and Enter stops it.

    \b
      alarm timer 25m
      alarm timer 4 min Green tea

    It is listed with the alarms, and `pause`, `resume`, `extend` and `delete` work on it.
    It stays out of `alarm stats`.
    """
    span, name = _span_and_name(typed, name)
    render.changed(as_json, ask(requests.Timer(span=span, name=name, options=chosen(flags))))


@click.command(cls=TakesOff)
@click.argument("typed", nargs=-1, required=True, metavar="SPAN [NAME]")
@name_flag
@ring_flags
@json_option
def nap(typed: tuple[str, ...], name: str | None, as_json: bool, **flags: Any) -> None:
    """Set an alarm that rings once, after a length of time.

    \b
      alarm nap 20m
      alarm nap half an hour --game wordle
    """
    span, name = _span_and_name(typed, name)
    request = requests.Add(when=f"in {span}", name=name, repeat="once", options=chosen(flags), nap=True)
    render.changed(as_json, ask(request))


@click.command()
@alarm_argument()
@click.argument("span", nargs=-1)
@json_option
def extend(alarm: str, span: tuple[str, ...], as_json: bool) -> None:
    """Give a timer one more minute, or as long as you say.

    \b
      alarm extend Tea
      alarm extend Tea 90s
    """
    render.changed(as_json, ask(requests.Extend(alarm=alarm, span=" ".join(span) or "1m")))


def _span_and_name(typed: tuple[str, ...], name: str | None) -> tuple[str, str | None]:
    """The length of time is as many of the first words as make one. The other words are the name."""
    words = typed[1:] if typed[0].lower() in ("in", "for") and typed[1:] else typed
    ends = [end for end in range(1, len(words) + 1) if _is_span(words[:end])]
    end = max(ends) if ends and name is None else len(words)
    span, rest = " ".join(words[:end]), " ".join(words[end:])
    parse_span(span)  # This refuses it with the reason.
    if rest and words[end - 1].isdigit() and end - 1 in ends:
        raise click.UsageError(
            tr("{word!r} could belong to the length of time or to the name. Use --name.", word=words[end - 1])
        )
    return span, rest or name


def _is_span(words: tuple[str, ...]) -> bool:
    try:
        parse_span(" ".join(words))
    except BadInput:
        return False
    return True
