"""The window and its loop."""

import math
import os
import threading
import time
from collections.abc import Callable
from typing import Self

import pygame

from smartalarm_games.game import Input, Key
from smartalarm_games.window.clicks import Clicks
from smartalarm_games.window.icon import window_icon
from smartalarm_games.window.keyboard import Keyboard
from smartalarm_games.window.kit import Box, Canvas, Point, theme, widgets
from smartalarm_games.window.screen import Result, Screen
from smartalarmd.messages.language import tr

FRAME_SECONDS = 1 / 60
# pygame.event.wait polls a thousand times a second, so a still screen looks for events itself.
STILL_SECONDS = 1 / 30
HIDDEN_SECONDS = 1 / 4
# Just after the window appears or takes an input, more events are likely, so the loop looks more often.
BRISK_SECONDS = 1 / 250
BRISK_LASTS = 1.0
RENEW_SECONDS = 1.5
# Light that flashes three times a second can cause a seizure, and this is ten times slower.
PULSE_SECONDS = 3.5
CLEAR_SECONDS = 15
MINIMUM_SIZE = (640, 400)
SHARE_OF_DESKTOP = 0.85
# What an input method holds is shown here when the screen has no text field.
COMPOSITION = Box(400, 660, 480, 64)
SDL_SETTINGS = {
    # Without this, SIGTERM would arrive as a press of the close button, which a screen may ignore.
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_X11_WMCLASS": "smartalarm",
    "SDL_VIDEO_WAYLAND_WMCLASS": "smartalarm",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
}
REDRAW_EVENTS = {
    pygame.WINDOWEXPOSED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWFOCUSGAINED,
    pygame.WINDOWFOCUSLOST,
}
AWAY_AFTER = {
    pygame.WINDOWHIDDEN: True,
    pygame.WINDOWMINIMIZED: True,
    pygame.WINDOWSHOWN: False,
    pygame.WINDOWRESTORED: False,
    pygame.WINDOWMAXIMIZED: False,
}


KEYBOARD_PATIENCE = 1.5
CLICK_NOTICE = Box(0, theme.HEIGHT - 72, theme.WIDTH, 72)


class NoDisplay(RuntimeError):
    """There is no desktop to open a window on."""


