"""The control of each option, chosen by its kind. A new row of the table gets one with no more work."""

import zoneinfo
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from smartalarm_home.kit.binding import Action
from smartalarm_home.kit.controls import stepper, switch, value_tile
from smartalarm_home.kit.layouts import Grid
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.kit.questions import ChoicePage, TextPage, YesPage
from smartalarm_home.models import option_values
from smartalarm_home.pages.decks import choose_deck
from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarm_home.pages.editor.game import GamePage
from smartalarm_home.pages.editor.sound import SoundPage
from smartalarmd import client
from smartalarmd.core.alarms import guards, strict
from smartalarmd.messages import words
from smartalarmd.messages.language import tr, translate
from smartalarmd.options import kinds
from smartalarmd.options.record import Options, read_options
from smartalarmd.options.table import ROWS, Row
from smartalarmd.protocol import queries, replies


class OptionsPage(Page):
    heading = tr("More options")

    def __init__(
        self, pages: Pages, draft: OptionsDraft, names: Sequence[str], save: Action | None = None
    ) -> None:
        super().__init__(pages)
        controls = Grid([option_control(pages, draft, ROWS[name]) for name in names], 2, 360)
        self.build(controls, confirm=(tr("Save"), save) if save else (tr("Done"), self.leave))


def option_control(pages: Pages, draft: OptionsDraft, row: Row) -> QWidget:
    def shown() -> str:
        if row.name == "snoozes" and draft.options["strict"]:
            return tr("None while it is strict")
        return option_values.describe(row.kind, draft.options[row.name])

    press, help = partial(_press, pages, draft, row), option_values.explain(row)
    if row.kind is kinds.SWITCH:
        return switch(translate(row.label), lambda: bool(draft.options[row.name]), press, help)
    if row.kind.limits:
        return stepper(translate(row.label), shown, partial(draft.step, row), press, help)
    return value_tile(translate(row.label), shown, press, help)


def choose_output(
    pages: Pages, chosen: str | None, accept: Callable[[str], object], has_usual: bool = True
) -> None:
    def offer(found: replies.Sounds) -> None:
        usual = {"": option_values.describe(kinds.OUTPUT, None)} if has_usual else {}
        outputs = {one["description"]: one["description"] for one in found["outputs"]}
        if page in pages.stack:
            page.offer(usual | outputs | ({chosen: chosen} if chosen else {}), chosen or "")

    pages.open(page := ChoicePage(pages, tr("Play it on"), accept))
    pages.models.home.ask(queries.Sounds(), offer)


def choose_place(pages: Pages) -> None:
    def offer(places: dict[str, str]) -> None:
        if page in pages.stack:
            page.offer(places)

    pages.open(page := ChoicePage(pages, tr("Your country or region"), partial(add_source, pages)))
    page.advice = tr("Its public holidays become your days off. A region has its own days too.")
    pages.models.home.read(partial(client.ask, queries.Places()), offer)


def add_source(pages: Pages, source: str) -> None:
    settings = pages.models.settings
    settings.set("holidays", list(dict.fromkeys([*(settings.values.get("holidays") or ()), source])))


def _press(pages: Pages, draft: OptionsDraft, row: Row) -> None:
    value = draft.options[row.name]
    if row.name == "strict" and not value:
        pages.open(_strict_question(pages, draft))
    elif row.kind is kinds.SWITCH:
        draft.set(row, not value)
        if row.name == "skip_holidays" and not value and not pages.models.settings.values.get("holidays"):
            choose_place(pages)
    elif row.kind is kinds.GAMES:
        pages.open(GamePage(pages, draft))
    elif row.kind is kinds.SOUND:
        pages.open(SoundPage(pages, draft))
    elif row.kind is kinds.ZONE:
        zones = {
            name: name.replace("_", " ") for name in sorted(zoneinfo.available_timezones()) if _is_place(name)
        }
        page = ChoicePage(pages, translate(row.label), lambda zone: draft.set(row, zone or None))
        pages.open(page.offer({"": option_values.describe(row.kind, None)} | zones, value or ""))
    elif row.kind is kinds.DECK:
        choose_deck(pages, value, lambda deck: draft.set(row, deck or None))
    elif row.kind is kinds.OUTPUT:
        choose_output(pages, value, lambda output: draft.set(row, output or None))
    else:
        typed = "off" if value is None else str(value)
        pages.open(
            TextPage(pages, translate(row.label), typed, partial(draft.set, row), option_values.explain(row))
        )


def _strict_question(pages: Pages, draft: OptionsDraft) -> Page:
    """What it means is told beforehand, since it cannot be taken back once the lock has begun."""
    options = strict.with_options(Options(**read_options(draft.options)), {"strict": True})
    texts = [
        tr(
            "There is no snooze, and it rings until you win, for up to {span}.",
            span=words.span(strict.LONGEST_RING),
        )
    ]
    if options.lock:
        texts += [
            tr(
                "It is locked for the last {span} before it rings. "
                "You cannot turn it off, skip it or make it later then.",
                span=words.span(options.lock),
            ),
            tr(
                "After you save it, you have {span} for corrections.",
                span=words.span(guards.CORRECTION_SECONDS),
            ),
        ]
    if options.check:
        texts.append(
            tr("It checks that you are still up, {span} after your win.", span=words.span(options.check))
        )
    accept = partial(draft.set, ROWS["strict"], True)
    return YesPage(pages, tr("Make it strict?"), texts, tr("No, go back"), tr("Yes, make it strict"), accept)


def _is_place(zone: str) -> bool:
    """The others are old aliases, and offsets whose sign is the opposite of what people expect."""
    return zone == "UTC" or ("/" in zone and not zone.startswith("Etc/"))
