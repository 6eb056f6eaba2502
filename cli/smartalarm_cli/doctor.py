"""Will it ring?"""

import click

from smartalarm_cli import columns, render
from smartalarm_cli.parameters import confirm, is_typed_at, json_option
from smartalarmd import __version__, client
from smartalarmd.client import wake_test as waking
from smartalarmd.messages import Message, sentences
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.platform import commands
from smartalarmd.platform.interface.service import Setup
from smartalarmd.protocol import Refused, queries, replies, requests, wire
from smartalarmd.protocol.findings import bad

LISTEN_QUESTION = _("May it play a signal and listen for it, with the microphone, for three seconds?")
_CHECKS = {
    "battery": _("battery"),
    "calendar end": _("calendar end"),
    "calendars": _("calendars"),
    "daemon": _("daemon"),
    "daemon setup": _("daemon setup"),
    "days off": _("days off"),
    "display": _("display"),
    "folders": _("folders"),
    "hearing": _("hearing"),
    "installation": _("installation"),
    "notifications": _("notifications"),
    "phone": _("phone"),
    "playlist": _("playlist"),
    "service": _("service"),
    "service setup": _("service setup"),
    "settings": _("settings"),
    "sound": _("sound"),
    "sound file": _("sound file"),
    "start": _("start-up"),
    "store": _("data store"),
    "voice": _("voice"),
    "volume": _("volume"),
    "wake": _("waking from sleep"),
    "wake test": _("wake test"),
    "zone": _("time zone"),
}


@click.command()
@click.option(
    "--wake-test", is_flag=True, help=_("Suspend the machine, after asking, and see that it wakes.")
)
@click.option("--listen", is_flag=True, help=_("Play a signal, and see that the microphone hears it."))
@json_option
@click.pass_context
def doctor(ctx: click.Context, wake_test: bool, listen: bool, as_json: bool) -> None:
    """Check that the next alarm will be heard. Exits 1 if not."""
    if wake_test:
        if not confirm(wake_question()):
            raise click.Abort
        if not listen and is_typed_at():
            click.echo(tr("Some speakers stay dead after a sleep."), err=True)
            listen = confirm(translate(LISTEN_QUESTION))
    findings = [waking.run()] if wake_test else examine()
    if listen:
        findings.append(client.ask(requests.Listen()))
    render.result(as_json, findings, listed(findings) + ("" if wake_test else f"\n\n{answer(findings)}"))
    ctx.exit(int(any(finding["fatal"] for finding in findings)))


def wake_question() -> str:
    return tr(
        "This suspends the machine. It should wake by itself in {seconds} s. Go on?", seconds=waking.SECONDS
    )


def listed(findings: list[replies.Finding]) -> str:
    marks = {"red": tr("FAIL"), "yellow": tr("warn"), "green": tr("ok")}
    mark_room = max(map(columns.width, marks.values()))
    name_room = max([13, *(columns.width(_name(finding)) for finding in findings)])
    lines = []
    for finding in findings:
        color = "green" if finding["ok"] else "red" if finding["fatal"] else "yellow"
        mark = render.styled(columns.padded(marks[color], mark_room), color)
        lines.append(f"{mark}  {columns.padded(_name(finding), name_room)}  {finding['detail']}")
        if finding["fix"]:
            lines.append(" " * (mark_room + name_room + 4) + tr("Fix: {advice}", advice=finding["fix"]))
    return "\n".join(lines)


def _name(finding: replies.Finding) -> str:
    return render.code_word(finding["check"], _CHECKS)


def answer(findings: list[replies.Finding]) -> str:
    is_silent = any(finding["fatal"] for finding in findings)
    return tr("An alarm would NOT be heard.") if is_silent else conclusion(findings, has_alarm())


def conclusion(findings: list[replies.Finding], has_alarm: bool) -> str:
    """The last line, when no finding is fatal. It promises no more than the checks have shown."""
    warned = [finding["check"] for finding in findings if not finding["ok"]]
    risks = ", ".join(_name(one) for one in findings if one["severity"] == "risk")
    if warned and not has_alarm:
        return tr("No alarm is set, so nothing will ring. Mind the warnings when you set one.")
    if not has_alarm:
        return tr("No alarm is set, so nothing will ring.")
    if risks:
        return tr("The next alarm may NOT be heard. See: {checks}.", checks=risks)
    if warned:
        return tr("These checks found nothing that would silence the next alarm, but mind the warnings.")
    return tr("These checks found nothing that would silence the next alarm.")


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
        detail = Message("checks.cannot_run", cause=wire.in_english(refusal.cause).splitlines()[-1])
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
