"""Completion for the shells."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print the script that completes commands, alarms and games.

    \b
      eval "$(alarm completion bash)"    in ~/.bashrc
      eval "$(alarm completion zsh)"     in ~/.zshrc, after compinit
      alarm completion fish > ~/.config/fish/completions/alarm.fish
    """
    if kind := get_completion_class(shell):
        click.echo(kind(ctx.find_root().command, {}, "alarm", "_ALARM_COMPLETE").source())
