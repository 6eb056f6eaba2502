"""Has a command or a window speak the user's language from its first word."""

import contextlib

from smartalarmd import platform
from smartalarmd.messages import language
from smartalarmd.storage import paths


def adopt() -> None:
    """The daemon keeps the setting in a file of its own, since the settings are slow to read and may hang."""
    if not language.system:
        language.system = platform.system_locale()
    with contextlib.suppress(OSError, ValueError), open(paths.language_file()) as file:
        language.setting = file.read(20)
