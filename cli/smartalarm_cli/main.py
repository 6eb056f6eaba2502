"""The group of all commands. A subcommand's module is imported only when it is run."""

import importlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from smartalarmd import __version__
from smartalarmd.messages import language
from smartalarmd.messages.language import _, tr, translate
from smartalarmd.messages.words import printable
from smartalarmd.protocol import BadInput, Refused

# The commands are listed under their heading in the help, and then by the module that holds them.
SECTIONS = {
    _("Set alarms"): {
        "alarms": "add edit name on off toggle delete undo",
        "timers": "timer extend nap",
        "following": "calendar",
        "exchanging": "import export",
    },
    _("Sleep in"): {"skipping": "skip pause resume", "days_off": "holidays"},
    _("When it rings"): {"ringing": "dismiss snooze hush stop test"},
    _("Look"): {"listing": "list show", "queries": "next status", "history": "history stats"},
    _("Windows and games"): {"games": "games play", "decks": "deck", "windows": "home tray"},
    _("Set up"): {
        "setup": "setup",
        "phone": "phone",
        "sounds": "sounds",
        "cards": "card",
        "doctor": "doctor",
        "service": "service",
        "config": "config",
        "completion": "completion",
        "leaving": "uninstall",
        "manual": "help",
    },
}
MODULES = {
    name: module
    for section in SECTIONS.values()
    for module, names in section.items()
    for name in names.split()
}
ALIASES = {"rm": "delete", "ls": "list"}


class Context(click.Context):
    def get_help(self) -> str:
        from smartalarm_cli.help_texts import translated
        from smartalarmd.storage import settings

        language.setting = settings.load().language  # No daemon may have run to pass it on.
        return translated(self.command, self).get_help(self)


click.Command.context_class = Context


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = ALIASES.get(cmd_name, cmd_name)
        if name not in MODULES:
            return None
        members = vars(importlib.import_module(f"smartalarm_cli.{MODULES[name]}")).values()
        command = next(one for one in members if isinstance(one, click.Command) and one.name == name)
        if ctx.resilient_parsing:  # A shell shows the help beside what it completes.
            from smartalarm_cli.help_texts import translated

            return translated(command, ctx)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and self.get_command(ctx, args[0]) is None:
            from smartalarmd.text.values import nearest

            hint = str(nearest(args[0], self.list_commands(ctx))).strip()
            if args[0][:1].isdigit():
                hint = tr("To set an alarm: alarm add {time}", time=args[0])
            ctx.fail(f"{tr('No such command {name!r}.', name=args[0])} {hint}".rstrip())
        if not ctx.resilient_parsing and sum(word.startswith("-") for word in args) > 1:
            _refuse_repeated_flags(self, ctx, args)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from smartalarm_cli.help_texts import summary

        for heading, section in SECTIONS.items():
            commands = (self.get_command(ctx, name) for name in " ".join(section.values()).split())
            with formatter.section(translate(heading)):
                formatter.write_dl([(f"{c.name:10}", summary(c)) for c in commands if c])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _plain_errors():  # --help and --version print from here, and printing can fail.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_errors():
            return super().invoke(ctx)


def _refuse_repeated_flags(command: click.Command, ctx: click.Context, args: list[str]) -> None:
    """Click would keep the last value, and drop the others in silence."""
    words, given = iter(args), dict[click.Option, str]()
    for word in words:
        if word == "--":
            return
        if isinstance(command, click.Group) and not word.startswith("-"):
            command = command.get_command(ctx, word) or command
            continue
        flag, has_value, value = (
            word.partition("=") if word.startswith("--") else (word[:2], word[2:], word[2:])
        )
        for option in command.get_params(ctx):
            if isinstance(option, click.Option) and flag in (*option.opts, *option.secondary_opts):
                value = (
                    str(flag in option.opts) if option.is_flag else value if has_value else next(words, "")
                )
                if given.setdefault(option, value) != value and not option.multiple:
                    ctx.fail(
                        tr(
                            "{flag} is given twice, with different values. Give it once.",
                            flag=max(option.opts, key=len),
                        )
                    )


@contextmanager
def _plain_errors() -> Iterator[None]:
    """Turns any failure into a one-line message and an exit code, in place of a traceback."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
        raise
    except Refused as refusal:
        failure = click.ClickException(printable(str(refusal)))
        failure.exit_code = 2 if isinstance(refusal, BadInput) else 1  # type: ignore[misc]
        raise failure from None
    except Exception as error:
        raise click.ClickException(printable(f"{type(error).__name__}: {error}")) from None


@click.group(
    cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__, "--version", "-V", prog_name="alarm", message="%(prog)s %(version)s")
@click.option("--json", "as_json", is_flag=True, hidden=True)
@click.pass_context
def alarm(ctx: click.Context, as_json: bool) -> None:
    """An alarm clock that stops only when you win a small game.

    \b
      alarm setup            (the first time)
      alarm add 07:30 --game wordle
      alarm add 6:45am --repeat weekdays --name Work
      alarm nap 20m
      alarm timer 4m Tea
      alarm                  (lists them)
      alarm help add         (explains a command)
    """
    ctx.meta["as_json"] = as_json
    if ctx.invoked_subcommand is None:
        from smartalarm_cli.listing import list_

        ctx.invoke(list_, as_json=as_json)
