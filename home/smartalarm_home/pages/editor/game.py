"""Choosing games by their pictures."""

from functools import partial
from importlib.resources import files

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from smartalarm_games import registry
from smartalarm_games.game import GameInfo
from smartalarm_home.kit import look
from smartalarm_home.kit.binding import shown_if
from smartalarm_home.kit.controls import Button, Drawing, Tile, label
from smartalarm_home.kit.layouts import Grid, Scroll, column, rebuilt, row
from smartalarm_home.kit.page import Page, Pages
from smartalarm_home.models import alarm_words
from smartalarm_home.pages.cards.model import CardShelf
from smartalarm_home.pages.cards.page import NewCardPage, draw_card
from smartalarm_home.pages.decks import DecksPage
from smartalarm_home.pages.editor.draft import OptionsDraft
from smartalarmd.messages.language import tr
from smartalarmd.options.kinds import ERRAND, LONGEST_CHAIN, NO_GAME, QUIZ
from smartalarmd.options.table import ROWS
from smartalarmd.platform import commands
from smartalarmd.storage import decks

PICTURES = files(__package__) / "pictures"
_SUMMARIES = {QUIZ: tr("Answer your own flash cards")}  # The game's own names a command.


def try_game(name: str, difficulty: object = 2) -> None:
    """The game has a window of its own, and Esc closes that."""
    level = [] if difficulty == "auto" else ["--difficulty", str(difficulty)]
    commands.start(commands.python("smartalarm_cli", "play", name, *level))


class GamePage(Page):
    heading = tr("Game")

    def __init__(self, pages: Pages, draft: OptionsDraft) -> None:
        super().__init__(pages)
        self._draft, self._shelf, self._is_adding = draft, CardShelf(self.home), False
        self._games: dict[str, GameInfo] = {}
        self.home.read(registry.installed, lambda games: self._games.update({one.name: one for one in games}))
        chosen = label(
            lambda: alarm_words.games(",".join(self._chain)) + " …" * self._is_adding, "bold yellow"
        )
        then = Button(tr("Then another…"), self._toggle_adding, is_on=lambda: self._is_adding)
        trial = Button(self._trial_label, lambda: try_game(self._chain[-1], draft.options["difficulty"]))
        bar = row(
            (chosen, 1), shown_if(then, lambda: self._chain != [NO_GAME]), shown_if(trial, self._trial_label)
        )
        grid = Scroll(column(rebuilt(lambda: list(self._games), lambda _: self._grid()), None))
        self.build((grid, 1), bar, confirm=(tr("Done"), self.leave), scrolls=False)

    @property
    def _chain(self) -> list[str]:
        return str(self._draft.options["game"]).split(",")

    def _trial_label(self) -> str:
        info = self._games.get(self._chain[-1])
        return tr("Try {game}", game=info.title) if info else ""

    def _grid(self) -> QWidget:
        cards = [
            (NO_GAME, tr("No game"), tr("A plain alarm, which one press stops.")),
            ("random", tr("Random"), tr("Another game each time.")),
            *(
                (info.name, info.title, _SUMMARIES.get(info.name, info.summary))
                for info in self._games.values()
            ),
            (ERRAND, tr("Errand"), tr("Fetch a code from a paper card in another room.")),
        ]
        if self._games:
            self.window().setFocus()  # The focus then goes to the chosen game.
        return Grid([self._tile(*card) for card in cards if self._games], 6)

    def _tile(self, name: str, title: str, summary: str) -> Tile:
        picture = Drawing(partial(_paint, name, QPixmap(str(PICTURES / f"{name}.png")), title), 150, 86)
        parts = [column(picture, label(title, "small bold", True), gap=4)]
        tile = Tile(
            parts, partial(self._choose, name), title, summary, "tile picture", lambda: name in self._chain
        )
        self.first = tile if name == self._chain[-1] else self.first
        return tile

    def _choose(self, name: str) -> None:
        """Choose a game, alone or at the end of the chain. "No game" cannot be part of a chain."""
        chain = [*(self._chain if self._is_adding and name != NO_GAME else []), name]
        choose = partial(self._draft.set, ROWS["game"], ",".join(chain[:LONGEST_CHAIN]))
        self._is_adding = False
        self.home.say("")
        if name == ERRAND and not self._shelf.cards:
            self.pages.open(NewCardPage(self.pages, self._shelf, choose))
        elif name == QUIZ and not decks.listed():
            self.pages.open(DecksPage(self.pages, choose))
        else:
            choose()

    def _toggle_adding(self) -> None:
        self._is_adding = not self._is_adding
        self.home.say(tr("Choose the game that comes next.") * self._is_adding)


def _paint(name: str, picture: QPixmap, title: str, painter: QPainter, box: QRectF) -> None:
    painter.fillRect(box, look.COLORS["background"])
    if name == ERRAND:
        draw_card(painter, box)
    elif picture.isNull():
        font = painter.font()
        font.setPixelSize(look.px(40))
        painter.setFont(font)
        painter.setPen(look.COLORS["muted"])
        painter.drawText(
            box, Qt.AlignmentFlag.AlignCenter, {NO_GAME: "—", "random": "?"}.get(name, title[:1])
        )
    else:
        size = box.size().toSize() * painter.device().devicePixelRatio()
        smooth = picture.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        painter.drawPixmap(box.toRect(), smooth)
