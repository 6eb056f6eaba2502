"""Choosing games by their pictures."""

from collections.abc import Iterator, Sequence
from functools import partial
from importlib.resources import files

import pygame

from smartalarm_games.game import GameInfo
from smartalarm_games.window.kit import Box, Canvas, theme, widgets
from smartalarm_games.window.screen import Play
from smartalarm_home.models.cards import CardShelf
from smartalarm_home.models.draft import AlarmDraft
from smartalarm_home.models.option_values import describe_games
from smartalarm_home.pages.card_pages import NewCardPage, draw_card
from smartalarm_home.pages.page import BODY, Control, Page, Pages
from smartalarm_home.pages.paging import Pager
from smartalarmd.options.kinds import ERRAND
from smartalarmd.options.table import Row

PICTURES = files(__package__) / "pictures"
_ROWS, _COLUMNS = 3, 6
_GRID = BODY._replace(height=468)
_BAR = BODY._replace(y=600, height=60)
_SIGNS = {"none": "—", "random": "?"}


class GamePage(Page):
    heading = "Game"

    def __init__(self, pages: Pages, draft: AlarmDraft, row: Row, games: Sequence[GameInfo]) -> None:
        super().__init__(pages)
        self._draft, self._row, self._games = draft, row, {info.name: info for info in games}
        self._cards = [
            ("none", "No game", "A plain alarm, which one press stops."),
            ("random", "Random", "Another game each time."),
            *((info.name, info.title, info.summary) for info in games),
            (ERRAND, "Errand", "Fetch a code from a paper card in another room."),
        ]
        self._shelf = CardShelf(self.home)
        self._pager = Pager(lambda: self._cards, _ROWS * _COLUMNS)
        self._is_adding, self.focus = False, f"game {self._chain[-1]}"
        self._pictures: dict[str, pygame.Surface | None] = {}
        self._scale, self._has_loaded = 0.0, False

    @property
    def _chain(self) -> list[str]:
        return str(self._draft.options[self._row.name]).split(",")

    def controls(self) -> Iterator[Control]:
        for index, (name, title, summary) in enumerate(self._pager.shown()):
            box = _GRID.cell(*divmod(index, _COLUMNS), _ROWS, _COLUMNS, 14)
            press, paint = partial(self._choose, name), partial(self._paint, name, title)
            help = "Choose the game that comes next." if self._is_adding else summary
            if name == ERRAND and self._shelf.cards == []:
                press = partial(self.pages.open, NewCardPage(self.pages, self._shelf, press))
                help = f"{summary} You have no card yet, so this makes one first."
            yield Control(f"game {name}", box, title, press, paint=paint, help=help)
        if self._chain != ["none"]:
            yield Control("then", _BAR.cell(0, 2, 1, 4, 14), "Then another…", self._add, self._is_adding)
        if info := self._games.get(self._chain[-1]):
            yield Control("try", _BAR.cell(0, 3, 1, 4, 14), f"Try {info.title}", partial(self._try, info))
        yield self.confirm("Done", self.close)

    def hints(self) -> list[widgets.Hint]:
        return [*self._pager.hints(), *super().hints()]

    def key(self, name: str) -> None:
        if not self._pager.turn(name):
            super().key(name)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if canvas.scale != self._scale:
            self._scale, self._pictures = canvas.scale, {}
        self._has_loaded = self.is_animating = False
        chosen = describe_games(",".join(self._chain)) + " then…" * self._is_adding
        canvas.text(chosen, (_BAR.x, _BAR.center[1]), color=theme.YELLOW, align="left", max_width=580)

    def _choose(self, name: str) -> None:
        self._draft.choose_game(self._row, name, self._is_adding)
        self._is_adding = False

    def _add(self) -> None:
        self._is_adding = not self._is_adding

    def _try(self, info: GameInfo) -> None:
        level = self._draft.options["difficulty"]
        self.pages.destination = Play(info) if level == "auto" else Play(info, level)

    def _paint(self, name: str, title: str, canvas: Canvas, box: Box) -> None:
        is_chosen = name in self._chain
        canvas.box(box, theme.ACCENT if is_chosen else theme.RAISED)
        frame = Box(box.x + 8, box.y + 8, box.width - 16, box.height - 48)
        if picture := self._picture(name, frame):
            canvas.surface.blit(picture, canvas.to_pixels((frame.x, frame.y)))
        elif name == ERRAND:
            canvas.box(frame, theme.BACKGROUND, radius=0)
            draw_card(canvas, frame)
        else:
            canvas.box(frame, theme.BACKGROUND, radius=0)
            canvas.text(_SIGNS.get(name, title[:1]), frame.center, 56, theme.MUTED, bold=True)
        ink = theme.BACKGROUND if is_chosen else theme.TEXT
        canvas.text(title, (box.center[0], box.bottom - 20), 20, ink, bold=True, max_width=frame.width)

    def _picture(self, name: str, frame: Box) -> pygame.Surface | None:
        """Load at most one picture in a frame, since all of them together would make it late."""
        if name not in self._pictures and self._has_loaded:
            self.is_animating = True
        elif name not in self._pictures:
            self._pictures[name] = None
            if (file := PICTURES / f"{name}.png").is_file():
                with file.open("rb") as data:
                    size = (round(frame.width * self._scale), round(frame.height * self._scale))
                    self._pictures[name] = pygame.transform.smoothscale(pygame.image.load(data), size)
                self._has_loaded = True
        return self._pictures.get(name)
