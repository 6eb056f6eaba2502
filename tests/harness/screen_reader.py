"""What a screen reader sees of the windows, through AT-SPI. Run as a program, this is the reader itself."""

import json
import os
import re
import subprocess
import sys


class ScreenReader:
    def __init__(self, user):
        from tests.harness import unavailable, wait_for
        from tests.harness.screen import has_owner

        if not user.succeeds("/usr/bin/python3", "-c", "import pyatspi"):
            unavailable("needs: sudo apt install at-spi2-core python3-pyatspi")
        self._user, self._wait_for = user, wait_for
        user.start("/usr/libexec/at-spi-bus-launcher", "--launch-immediately", "--a11y=1")
        wait_for(lambda: has_owner(user, "org.a11y.Bus"), "the accessibility bus")
        user.start("/usr/libexec/at-spi2-registryd")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._reader = user.start("/usr/bin/python3", "-I", __file__, **pipes)

    def _ask(self, *request):
        def answer():
            print(json.dumps(request), file=self._reader.stdin, flush=True)
            return json.loads(self._reader.stdout.readline())

        return self._wait_for(answer, f"the control {request[1]}")

    def press(self, *names):
        for name in names:
            self._ask("press", name)

    def fill(self, name, text):
        self._ask("fill", name, text)

    def click(self, *names):
        """Use the mouse, and the reader only to learn where each control is."""
        for name in names:
            places = [None]
            self._wait_for(
                lambda n=name, seen=places: seen.append(self._ask("find", n)) or seen[-1] == seen[-2]
            )
            x, y, width, height = places[-1]
            # Two quick clicks on the same spot would be a double click.
            self._side = -getattr(self, "_side", 1)
            self._user.run(
                "xdotool", "mousemove", x + width // 2 + 8 * self._side, y + height // 2, "click", "1"
            )


def _controls(node):
    for child in filter(None, node):
        if node.getRoleName() in ("desktop frame", "application") or child.getState().contains(
            pyatspi.STATE_SHOWING
        ):
            if child.getState().contains(pyatspi.STATE_FOCUSABLE):
                yield child
            else:
                yield from _controls(child)


def _answer(verb, name, text=None):
    found = [one for one in _controls(pyatspi.Registry.getDesktop(0)) if re.match(name, one.name)]
    if not (control := min(found, key=lambda one: len(one.name), default=None)):
        return None
    if verb == "press":
        return control.queryAction().doAction(0)
    if verb == "fill":
        return control.queryEditableText().setTextContents(text)
    return list(control.queryComponent().getExtents(pyatspi.DESKTOP_COORDS))


if __name__ == "__main__":
    os.environ["ATSPI_NO_CACHE"] = "1"
    import pyatspi
    from gi.repository import GLib

    for line in sys.stdin:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            answer = _answer(*json.loads(line))
        except GLib.Error:  # The page has changed while it was being read.
            answer = None
        print(json.dumps(answer), flush=True)
