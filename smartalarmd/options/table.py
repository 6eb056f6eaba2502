"""The one table of an alarm's options.

A row gives an option's flag, help, parser, default, JSON key and line in the manual. To add an option,
add a row at the end, since programs may pass the options by position, and run `scripts/make-docs`.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast, dataclass_transform

from smartalarmd.messages import NOTHING, Message
from smartalarmd.messages.language import _
from smartalarmd.options import kinds
from smartalarmd.sound import tones
from smartalarmd.text.values import HOUR

T = TypeVar("T")

_DEFAULT: Any = object()


class Row:
    """One option.

    `label` names it in a window, which shows those that are `is_common` first.
    `off` is the value that the word "off" gives. Where it would have no meaning, `never_off` says why.
    `unset` says in words what None means.
    `stricter` picks one of two values when two alarms ring together; without it, the first alarm's holds.
    An option that is `about_schedule` decides when an alarm rings and not how, so a test has no use for it.
    """

    name: str

    def __init__(
        self,
        default: object,
        kind: kinds.Kind,
        help: str,
        *,
        label: str,
        is_common: bool = False,
        off: object = _DEFAULT,
        never_off: Message = NOTHING,
        unset: str = "off",
        stricter: Callable[[Any, Any], Any] | None = None,
        about_schedule: bool = False,
    ) -> None:
        self.default, self.kind, self.help, self.stricter = default, kind, help, stricter
        self.off = default if off is _DEFAULT else off
        self.label, self.is_common, self.never_off = label, is_common, never_off
        self.about_schedule = about_schedule
        written = "on" if default is True else str(kind.write(default))
        self.default_text = unset if default is None or default is False else written

    def __set_name__(self, table: type, name: str) -> None:
        self.name, self.flag = name, "--" + name.replace("_", "-")
        ROWS[name] = self
        setattr(table, name, self.default)


ROWS: dict[str, Row] = {}


def _row(default: T, kind: kinds.Kind, help: str, **details: Any) -> T:
    return cast("T", Row(default, kind, help, **details))


def _sooner(first: float | None, second: float | None) -> float | None:
    return min((seconds for seconds in (first, second) if seconds is not None), default=None)


@dataclass_transform(frozen_default=True)
class _Fields:
    """This tells mypy that the rows are fields. The command line then needs no `dataclasses` to read them."""


class Table(_Fields):
    game: str = _row(
        "math",
        kinds.GAMES,
        _("A game, random, errand, none, or a chain such as math,wordle."),
        label=_("Game"),
        is_common=True,
        off=kinds.NO_GAME,
    )
    difficulty: int | str = _row(
        2,
        kinds.DIFFICULTY,
        _("1 to 5, or auto."),
        label=_("Difficulty"),
        is_common=True,
        never_off=Message("typed.always_a_difficulty"),
    )
    zone: str | None = _row(
        None,
        kinds.ZONE,
        _("Pin it to an IANA time zone."),
        label=_("Time zone"),
        unset=_("the machine's"),
        about_schedule=True,
    )
    sound: str = _row(
        tones.DEFAULT,
        kinds.SOUND,
        _(
            "sunrise, chimes, marimba, beeps, or a music file, a folder, "
            "an M3U playlist or a radio's http(s) address."
        ),
        label=_("Sound"),
        is_common=True,
        never_off=Message("typed.never_silent"),
    )
    volume: int = _row(
        80,
        kinds.PERCENT,
        _("The loudness reached, whatever the system's was."),
        label=_("Volume"),
        is_common=True,
        never_off=Message("typed.never_silent"),
        stricter=max,
    )
    fade: float = _row(
        20,
        kinds.span(0, HOUR),
        _("How long it takes to get that loud."),
        label=_("Fade in"),
        off=0,
        stricter=min,
    )
    output: str | None = _row(
        None, kinds.OUTPUT, _("Where it plays."), label=_("Output"), unset=_("the default output")
    )
    escalate: float | None = _row(
        60,
        kinds.span(0, HOUR),
        _("When it turns harsh and spreads to every output, or off for a shared room."),
        label=_("Turn harsh after"),
        off=None,
        stricter=_sooner,
    )
    snoozes: int = _row(
        1,
        kinds.whole(0, 100),
        _("How many snoozes; 0 forbids them."),
        label=_("Snoozes"),
        is_common=True,
        off=0,
        stricter=min,
    )
    snooze: float = _row(
        300,
        kinds.span(1, 2 * HOUR),
        _("The length of a snooze; off forbids them."),
        label=_("Snooze length"),
        is_common=True,
        stricter=min,
    )
    ring: float = _row(
        300,
        kinds.span(1, 2 * HOUR),
        _("The length of a round of ringing."),
        label=_("Ring for"),
        never_off=Message("typed.always_a_length"),
        stricter=max,
    )
    rest: float = _row(
        300,
        kinds.span(0, 2 * HOUR),
        _("The silence after a round."),
        label=_("Rest between rounds"),
        off=0,
        stricter=min,
    )
    retries: int = _row(
        2,
        kinds.whole(0, 100),
        _("The rounds that follow the first."),
        label=_("Extra rounds"),
        off=0,
        stricter=max,
    )
    check: float | None = _row(
        None,
        kinds.span(1, 6 * HOUR),
        _("Ask whether you are still up, this long after the win."),
        label=_("Awake check after"),
        stricter=_sooner,
    )
    lock: float | None = _row(
        None,
        kinds.span(1, 24 * HOUR),
        _("Refuse changes for this long before it rings."),
        label=_("Lock before it rings"),
        about_schedule=True,
    )
    skip_holidays: bool = _row(
        False,
        kinds.SWITCH,
        _("Stay silent on the days off that the `holidays` setting gives."),
        label=_("Skip days off"),
        about_schedule=True,
    )
    strict: bool = _row(
        False,
        kinds.SWITCH,
        _("For the morning of a flight: no snooze, and it rings until it is won, for up to three hours."),
        label=_("Strict"),
        is_common=True,
        stricter=max,
    )
    phone: bool = _row(
        True,
        kinds.SWITCH,
        _("Have the phone go off if this alarm is not answered, once a phone is set up."),
        label=_("Phone backup"),
        off=False,
        about_schedule=True,
    )
    dawn: float | None = _row(
        None,
        kinds.span(1, 2 * HOUR),
        _("Light the screen slowly and in silence, from this long before it rings."),
        label=_("Dawn"),
        about_schedule=True,
    )
    speak: bool = _row(
        False,
        kinds.SWITCH,
        _("Say the time and the alarm's name over the sound."),
        label=_("Speak"),
        stricter=max,
    )
    deck: str | None = _row(
        None, kinds.DECK, _("The deck that the quiz asks from."), label=_("Deck"), unset=_("all decks")
    )
