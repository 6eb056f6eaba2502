"""Starts the home window or the tray. It imports Qt late, so that it can say why Qt does not start."""

import builtins
import gc
import os
import signal
import sys
from functools import partial
from typing import TYPE_CHECKING

from smartalarm_home import only_one
from smartalarm_home.models.shared import Models
from smartalarmd import client, platform
from smartalarmd.messages import language
from smartalarmd.protocol import Refused

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication


def home(page: str) -> None:
    # A Wayland desktop lets a window come to the front only with the token of whoever was started.
    wish = f"{page} {os.environ.get('XDG_ACTIVATION_TOKEN', '')}"
    if _has_desktop() and (ear := only_one.claim("home", wish)):
        gc.disable()  # Nearly all that is made from here to the first picture stays.
        models = Models()  # The daemon is asked for the list while Qt is loaded.
        application = _start_qt()
        from smartalarm_home.window import HomeWindow

        window = HomeWindow(models, page)
        window.listen(ear)
        window.show()
        window.on_settled = partial(_use_locale, application)
        gc.freeze()
        gc.enable()
        application.exec()
        models.close()


def tray(is_patient: bool) -> None:
    if _has_desktop() and (ear := only_one.claim("tray", "")):
        application = _start_qt()
        from smartalarm_home.tray import Tray

        icon = Tray(ear, is_patient)
        application.setQuitOnLastWindowClosed(False)
        application.exec()
        icon.models.close()


def _has_desktop() -> bool:
    if not client.has_display():
        raise Refused("commands.no_desktop")
    return True


def _start_qt() -> "QApplication":
    plain_import = builtins.__import__
    try:
        from PySide6.QtCore import QtMsgType, qInstallMessageHandler
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise _why_not(str(error)) from None
    # PySide would read the source of every later import, to look for a feature that we do not use.
    builtins.__import__ = plain_import
    said: list[str] = []

    def explain(kind: QtMsgType, _: object, text: str) -> None:
        """Qt would abort after a fatal message, with advice to reinstall."""
        said.append(text)
        if kind == QtMsgType.QtFatalMsg:
            print(f"Error: {_why_not(said[0].partition(chr(10))[0])}", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(explain)
    application = QApplication(["smartalarm", "-style", "fusion"])
    qInstallMessageHandler(None)
    application.setDesktopFileName("smartalarm")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Python's own handler would not run while Qt waits.
    return application


def _use_locale(application: "QApplication") -> None:
    """This is for Qt's own calendar and file dialog, and for the first day of the week."""
    from PySide6.QtCore import QLibraryInfo, QLocale, QTranslator

    # With no region, weeks begin on Monday, as they do in ISO 8601.
    code, region = language.current(), language.region()
    QLocale.setDefault(QLocale(f"{code}_{region or 'GB' * (code == language.ENGLISH)}".rstrip("_")))
    if code != language.ENGLISH:
        translator = QTranslator(application)
        translator.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
        application.installTranslator(translator)


def _why_not(error: str) -> Refused:
    if packages := platform.session().packages_that_qt_lacks():
        return Refused("commands.qt_lacks", packages=packages)
    return Refused("commands.no_qt", error=error.strip().rstrip("."))
