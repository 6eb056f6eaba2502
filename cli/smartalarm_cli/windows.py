"""The home window and the tray. Only these two commands lead to Qt."""

import click

from smartalarmd.messages.language import _


@click.command()
@click.option("--fullscreen", is_flag=True, help=_("Be a dim bedside clock."))
def home(fullscreen: bool) -> None:
    """Open the window that sets and lists alarms."""
    from smartalarm_home import launch

    launch.home("bedside" if fullscreen else "")


@click.command()
@click.option("--wait", is_flag=True, help=_("Wait a minute for the desktop's tray to appear, as at login."))
def tray(wait: bool) -> None:
    """Show the next ring in the desktop's tray."""
    from smartalarm_home import launch

    launch.tray(wait)
