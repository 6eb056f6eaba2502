"""Draws a card as a PDF. Lengths are in millimetres, from the top left corner.

Qt could write it too, but a card must be made where Qt is missing or cannot start.
"""

import io
from collections.abc import Mapping
from datetime import date

import pydyf

from smartalarm_games.window import lettering  # Its package keeps pygame's greeting out of the card's JSON.
from smartalarm_home.paper import making
from smartalarmd.messages import words
from smartalarmd.messages.language import tr

# The page is as narrow as A4 and as short as Letter, so either paper takes it at full size.
PAGE = (210, 279)
_POINTS = 72 / 25.4
_MARGIN = 16
_WIDTH = PAGE[0] - 2 * _MARGIN
_GRID_TOP, _ROW_HEIGHT = 50, 10
_NAME_PIXELS, _NAME_MILLIMETRES = 240, 12
_BLACK, _GREY, _LINE, _BAND = 0, 0.33, 0.67, 0.93
_FONTS = ("Helvetica", "Helvetica-Bold", "Courier-Bold")  # Every reader of PDF has these.


def pdf(name: str, codes: Mapping[str, str]) -> bytes:
    page = pydyf.Stream(compress=True)
    page.set_matrix(_POINTS, 0, 0, -_POINTS, 0, PAGE[1] * _POINTS)

    def write(x: float, y: float, text: str, font: str, points: int, shade: float) -> None:
        page.set_color_rgb(shade, shade, shade)
        page.begin_text()
        page.set_font_size(font, points / _POINTS)
        page.set_text_matrix(1, 0, 0, -1, x, y)
        page.show_text(f"<{text.encode('cp1252', 'replace').hex()}>")
        page.end_text()

    write(_MARGIN, 19, tr("Smart Alarm  ·  Errand card").upper(), "Helvetica-Bold", 9, _GREY)
    guide = tr("The alarm names a place, such as B3. Remember the code beside it, go back, and type it.")
    write(_MARGIN, 45, guide, "Helvetica", 11, _BLACK)
    rows = making.rows(codes)
    cell, bottom = _WIDTH / len(rows[0]), _GRID_TOP + len(rows) * _ROW_HEIGHT
    for number, row in enumerate(rows):
        top = _GRID_TOP + number * _ROW_HEIGHT
        if number % 2:
            page.set_color_rgb(_BAND, _BAND, _BAND)
            page.rectangle(_MARGIN, top, _WIDTH, _ROW_HEIGHT)
            page.fill()
        for column, (place, code) in enumerate(row):
            left = _MARGIN + column * cell
            write(left + 2.5, top + 6.4, place, "Helvetica", 11, _GREY)
            write(left + 12.5, top + 6.6, code, "Courier-Bold", 19, _BLACK)
    page.set_color_rgb(_LINE, _LINE, _LINE, stroke=True)
    page.set_line_width(0.2)
    for column in range(len(rows[0])):
        page.rectangle(_MARGIN + column * cell, _GRID_TOP, cell, bottom - _GRID_TOP)
    page.stroke()
    advice = (
        tr("Hang this card in the room that it is named after, far from your bed."),
        tr("Then delete its file and take no photo of it, or the codes are within reach of your pillow."),
        tr("It was made on {day}.", day=words.day(date.today(), date.min)),
    )
    for number, line in enumerate(advice):
        write(_MARGIN, bottom + 7 + 4.5 * number, line, "Helvetica", 9, _GREY)

    picture = _picture_of(name)
    width, height = picture.extra["Width"], picture.extra["Height"]
    scale = min(_NAME_MILLIMETRES / _NAME_PIXELS, _WIDTH / width)
    page.set_matrix(width * scale, 0, 0, -height * scale, _MARGIN, 30 + height * scale / 2)
    page.draw_x_object("Name")
    return _document(tr("Smart Alarm card: {name}", name=name), page, picture)


def _picture_of(name: str) -> pydyf.Stream:
    """The name is a picture, because the games' lettering can shape any script that has a font here."""
    import pygame

    pieces = lettering.pieces(name, _NAME_PIXELS, True, (0, 0, 0))
    width, height = max(1, sum(piece.get_width() for piece, _ in pieces)), round(1.6 * _NAME_PIXELS)
    surface, left = pygame.Surface((width, height)), 0
    surface.fill("white")
    for piece, ascent in pieces:
        surface.blit(piece, (left, round(1.15 * _NAME_PIXELS) - ascent))
        left += piece.get_width()
    kind = {"Type": "/XObject", "Subtype": "/Image", "ColorSpace": "/DeviceRGB", "BitsPerComponent": 8}
    pixels = pygame.image.tobytes(surface, "RGB")
    return pydyf.Stream([pixels], kind | {"Width": width, "Height": height}, compress=True)


def _document(title: str, page: pydyf.Stream, picture: pydyf.Stream) -> bytes:
    document, table = pydyf.PDF(), pydyf.Dictionary
    document.info["Title"] = pydyf.String(title)
    document.add_object(page)
    document.add_object(picture)
    kind = {"Type": "/Font", "Subtype": "/Type1", "Encoding": "/WinAnsiEncoding"}
    fonts = table({font: table(kind | {"BaseFont": f"/{font}"}) for font in _FONTS})
    document.add_page(
        table(
            {
                "Type": "/Page",
                "Parent": document.pages.reference,
                "MediaBox": pydyf.Array([0, 0, *(side * _POINTS for side in PAGE)]),
                "Contents": page.reference,
                "Resources": table({"Font": fonts, "XObject": table({"Name": picture.reference})}),
            }
        )
    )
    document.write(file := io.BytesIO())
    return file.getvalue()
