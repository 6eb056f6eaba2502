"""The guided first run. Each step asks, and then does what the command of that name does."""

import contextlib
import time
from collections.abc import Callable
from random import Random

import click

from smartalarm_cli import columns, doctor, games, phone, render, service, sounds
from smartalarm_cli.parameters import is_typed_at
from smartalarm_cli.questions import Questions
from smartalarm_games import lines, registry
from smartalarm_games.game import Setup
from smartalarm_games.window.screen import Play
from smartalarm_home.models import first_run
from smartalarmd import client, platform
from smartalarmd.client import wake_test
from smartalarmd.client.settings import change_setting
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.protocol import Refused, queries, replies, requests
from smartalarmd.storage import settings

# The sound goes on while the question is open, because a slow machine or speaker may begin late.
_SECONDS_BEFORE_ASKING, _SOUND_SECONDS = 2, 10
# This game is short, and plays both in a window and in a terminal.
_GAME, _DIFFICULTY = "math", 1
# A pipe may repeat a wrong answer for ever.
_MOST_GAME_LINES = 20
_EXIT_INTERRUPTED = 130


@click.command()
@click.pass_context
def setup(ctx: click.Context) -> None:
    """Start here: get this machine ready to wake you, in a minute.

    It offers to install the service, play the sound, try a game, test waking from sleep and set up
    your phone. It asks before each step, and is safe to run again.
    It ends with the answer of `alarm doctor`, and exits 1 if an alarm would not be heard.
    """
    wake_test.refuse_while_ringing()
    questions = Questions()
    try:
        _say(tr("This takes about a minute. Answer n to skip a step. Ctrl-C leaves."))
        for number, (title, step) in enumerate(_STEPS, 1):
            heading = tr(
                "{number} of {total}: {title}", number=number, total=len(_STEPS), title=translate(title)
            )
            click.echo("\n" + render.styled(heading, "cyan"))
            _attempt(step, questions)
            wake_test.refuse_while_ringing()
        is_silent = _conclude(questions)
    except KeyboardInterrupt:
        click.echo("\n" + tr("Left. What is done stays done, and `alarm setup` can be run again."))
        ctx.exit(_EXIT_INTERRUPTED)
    finally:
        if questions.was_answered:
            first_run.mark_offered()
    ctx.exit(int(is_silent))


def _attempt(step: Callable[[Questions], None], questions: Questions) -> None:
    try:
        step(questions)
    except Exception as error:  # Whatever has gone wrong, the other steps are still of use.
        cause = error if isinstance(error, Refused) else f"{type(error).__name__}: {error}"
        _say(tr("That did not work. {cause}", cause=cause))


def _service(questions: Questions) -> None:
    chosen = platform.service()
    if not chosen.has_manager():
        _say(tr("There is no {manager} here to start Smart Alarm after a reboot.", manager=chosen.name))
        click.echo(chosen.advice_without_manager())
    elif service.is_in_order(chosen):
        _say(tr("Done already: the {manager} service is installed and running.", manager=chosen.name))
    else:
        _say(tr("Without a working service, nothing rings after a reboot or a crash."))
        if questions.agrees(
            tr("Install it again?") if chosen.is_installed() else tr("Install it?"), on_enter=True
        ):
            _say(service.install_and_start(chosen))


def _sound(questions: Questions) -> None:
    _say(tr("It plays for a few seconds, as loud as an alarm. Take off any headphones."))
    if not questions.agrees(tr("Play it?"), on_enter=True):
        return
    output = None
    while not _is_heard(questions, output):
        if questions.has_ended:
            return
        names = _explain_silence()
        if not questions.agrees(tr("Try again?"), on_enter=False):
            _say(tr("Do not rely on an alarm until you hear `alarm sounds play chimes`."))
            return
        if len(names) > 1:
            typed = questions.line(tr("On which output? Its number, or Enter for the same:"))
            output = {str(number): name for number, name in enumerate(names, 1)}.get(typed or "", output)
    if is_typed_at():  # Only a person can agree to the microphone.
        _hearing(questions)
    is_new = output and output != settings.load().defaults.output
    if output and is_new and questions.agrees(tr("Use this output for new alarms?"), on_enter=True):
        change_setting("output", output)
        _say(tr("Saved. For an alarm that is set already, use `alarm edit ALARM --output`."))


def _is_heard(questions: Questions, output: str | None) -> bool:
    with client.connect() as connection:
        connection.ask(requests.Preview(options={"output": output} if output else {}, seconds=_SOUND_SECONDS))
        time.sleep(_SECONDS_BEFORE_ASKING)
        return questions.agrees(tr("Did you hear it?"), on_enter=None)


