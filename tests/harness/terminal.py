"""A command that is talked to line by line."""

import queue
import re
import subprocess
import threading

from tests.games.bots import math
from tests.harness import PATIENCE


class Terminal:
    def __init__(self, user, *arguments, env=None):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = user.start("alarm", *arguments, env=env, text=True, **pipes)
        self.seen = []
        self._lines = queue.SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line.rstrip("\n"))
        self._lines.put(None)

    def expect(self, pattern):
        """The next line that matches."""
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            self.seen.append(line)
            if re.search(pattern, line):
                return line
        raise AssertionError(f"no {pattern} in {self.seen}")

    def send(self, line):
        print(line, file=self.process.stdin, flush=True)

    def win_math(self):
        for number in (1, 2, 3):
            self.send(math.solve(self.expect(f"^Smart Alarm: Math {number} of 3: ")))

    def exit_code(self):
        return self.process.wait(PATIENCE)
