"""The phone as a backup."""

import contextlib
from collections.abc import Iterable

import click

from smartalarm_cli import columns, qr, render
from smartalarm_cli.parameters import confirm, is_typed_at, json_option, read_secret
from smartalarmd import client
from smartalarmd.features.phone import steps as phone_steps
from smartalarmd.messages import Message, sentences
from smartalarmd.messages.language import _, tr, tr_count, translate
from smartalarmd.protocol import BadInput, Refused, queries, replies, requests

PUBLIC_QUESTION = _("Make a topic on ntfy.sh, and send it this?")


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def phone(ctx: click.Context, as_json: bool) -> None:
    """Have your phone go off if an alarm is not answered.

    It goes through ntfy, an open push service, and works even when this machine is off.
    With no command, it gives the status.
    """
    ctx.meta["as_json"] = as_json
    if not ctx.invoked_subcommand:
        ctx.invoke(status, as_json=as_json)


@phone.command("setup")
@click.argument("url", required=False)
@click.option("--token", metavar="TOKEN", help=_("The topic's access token. With -, it is read from stdin."))
@click.option("--yes", is_flag=True, help=_("Make a topic on ntfy.sh without being asked."))
@json_option
def set_up(url: str | None, token: str | None, yes: bool, as_json: bool) -> None:
    """Choose an ntfy topic, and show how to subscribe the phone to it.

    \b
      alarm phone setup
      alarm phone setup https://ntfy.example.org/my-topic --token -

    With no URL, it says what would leave this machine, asks, and makes a secret topic on ntfy.sh.
    If a phone is set up already, it keeps that topic and shows the steps again.
    """
    if url is not None and not url.strip():
        raise BadInput("commands.empty_url")
    token = _read_access_token(token)
    kept = None if url else client.ask(queries.Phone(with_address=True))
    if kept and kept["enabled"] and not token:
        state, opening = (
            kept,
            tr("The phone is set up already, on {server}. Its topic is kept.", server=kept["server"]),
        )
    else:
        url = url or (kept["address"] if kept and kept["enabled"] else None)
        if url is None:
            _ask_about_public_server(yes)
        state = client.ask(requests.SetUpPhone(url=url, access_token=token))
        opening = ready(state)
    render.result(as_json, state, "" if as_json else f"{opening}\n\n{instructions(state)}")


@phone.command()
@json_option
def test(as_json: bool) -> None:
    """Send the phone a message now, as loud as a real one."""
    text = send_test()
    render.result(as_json, {"sent": True}, text)


@phone.command()
@click.option("--address", is_flag=True, help=_("Also show the topic's secret address, and its QR code."))
@json_option
def status(address: bool, as_json: bool) -> None:
    """Say whether the phone backs up the next ring."""
    state = client.ask(queries.Phone(with_address=address))
    render.result(as_json, state, "" if as_json else _status_text(state))


@phone.command()
@json_option
def off(as_json: bool) -> None:
    """Cancel the phone's messages, and send it no more."""
    was_on = client.ask(queries.Phone())["enabled"]
    state = client.ask(requests.PhoneOff())
    text = tr("The phone is no longer a backup.") if was_on else tr("No phone was set up.")
    if was_on and not state["uncancelled"]:
        text += " " + tr("Its messages are cancelled. `alarm undo` brings it back.")
    render.result(as_json, state, text)
    warn(state)


def warn_if_it_may_ring() -> None:
    """Call this after a ring's outcome is printed, because it waits up to a second for the cancellation."""
    with contextlib.suppress(Refused):  # The ring's outcome stands, whatever becomes of this question.
        warn(client.ask(queries.Phone()))


def warn(state: replies.Phone, then: str = "") -> None:
    for line in _uncancelled(state, then):
        render.message(line)


def what_leaves() -> str:
    heading = tr("This uses ntfy.sh, a public server that other people run. What leaves this machine:")
    return "\n".join(
        (
            *columns.wrapped(heading, 0),
            *_items(("-", one) for one in phone_steps.what_leaves(tr("the setting phone_names"))),
        )
    )


