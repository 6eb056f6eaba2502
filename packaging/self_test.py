"""Fails the build if trimming has taken something that is needed. It runs in the package's own Python."""

import importlib
import os
import pkgutil
import tempfile

os.environ |= {"QT_QPA_PLATFORM": "offscreen", "SDL_VIDEODRIVER": "dummy"}

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from smartalarm_home.kit import look
from smartalarmd.messages import language
from smartalarmd.sound import tones
from smartalarmd.workers.sources import check

# These are programs, which do their work as they are imported, or need what the package does not have.
SKIPPED = (
    "__main__",
    "removal",
    "recorder",
    "screen_on",
    "idle",
    "media",
    "desktop_inhibitor",
    "simpleaudio_backend",
)

application = QApplication([])
for name in ("smartalarmd", "smartalarm_cli", "smartalarm_games", "smartalarm_home"):
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
        if ".macos" not in module.name and module.name.rpartition(".")[2] not in SKIPPED:
            importlib.import_module(module.name)
assert not QIcon(look.ICON).pixmap(32, 32).isNull(), "Qt cannot draw the icon."
assert len(language.available()) > 1, "The translations are missing."
with tempfile.NamedTemporaryFile(suffix=".wav", buffering=0) as file:
    file.write(tones.wav(tones.DEFAULT))
    assert check(file.name) is None, "FFmpeg cannot decode."
