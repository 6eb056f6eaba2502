"""The settings in plain words, and the control of each."""

import os
import shlex
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from smartalarm_games import registry
from smartalarm_home.kit.controls import stepper, switch, value_tile
from smartalarm_home.kit.layouts import Grid
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import ChoicePage, TextPage
from smartalarm_home.models import option_values
from smartalarm_home.models.settings import SERVICE, TRAY, SettingsModel
from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarm_home.pages.editor.options import choose_output
from smartalarmd.messages import language, words
from smartalarmd.messages.language import tr
from smartalarmd.options import kinds
from smartalarmd.platform.commands import HOME_COMMAND
from smartalarmd.protocol import Refused
from smartalarmd.text import values
from smartalarmd.text.values import HOUR

# These are kinds that no option of an alarm has.
PROGRAM, OUTPUTS, GAMES = (kinds.Kind(name, str) for name in ("PROGRAM", "OUTPUTS", "GAMES"))
_USUAL_SLEEP = "8h"


class Setting(NamedTuple):
    """Its `kind` may be a few choices, with the words for each."""

    key: str
    label: str
    help: str
    kind: kinds.Kind | Mapping[str, str] = kinds.SWITCH


class Defaults(OptionsDraft):
    """The options that new alarms start with. A change to them is saved at once."""

    def __init__(self, settings: SettingsModel) -> None:
        super().__init__(lambda: settings.values)
        self._settings = settings

    def keep(self, values: Mapping[str, Any]) -> None:
        for name, value in values.items():
            self._settings.set(name, value)


_LANGUAGES = {"system": tr("The computer's")} | {
    code: "English"
    if code == language.ENGLISH
    else QLocale(code).nativeLanguageName().partition(" ")[0].capitalize() or code
    for code in language.available()
}
_CLOCKS = {"locale": tr("Automatic"), "12h": tr("12 hours"), "24h": tr("24 hours")}
_REPEATS = {"once": tr("Once"), "daily": tr("Daily"), "weekdays": tr("Weekdays"), "weekends": tr("Weekends")}
_INTERFACES = {"window": tr("In a window"), "terminal": tr("In a terminal")}

# fmt: off
GENERAL = (
    Setting("language", tr("Language"), tr("The window opens again in the new language."), _LANGUAGES),
    Setting("clock", tr("Clock"), tr("How times are written."), _CLOCKS),
    Setting(SERVICE, tr("Start at login"), tr("Without it, nothing rings after a restart.")),
    Setting(TRAY, tr("Show the next alarm in the tray"), tr("An icon in the panel, from every login.")),
    Setting("wake", tr("Wake the computer"), tr("Wake it from sleep for an alarm.")),
    Setting("keep_awake", tr("Keep it awake"),
            tr("If it cannot be woken, keep it awake for the last 12 hours.")),
    Setting("sleep_goal", tr("Bedtime reminder"),
            tr("It comes this long before the next ring."), kinds.span(HOUR, 24 * HOUR)),
    Setting("listen", tr("Listen for the ring"),
            tr("The microphone is opened for three seconds. No recording is kept or sent.")),
    Setting("games", tr("Games that may be chosen for you"),
            tr("For a random game, and for another game in a ring."), GAMES),
)
RARE = (
    Setting("late_limit", tr("Still ring when late by"),
            tr("How late an alarm still rings, after a sleep or a shutdown."), kinds.span(0, 24 * HOUR)),
    Setting("uncapped_outputs", tr("Speakers in a headphone jack"),
            tr("They get the full volume. So do real headphones in that jack."), OUTPUTS),
    Setting("interface", tr("Where games are played"),
            tr("With a terminal, no window opens when it rings."), _INTERFACES),
    Setting("max_alarms", tr("Limit on the number of alarms"),
            tr("It stops a faulty script from setting alarms without end."), kinds.whole(1, 100_000)),
    Setting("on_ring", tr("Program to run when it rings"), tr("Such as one that turns on a lamp."), PROGRAM),
    Setting("on_wake", tr("Program to run when you are up"), tr("It runs after you have won."), PROGRAM),
    Setting("on_missed", tr("Program to run when it is missed"), tr("It runs if nobody answered."), PROGRAM),
    Setting("on_bedtime", tr("Program to run at bedtime"), tr("It runs with the reminder."), PROGRAM),
    Setting("on_dawn", tr("Program to run at dawn"), tr("Such as one that turns on a lamp."), PROGRAM),
    Setting("hook_timeout", tr("Time limit for those programs"),
            tr("How long such a program may run."), kinds.span(1, 6 * HOUR)),
)
REPEAT = Setting("repeat", tr("Repeat"), tr("The days on which it rings."), _REPEATS)
PHONE_AFTER = Setting("phone_after", tr("It goes off after"),
                      tr("How long the alarm rings unanswered before that."), kinds.span(10, HOUR))
