"""Has a command or a window speak the user's language from its first word."""

import contextlib

from smartalarmd.messages import language, mac_locale
from smartalarmd.storage import paths


def adopt() -> None:
    """The daemon keeps the setting in a file of its own, since the settings are slow to read and may hang."""
    language.system = language.system or mac_locale.read()
    with contextlib.suppress(OSError, ValueError), open(paths.language_file()) as file:
        language.setting = file.read(20)
