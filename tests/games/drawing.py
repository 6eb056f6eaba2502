"""Draws screens with no window, and notes where the text went."""

from functools import cache
from itertools import combinations

import pygame

from smartalarm_games.window.canvas import Canvas

SMALL, UHD = (800, 600), (3840, 2160)
SMALLEST_LEGIBLE = 20


class NotingCanvas(Canvas):
    def __init__(self, size, surface=None):
        super().__init__(surface or pygame.Surface(size))
        self.texts = []
        self.faults = []

    def text(self, text, at, size=30, *args, **options):
        box = super().text(text, at, size, *args, **options)
        if text:
            self.texts.append((text, box))
            left, top = self.to_pixels((box.x, box.y))
            right, bottom = self.to_pixels((box.right, box.bottom))
            if not self.surface.get_clip().contains((left, top, right - left, bottom - top)):
                self.faults.append(f"{text!r} is clipped")
            if box.width < self.measure(text, box.height, options.get("bold", False)) - 1:
                self.faults.append(f"{text!r} is cut short")
            if box.height < SMALLEST_LEGIBLE:
                self.faults.append(f"{text!r} is too small")
        return box

    def veil(self):
        super().veil()
        self.texts.clear()  # What lies under a dialog may overlap it.

    def find(self, text):
        """The middle of the last place where that text was drawn."""
        return next(box.center for drawn, box in reversed(self.texts) if drawn == text)


def draw(screen, size=SMALL):
    canvas = NotingCanvas(size)
    screen.draw(canvas)
    return canvas


def click(screen, label):
    canvas = draw(screen)
    return screen.handle(canvas.pick(canvas.find(label)))


class Unwiped(pygame.Surface):
    """Only the places of the text are judged, and wiping a 4K surface costs more than drawing on it."""

    def fill(self, color, rect=None, special_flags=0):
        return self.get_rect() if rect is None else super().fill(color, rect, special_flags)


@cache
def scratch_surface(size):
    """Allocating a 4K surface costs more than drawing on it."""
    return Unwiped(size)


def text_faults(screen, size):
    canvas = NotingCanvas(size, scratch_surface(size))
    screen.draw(canvas)
    assert canvas.texts
    return canvas.faults + [
        f"{first!r} overlaps {second!r}"
        for (first, a), (second, b) in combinations(canvas.texts, 2)
        if a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
    ]