def _explain_silence() -> list[str]:
    """Show what is known about the sound, and return the names of the outputs in the order shown."""
    findings = [one for one in doctor.examine() if one["check"] in ("sound", "sound file", "volume")]
    click.echo(doctor.listed(findings))
    if outputs := client.ask(queries.Sounds())["outputs"]:
        click.echo(sounds.output_table(outputs, is_numbered=True))
    _say(tr("See that the speaker is plugged in, switched on and turned up."))
    return [output["name"] for output in outputs]


def _hearing(questions: Questions) -> None:
    _say(tr("A speaker can be dead while all else looks well. Nothing that is recorded is kept or sent."))
    if questions.agrees(translate(doctor.LISTEN_QUESTION), on_enter=False):
        click.echo(doctor.listed([finding := client.ask(requests.Listen())]))
        if finding["ok"] and questions.agrees(
            tr("Listen like this whenever an alarm begins?"), on_enter=False
        ):
            change_setting("listen", "on")


def _game(questions: Questions) -> None:
    _say(tr("An alarm stops only when you win a game. This try is silent."))
    if not questions.agrees(tr("Try one?"), on_enter=True):
        return
    # Nobody would close a window that a pipe has asked for.
    if client.has_display() and is_typed_at():
        _say(tr("It is in a window. Esc closes it, and brings you back here."))
        games.open_window(Play(registry.load(_GAME), _DIFFICULTY, {}))
    else:
        _play_here(questions)
    _say(tr("`alarm games` lists the others, and `alarm test` rings for real."))


def _play_here(questions: Questions) -> None:
    game = registry.load(_GAME).make(Random(), Setup(_DIFFICULTY, alarm=True))
    _say(f"{translate(game.instructions)} {tr('An empty line leaves.')}")
    for _line in range(_MOST_GAME_LINES):
        click.echo("\n".join(lines.prompt(game)))
        if not (typed := questions.line(">")):
            return
        lines.enter(game, typed)
        if game.outcome == "won":
            _say(tr("Won. That would have stopped the alarm."))
            return


def _wake(questions: Questions) -> None:
    _say(tr("Does this machine wake from sleep for an alarm? Save your work before the test."))
    if questions.agrees(doctor.wake_question(), on_enter=False):
        click.echo(doctor.listed([wake_test.run()]))
        if is_typed_at():
            _hearing(questions)


def _phone(questions: Questions) -> None:
    # The daemon is not started for a run that nobody answers.
    state = (client.ask if questions.was_answered else client.ask_if_running)(queries.Phone())
    if state and state["enabled"]:
        _say(
            tr("Done already: the phone is a backup, through {server}.", server=state["server"])
            + f" {state['detail']}"
        )
        return
    _say(tr("With the ntfy app, your phone goes off if an alarm is not answered or this machine is off."))
    if not questions.agrees(tr("Set it up?"), on_enter=False):
        return
    if not (state := _choose_topic(questions)):
        return
    click.echo(f"{phone.ready(state)}\n\n{phone.instructions(state)}")
    if questions.agrees(tr("Send that test now?"), on_enter=True):
        click.echo(phone.send_test())


def _choose_topic(questions: Questions) -> replies.Phone | None:
    while (
        url := questions.line(tr("Your own topic's address, or Enter for a new one on ntfy.sh:"))
    ) is not None:
        if not url:
            click.echo(phone.what_leaves())
            if not questions.agrees(translate(phone.PUBLIC_QUESTION), on_enter=False):
                _say(tr("Nothing was sent."))
                break
        try:
            return client.ask(requests.SetUpPhone(url=url or None))
        except Refused as refusal:
            _say(tr("That did not work. {cause}", cause=refusal))
        if url:
            _say(tr("If the topic needs a token, give https://:TOKEN@HOST/TOPIC."))
        if not questions.agrees(tr("Try again?"), on_enter=False):
            break
    return None


def _conclude(questions: Questions) -> bool:
    """Give doctor's answer, and return whether an alarm would be silent."""
    click.echo("\n" + render.styled(tr("Will it ring?"), "cyan"))
    if questions.was_answered:
        with contextlib.suppress(Refused):  # If the daemon cannot start, doctor says so.
            client.ask(queries.Ping())
    findings = doctor.examine()
    if problems := [finding for finding in findings if not finding["ok"]]:
        click.echo(doctor.listed(problems))
    click.echo(doctor.answer(findings))
    if not questions.was_answered:
        _say(tr("No question was answered, so nothing was changed. Run `alarm setup` in a terminal."))
    elif not doctor.has_alarm():
        _say(tr("Set one with `alarm add 07:30`."))
    return any(finding["fatal"] for finding in findings)


def _say(text: str) -> None:
    click.echo("\n".join(columns.wrapped(" ".join(text.splitlines()), 0)))


_STEPS = (
    (_("The service"), _service),
    (_("The sound"), _sound),
    (_("A game"), _game),
    (_("Waking from sleep"), _wake),
    (_("Your phone"), _phone),
)
