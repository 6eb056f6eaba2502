"""Help in the user's language. The commands keep their English, and a copy is translated when it is shown."""

import copy
import inspect

import click

from smartalarm_cli.parameters import WordedOption
from smartalarmd.messages.catalogue import Plural
from smartalarmd.messages.language import _, translate

# Click has worded these already, perhaps in a language that the settings file overrides.
_CLICK_FLAGS = {"--help": _("Show this message and exit."), "--version": _("Show the version and exit.")}
# Click looks these up by itself. They are listed so that they come into the catalogue.
CLICK_TEXTS = (
    _("Usage:"),
    _("Options"),
    _("Commands"),
    _("Aborted!"),
    _("Error: {message}"),
    _("Try '{command} {option}' for help."),
    _("Missing command."),
    _("Missing argument"),
    _("Choose from:\n\t{choices}"),
    _("No such command {name!r}."),
    _("No such option {name!r}."),
    _("Option {name!r} does not take a value."),
    _("Invalid value for {param_hint}: {message}"),
    _("{value!r} is not a valid {number_type}."),
    _("{value} is not in the range {range}."),
    _("Shell completion is not supported for Bash versions older than 4.4."),
    Plural("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
    Plural("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    Plural("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    Plural("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
)


def translated(command: click.Command, ctx: click.Context) -> click.Command:
    """A copy of the command, and of any subcommands, with all of their help translated."""
    params = [_parameter(param) for param in command.get_params(ctx)]
    shown = copy.copy(command)
    shown.params, shown.add_help_option = params, False
    shown.help = "\n\n".join(map(_paragraph, inspect.cleandoc(command.help or "").split("\n\n")))
    if isinstance(shown, click.Group):
        shown.commands = {name: translated(child, ctx) for name, child in shown.commands.items()}
    return shown


def summary(command: click.Command) -> str:
    """The first sentence of its help. It is not cut short, since a translation may need more room."""
    shown = copy.copy(command)
    shown.help = _paragraph(inspect.cleandoc(command.help or "").partition("\n\n")[0])
    return shown.get_short_help_str(200)


def _paragraph(text: str) -> str:
    return translate(text if text.startswith("\b") else " ".join(text.split()))


def _parameter(param: click.Parameter) -> click.Parameter:
    shown = copy.copy(param)
    if isinstance(shown, WordedOption):
        shown.help = shown.word()
    elif isinstance(shown, click.Option):
        shown.help = translate(_CLICK_FLAGS.get(max(shown.opts, key=len), shown.help or ""))
    return shown
