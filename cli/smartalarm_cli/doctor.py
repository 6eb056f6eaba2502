"""Will it ring?"""

import json
import os
import time

import click

from smartalarm_cli import render
from smartalarm_cli.parameters import json_option
from smartalarmd import __version__, client, platform
from smartalarmd.messages import words
from smartalarmd.platform import commands
from smartalarmd.platform.interface.service import Setup
from smartalarmd.protocol import Refused, queries, replies

_TEST_SECONDS = 45
WAKE_QUESTION = f"This suspends the machine. It should wake by itself in {_TEST_SECONDS} s. Go on?"
# With a warning from one of these checks the alarm still sounds. Any other warning may mean that it does not.
_HARMLESS: tuple[str, ...] = (
    "display",
    "notifications",
    "sound file",
    "zone",
    "settings",
    "days off",
    "calendar end",
    "playlist",
    "phone",
)


@click.command()
@click.option("--wake-test", is_flag=True, help="Suspend the machine, after asking, and see that it wakes.")
@json_option
@click.pass_context
def doctor(ctx: click.Context, wake_test: bool, as_json: bool) -> None:
    """Check that the next alarm will be heard. Exits 1 if not."""
    if wake_test:
        click.confirm(WAKE_QUESTION, abort=True, err=True)
    findings = [try_waking()] if wake_test else examine()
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
    risks = ", ".join(check for check in warned if check not in _HARMLESS)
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
        fix = "See `alarm service logs`, and run `alarm service install`."
        return [_problem("daemon", refusal.cause, fix, fatal=True)]
    if not (daemon and findings):
        return _examine_here()
    if not (differences := _differences(daemon)):
        return findings
    # The daemon has compared the service with itself, and it is not like this command.
    findings = [finding for finding in findings if finding["check"] != "service setup"]
    findings += [finding for finding in _examine_here() if finding["check"] == "service setup"]
    fix = "Run `alarm service install`, which hands over to a daemon like this command."
    return [*findings, _problem("daemon setup", " ".join(differences), fix)]


def _examine_here() -> list[replies.Finding]:
    """Make the checks with this command's installation and folders, as if there were no daemon."""
    try:
        findings: list[replies.Finding] = json.loads(commands.run(*commands.python("smartalarmd.checks")))
    except Refused as refusal:
        detail = f"The checks cannot run here: {refusal.cause.splitlines()[-1]}"
        return [_problem("installation", detail, "Install Smart Alarm again.", fatal=True)]
    return findings


def _differences(daemon: replies.Version) -> list[str]:
    # The socket's place follows from the data folder, so a daemon that answers has ours.
    own = Setup.own()
    theirs = Setup(daemon["python"], own.data_dir, daemon["config_file"])
    differences = theirs.differences("The daemon")
    if daemon["version"] != __version__:
        differences.append(f"The daemon is version {daemon['version']}, and this command is {__version__}.")
    return differences


def _problem(check: str, detail: str, fix: str, fatal: bool = False) -> replies.Finding:
    return {"check": check, "ok": False, "detail": detail, "fix": fix, "fatal": fatal}


def refuse_while_ringing() -> None:
    if (status := client.ask_if_running(queries.Status())) and status["state"] != "idle":
        raise Refused("An alarm has rung and is not over yet.", advice="End it with `alarm dismiss` first.")


def try_waking() -> replies.Finding:
    """Suspend the machine, and see whether it wakes. Ask the user `WAKE_QUESTION` first."""
    import asyncio  # It is slow to import, and a plain `alarm doctor` does not need it.

    refuse_while_ringing()
    due = time.time() + _TEST_SECONDS
    asleep_before = _time_asleep()
    if not asyncio.run(platform.power(os.environ.copy).sleep_until(due)):
        return _verdict("No wake timer can be set, so the machine was not suspended.")
    while time.time() < due and _time_asleep() - asleep_before < 1:
        time.sleep(0.5)
    late = time.time() - due
    if _time_asleep() - asleep_before < 1:
        return _verdict("The machine did not go to sleep, so nothing was shown.")
    if not -5 < late < 30:
        return _verdict(f"The machine woke {words.span(abs(late))} off its time, so not by the timer.")
    return _verdict(None)


def _verdict(problem: str | None) -> replies.Finding:
    fix = problem and "Set wake = false in the settings, so that it is kept awake instead."
    detail = problem or "The machine slept, and woke on time."
    return {"check": "wake test", "ok": not problem, "detail": detail, "fix": fix, "fatal": bool(problem)}


def _time_asleep() -> float:
    return time.clock_gettime(platform.session().steady_clock) - time.monotonic()
