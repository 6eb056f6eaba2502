"""Commands for a ring that is under way."""

import contextlib
import time
from datetime import datetime
from typing import Any, cast

import click

from smartalarm_cli import phone, render
from smartalarm_cli.option_flags import chosen, name_flag, ring_flags
from smartalarm_cli.parameters import alarm_argument, confirm, is_typed_at, json_option, terminal_option
from smartalarmd import client
from smartalarmd.messages import Message, words
from smartalarmd.messages.language import _, tr, tr_count
from smartalarmd.options.kinds import NO_GAME
from smartalarmd.protocol import Refused, queries, replies, requests

# An early win that is further ahead than this is more likely a slip than an early start.
_FAR_AHEAD_SECONDS = 12 * 3600


@click.command()
@alarm_argument(required=False)
@terminal_option
@click.option(
    "--early", is_flag=True, help=_("Up already? Win the next ring's game now, and it stays silent.")
)
@json_option
def dismiss(alarm: str | None, terminal: bool, early: bool, as_json: bool) -> None:
    """Bring up the game that stops the alarm, stop one that has no game, or answer the awake check.

    With --early, ALARM says whose next ring to use up. By default it is the soonest.
    """
    if alarm and not early:
        raise click.UsageError(tr("ALARM goes with --early. A ring that is under way needs no name."))
    from smartalarm_games.models.daemon import events_of
    from smartalarm_games.models.ring import wait_for_end

    with client.connect() as connection:
        is_early = early and bool(alarm or connection.ask(queries.Status())["state"] == "idle")
        ring = connection.ask(requests.Early(alarm=alarm) if is_early else queries.Ring())
        if is_early:
            _name_early_ring(ring)
        if ring["phase"] == "checking":
            left = words.span(ring["until"] - time.time())
            raise Refused("commands.check_comes", left=left)
        if ring["phase"] == "asking":
            connection.ask(requests.Confirm(code=_read_number(ring) if is_typed_at() else None))
            render.result(as_json, connection.ask(queries.Status()), tr("You are up, and the alarm is over."))
            phone.warn_if_it_may_ring()
        elif ring["game"] == NO_GAME:
            connection.ask(requests.Won(ticket=ring["ticket"]))
            _report(ring, next(events_of(connection)), as_json)
        elif _is_for_terminal(ring, terminal):
            _report(ring, _play_here(ring), as_json)
        elif is_early:
            connection.ask(requests.Summon())
            render.message(tr("Win the game in the window. Ctrl-C leaves the alarm as it was."))
            _report(ring, wait_for_end(ring, connection), as_json)
        else:
            connection.ask(requests.Summon())
            text = tr("The game is in its window. If you cannot see it, use `alarm dismiss --terminal`.")
            render.result(as_json, connection.ask(queries.Status()), text)


@click.command()
@json_option
def snooze(as_json: bool) -> None:
    """Snooze the alarm, if any snoozes are left."""
    state = client.ask(requests.Snooze())
    until = render.time_left(cast("str", state["until"]))  # A snoozed ring always has an end.
    text = tr_count(
        "Snoozed. It rings again {in_span}, with {count} snooze left.",
        "Snoozed. It rings again {in_span}, with {count} snoozes left.",
        state["snoozes_left"],
        in_span=until,
    )
    render.result(as_json, state, text)


@click.command()
@json_option
def hush(as_json: bool) -> None:
    """Have a minute of silence, once in a ring."""
    render.result(
        as_json, client.ask(requests.Hush()), tr("Silent for a minute. The game is still to be won.")
    )


@click.command()
@json_option
def stop(as_json: bool) -> None:
    """The emergency exit: stop the alarm by typing a phrase."""
    from smartalarm_games.models.ring import wait_for_line
    from smartalarm_games.ring.wording import PHRASE_PROMPT
    from smartalarm_games.terminal import Keyboard

    ring = client.ask(queries.Ring())
    if ring["phase"] == "early":
        raise Refused("ring.none_is_ringing")
    if not ring["phrase"]:
        client.ask(requests.Stop(phrase=""))  # The daemon refuses this, and says when the phrase will come.
    click.echo(PHRASE_PROMPT + ring["phrase"], err=as_json)
    try:
        typed = wait_for_line(ring, Keyboard().line_unless)
    except EOFError:
        raise Refused("commands.nothing_typed") from None
    if typed is None:
        raise Refused("commands.ended_meanwhile")
    status = client.ask(requests.Stop(phrase=typed))
    text = tr("The alarm is stopped.")
    if status["state"] == "checking" and status["until"]:
        text += " " + tr(
            "Stay near: the awake check comes {in_span}.", in_span=render.time_left(status["until"])
        )
    render.result(as_json, status, text)
    phone.warn_if_it_may_ring()


