"""Values of several words that were typed without quotes, as in `--until 4 Jan`.

Click gives a flag its first word, and pools the others with the arguments. Then nothing tells an id
from part of a date. So these commands note where each word stood, and a value takes only the words
that follow it.
"""

from typing import NamedTuple

import click

from smartalarm_cli.option_flags import TakesOff
from smartalarmd.messages.language import tr


class Run(NamedTuple):
    """Words that stand together, and the flag that they follow. That is empty at the start of the line."""

    flag: str
    words: list[str]


class KeepsPlaces(TakesOff):
    def parse_plain(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = [param for param in self.params if isinstance(param, click.Option)]
        with_value = {flag for option in options if not option.is_flag for flag in option.opts}
        found, typed = [Run("", [])], iter(args)
        for word in typed:
            if word == "--":
                found.append(Run(word, list(typed)))
            elif word.startswith("-") and word != "-":
                found.append(Run(word.partition("=")[0], []))
                if word in with_value:
                    next(typed, None)
            else:
                found[-1].words.append(word)
        ctx.meta["runs"] = [run for run in found if run.words]
        return super().parse_plain(ctx, args)


def runs() -> list[Run]:
    found: list[Run] = click.get_current_context().meta["runs"]
    return found


def after(flag: str) -> list[str]:
    """The words that follow the flag's own first word."""
    return [word for run in runs() if run.flag == flag for word in run.words]


def around(flag: str, other: str = "") -> tuple[str | None, list[str]]:
    """The alarm, if it stands apart from the flag, and the words that follow the flag's own first word."""
    apart = [word for run in runs() if run.flag not in (flag, other or flag) for word in run.words]
    if len(apart) > 1:
        raise click.UsageError(
            tr(
                "Unexpected {word!r}. This takes one alarm, and a value of several words needs quotes.",
                word=apart[1],
            )
        )
    return next(iter(apart), None), after(flag)


def joined() -> str:
    """All the words as one time. In `7 --name Room 12`, the 12 must not become the minutes."""
    text = ""
    for flag, words in runs():
        if text[-1:].isdigit() and words[0].isdigit():
            raise click.UsageError(
                tr(
                    "{word!r} could belong to {flag} or to the time. Put quotes around each value.",
                    word=words[0],
                    flag=flag,
                )
            )
        text = " ".join((text, *words)) if text else " ".join(words)
    return text
