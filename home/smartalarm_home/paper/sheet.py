"""Draws a card as a PDF. Lengths are in millimetres."""

import io
from collections.abc import Mapping
from datetime import date

import pygame

from smartalarm_games.window import lettering
from smartalarm_home.paper import making

# The page is as narrow as A4 and as short as Letter, so either paper takes it at full size.
PAGE = (210, 279)
_MARGIN = 16
_WIDTH = PAGE[0] - 2 * _MARGIN
_GRID_TOP, _ROW_HEIGHT = 50, 10
_NAME_PIXELS, _NAME_MILLIMETRES = 240, 12
_BLACK, _GREY, _LINE, _BAND = 0, 85, 170, 238
_ADVICE = (
    "Hang this card in the room that it is named after, far from your bed.",
    "Then delete its file and take no photo of it, or the codes are within reach of your pillow.",
)


class Sheet:
    """Make it on the thread that draws, since it uses the window's fonts. Any thread may call `pdf`.

    The name is a picture, because the window's lettering can shape any script that the system has a font for.
    """

    def __init__(self, name: str) -> None:
        self._name = name
        pieces = lettering.pieces(name, _NAME_PIXELS, True, (0, 0, 0))
        baseline = round(1.15 * _NAME_PIXELS)
        self._size = (max(1, sum(piece.get_width() for piece, _ in pieces)), round(1.6 * _NAME_PIXELS))
        surface, left = pygame.Surface(self._size), 0
        surface.fill("white")
        for piece, ascent in pieces:
            surface.blit(piece, (left, baseline - ascent))
            left += piece.get_width()
        picture = io.BytesIO()
        pygame.image.save(surface, picture, "name.png")
        self._picture = picture.getvalue()

    def pdf(self, codes: Mapping[str, str]) -> bytes:
        from fpdf import FPDF  # It is slow to import, and the home window must not wait for it.

        page = FPDF(format=PAGE)
        page.set_title(f"Smart Alarm card: {self._name}")
        page.add_page()

        def write(x: float, y: float, text: str, font: tuple[str, str, int], shade: int) -> None:
            page.set_font(*font)
            page.set_text_color(shade)
            page.text(x, y, text)

        write(_MARGIN, 19, "SMART ALARM  ·  ERRAND CARD", ("Helvetica", "B", 9), _GREY)
        scale = min(_NAME_MILLIMETRES / _NAME_PIXELS, _WIDTH / self._size[0])
        width, height = (side * scale for side in self._size)
        page.image(self._picture, _MARGIN, 30 - height / 2, width, height, alt_text=self._name)
        guide = "The alarm names a place, such as B3. Remember the code beside it, go back, and type it."
        write(_MARGIN, 45, guide, ("Helvetica", "", 11), _BLACK)

        rows = making.rows(codes)
        cell, bottom = _WIDTH / len(rows[0]), _GRID_TOP + len(rows) * _ROW_HEIGHT
        page.set_fill_color(_BAND)
        page.set_draw_color(_LINE)
        for number, row in enumerate(rows):
            top = _GRID_TOP + number * _ROW_HEIGHT
            if number % 2:
                page.rect(_MARGIN, top, _WIDTH, _ROW_HEIGHT, "F")
            for column, (place, code) in enumerate(row):
                left = _MARGIN + column * cell
                write(left + 2.5, top + 6.4, place, ("Helvetica", "", 11), _GREY)
                write(left + 12.5, top + 6.6, code, ("Courier", "B", 19), _BLACK)
        for column in range(len(rows[0])):
            page.rect(_MARGIN + column * cell, _GRID_TOP, cell, bottom - _GRID_TOP)

        for number, line in enumerate((f"{_ADVICE[0]} It was made on {date.today()}.", _ADVICE[1])):
            write(_MARGIN, bottom + 7 + 4.5 * number, line, ("Helvetica", "", 9), _GREY)
        return bytes(page.output())
