"""Help as a command."""

import click

from smartalarmd.messages.language import tr
from smartalarmd.text.values import nearest


@click.command("help")
@click.argument("names", nargs=-1, metavar="[COMMAND]")
@click.pass_context
def help_(ctx: click.Context, names: tuple[str, ...]) -> None:
    """Show the help of a command, such as `alarm help config set`."""
    asked = ctx.find_root()
    for name in names:
        group = asked.command
        if not isinstance(group, click.Group):
            raise click.UsageError(
                tr("`{command}` has no command {name!r}.", command=asked.command_path, name=name)
            )
        if (command := group.get_command(asked, name)) is None:
            hint = nearest(name, group.list_commands(asked))
            raise click.UsageError(tr("No such command {name!r}.", name=name) + str(hint))
        asked = command.context_class(command, asked, command.name)
    click.echo(asked.get_help())
