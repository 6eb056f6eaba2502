"""Prints what a microphone hears, as 16-bit mono samples, on a system that has no program for that.

recorder MICROPHONE RATE
"""

import os
import sys
import time

os.environ |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_NO_SIGNAL_HANDLERS": "1"}
import pygame
from pygame._sdl2 import audio

_LONGEST_SECONDS = 10


def _print(_: object, samples: memoryview) -> None:
    os.write(sys.stdout.fileno(), samples)


pygame.mixer.init()
microphone = audio.AudioDevice(sys.argv[1], True, int(sys.argv[2]), audio.AUDIO_S16, 1, 1024, 0, _print)
microphone.pause(0)
time.sleep(_LONGEST_SECONDS)
os._exit(0)
