"""The control of each option, chosen by its kind. A kind that is not named here is typed as text."""

import zoneinfo
from collections.abc import Iterator, Sequence
from functools import partial

from smartalarm_games.game import GameInfo
from smartalarm_games.window.kit import Box
from smartalarm_home.models import option_values
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.typed import Typed
from smartalarm_home.pages import rows
from smartalarm_home.pages.choice_page import ChoicePage
from smartalarm_home.pages.game_page import GamePage
from smartalarm_home.pages.page import Control, Pages
from smartalarm_home.pages.sound_page import SoundPage
from smartalarm_home.pages.text_page import TextPage
from smartalarmd.options import kinds
from smartalarmd.options.table import Row
from smartalarmd.protocol import queries, replies


class OptionControls:
    def __init__(self, pages: Pages, draft: AlarmDraft, games: Sequence[GameInfo]) -> None:
        self._pages, self._draft, self._games = pages, draft, games

    def of(self, row: Row, box: Box) -> Iterator[Control]:
        value = option_values.describe(row, self._draft.options[row.name])
        if row.name == "snoozes" and self._draft.options["strict"]:
            value = "None while it is strict"
        # The help of these two says how to type them, and here they are picked.
        help = "" if row.kind in (kinds.GAMES, kinds.SOUND) else option_values.explain(row)
        control = rows.labelled(row.name, box, row.label, value, partial(self._press, row), help)
        if option_values.can_step(row):
            yield from rows.stepper(control, partial(self._draft.step, row))
        else:
            yield control

    def _press(self, row: Row) -> None:
        pages, draft, value = self._pages, self._draft, self._draft.options[row.name]
        if row.kind is kinds.SWITCH:
            draft.options[row.name] = not value
        elif row.kind is kinds.GAMES:
            pages.open(GamePage(pages, draft, row, self._games))
        elif row.kind is kinds.SOUND:
            pages.open(SoundPage(pages, draft, row))
        elif row.kind is kinds.ZONE:
            zones = sorted(name for name in zoneinfo.available_timezones() if _is_place(name))
            self._offer(row, self._open_choices(row), {name: name.replace("_", " ") for name in zones})
        elif row.kind is kinds.OUTPUT:
            found = partial(self._offer_outputs, row, self._open_choices(row))
            pages.home.background.send(queries.Sounds(), found, pages.home.say_refusal)
        else:
            typed = Typed("off" if value is None else str(value), is_suggested=True)
            pages.open(TextPage(pages, row.label, typed, partial(draft.set, row), option_values.explain(row)))

    def _open_choices(self, row: Row) -> ChoicePage:
        def accept(value: str) -> None:
            self._draft.options[row.name] = value or None
            page.close()

        page = ChoicePage(self._pages, row.label, accept)
        self._pages.open(page)
        return page

    def _offer_outputs(self, row: Row, page: ChoicePage, found: replies.Sounds) -> None:
        self._offer(row, page, {one["name"]: one["description"] for one in found["outputs"]})

    def _offer(self, row: Row, page: ChoicePage, choices: dict[str, str]) -> None:
        chosen = self._draft.options[row.name] or ""
        choices = {"": option_values.describe(row, None), **choices}
        choices.setdefault(chosen, chosen)
        page.offer(choices, chosen)


def _is_place(zone: str) -> bool:
    """The others are old aliases, and offsets whose sign is the opposite of what people expect."""
    return zone == "UTC" or ("/" in zone and not zone.startswith("Etc/"))