class Shell:
    """Owns the window. Only `wake` may be called from another thread.

    While it `pulses`, the window is bright, for whoever hears badly. Any input clears the view for a while.
    """

    def __init__(self, *, hidden: bool = False, size: tuple[int, int] | None = None) -> None:
        self._driver = _open_display()
        self._window = _hidden_window("Smart Alarm", size or _default_size())
        self._away = False  # This is true while the window is minimised or on another workspace.
        self._has_had_keyboard = False
        self._wants_keyboard_since: float | None = None
        self._keyboard, self._clicks = Keyboard(), Clicks()
        self._canvas = Canvas(self._window.get_surface())
        self._pointer: Point | None = None
        self._woken = threading.Event()
        self._stale = True
        self._brisk_until = self._shown_at = 0.0
        self._touched_at = -math.inf
        self.visible = self.pulses = False
        if not hidden:
            self.show()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def focused(self) -> bool:
        return self.visible and self._window.focused

    def prepare(self, screen: Screen[object]) -> None:
        """Draw a frame while hidden, so that `show` has a title and a picture at once."""
        self._window.title = screen.title
        self._draw(screen)

    def show(self) -> None:
        """Appear on the current workspace, whether hidden, minimised or left on another."""
        if self._away:
            self.hide()
        if not self.visible:
            self._window.show()
            self._window.get_surface()
            self._window.flip()
            self.visible = self._stale = True
            self._brisk_until = time.monotonic() + BRISK_LASTS

    def hide(self) -> None:
        if not self.visible:
            return
        # Asked to show or restore a window that is on another workspace, SDL waits for ever.
        # So a window is shown only once, and a new one takes its place.
        old = self._window
        self._window = _hidden_window(old.title, old.size)
        self._window.get_surface().blit(old.get_surface())
        old.destroy()
        self.visible = self._away = self._has_had_keyboard = False

    def insist(self) -> None:
        """Come to the front and take the keyboard, as far as the desktop allows."""
        if self._driver == "wayland" and self.visible and not self.focused:
            # A compositor may refuse the keyboard to a window that asks, and yet gives it to a new one.
            if time.monotonic() - self._shown_at < RENEW_SECONDS:
                return
            self.hide()
        elif self._driver == "x11" and self._has_had_keyboard and not self.focused:
            # SDL dates its request by the window's last input, and GNOME ignores it if the user has
            # done anything since. A new window has had no input, so its request counts as made now.
            self.hide()
        self.show()
        self._shown_at = time.monotonic()
        self._wants_keyboard_since = self._wants_keyboard_since or self._shown_at
        if self._driver == "wayland":  # Wayland has no always-on-top, so fill the screen instead.
            self._window.set_fullscreen(desktop=True)
        self._window.always_on_top = True
        self._window.focus()

    def fill_screen(self) -> None:
        """Cover the whole screen, and keep it lit."""
        pygame.display.set_allow_screensaver(False)
        self.show()
        self._window.set_fullscreen(desktop=True)
        self._window.focus()

    def release(self) -> None:
        """Undo `insist`: become an ordinary window."""
        self._window.always_on_top, self._wants_keyboard_since, self.pulses = False, None, False
        if self._driver == "wayland":
            self._window.set_windowed()

    def wake(self) -> None:
        """Make the loop tick and draw now."""
        self._woken.set()

    def close(self) -> None:
        self._window.destroy()
        pygame.display.quit()

    def run(self, screen: Screen[Result], before_tick: Callable[[], None] = lambda: None) -> Result:
        """Run a screen until it has a result. `before_tick` is called on every step, and may give it one."""
        self._stale = True
        ticked = due = time.monotonic()
        drawn_second = 0
        while True:
            if self._woken.is_set():
                self._woken.clear()
                self._stale = True
            self._dispatch(screen)
            before_tick()
            now, was_animating = time.monotonic(), screen.animating
            if screen.result is None:
                screen.tick(now - ticked)
            ticked = now
            if (result := screen.result) is not None:
                return result

            if (title := screen.title) != self._window.title:
                self._window.title = title
                self._stale = True
            animating = self.visible and (was_animating or screen.animating or self._is_pulsing)
            second = int(time.time())  # Draw once a second, since a screen may show a clock.
            if self._stale or animating or (self.visible and second != drawn_second):
                self._draw(screen)
                drawn_second = second

            pause = FRAME_SECONDS if animating else self._still_pause(now)
            # Counting from the last deadline keeps the rate exact; a late or woken step starts afresh.
            due = max(min(due, now) + pause, time.monotonic())
            self._woken.wait(due - time.monotonic())

    @property
    def _is_pulsing(self) -> bool:
        return self.pulses and time.monotonic() - self._touched_at > CLEAR_SECONDS

    def _still_pause(self, now: float) -> float:
        if not self.visible:
            return HIDDEN_SECONDS
        return BRISK_SECONDS if now < self._brisk_until else STILL_SECONDS

    def _deliver(self, screen: Screen[object], input: Input) -> None:
        screen.handle(input)
        self._stale, self._touched_at = True, time.monotonic()
        self._brisk_until = time.monotonic() + BRISK_LASTS

    def _dispatch(self, screen: Screen[object]) -> None:
        # Take one event at a time, so that events which come after a screen ends reach the next screen.
        while screen.result is None and (event := pygame.event.poll()).type != pygame.NOEVENT:
            self._keyboard.is_verbatim = getattr(screen, "is_typing", False)
            for input in self._keyboard.translate(event):
                self._deliver(screen, input)
            if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
                position = self._locate(event.pos)
                pick = self._canvas.pick(position) or screen.pick(position)
                if pick and not self._clicks.is_stray(time.monotonic(), event.pos, pick):
                    self._deliver(screen, pick)
            elif event.type == pygame.MOUSEWHEEL and event.y:
                self._deliver(screen, Key("wheelup" if event.y > 0 else "wheeldown"))
            elif event.type == pygame.MOUSEMOTION:
                self._point(None if event.touch else self._locate(event.pos))
            elif event.type == pygame.WINDOWLEAVE:
                self._point(None)
            elif event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
                self._stale = True
            elif event.type == pygame.QUIT:
                screen.close()
                self._stale = True
            elif event.type in AWAY_AFTER and event.window is self._window:
                self._away = AWAY_AFTER[event.type]
            elif event.type in REDRAW_EVENTS:
                self._has_had_keyboard |= self.focused
                self._stale = True

    def _point(self, pointer: Point | None) -> None:
        before, after = (point and self._canvas.pick(point) for point in (self._pointer, pointer))
        self._pointer = pointer
        self._stale |= before != after

    def _locate(self, position: Point) -> Point:
        # On a HiDPI screen the mouse moves in points, and the surface is in pixels.
        density = self._window.get_surface().get_width() / self._window.size[0]
        return self._canvas.to_logical((position[0] * density, position[1] * density))

    def _draw(self, screen: Screen[object]) -> None:
        caret_before = self._canvas.caret
        canvas = self._canvas = Canvas(self._window.get_surface(), self._pointer, self._keyboard.composition)
        screen.draw(canvas)
        self._ask_for_a_click(canvas)
        if self._is_pulsing:
            canvas.brighten(0.6 + 0.3 * math.sin(math.tau * time.monotonic() / PULSE_SECONDS))
        if canvas.composition and not canvas.caret:
            widgets.text_field(canvas, COMPOSITION, "", size=theme.BODY)
        if canvas.caret and (canvas.caret != caret_before or canvas.composition):
            self._place_candidates(canvas.caret)
        if self.visible:
            self._window.flip()
        self._stale = False

    def _ask_for_a_click(self, canvas: Canvas) -> None:
        """A desktop may refuse us the keyboard, and then the keys go elsewhere until a click."""
        if self.focused or not self.visible:
            self._wants_keyboard_since = None
        elif time.monotonic() - (self._wants_keyboard_since or math.inf) > KEYBOARD_PATIENCE:
            canvas.box(CLICK_NOTICE, theme.YELLOW)
            canvas.text(
                tr("Click here, so that you can type"),
                CLICK_NOTICE.center,
                theme.BODY,
                theme.BACKGROUND,
                bold=True,
            )

    def _place_candidates(self, caret: Box) -> None:
        """Tell the input method where the text is, so that its list of candidates opens beside it."""
        density = self._window.get_surface().get_width() / self._window.size[0]
        x, y = self._canvas.to_pixels((caret.x, caret.y))
        pixels = x, y, caret.width * self._canvas.scale, caret.height * self._canvas.scale
        pygame.key.set_text_input_rect(pygame.Rect([round(length / density) for length in pixels]))


def _open_display() -> str:
    os.environ.update(SDL_SETTINGS)
    try:
        pygame.display.init()
    except pygame.error as error:
        raise NoDisplay(f"cannot open a window: {error}") from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy", "evdev"):
        pygame.display.quit()
        raise NoDisplay("cannot open a window: no desktop was found (is DISPLAY or WAYLAND_DISPLAY set?)")
    if driver == "x11":
        # Shared memory is enough to show a surface, and loading OpenGL would slow the start.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_allow_screensaver(True)
    return driver


def _hidden_window(title: str, size: tuple[int, int]) -> pygame.Window:
    window = pygame.Window(title, size, hidden=True, resizable=True, allow_high_dpi=True)
    window.minimum_size = MINIMUM_SIZE
    window.set_icon(window_icon())
    pygame.key.start_text_input()
    return window


def _default_size() -> tuple[int, int]:
    width, height = pygame.display.get_desktop_sizes()[0]
    scale = SHARE_OF_DESKTOP * min(width / theme.WIDTH, height / theme.HEIGHT)
    return round(theme.WIDTH * scale), round(theme.HEIGHT * scale)
