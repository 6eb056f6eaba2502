"""Questions that a person or a pipe answers, line by line."""

import select
import sys

import click

from smartalarm_cli.parameters import choices, is_typed_at, meanings
from smartalarm_games.terminal import STDIN, Keyboard
from smartalarmd.messages.language import tr

# A pipe that has given no first answer after this long has nobody behind it.
_PIPE_SECONDS = 10
_TRIES = 3
_SKIPS = {"s": False, "skip": False}


class Questions:
    """Once the input has ended, every answer is no, whatever Enter would have meant."""

    def __init__(self) -> None:
        self.was_answered = False
        self.has_ended = sys.stdin is None
        self._keyboard = Keyboard()

    def line(self, prompt: str) -> str | None:
        """The next line, or None if the input has ended."""
        click.echo(f"{prompt} ", nl=False)
        typed = self._read()
        if typed is None or not is_typed_at():
            # No terminal has ended the line. A piped answer is not repeated, because it may be a secret.
            click.echo(tr("(no answer)") if typed is None else "")
        return typed

    def agrees(self, question: str, on_enter: bool | None) -> bool:
        """With None for `on_enter`, the answer has to be spelled out."""
        known = _SKIPS | meanings()  # In Spanish, s is yes.
        for _ in range(_TRIES):
            if (typed := self.line(f"{question} {choices(on_enter)}")) is None:
                break
            if (answer := known.get(typed.lower()) if typed else on_enter) is not None:
                return answer
            click.echo(tr("Type y or n."))
        return False

    def _read(self) -> str | None:
        if not (self.has_ended or self.was_answered or is_typed_at()):
            self.has_ended = not select.select([STDIN], [], [], _PIPE_SECONDS)[0]
        if self.has_ended:
            return None
        try:
            typed = self._keyboard.line()
        except EOFError:
            self.has_ended = True
            return None
        self.was_answered = True
        return typed
