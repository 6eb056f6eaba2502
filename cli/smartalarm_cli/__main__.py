"""The `alarm` program. It spares each command the work that Python would do for nothing."""

import gc
import io
import os
import sys


def main() -> None:
    # The collector would spend a sixth of a command's time on the objects that the imports make.
    gc.disable()
    from smartalarmd.client import locale

    locale.adopt()
    if sys.argv[1:] == ["home"]:
        return _show_home()
    _translate_click()
    from smartalarm_cli.main import alarm

    gc.freeze()
    gc.enable()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may be in a script that the terminal lacks.
    try:
        alarm(prog_name="alarm")
    except SystemExit as end:
        if end.code == 0 and not _has_loose_ends():
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(0)  # Python would take a twentieth of the command's time to free every object.
        raise


def _translate_click() -> None:
    """Click imports these two by name, so they are replaced before it is imported."""
    import gettext

    from smartalarmd.messages import language

    vars(gettext).update(gettext=language.translate, ngettext=language.translate_count)


def _show_home() -> None:
    """The menu's command has nothing to parse, so it need not wait for Click."""
    from smartalarm_home import launch
    from smartalarmd.messages.language import tr
    from smartalarmd.protocol import Refused

    try:
        launch.home("")
    except Refused as refusal:
        sys.exit(tr("Error: {message}", message=refusal))


def _has_loose_ends() -> bool:
    """Whether anything may count on Python's own exit: an exit handler, a game's open file or a thread."""
    import threading

    return "atexit" in sys.modules or "smartalarm_games" in sys.modules or threading.active_count() > 1


if __name__ == "__main__":
    main()
