"""A child that keeps the screen from going dark, until its input ends. SDL knows each desktop's way."""

import os
import select
import sys

os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", SDL_NO_SIGNAL_HANDLERS="1")
import pygame

pygame.display.init()
pygame.display.set_allow_screensaver(False)
while not select.select([sys.stdin], [], [], 25)[0]:
    pygame.event.pump()  # On plain X11, this is when SDL holds off the screen saver.