@click.command()
@name_flag
@ring_flags
@terminal_option
@json_option
def test(terminal: bool, as_json: bool, name: str | None, **flags: Any) -> None:
    """Ring now, for real, with no trace in the history. Ctrl-C ends it, or Esc in its window.

    \b
      alarm test --game flappy --sound chimes --volume 50
    """
    from smartalarm_games.models.ring import outcome_of, wait_for_end

    with client.connect() as connection:
        ring = connection.ask(requests.Test(name=name, options=chosen(flags)))
        try:
            if ring["game"] == NO_GAME:
                render.message(tr("Ringing. Stop it with Enter, or end the test with Ctrl-C."))
            else:
                render.message(tr("Ringing. Win the game, or end the test with Ctrl-C."))
            if _is_for_terminal(ring, terminal):
                # If the input ends, the test goes on ringing, as a real alarm would.
                with contextlib.suppress(Refused):
                    _play_here(ring)
            state = wait_for_end(ring, connection)
        except KeyboardInterrupt:
            render.result(as_json, {"outcome": "stopped"}, tr("The test is over."))
            return
    outcome = outcome_of(ring, state) or "displaced"
    texts = {"won": tr("The test is won."), "displaced": tr("A real alarm has taken the test's place.")}
    render.result(as_json, {"outcome": outcome}, texts.get(outcome, tr("The test is over.")))


def _name_early_ring(ring: replies.Ring) -> None:
    """Say which ring a win would use up, and ask first if it is far ahead."""
    who = ", ".join(words.label(alarm["id"], alarm["name"]) for alarm in ring["alarms"] if alarm["id"])
    render.message(tr("This uses up the ring of {alarm} {when}.", alarm=who, when=render.ahead(ring["due"])))
    is_far = datetime.fromisoformat(ring["due"]).timestamp() - time.time() > _FAR_AHEAD_SECONDS
    if is_far and is_typed_at() and not confirm(tr("That is over 12 hours away. Go on?")):
        raise Refused("commands.left_as_it_was")


def _read_number(ring: replies.Ring) -> str:
    """Ask for the awake check's number until it is typed."""
    from smartalarm_games.models.ring import wait_for_line
    from smartalarm_games.ring.wording import check_prompt
    from smartalarm_games.terminal import Keyboard

    keyboard, typed = Keyboard(), None
    while typed is None or typed != ring["check_code"]:
        render.message(f"{check_prompt(ring, was_wrong=bool(typed))}.")
        try:
            typed = wait_for_line(ring, keyboard.line_unless, while_phase="asking")
        except EOFError:
            raise Refused("commands.number_not_typed") from None
        if typed is None:
            raise Refused("commands.check_ended")
    return typed


def _is_for_terminal(ring: replies.Ring, asked: bool) -> bool:
    return asked or ring["interface"] == "terminal" or not client.has_display()


def _play_here(ring: replies.Ring) -> replies.Event:
    from smartalarm_games.ring import terminal

    try:
        return terminal.RingTerminal(ring).play()
    except EOFError:
        raise Refused("commands.input_ended") from None


def _report(ring: replies.Ring, state: replies.Event, as_json: bool) -> None:
    from smartalarm_games.models.ring import WON_OUTCOMES, outcome_of
    from smartalarm_games.ring import terminal

    outcome = outcome_of(ring, state)
    if outcome == "stopped":
        render.result(as_json, state["status"], tr("The alarm is stopped."))
    elif outcome in WON_OUTCOMES:
        used_up = tr(
            "It will not ring {when}. `alarm undo` brings that ring back.", when=render.moment(ring["due"])
        )
        opening = [used_up] if ring["phase"] == "early" else []
        render.result(as_json, state["status"], "\n".join(opening + terminal.farewell(ring, state)))
    elif state["ring"]:
        raise Refused("commands.came_due")
    else:
        raise Refused(Message("commands.missed") if outcome else Message("commands.left_unwon"))
    if not (ring["is_test"] or ring["is_timer"]):
        phone.warn_if_it_may_ring()
