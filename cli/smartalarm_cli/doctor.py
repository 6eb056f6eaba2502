"""Will it ring?"""

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import is_typed_at, json_option
from smartalarmd import __version__, client
from smartalarmd.client import wake_test as waking
from smartalarmd.messages import Message, sentences
from smartalarmd.platform import commands
from smartalarmd.platform.interface.service import Setup
from smartalarmd.protocol import Refused, queries, replies, requests, wire
from smartalarmd.protocol.findings import bad

WAKE_QUESTION = f"This suspends the machine. It should wake by itself in {waking.SECONDS} s. Go on?"
LISTEN_QUESTION = "May it play a signal and listen for it, with the microphone, for three seconds?"


@click.command()
@click.option("--wake-test", is_flag=True, help="Suspend the machine, after asking, and see that it wakes.")
@click.option("--listen", is_flag=True, help="Play a signal, and see that the microphone hears it.")
@json_option
@click.pass_context
def doctor(ctx: click.Context, wake_test: bool, listen: bool, as_json: bool) -> None:
    """Check that the next alarm will be heard. Exits 1 if not."""
    if wake_test:
        click.confirm(WAKE_QUESTION, abort=True, err=True)
        if not listen and is_typed_at():
            click.echo("Some speakers stay dead after a sleep.", err=True)
            listen = click.confirm(LISTEN_QUESTION, err=True)
    findings = [waking.run()] if wake_test else examine()
    if listen:
        findings.append(client.ask(requests.Listen()))
    render.result(as_json, findings, listed(findings) + ("" if wake_test else f"\n\n{answer(findings)}"))
    ctx.exit(int(any(finding["fatal"] for finding in findings)))


def listed(findings: list[replies.Finding]) -> str:
    lines = []
    for finding in findings:
        problem = ("FAIL", "red") if finding["fatal"] else ("warn", "yellow")
        mark, color = ("ok", "green") if finding["ok"] else problem
        lines.append(f"{render.styled(f'{mark:4}', color)}  {finding['check']:13}  {finding['detail']}")
        if finding["fix"]:
            lines.append(f"{'':21}Fix: {finding['fix']}")
    return "\n".join(lines)


def answer(findings: list[replies.Finding]) -> str:
    is_silent = any(finding["fatal"] for finding in findings)
    return "An alarm would NOT be heard." if is_silent else conclusion(findings, has_alarm())


def conclusion(findings: list[replies.Finding], has_alarm: bool) -> str:
    """The last line, when no finding is fatal. It promises no more than the checks have shown."""
    warned = [finding["check"] for finding in findings if not finding["ok"]]
    risks = ", ".join(one["check"] for one in findings if one["severity"] == "risk")
    if not has_alarm:
        return "No alarm is set, so nothing will ring." + " Mind the warnings when you set one." * bool(
            warned
        )
    if risks:
        return f"The next alarm may NOT be heard. See: {risks}."
    caveat = ", but mind the warnings" if warned else ""
    return f"These checks found nothing that would silence the next alarm{caveat}."


def has_alarm() -> bool:
    return bool(client.ask_if_running(queries.Next(count=1)))


def examine() -> list[replies.Finding]:
    try:
        daemon = client.ask_if_running(queries.Ping())
        findings = daemon and client.ask_if_running(queries.Doctor())
    except Refused as refusal:
        fix = Message("checks.see_logs_and_install")
        return [bad("daemon", refusal.cause, fix, "silent")]
    if not (daemon and findings):
        return _examine_here()
    if not (differences := _differences(daemon)):
        return findings
    # The daemon has compared the service with itself, and it is not like this command.
    findings = [finding for finding in findings if finding["check"] != "service setup"]
    findings += [finding for finding in _examine_here() if finding["check"] == "service setup"]
    fix = Message("checks.hand_over")
    return [*findings, bad("daemon setup", sentences(differences), fix)]


def _examine_here() -> list[replies.Finding]:
    """Make the checks with this command's installation and folders, as if there were no daemon."""
    try:
        findings: list[replies.Finding] = wire.decode(commands.run(*commands.python("smartalarmd.checks")))
    except Refused as refusal:
        detail = Message("checks.cannot_run", cause=str(refusal.cause).splitlines()[-1])
        return [bad("installation", detail, Message("checks.reinstall"), "silent")]
    return findings


def _differences(daemon: replies.Version) -> list[Message]:
    # The socket's place follows from the data folder, so a daemon that answers has ours.
    own = Setup.own()
    theirs = Setup(daemon["python"], own.data_dir, daemon["config_file"])
    differences = theirs.differences(Message("service.the_daemon"))
    if daemon["version"] != __version__:
        differences.append(Message("service.other_version", theirs=daemon["version"], ours=__version__))
    return differences
