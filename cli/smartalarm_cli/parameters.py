"""Options and arguments that several commands share."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

from smartalarmd import client
from smartalarmd.messages import language
from smartalarmd.messages.language import _, tr
from smartalarmd.protocol import Refused, queries, wire

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

F = TypeVar("F", bound=Callable[..., Any])


class WordedOption(click.Option):
    """An option whose help has several parts. `word` puts them together in the language of the moment."""

    def __init__(self, flags: Sequence[str], word: Callable[[], str], **details: Any) -> None:
        super().__init__(flags, help=language.in_english(word), **details)
        self.word = word


def _either_side(ctx: click.Context, param: click.Parameter, value: bool) -> bool:
    """`alarm --json list` means the same as `alarm list --json`."""
    return value or bool(ctx.meta.get("as_json"))


json_option = click.option("--json", "as_json", is_flag=True, callback=_either_side, help=_("Print JSON."))
terminal_option = click.option(
    "--terminal", is_flag=True, help=_("Play on stdin and stdout, with no window.")
)


def is_typed_at() -> bool:
    """Whether a person gives the input. A script is asked no questions."""
    return sys.stdin is not None and sys.stdin.isatty()


def choices(on_enter: bool | None) -> str:
    """What follows a question. The capital letter is the answer that Enter gives."""
    return {True: tr("[Y/n]"), False: tr("[y/N]"), None: tr("[y/n]")}[on_enter]


def meanings() -> dict[str, bool]:
    """The words for yes and for no. The English ones are taken in every language."""
    own = dict.fromkeys(tr("n no").lower().split(), False) | dict.fromkeys(tr("y yes").lower().split(), True)
    return own | {"y": True, "yes": True, "n": False, "no": False}


def confirm(question: str) -> bool:
    """Ask on stderr, with Enter for no. `click.confirm` would take only English answers."""
    prompt = f"{question} {choices(on_enter=False)}"
    while typed := click.prompt(prompt, "", show_default=False, err=True).strip().lower():
        if typed in meanings():
            return meanings()[typed]
        click.echo(tr("Error: invalid input"), err=True)
    return False


def read_secret(prompt: str) -> str:
    """A line of stdin. An argument would show in the shell's history and in the list of processes."""
    if is_typed_at():
        prompt = tr("{prompt} (it stays hidden)", prompt=prompt)
        return str(click.prompt(prompt, hide_input=True, err=True)).strip()
    return sys.stdin.readline().strip() if sys.stdin else ""


def complete_alarms(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _complete(queries.List(), typed)


def complete_calendars(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return _complete(queries.Calendars(), typed)


def _complete(listing: wire.Request[Any], typed: str) -> list[str]:
    try:
        alarms = client.ask_if_running(listing) or []  # Pressing Tab must not start a daemon.
    except Refused:
        return []
    return _safe_words([*(alarm["name"] for alarm in alarms), *(str(alarm["id"]) for alarm in alarms)], typed)


def complete_games(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from smartalarm_games import registry
    from smartalarmd.options.kinds import ERRAND

    chain, comma, last = typed.rpartition(",")
    names = [
        *registry.names(),
        *((ERRAND, "random", "none") if isinstance(param, click.Option) else [registry.GALLERY]),
    ]
    return [chain + comma + name for name in names if name.startswith(last.lower())]


def complete_sounds(ctx: click.Context, param: click.Parameter, typed: str) -> "list[CompletionItem]":
    """A shell offers either our words or files, so files come once no tone fits."""
    from click.shell_completion import CompletionItem

    from smartalarmd.sound import tones

    names = [CompletionItem(name) for name in tones.NAMES if name.startswith(typed.lower())]
    return names or [CompletionItem(typed, type="file")]


def complete_repeats(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from smartalarmd.messages.words import DAYS

    before = typed[: max(typed.rfind(","), typed.rfind("-")) + 1]
    whole = (
        () if before else ("once", "daily", "weekdays", "weekends", "weekly", "monthly", "yearly", "4on4off")
    )
    known = (*whole, *(before + day[:3] for day in DAYS))
    return [word for word in known if word.lower().startswith(typed.lower())]


def complete_outputs(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    import asyncio

    from smartalarmd import platform

    _, outputs = asyncio.run(platform.audio().find_mixer(os.environ))
    return _safe_words([output.name for output in outputs], typed)


def complete_decks(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from smartalarmd.storage import decks

    return _safe_words([deck.name for deck in decks.listed()], typed)


def _safe_words(names: Sequence[str], typed: str) -> list[str]:
    """A shell would run or split any other name when it put it on the line."""
    safe = (name for name in names if name.replace("-", "").replace("_", "").replace(".", "").isalnum())
    return [name for name in safe if name.casefold().startswith(typed.casefold())]


def alarm_argument(required: bool = True) -> Callable[[F], F]:
    return click.argument("alarm", required=required, shell_complete=complete_alarms)


alarms_argument = click.argument(
    "alarms", nargs=-1, required=True, metavar="ALARM...", shell_complete=complete_alarms
)