def ready(state: replies.Phone) -> str:
    return tr("{server} can hold, move and cancel messages. Now set up the phone.", server=state["server"])


def instructions(state: replies.Phone) -> str:
    """The code comes after the steps, so that it is still on the screen at the end."""
    lines = [
        tr("On Android:"),
        *_numbered(phone_steps.ANDROID),
        "",
        tr("On an iPhone:"),
        *_numbered(phone_steps.IOS),
    ]
    lines += [*columns.wrapped(phone_steps.IOS_LIMITS, 2), ""]
    if state["has_token"]:
        lines += [*columns.wrapped(phone_steps.LOGIN, 0), ""]
    lines += [
        *_address(state),
        *_cover(state),
        tr("Try it with `alarm phone test`, while Do Not Disturb is on."),
    ]
    return "\n".join(lines)


def send_test() -> str:
    client.ask(requests.TestPhone())
    return tr(
        "The server has taken the message, so the phone should sound now.\n"
        "If it does not, `alarm phone setup` shows the steps again."
    )


def _read_access_token(given: str | None) -> str | None:
    if given == "-":
        given = read_secret(tr("Token"))
    if given is not None and not given.strip():
        raise BadInput("commands.empty_token")
    return given and given.strip()


def _ask_about_public_server(has_agreed: bool) -> None:
    render.message(what_leaves())
    if has_agreed:
        return
    if not is_typed_at():
        raise Refused(
            "commands.cannot_ask",
            advice=Message("commands.add_yes"),
        )
    if not confirm(translate(PUBLIC_QUESTION)):
        raise Refused("commands.nothing_sent", advice=Message("commands.own_server"))


def _status_text(state: replies.Phone) -> str:
    if not state["enabled"]:
        return "\n".join(
            [tr("No phone is set up. `alarm phone setup` makes it a backup."), *_uncancelled(state)]
        )
    lines = [
        tr("The phone is a backup, through {server}.", server=state["server"]),
        *_cover(state),
        *_uncancelled(state),
    ]
    if rows := [(render.dated(one["ring"]), render.dated(one["at"])) for one in state["scheduled"]]:
        lines += ["", render.table((tr("RING"), tr("THE PHONE GOES OFF")), rows)]
    return "\n".join([*lines, "", *_address(state)] if state["address"] else lines)


def _cover(state: replies.Phone) -> list[str]:
    is_told = state["uncancelled"] or state["cover"] == "failed"
    return columns.wrapped(str(sentences([state["detail"], None if is_told else state["problem"]])), 0)


def _uncancelled(state: replies.Phone, then: str = "") -> list[str]:
    if not (left := state["uncancelled"]):
        return []
    said = (
        tr_count(
            "Warning: the phone may still ring {when}, with {count} message not yet cancelled or moved.",
            "Warning: the phone may still ring {when}, with {count} messages not yet cancelled or moved.",
            len(left),
            when=render.moment(left[0]["at"]),
        ),
        str(state["problem"] or ""),
        then or tr("The daemon keeps trying. To be sure of silence, mute the topic in the app."),
    )
    return columns.wrapped(" ".join(filter(None, said)), 0)


def _address(state: replies.Phone) -> list[str]:
    address = state["address"] or ""
    return [
        *qr.for_stdout(phone_steps.subscribe_link(address)),
        tr("Keep this secret: {address}", address=address),
    ]


def _numbered(steps: Iterable[str]) -> list[str]:
    return _items((f"{number}.", step) for number, step in enumerate(steps, 1))


def _items(items: Iterable[tuple[str, str]]) -> list[str]:
    """A list, in which each text has a mark before its first line."""
    lines = []
    for mark, text in items:
        first, *rest = columns.wrapped(text, len(mark) + 3)
        lines += [f"  {mark} {first.lstrip()}", *rest]
    return lines