PHONE_NAMES = Setting("phone_names", tr("Send alarms' names"),
                      tr("The message then says which alarm it is for, and the server can read that."))
# fmt: on


def stepping(pages: Pages, setting: Setting) -> Callable[[int], None]:
    """What takes the setting to its next value (1) or to the one before (-1)."""
    settings, (key, _, _, kind) = pages.models.settings, setting

    def step(by: int) -> None:
        value = settings.values[key]
        if key == "language":
            _choose_language(pages)
        elif isinstance(kind, Mapping):
            choices = list(kind)
            settings.set(key, choices[(choices.index(value) + by) % len(choices) if value in kind else 0])
        elif kind is kinds.SWITCH:
            if key == TRAY and not value and not QSystemTrayIcon.isSystemTrayAvailable():
                raise Refused("home.no_tray")
            settings.set(key, not value)
        elif key == "sleep_goal" and value is None:
            settings.set(key, _USUAL_SLEEP)
        elif kind.limits:
            settings.set(key, option_values.stepped(kind, value, by, can_be_off=key == "sleep_goal"))

    return step


def setting_control(pages: Pages, setting: Setting) -> QWidget:
    settings, (key, caption, help, kind), step = pages.models.settings, setting, stepping(pages, setting)

    def typed() -> str:
        value = settings.values[key] or ""
        return (
            str(value)
            if not isinstance(value, tuple | list)
            else shlex.join(value)
            if kind is PROGRAM
            else "; ".join(value)
        )

    def accept(text: str) -> None:
        assert isinstance(kind, kinds.Kind)
        if not text or values.is_off(text):
            settings.reset(key)
        else:
            settings.set(key, kind.write(kind.read(text)))

    def toggle_output(output: str) -> None:
        settings.set(key, sorted({*settings.values[key]} ^ {output}))

    def ask() -> None:
        if kind is OUTPUTS:
            choose_output(pages, next(iter(settings.values[key]), None), toggle_output, has_usual=False)
        elif kind is GAMES:
            pages.open(_ChosenGamesPage(pages, caption))
        else:
            pages.open(TextPage(pages, caption, typed(), accept, help))

    if key == "language":
        return value_tile(caption, lambda: _LANGUAGES[typed()], partial(_choose_language, pages), help)
    if isinstance(kind, Mapping):
        return value_tile(caption, lambda: kind.get(typed(), typed()), lambda: step(1), help)
    if kind is kinds.SWITCH:
        return switch(caption, lambda: bool(settings.values[key]), lambda: step(1), help)
    if kind.limits:
        return stepper(caption, lambda: option_values.describe(kind, settings.values[key]), step, ask, help)
    if kind is GAMES:
        return value_tile(
            caption, lambda: ", ".join(map(words.games, settings.values[key])) or tr("All"), ask, help
        )
    return value_tile(caption, lambda: typed() or tr("None"), ask, help)


def _choose_language(pages: Pages) -> None:
    def choose(code: str) -> None:
        before = language.current()
        settings.set("language", code)
        settings.load(lambda: language.current() != before and os.execv(HOME_COMMAND[0], HOME_COMMAND))

    settings = pages.models.settings
    pages.open(ChoicePage(pages, tr("Language"), choose).offer(_LANGUAGES, settings.values["language"]))


class _ChosenGamesPage(Page):
    def __init__(self, pages: Pages, heading: str) -> None:
        super().__init__(pages)
        self.heading, self._names = heading, registry.names()
        switches = [
            switch(words.games(name), partial(self._is_on, name), partial(self._toggle, name))
            for name in self._names
        ]
        self.build(Grid(switches, 3, 260), confirm=(tr("Done"), self.leave))

    def _is_on(self, name: str) -> bool:
        return name in (self.settings.values["games"] or self._names)

    def _toggle(self, name: str) -> None:
        """The last one that is on stays on."""
        if chosen := [one for one in self._names if self._is_on(one) != (one == name)]:
            self.settings.set("games", chosen if chosen != self._names else ())
