"""The flags that set an alarm's options, made from the table of options. The daemon reads their values."""

import os
from collections.abc import Callable, Iterable
from typing import Any

import click

from smartalarm_cli import parameters
from smartalarm_cli.parameters import F, WordedOption, read_secret
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.options import kinds
from smartalarmd.options.table import ROWS, Row
from smartalarmd.protocol import Json
from smartalarmd.sound import tones

_COMPLETERS: dict[str, Any] = {
    "game": parameters.complete_games,
    "sound": parameters.complete_sounds,
    "output": parameters.complete_outputs,
    "deck": parameters.complete_decks,
}

name_flag = click.option("--name", metavar="TEXT", help=_("What to call it."))
repeat_flag = click.option(
    "--repeat",
    metavar="DAYS",
    shell_complete=parameters.complete_repeats,
    help=_(
        "daily, weekdays, weekends, mon,wed, sun-thu, 4on4off, mon-fri/2, "
        "'every 4 days', monthly, yearly or once. [once]"
    ),
)
starting_flag = click.option(
    "--starting", metavar="DATE", help=_("The first day of a cycle, or of a monthly or yearly alarm.")
)


def _flag(row: Row) -> Callable[[F], F]:
    if row.kind is kinds.SWITCH:
        return click.option(f"{row.flag}/--no-{row.flag[2:]}", default=None, help=row.help)

    def word() -> str:
        return f"{translate(row.help)} [{translate(row.default_text)}]"

    complete = _COMPLETERS.get(row.name)
    return click.option(
        row.flag, cls=WordedOption, word=word, metavar=row.kind.metavar, shell_complete=complete
    )


def _flags(rows: Iterable[Row]) -> Callable[[F], F]:
    def decorate(command: F) -> F:
        for row in reversed(list(rows)):
            command = _flag(row)(command)
        return command

    return decorate


alarm_flags = _flags(ROWS.values())
ring_flags = _flags([row for row in ROWS.values() if not row.about_schedule])
output_flags = _flags([ROWS["volume"], ROWS["output"]])
sound_flags = _flags([ROWS[name] for name in ("sound", "volume", "fade", "output")])
# An event brings its own zone.
import_flags = _flags([row for row in ROWS.values() if row.name != "zone"])


class TakesOff(click.Command):
    """Lets `on` and `off` follow a flag that is a switch, since `off` clears any other option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        line = "\0" + "\0".join(args) + "\0"
        for flag in (row.flag for row in ROWS.values() if row.kind is kinds.SWITCH):
            for joint in "\0=":
                line = line.replace(f"\0{flag}{joint}on\0", f"\0{flag}\0")
                line = line.replace(f"\0{flag}{joint}off\0", f"\0--no-{flag[2:]}\0")
        return self.parse_plain(ctx, line.split("\0")[1:-1] if args else [])

    def parse_plain(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse a line in which no switch has a value."""
        return super().parse_args(ctx, args)


def chosen(flags: dict[str, Any]) -> Json:
    """The options that were given. The daemon has another working directory, so a path is made full."""
    options = {name: value for name, value in flags.items() if value is not None}
    if options.get("sound") == "-":
        options["sound"] = read_secret(tr("Paste the radio's address"))
    if (sound := options.get("sound")) and sound.lower() not in tones.NAMES:
        path = os.path.expanduser(sound)
        if os.path.exists(path) or ("://" not in sound and ("." in sound or "/" in sound)):
            options["sound"] = os.path.abspath(path)
    return options


def rota_flags(command: Any) -> Any:
    """The flags that following a rota and importing one have in common."""
    shift = _(
        "A rule for titles with these words, such as early=90m, late=09:30 or study=off. Repeat it for more."
    )
    for flag in (
        click.option(
            "--date-order", metavar="dmy|mdy", help=_("Whether a spreadsheet has the day or the month first.")
        ),
        click.option("--month", metavar="MONTH", help=_("The month of a spreadsheet that names none.")),
        click.option("--person", metavar="NAME", help=_("Whose shifts to take from a spreadsheet.")),
        click.option("--shift", "shifts", metavar="WORDS=RULE", multiple=True, help=shift),
    ):
        command = flag(command)
    return command


def rota_fields(flags: dict[str, Any]) -> dict[str, Any]:
    return {key: flags.pop(key) for key in ("before", "shifts", "person", "month", "date_order")}
