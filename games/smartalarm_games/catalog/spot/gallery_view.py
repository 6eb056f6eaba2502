"""Draws the gallery: a figure beside the list of them all."""

from smartalarm_games.catalog.spot.gallery import EXHIBITS, RESIZES, Gallery
from smartalarm_games.catalog.spot.painter import Painter
from smartalarm_games.window.kit import Box, Canvas, View, theme, widgets
from smartalarmd.messages.language import translate

MENU = Box(theme.STAGE.right - 300, theme.STAGE.y, 300, theme.STAGE.height)
WALL = theme.STAGE._replace(width=theme.STAGE.width - MENU.width - 24)
ROWS = len(EXHIBITS) + 1
GAP = 10


class GalleryView(View):
    """Draws the chosen figure, and a button for each of the others."""

    def __init__(self) -> None:
        self._painter = Painter(WALL)

    def draw(self, game: Gallery, canvas: Canvas) -> None:
        self._painter.draw(canvas, game.figure)
        for index, exhibit in enumerate(EXHIBITS):
            fill, ink = (theme.ACCENT, theme.BACKGROUND) if index == game.index else (theme.PANEL, theme.TEXT)
            box = MENU.cell(index, 0, ROWS, 1, GAP)
            widgets.button(canvas, box, translate(exhibit.name), (index,), size=28, fill=fill, ink=ink)
        for column, (label, action) in enumerate(zip(game.exhibit.resize_labels, RESIZES, strict=False)):
            box = MENU.cell(ROWS - 1, column, ROWS, 2, GAP)
            widgets.button(canvas, box, translate(label), action, size=26)
